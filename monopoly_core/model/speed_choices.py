"""What the Speed Die's faces mean on a given board: the choices that they give, and Mr. Monopoly's stops."""

from collections import Counter
from itertools import product

from .game import Game
from .speed import BUS, BY_THE_SUM, THREE_OF_A_KIND, Choice


def white_throws(game: Game) -> Counter[tuple[int, ...]]:
    """The number of ways in which the white dice can show each combination of faces, listed lowest first."""
    return Counter(tuple(sorted(faces)) for faces in product(*game.rules.dice.faces))


def kind_of_choice(dice: tuple[int, ...], face: int | str) -> str | None:
    if len(dice) > 1 and set(dice) == {face}:
        return THREE_OF_A_KIND
    return BUS if face == BUS else None


def choice_at(game: Game, square: int, doubles: int, dice: tuple[int, ...], kind: str) -> tuple[Choice, dict[str, int]]:
    """The choice, and the steps to each of its options. Three of a kind may take the token once round the board."""
    size, steps = len(game.squares), dict[str, int]()
    for each in [sum(dice), *dice] if kind == BUS else [sum(dice) + dice[0], *range(1, size + 1)]:
        steps.setdefault(game.labels[(square + each) % size], each)
    return Choice(game.labels[square], doubles, dice, kind, tuple(steps)), steps


def chosen_steps(game: Game, square: int, doubles: int, dice: tuple[int, ...], kind: str) -> int:
    if game.rules.speed_policy == BY_THE_SUM:
        return sum(dice) + dice[0] * (kind == THREE_OF_A_KIND)
    choice, steps = choice_at(game, square, doubles, dice, kind)
    return steps[game.rules.speed_policy.choose(choice)]


def owners(game: Game) -> dict[int, str]:
    named, rest = dict(game.rules.ownership.owners), game.rules.ownership.rest
    return {number: named.get(game.labels[number], rest) for number, sq in enumerate(game.squares) if sq.deed}


def stops(game: Game) -> list[int]:
    """The squares that Mr. Monopoly goes to: the bank's properties or, if it has none, those where rent is owed."""
    owner_of = owners(game)
    sought = "bank" if "bank" in owner_of.values() else "theirs"
    return [square for square, owner in owner_of.items() if owner == sought]


def next_stops(game: Game) -> list[int | None]:
    """For each place, Mr. Monopoly's next stop ahead, or None. The place itself does not count, and jail has none."""
    size, all_stops = len(game.squares), stops(game)
    ahead = ([stop for stop in all_stops if stop > n] + [stop for stop in all_stops if stop < n] for n in range(size))
    return [*(each[0] if each else None for each in ahead), None]
