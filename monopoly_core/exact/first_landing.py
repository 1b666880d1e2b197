"""When the token first lands on one of some squares, even if it is sent on or rolls again."""

from fractions import Fraction

import numpy as np

from ..chains import linear, structure
from ..chains.chain import Chain
from ..inputs import count
from ..model.arguments import Squares, Start, find_places, per_turn, start_state
from ..model.game import Game
from ..model.matrices import roll_matrix, state_labels
from ..model.movement import movement_of

_LANDED = ""  # no square has this name


def landing_odds(
    game: Game, squares: Squares, within: int, per: str = "turn", *, start: Start | None = None, exact: bool = False
) -> float | Fraction:
    """The chance that the token lands on any of these squares within so many turns or rolls.

    A landing counts even if the token is sent on, or rolls again. Standing on a square at the start does not.

    Args:
        game: The game.
        squares: A square or a group, or a list of them.
        within: The number of turns or rolls.
        per: The step that is counted: "roll" or "turn".
        start: A square, a whole state or {square: chance}. By default, square 0.
        exact: Whether to give Fractions instead of floats.

    Returns:
        The chance of at least one such landing.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> print(mc.landing_odds(ring, "B", within=2, exact=True))  # a 2, or a 1 and then a 1
        3/4
    """
    chances = _until_landed(game, squares, per, exact).distribution(count("within", within), start_state(game, start))
    return chances.iloc[-1] if exact else min(1.0, float(chances.iloc[-1]))


def landing_time(
    game: Game, squares: Squares, per: str = "turn", *, start: Start | None = None, exact: bool = False
) -> float | Fraction:
    """The mean wait until the token first lands on any of these squares.

    Args:
        game: The game.
        squares: A square or a group, or a list of them.
        per: The step that is counted: "roll" or "turn".
        start: A square, a whole state or {square: chance}. By default, square 0.
        exact: Whether to give Fractions instead of floats.

    Returns:
        The mean number of turns or rolls, counting the one with the landing. It is `math.inf` if the token may never
        land there.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> print(mc.landing_time(ring, ["B", "C"], exact=True))  # a 2 does it at once, and after a 1 any throw does
        3/2
    """
    return _until_landed(game, squares, per, exact).hitting_time(_LANDED, start_state(game, start))


def _until_landed(game: Game, squares: Squares, per: str, exact: bool) -> Chain:
    """The token's chain with one more state, an absorbing one, which every landing on these squares leads to."""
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
