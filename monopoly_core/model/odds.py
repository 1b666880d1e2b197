"""Where the token rests when a roll or a turn is over."""

from typing import Any

import numpy as np
import pandas as pd

from ..chains.linear import add_up
from ..inputs import count
from . import labels as places
from .arguments import per_turn, start_state, without_speed_die
from .game import Game
from .matrices import build_chain
from .movement import movement_of
from .movement.rolls import throws_of


def odds(
    game: Game,
    per: str = "roll",
    *,
    after: int | None = None,
    start: Any = None,
    exact: bool = False,
    merge_jail: bool = False,
) -> pd.Series:
    """The chance of resting on each square after a roll or a turn: in the long run, or `after` so many.

    `start` is a square or {square: chance}, and is square 0 by default.
    """
    chain, start = build_chain(game, per, exact=exact), start_state(game, start)
    states = chain.long_run(start) if after is None else chain.distribution(count("after", after), start)
    by_place = _by_place(game, states.to_numpy(), per_turn(game, per))
    chances = pd.Series(by_place, places.place_index(game), name="probability")
    return places.merge_jail(game, chances) if merge_jail else chances


def odds_history(
    game: Game,
    steps: int,
    per: str = "roll",
    *,
    start: Any = None,
    exact: bool = False,
    merge_jail: bool = False,
) -> pd.DataFrame:
    """The odds after 0, 1, ..., `steps` rolls or turns, one to a row."""
    history = build_chain(game, per, exact=exact).history(steps, start_state(game, start))
    by_place = _by_place(game, history.to_numpy().T, per_turn(game, per))
    table = pd.DataFrame(by_place, places.place_index(game), history.index.rename(per))
    return (places.merge_jail(game, table) if merge_jail else table).T


def dice_odds(game: Game, *, exact: bool = False) -> pd.Series:
    """The chance of each total of the dice."""
    dice = without_speed_die(game).rules.dice
    total, _, chance, _ = throws_of(dice)
    chances = add_up(chance if exact else chance.astype(float), total - dice.totals[0], len(dice.totals))
    return pd.Series(chances, pd.Index(dice.totals, name="total"), name="probability")


def _by_place(game: Game, by_state: np.ndarray, by_turn: bool) -> np.ndarray:
    """Add up the rows of the states that share a place."""
    states = movement_of(game).states
    place = states.place[states.doubles == 0] if by_turn else states.place
    return add_up(by_state, place, (len(game.places), *by_state.shape[1:]))
