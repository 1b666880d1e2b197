"""Where the token rests when a roll or a turn is over."""

import numpy as np
import pandas as pd

from ..chains.linear import add_up
from ..inputs import count
from . import labels
from .arguments import Start, per_turn, start_state, without_speed_die
from .game import Game
from .matrices import build_chain
from .movement import movement_of
from .movement.rolls import throws_of


def odds(
    game: Game,
    per: str = "roll",
    *,
    after: int | None = None,
    start: Start | None = None,
    exact: bool = False,
    merge_jail: bool = False,
) -> pd.Series:
    """The chance that the token rests on each square when a roll or a turn is over.

    Args:
        game: The game.
        per: The step that is counted: "roll" or "turn".
        after: The number of rolls or turns that have been made. By default the odds are those of the long run.
        start: A square, a whole state or {square: chance}. By default, square 0.
        exact: Whether to give Fractions instead of floats.
        merge_jail: Whether to add "In Jail" to the jail square, instead of listing it last.

    Returns:
        A Series of chances that add up to 1, indexed by square in board order, with "In Jail" last.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("us")
        >>> print(mc.odds(game, after=1, exact=True)["Baltic Avenue"])  # a throw of 3
        1/18
        >>> print(f"{mc.odds(game)['Illinois Avenue']:.2%}")
        3.19%
    """
    chain = build_chain(game, per, exact=exact)
    first = start_state(game, start)
    by_state = chain.long_run(first) if after is None else chain.distribution(count("after", after), first)
    by_place = _by_place(game, by_state.to_numpy(), per_turn(game, per))
    chances = pd.Series(by_place, labels.place_index(game), name="probability")
    return labels.merge_jail(game, chances) if merge_jail else chances


def odds_history(
    game: Game,
    steps: int,
    per: str = "roll",
    *,
    start: Start | None = None,
    exact: bool = False,
    merge_jail: bool = False,
) -> pd.DataFrame:
    """The chance of resting on each square after 0, 1, ..., `steps` rolls or turns.

    Args:
        game: The game.
        steps: The last number of rolls or turns to list.
        per: The step that is counted: "roll" or "turn".
        start: A square, a whole state or {square: chance}. By default, square 0.
        exact: Whether to give Fractions instead of floats.
        merge_jail: Whether to add "In Jail" to the jail square, instead of listing it last.

    Returns:
        A DataFrame of chances, with a row for each number of steps and a column for each square.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> mc.odds_history(ring, 2).loc[2].to_dict()
        {'Go': 0.25, 'A': 0.0, 'B': 0.25, 'C': 0.5}
    """
    chain = build_chain(game, per, exact=exact)
    history = chain.history(steps, start_state(game, start))
    by_place = _by_place(game, history.to_numpy().T, per_turn(game, per))
    table = pd.DataFrame(by_place, labels.place_index(game), history.index.rename(per))
    return (labels.merge_jail(game, table) if merge_jail else table).T


def dice_odds(game: Game, *, exact: bool = False) -> pd.Series:
    """The chance of each total of the dice. The Speed Die is left out, with a warning.

    Args:
        game: The game.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A Series of chances, indexed by every total from the lowest to the highest.

    Example:
        >>> import monopoly_core as mc
        >>> print(mc.dice_odds(mc.load("us"), exact=True)[7])
        1/6
    """
    dice = without_speed_die(game).rules.dice
    throws = throws_of(dice)
    by_throw = throws.chance if exact else throws.chance.astype(float)
    by_total = add_up(by_throw, throws.total - dice.totals[0], len(dice.totals))
    return pd.Series(by_total, pd.Index(dice.totals, name="total"), name="probability")


def _by_place(game: Game, by_state: np.ndarray, by_turn: bool) -> np.ndarray:
    """Add up the rows of the states that share a place."""
    states = movement_of(game).states
    place = states.place[states.doubles == 0] if by_turn else states.place
    return add_up(by_state, place, (len(game.places), *by_state.shape[1:]))
