"""When the token first lands on one of some squares, even if it is sent on or rolls again."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ..chains import linear, structure
from ..chains.chain import Chain
from ..inputs import count
from ..model.arguments import find_places, per_turn, start_state
from ..model.game import Game
from ..model.matrices import roll_matrix, state_labels
from ..model.movement import movement_of

_LANDED = ""  # no square has this name


def landing_odds(
    game: Game, squares: Any, within: int, per: str = "turn", *, start: Any = None, exact: bool = False
) -> float | Fraction:
    """The chance of landing on any of these squares within so many turns, or rolls. Standing there is no landing.

    `squares` is a square, a group, or a list of them.
    """
    chances = _until_landed(game, squares, per, exact).distribution(count("within", within), start_state(game, start))
    return chances.iloc[-1] if exact else min(1.0, float(chances.iloc[-1]))


def landing_time(
    game: Game, squares: Any, per: str = "turn", *, start: Any = None, exact: bool = False
) -> float | Fraction:
    """The mean number of turns, or rolls, up to and including the first that lands on any of these squares."""
    return _until_landed(game, squares, per, exact).hitting_time(_LANDED, start_state(game, start))


def _until_landed(game: Game, squares: Iterable[Any], per: str, exact: bool) -> Chain:
    """The token's chain, in which every outcome with such a landing leads to one more state, and stays there."""
    by_turn, movement = per_turn(game, per), movement_of(game)
    landings, size = movement.landings, len(movement.states.place)
    lands = np.isin(movement.outcomes.route, landings.route[np.isin(landings.place, find_places(game, squares))])
    matrix = linear.zeros((size + 1, size + 1), exact)
    matrix[:size, :size] = roll_matrix(movement, exact, (~lands).astype(int))
    matrix[:size, size] = linear.add_up(movement.chances(exact)[lands], movement.outcomes.source[lands], size)
    matrix[size, size] += 1
    if by_turn:
        matrix = structure.watched_on(matrix, np.append(movement.states.doubles == 0, True))
    labels = state_labels(game, by_turn)
    return Chain(matrix, [*labels, (_LANDED, *labels[0][1:])], exact=exact)
