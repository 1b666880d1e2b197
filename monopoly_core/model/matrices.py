"""Transition matrices: the three square-to-square matrices, and the chains per roll and per turn."""

import numpy as np
import pandas as pd

from ..chains import linear, structure
from ..chains.building import check_size
from ..chains.chain import Chain
from .arguments import per_turn, without_speed_die
from .game import Game
from .labels import place_index
from .movement import movement_of
from .movement.rolls import throws_of
from .movement.tables import Movement


def dice_matrix(game: Game, *, exact: bool = False) -> pd.DataFrame:
    """The matrix of where the dice alone take a token. It is circulant: each row is the one above, shifted by one.

    Args:
        game: The game.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A DataFrame of chances, with a row for each square that is left and a column for each that is reached.

    Example:
        >>> import monopoly_core as mc
        >>> print(mc.dice_matrix(mc.load("us"), exact=True).loc["Go", "Chance (7)"])
        1/6
    """
    throws = throws_of(without_speed_die(game).rules.dice)
    size = len(game.squares)
    chances = throws.chance if exact else throws.chance.astype(float)
    from_go = linear.add_up(chances, throws.total % size, size)
    rows = [np.roll(from_go, square) for square in range(size)]
    return _by_square(game, np.array(rows))


def non_dice_matrix(game: Game, *, exact: bool = False) -> pd.DataFrame:
    """The matrix of where squares and cards send a token after the dice have put it down.

    Args:
        game: The game.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A DataFrame of chances, with a row for each square that the dice reach and a column for each where the token
        rests. A jailed token counts under the jail square.

    Example:
        >>> import monopoly_core as mc
        >>> matrix = mc.non_dice_matrix(mc.load("us"), exact=True)
        >>> print(matrix.loc["Chance (7)", "Boardwalk"])  # one card of the sixteen
        1/16
    """
    routes = movement_of(without_speed_die(game)).routes
    size = len(game.squares)
    by_dice = routes.arrival < size  # leaves out a missed try in jail, and a third double
    chances = routes.chance[by_dice].astype(object if exact else float)
    cells = routes.arrival[by_dice], squares_of(game, routes.end[by_dice])
    return _by_square(game, linear.add_up(chances, cells, (size, size)))


def move_matrix(game: Game, *, exact: bool = False) -> pd.DataFrame:
    """The matrix of one roll, with no rule for doubles and no stay in jail: `dice_matrix` times `non_dice_matrix`.

    Args:
        game: The game.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A DataFrame of chances, with a row for each square that is left and a column for each that is reached.

    Example:
        >>> import monopoly_core as mc
        >>> matrix = mc.move_matrix(mc.load("us"), exact=True)
        >>> print(matrix.loc["Go", "Boardwalk"])  # a 7, and then one card of the sixteen
        1/96
    """
    game = without_speed_die(game)
    dice = dice_matrix(game, exact=exact)
    non_dice = non_dice_matrix(game, exact=exact)
    return _by_square(game, linear.product(dice.to_numpy(), non_dice.to_numpy()))


def build_chain(game: Game, per: str = "roll", *, exact: bool = False) -> Chain:
    """The Markov chain of one token, which starts on square 0.

    Args:
        game: The game.
        per: What one step of the chain is: a "roll" or a "turn".
        exact: Whether the chain holds Fractions instead of floats.

    Returns:
        A Chain. Per roll, its states are (square, doubles, failed_tries): the doubles thrown so far in this turn, and
        the tries that have failed in jail. Per turn they are (square, failed_tries). With the Speed Die, a last part
        says whether that die is in use yet.

    Example:
        >>> import monopoly_core as mc
        >>> chain = mc.build_chain(mc.load("us", jail_turns=3))
        >>> len(chain)  # 39 squares to rest on times 3 counts of doubles, and 3 turns in jail
        120
    """
    by_turn = per_turn(game, per)
    movement = movement_of(game)
    matrix = roll_matrix(movement, exact)
    if by_turn:
        # A turn is over whenever the count of doubles is 0, so watch the chain at those times.
        matrix = structure.watched_on(matrix, movement.states.doubles == 0)
    return Chain(matrix, state_labels(game, by_turn), exact=exact)


def roll_matrix(movement: Movement, exact: bool, weights: np.ndarray | int = 1) -> np.ndarray:
    """The transition matrix of one roll: entry (i, j) adds up the chances of the outcomes from state i to state j.

    With `weights`, one for each outcome, each chance is first multiplied by its weight.
    """
    outcomes = movement.outcomes
    size = len(movement.states.place)
    check_size(size, exact)
    chances = movement.chances(exact)
    if np.ndim(weights):
        chances *= weights
    return linear.add_up(chances, (outcomes.source, outcomes.target), (size, size))


def state_labels(game: Game, by_turn: bool = False) -> pd.MultiIndex:
    """The labels of the states, as `build_chain` describes them."""
    states = movement_of(game).states
    names = ["square", "doubles", "failed_tries"]
    levels = [place_index(game), pd.RangeIndex(states.doubles.max() + 1), pd.RangeIndex(states.failed_tries.max() + 1)]
    codes = [states.place, states.doubles, states.failed_tries]
    if game.rules.speed_die:
        names.append("speed_die")
        levels.append(pd.Index([False, True]))
        codes.append(states.speed_die)
    labels = pd.MultiIndex(levels, np.array(codes), names=names, verify_integrity=False)
    return labels[states.doubles == 0].droplevel("doubles") if by_turn else labels


def squares_of(game: Game, places: np.ndarray) -> np.ndarray:
    """The same places, with "In Jail" as the jail square."""
    return places if game.jail is None else np.where(places == len(game.squares), game.jail, places)


def _by_square(game: Game, matrix: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(matrix, pd.Index(game.labels, name="from"), pd.Index(game.labels, name="to"))
