"""What to simulate, and how the rolls are shared out: rolls in games, games in batches, batches in jobs.

Batches are independent, and give the standard errors. Each job has its own random stream.
The sharing depends on the request alone, and never on the machine.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isqrt
from numbers import Integral
from typing import Any

from ...files.orders import deck_orders
from ...inputs import InputError, at, choice, count, ordered, sequence, whole
from ...model.arguments import require_game, require_turns_to_end
from ...model.game import Game
from ...model.speed import SPEED_FACES
from ..runtime.checkpoints import board_digest, digest

DECK_MODES = ("replace", "reshuffle", "cycle")
ENGINES = ("compiled", "plain")
FEWEST_BATCHES = 128
MOST_ROLLS = 10**14

_GAMES_IN_A_BATCH = {"compiled": 16, "plain": 1}
_ROLLS_IN_A_JOB = {"compiled": 2**25, "plain": 2**15}

Script = tuple[tuple[Any, ...], ...]


@dataclass(frozen=True)
class Plan:
    """A request to simulate, once checked.

    With no `game_length`, each game first makes from `warm_up` to twice that many uncounted rolls. With `in_turns`,
    `rolls` and `game_length` count turns.
    """

    game: Game
    engine: str
    seed: int
    decks: str | dict[str, tuple[int, ...]]
    rolls: int
    game_length: int | None
    script: Script | None
    chosen_warm_up: int | None = None
    in_turns: bool = False

    @property
    def warm_up(self) -> int:
        cards = sum(len(deck.pile) for deck in self.game.decks)
        return 0 if self.game_length else self.chosen_warm_up or 5 * (len(self.game.squares) + cards)

    @property
    def jobs(self) -> int:
        needed = -(-self.rolls // _ROLLS_IN_A_JOB[self.engine])
        # A multiple of eight shares out evenly over two, four or eight cores.
        return min(self._batch_count, 1 if 8 * self.rolls < _ROLLS_IN_A_JOB[self.engine] else -(-needed // 8) * 8)

    def batches(self, job: int) -> list[tuple[int, int, int]]:
        """The job's batches, each as (games, rolls in each, games with one roll more)."""
        return [self._batch(number) for number in _share(self._batch_count, self.jobs, job)]

    def settings(self) -> dict[str, Any]:
        """All that the counts depend on."""
        named = {"kind": "simulate", "board or rule": board_digest(self.game), "number of rolls": self.rolls}
        rest = {"seed": self.seed, "deck mode": self.decks, "game_length": self.game_length, "engine": self.engine}
        turns = self.game_length if self.in_turns else None
        return named | rest | {"script": digest(self.script), "warm_up": self.chosen_warm_up, "turns": turns}

    @property
    def _batch_count(self) -> int:
        if self.game_length:
            whole_games, cut_short = divmod(self.rolls, self.game_length)
            side_by_side = whole_games // _GAMES_IN_A_BATCH[self.engine]
            wanted = max(FEWEST_BATCHES, min(side_by_side, self.rolls // 2**20))
            return min(whole_games, wanted) + bool(cut_short)
        # The games and their length both grow as the square root of the rolls. So the start bias
        # shrinks as fast as the standard error does, and many shuffles of the decks are tried.
        return min(self.rolls, max(FEWEST_BATCHES, isqrt(self.rolls) // 32))

    def _batch(self, number: int) -> tuple[int, int, int]:
        if self.game_length:
            whole_games, cut_short = divmod(self.rolls, self.game_length)
            if cut_short and number == self._batch_count - 1:
                return 1, cut_short, 0
            return len(_share(whole_games, self._batch_count - bool(cut_short), number)), self.game_length, 0
        rolls = len(_share(self.rolls, self._batch_count, number))
        games = min(rolls, _GAMES_IN_A_BATCH[self.engine])
        return games, *divmod(rolls, games)


def _share(things: int, parts: int, part: int) -> range:
    return range(things * part // parts, things * (part + 1) // parts)


def make_plan(
    game: Game, engine: str, seed: int, decks: Any, rolls: Any, game_length: Any, throws: Any, warm_up: Any = None
) -> Plan:
    require_game(game)
    if warm_up is not None and (game_length is not None or throws is not None):
        raise InputError("a game of a given length is counted from its first roll. Leave out warm_up.")
    engine = choice(engine, ENGINES, "engine")
    decks = deck_orders(game, decks) if isinstance(decks, Mapping) else choice(decks, DECK_MODES, "deck mode")
    if throws is not None:
        if rolls is not None or game_length is not None:
            raise InputError("scripted throws are one game of their own length. Leave out rolls and game_length.")
        script = _read_script(game, throws)
        return Plan(game, engine, seed, decks, len(script), len(script), script)
    rolls = count("rolls", 10**6 if rolls is None else rolls, least=1, most=MOST_ROLLS)
    game_length = None if game_length is None else count("game_length", game_length, least=1)
    warm_up = None if warm_up is None else count("warm_up", warm_up, least=1, most=10**12)
    return Plan(game, engine, seed, decks, rolls, game_length, None, warm_up)


def plan_in_turns(game: Game, engine: str, seed: int, decks: Any, rolls: Any, turns: Any, **others: Any) -> Plan:
    """A plan for complete games of `turns` turns each, and enough of them to make at least `rolls` rolls."""
    if given := [name for name, value in others.items() if value is not None]:
        raise InputError(f"turns gives the length of each game. Leave out {given[0]}.")
    require_turns_to_end(require_game(game))
    turns = count("turns", turns, least=1, most=MOST_ROLLS)
    plan = make_plan(game, engine, seed, decks, rolls, turns, None)
    return replace(plan, rolls=-(-plan.rolls // turns) * turns, in_turns=True)


def _read_script(game: Game, throws: object) -> Script:
    dice, script = game.rules.dice, []
    for number, throw in enumerate(ordered(throws, "[(3, 4), (6, 6)]"), start=1):
        with at(f"throw {number}"):
            listed = [throw] if isinstance(throw, Integral) and len(dice.faces) == 1 else throw
            listed = sequence(listed, "(3, 4)")
            speed = (_speed_face(listed, len(dice.faces)),) if game.rules.speed_die else ()
            faces = tuple(map(whole, listed[: len(listed) - len(speed)]))
            if len(faces) != len(dice.faces) or any(f not in d for f, d in zip(faces, dice.faces, strict=True)):
                raise InputError(f"the dice {dice} cannot show {faces}. Give one face of each die.")
            script.append(faces + speed)
    if not script:
        raise InputError("throws is empty. Give at least one throw.")
    return tuple(script)


def _speed_face(faces: Sequence[Any], white_dice: int) -> int | str:
    if len(faces) != white_dice + 1:
        raise InputError('give the Speed Die\'s face last, even where it is not used, as in (3, 4, "Bus").')
    by_name = {str(face): face for face in SPEED_FACES}
    return by_name[choice(str(faces[-1]), by_name, "face of the Speed Die")]
