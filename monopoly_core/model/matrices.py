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
    """Where the dice alone take a token from each square. The matrix is circulant."""
    throws, size = throws_of(without_speed_die(game).rules.dice), len(game.squares)
    from_go = linear.add_up(throws.chance if exact else throws.chance.astype(float), throws.total % size, size)
    return _by_square(game, np.array([np.roll(from_go, square) for square in range(size)]))


def non_dice_matrix(game: Game, *, exact: bool = False) -> pd.DataFrame:
    """Where squares and cards take a token that the dice have put on each square. Jail is one square."""
    routes, size = movement_of(without_speed_die(game)).routes, len(game.squares)
    by_dice = routes.arrival < size
    chances = routes.chance[by_dice].astype(object if exact else float)
    cells = routes.arrival[by_dice], squares_of(game, routes.end[by_dice])
    return _by_square(game, linear.add_up(chances, cells, (size, size)))


def move_matrix(game: Game, *, exact: bool = False) -> pd.DataFrame:
    """The dice matrix times the non-dice matrix: one roll, with no doubles rule and no stay in jail."""
    game = without_speed_die(game)
    dice, non_dice = dice_matrix(game, exact=exact), non_dice_matrix(game, exact=exact)
    return _by_square(game, linear.product(dice.to_numpy(), non_dice.to_numpy()))


def build_chain(game: Game, per: str = "roll", *, exact: bool = False) -> Chain:
    """The chain of one token, starting on square 0.

    Per roll, a state is (square, doubles, failed_tries). Per turn it is (square, failed_tries).
    With the Speed Die, a last part says whether it is in use yet.
    """
    by_turn, movement = per_turn(game, per), movement_of(game)
    matrix = roll_matrix(movement, exact)
    if by_turn:
        # A turn is over whenever the count of doubles is 0, so watch the chain at those times.
        matrix = structure.watched_on(matrix, movement.states.doubles == 0)
    return Chain(matrix, state_labels(game, by_turn), exact=exact)


def roll_matrix(movement: Movement, exact: bool, weights: np.ndarray | int = 1) -> np.ndarray:
    """Entry (i, j) adds up the chances of the outcomes that lead from state i to state j, each times its weight."""
    outcomes, size = movement.outcomes, len(movement.states.place)
    check_size(size, exact)
    chances = movement.chances(exact)
    if np.ndim(weights):
        chances *= weights
    return linear.add_up(chances, (outcomes.source, outcomes.target), (size, size))


def state_labels(game: Game, by_turn: bool = False) -> pd.MultiIndex:
    states = movement_of(game).states
    levels = [place_index(game), pd.RangeIndex(states.doubles.max() + 1), pd.RangeIndex(states.failed_tries.max() + 1)]
    levels += [pd.Index([False, True])] * game.rules.speed_die
    names = ["square", *states._fields[1 : len(levels)]]
    labels = pd.MultiIndex(levels, np.array(states[: len(levels)]), names=names, verify_integrity=False)
    return labels[states.doubles == 0].droplevel("doubles") if by_turn else labels


def squares_of(game: Game, places: np.ndarray) -> np.ndarray:
    """The same places, with "In Jail" as the jail square."""
    return places if game.jail is None else np.where(places == len(game.squares), game.jail, places)


def _by_square(game: Game, matrix: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(matrix, pd.Index(game.labels, name="from"), pd.Index(game.labels, name="to"))
