"""The arguments that many functions share: their types, and the reading of a game, `per`, squares and a start."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from ..inputs import InputError, Keyed, Number, at, brief, choice, fold, has_items, sequence, unknown, warn
from .game import IN_JAIL, Game

# A square by its name, its label or its number: "Boardwalk", "Chance (7)", 39. Or "In Jail".
SquareRef = str | int
# A square or a group, or a list of them: "orange", ["Boardwalk", "railroad"].
Squares = SquareRef | Iterable[SquareRef]
# Where a token starts: a square, a whole state such as ("In Jail", 0, 2), or {square: chance}.
Start = SquareRef | tuple[object, ...] | Keyed[Number]
# What one player owns: ["orange", "Boardwalk"], or with buildings, {"orange": 3, "Boardwalk": "mortgaged"}.
# The values are `object` because that is what a type checker infers for a dict of both numbers and words.
Holdings = str | Iterable[SquareRef] | Keyed[object]
# The holdings of one player, or a list with those of each of several players.
SeveralHoldings = Holdings | Sequence[Holdings]
# {deck: its cards from the top}, each card by its text or by its position in the deck.
DeckOrder = Mapping[str, Iterable[object]]
# A game in progress: the path of a TOML file, or a dict with the same keys.
PositionSource = str | PathLike[str] | Mapping[str, object]


def require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f'expected a game, such as load("us") returns, not {brief(game)}.')
    return game


def require_turns_to_end(game: Game) -> None:
    rules = game.rules
    if rules.doubles and rules.dice.always_double and (game.jail is None or rules.doubles_limit == 0):
        raise InputError(
            "these dice always show doubles and nothing limits them, so a turn may never end. "
            "Count per roll, or set doubles = false."
        )


def without_speed_die(game: Game) -> Game:
    """The game with the Speed Die off, for results about the white dice alone. It warns if the die was on."""
    if not require_game(game).rules.speed_die:
        return game
    warn("this result is for the white dice alone. For a roll with the Speed Die, use build_chain or odds.")
    return replace(game, rules=replace(game.rules, speed_die=False))


def per_turn(game: Game, per: str) -> bool:
    """Whether `per` says "turn" and not "roll"."""
    by_turn = choice(per, ("roll", "turn"), "per") == "turn"
    if by_turn:
        require_turns_to_end(require_game(game))
    return by_turn


def find_place(game: Game, square: SquareRef) -> int:
    """The number of a square, or the number of squares for "In Jail"."""
    if game.jail is not None and isinstance(square, str) and fold(square) in (fold(IN_JAIL), fold(game.in_jail)):
        return len(game.squares)
    return game.position(square)


def find_places(game: Game, squares: Squares) -> list[int]:
    """The places of some squares and groups. A name means every square that bears it, or else the group."""
    if isinstance(squares, str) or not isinstance(squares, Iterable):
        squares = [squares]
    places: list[int] = []
    for each in sequence(squares, '["Boardwalk", "orange"]'):
        name = fold(each) if isinstance(each, str) else None
        named = [number for number, square in enumerate(game.squares) if fold(square.name) == name]
        grouped = [number for group, members in game.groups.items() if fold(group) == name for number in members]
        try:
            places += named if len(named) > 1 else [find_place(game, each)]
        except InputError:
            if name is None:
                raise
            if not grouped:
                raise unknown("square or group", each, [*game.places, *game.groups]) from None
            places += grouped
    if not places:
        raise InputError("no square is named. Name at least one.")
    return places


def start_state(game: Game, start: Any) -> Any:
    """A `Start` in the labels that the game's chain uses."""
    if has_items(start):
        chances = [(start_state(game, square), chance) for square, chance in start.items() if chance]
        if twice := [state for state, uses in Counter(state for state, _ in chances).items() if uses > 1]:
            raise InputError(f"start: {twice[0]!r} is given twice. Keep one.")
        return dict(chances)
    if start is None or isinstance(start, tuple):
        return start
    with at("start"):
        place = find_place(game, start)
        if 0 < place < len(game.squares) and game.squares[place].move:
            raise InputError(f"no token rests on {game.labels[place]!r}, which moves it. Start elsewhere.")
    return game.places[place]
