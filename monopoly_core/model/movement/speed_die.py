"""The table of outcomes with the Speed Die, made from the table without it.

Each state comes twice: with the die in use, and in the *opening*, before the token has first reached or passed Go.
The opening and the tries for doubles in jail keep their plain outcomes. Every other roll gets the third die.
"""

from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..game import CAUSES, Game, Move
from ..speed import MR_MONOPOLY, SPEED_FACES, THREE_OF_A_KIND
from ..speed_choices import chosen_steps, kind_of_choice, next_stops, white_throws
from .rolls import branch_out, is_trying, throw_the_dice
from .routes import Route, all_routes, followed, moved, route_tables
from .tables import NO_CARD, Movement, Outcomes, Routes, States, Throws

_BY_MR_MONOPOLY = CAUSES.index("mr_monopoly")


class _Throw(NamedTuple):
    """A throw of all three dice. `kind` is a choice, Mr. Monopoly, or "". Only a choice records the white `dice`."""

    total: int
    is_double: bool
    kind: str
    dice: tuple[int, ...]


def with_speed_die(game: Game, plain: Movement) -> Movement:
    first_routes = all_routes(game)
    routes, landings, draws = route_tables([*first_routes, *_with_second_moves(game, first_routes)])
    throws, speedy = _three_dice_outcomes(game, plain.states, routes, len(first_routes))
    speedy = speedy._replace(throw=speedy.throw + len(plain.throws.total))

    # A start that names only a square means that square's first state. So of each state's two copies, the one with
    # the die in use comes first. State 0 is the exception, since a new game begins in the opening.
    in_use = 2 * np.arange(len(plain.states.place), dtype=np.int16)
    in_use[0] = 1
    opening = in_use ^ 1  # the other copy
    trying, usual = is_trying(game, plain.states), plain.outcomes
    states = States(*(column.repeat(2) for column in plain.states))
    states.speed_die[in_use] = True

    def once_in_use(outcomes: Outcomes, kept: np.ndarray) -> Outcomes:
        renumbered = outcomes._replace(source=in_use[outcomes.source], target=in_use[outcomes.target])
        return Outcomes(*(column[kept[outcomes.source]] for column in renumbered))

    after_opening = np.where(usual.laps > 0, in_use[usual.target], opening[usual.target])
    before_go = usual._replace(source=opening[usual.source], target=after_opening)
    outcomes = _joined(before_go, once_in_use(usual, trying), once_in_use(speedy, ~trying))
    return Movement(states, _joined(plain.throws, throws), routes, landings, draws, outcomes)


def three_dice(game: Game) -> dict[_Throw, Fraction]:
    """The chance of each throw of all three dice. The pictures count as 0, and three of a kind is no double."""
    ways: Counter[_Throw] = Counter()
    for dice, times in white_throws(game).items():
        for face in SPEED_FACES:
            choice = kind_of_choice(dice, face)
            is_double = len(dice) > 1 and len(set(dice)) == 1 and choice != THREE_OF_A_KIND
            total, picture = (sum(dice) + face, "") if isinstance(face, int) else (sum(dice), face)
            ways[_Throw(total, is_double, choice or picture, dice if choice else ())] += times
    return {throw: Fraction(times, ways.total()) for throw, times in ways.items()}


def _with_second_moves(game: Game, routes: list[Route]) -> list[Route]:
    """Each route again, now followed by Mr. Monopoly's move."""
    stop_after = next_stops(game)
    onward = [(route, stop) for route in routes if (stop := stop_after[route.end]) is not None]
    two_moves = followed(
        game, [moved(game, route, Move("to", stop), _BY_MR_MONOPOLY, NO_CARD) for route, stop in onward]
    )
    one_move = (route for route in routes if stop_after[route.end] is None)
    return sorted([*one_move, *two_moves], key=lambda route: route.arrival)


def _three_dice_outcomes(game: Game, states: States, routes: Routes, first_routes: int) -> tuple[Throws, Outcomes]:
    """The throws and outcomes with three dice. A throw with a choice has a row for each distance ever chosen."""
    chances, size = three_dice(game), len(game.squares)
    total, is_double, kind = (np.array(column) for column in list(zip(*chances, strict=True))[:3])
    steps = np.tile(total, (len(states.place), 1))
    origins = np.transpose([np.where(states.place == size, game.jail or 0, states.place), states.doubles]).tolist()
    for column, throw in enumerate(chances):
        if throw.dice:
            steps[:, column] = [chosen_steps(game, sq, doubles, throw.dice, throw.kind) for sq, doubles in origins]

    # Mr. Monopoly's routes stand after the plain ones, and are told from them by arrivals of their own.
    thrown, arrivals = throw_the_dice(game, states, steps, is_double), size + 2
    thrown.arrival[:, kind == MR_MONOPOLY] += arrivals
    apart = routes._replace(arrival=routes.arrival + arrivals * (np.arange(len(routes.end)) >= first_routes))
    outcomes = branch_out(game, states, thrown, apart)

    lowest, span = steps.min(), np.ptp(steps) + 1
    pairs, row_of = np.unique(np.arange(len(total)) * span + steps - lowest, return_inverse=True)
    which, distance = np.divmod(pairs, span)
    throws = Throws(total[which], is_double[which], np.array(list(chances.values()))[which], distance + lowest)
    return throws, outcomes._replace(
        throw=row_of.reshape(steps.shape).astype(np.int32)[outcomes.source, outcomes.throw]
    )


def _joined(*tables: Any) -> Any:
    return type(tables[0])(*map(np.concatenate, zip(*tables, strict=True)))
