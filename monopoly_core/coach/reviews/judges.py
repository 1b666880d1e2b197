"""Two ways to tell each player's chance after a line: by the network, and by rollouts.

Either judge's chance before a throw or card is its own mean over all that could come. So luck averages 0, however
wrong the judge may be.
"""

from collections import Counter
from itertools import product, takewhile
from typing import Protocol

import numpy as np

from ...model.game import Game
from ...simulated.games.engine import codes
from ...simulated.games.network.scenes import Judge
from ...simulated.runtime.generator import stream
from ...simulated.runtime.parts import fill
from .forks import Fork, Line
from .states import array_over
from .turns import CHANCE_EVENTS, Turn

NETWORK_RESOLUTION = 0.02
LEAST_RESOLUTION = 0.01
HORIZON = 150  # rounds, after which a rollout counts the richest as the winner
_STANDARD_ERRORS = 2.5
_TURNS_AT_ONCE = 32
_ANY_WORDS = stream(0).tolist()


class Referee(Protocol):
    def before(self, turn: Turn) -> np.ndarray:
        """Each player's chance as the turn begins."""

    def chances(self, turn: Turn, line: Line, with_throw: bool = False) -> np.ndarray:
        """Each player's chance after the line. `with_throw` asks for the mean over the next throw."""

    def resolution(self, turn: Turn, seat: int, one: Line, other: Line) -> float:
        """The least difference in this player's chance after two lines that is more than the judge's noise."""


class ByNetwork:
    """The stand-ins play on to the next throw, through every card that could be drawn, and the network judges there."""

    def __init__(self, fork: Fork, game: Game) -> None:
        self._fork, self._judge = fork, Judge(game)
        throws = Counter(tuple(sorted(faces)) for faces in product(*game.rules.dice.faces))
        self._throws, self._weights = list(throws), np.array(list(throws.values())) / throws.total()

    def resolution(self, turn: Turn, seat: int, one: Line, other: Line) -> float:
        return NETWORK_RESOLUTION

    def before(self, turn: Turn) -> np.ndarray:
        self._fork.memory.restore(turn.state)
        return self._of_table()

    def chances(self, turn: Turn, line: Line, with_throw: bool = False) -> np.ndarray:
        real = turn.events[turn.chances[: line.chances]].tolist()
        faces = tuple(
            face for kind, _, total, _, _, die, *_ in real if kind == codes.THROWS for face in (die, total - die)
        )
        return self._mean(turn, line, faces, (), with_throw)

    def _mean(
        self, turn: Turn, line: Line, faces: tuple[int, ...], swaps: tuple[tuple[int, int], ...], with_throw: bool
    ) -> np.ndarray:
        """The line's throws are `faces`, and its cards come from decks in which pairs of places are swapped."""
        fork = self._fork
        self._begin(turn, line, faces, swaps)
        fork.play()
        events = fork.events
        kinds = events["kind"].tolist()
        chances = [place for place, kind in enumerate(kinds) if kind in CHANCE_EVENTS]
        if len(chances) <= line.chances:
            return self._of_table()
        place, longer = chances[line.chances], Line(line.answers, line.chances + 1)
        if kinds[place] == codes.DRAWS:
            earlier = [int(events["a"][each]) for each in chances[: line.chances] if kinds[each] == codes.DRAWS]
            swapped = [(*swaps, pair) for pair in self._other_cards(turn, int(events["a"][place]), earlier)]
            return np.mean([self._mean(turn, longer, faces, each, False) for each in swapped], axis=0)
        is_for_rent = kinds[place + 1 : place + 2] not in ([codes.LANDS], [codes.MISSES])
        if with_throw or is_for_rent:
            return self._weights @ [self._mean(turn, longer, faces + each, swaps, False) for each in self._throws]
        found = list[np.ndarray]()
        self._begin(turn, line, faces, swaps)
        fork.at_event(place, lambda: found.append(self._of_table()))
        fork.play()
        return found[0]

    def _begin(self, turn: Turn, line: Line, faces: tuple[int, ...], swaps: tuple[tuple[int, int], ...]) -> None:
        self._fork.begin(turn, line)
        self._fork.improvise = self._hand_over
        script, order = self._fork.table.script, self._fork.table.luck.order
        fill(script.faces, faces)
        script.length = len(faces)
        for one, other in swaps:
            order[one], order[other] = order[other], order[one]

    def _hand_over(self, seat: int, question: int, a: int, b: int) -> int:
        """Ties between the stand-ins' bids fall the same way in every game, and not as the real game's would have."""
        fill(self._fork.table.luck.shared.words, _ANY_WORDS)
        return self._fork.hand_over(seat, question, a, b)

    def _other_cards(self, turn: Turn, card: int, earlier: list[int]) -> list[tuple[int, int]]:
        """A swap for each card that could have come in place of this one. In a deck's second run, no other could."""
        if card not in turn.unseen or card in earlier:
            return [(0, 0)]
        cards = self._fork.table.board.cards
        places = sorted(place for each, place in turn.unseen.items() if cards[each].deck == cards[card].deck)
        left = places[sum(cards[each].deck == cards[card].deck for each in earlier) :]
        return [(left[0], place) for place in left]

    def _of_table(self) -> np.ndarray:
        play = self._fork.table.play
        if play.over:
            return (np.arange(play.players) == play.winner).astype(float)
        chances = self._judge.of_table(self._fork.table, play.seat)
        if play.fouls:  # whoever has fouled will leave as the turn ends
            chances *= [1 - each.fouled for each in play.seats[: play.players]]
            chances /= chances.sum() or 1
        return chances


class ByRollouts:
    """The stand-ins play the game out many times. Every line gets the same dice and shuffles, so that noise cancels."""

    def __init__(self, fork: Fork, games: int, seed: int) -> None:
        self._fork, luck, random = fork, fork.table.luck, np.random.default_rng(seed)
        streams = [luck.shared, *luck.dice[: fork.table.play.players]]
        self._streams = [fork.memory.place_of(each.location) + word for each in streams for word in range(4)]
        self._order = fork.memory.place_of(array_over(luck.order).ctypes.data)
        self._words = random.integers(-(2**63), 2**63, (games, len(self._streams)))
        self._ranks = random.random((games, fork.table.board.card_count))
        self._turn, self._known = 0, dict[Line, np.ndarray]()

    def resolution(self, turn: Turn, seat: int, one: Line, other: Line) -> float:
        differences = (self._winners(turn, one) == seat).astype(float) - (self._winners(turn, other) == seat)
        return max(LEAST_RESOLUTION, _STANDARD_ERRORS * float(differences.std()) / len(differences) ** 0.5)

    def before(self, turn: Turn) -> np.ndarray:
        idle = takewhile(lambda each: each[1:3] == (codes.INTERRUPTS, 0), turn.answers)  # the same line, judged once
        return self.chances(turn, Line(tuple(idle)))

    def chances(self, turn: Turn, line: Line, with_throw: bool = False) -> np.ndarray:
        winners = self._winners(turn, line)
        return np.bincount(winners + 1, minlength=self._fork.table.play.players + 1)[1:] / len(winners)

    def _winners(self, turn: Turn, line: Line) -> np.ndarray:
        if turn.number != self._turn:
            self._turn, self._known = turn.number, {}
        if line not in self._known:
            places, futures = self._futures(turn, line)
            self._known[line] = np.array([self._roll_out(turn, line, places, each) for each in futures])
        return self._known[line]

    def _futures(self, turn: Turn, line: Line) -> tuple[np.ndarray, np.ndarray]:
        """The places of the table's words that decide what comes after the line, and their values for each rollout."""
        real, board = turn.events[turn.chances[: line.chances]], self._fork.table.board
        drawn = real["a"][real["kind"] == codes.DRAWS].tolist()
        places, values = list(self._streams), [self._words]
        for deck in range(board.deck_count):
            cards = [card for card in turn.unseen if board.cards[card].deck == deck and card not in drawn]
            places += [self._order + turn.unseen[card] for card in cards]
            values.append(np.array(cards, np.int64)[self._ranks[:, cards].argsort()])
        return np.array(places), np.hstack(values)

    def _roll_out(self, turn: Turn, line: Line, places: np.ndarray, future: np.ndarray) -> int:
        fork, table = self._fork, self._fork.table

        def change_the_future() -> None:
            fork.memory.words[places] = future
            table.log.kept = 0

        fork.begin(turn, line)
        table.rules.max_rounds = turn.round + max(HORIZON, table.rules.end_after_rounds)
        if line.chances and (not line.answers or line.answers[-1].after <= turn.chances[line.chances - 1]):
            fork.at_event(turn.chances[line.chances - 1], change_the_future)
        elif line.answers:
            fork.at_last_answer = change_the_future
        else:
            change_the_future()
        fork.play()
        fork.seat_stand_ins()
        table.interrupters = 0
        while fork.play(_TURNS_AT_ONCE):
            pass
        return table.play.winner if table.play.over else table.batch.results[_TURNS_AT_ONCE - 1].leader
