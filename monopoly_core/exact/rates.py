"""How often things happen, per roll or per turn: landings, laps and the rolls themselves."""

from fractions import Fraction

import numpy as np
import pandas as pd

from ..chains import linear
from ..chains.elimination import Stay
from ..inputs import count
from ..model import labels as places
from ..model.arguments import per_turn
from ..model.game import Game
from ..model.matrices import build_chain, roll_matrix
from ..model.movement import movement_of
from ..model.movement.tables import Movement


def landings(game: Game, per: str = "turn", *, exact: bool = False, merge_jail: bool = False) -> pd.DataFrame:
    """How often the token lands on each square in the long run, by what put it there.

    Args:
        game: The game.
        per: The step that is counted: "roll" or "turn".
        exact: Whether to give Fractions instead of floats.
        merge_jail: Whether to add "In Jail" to the jail square, instead of listing it last.

    Returns:
        A DataFrame of mean landings per turn or roll, with a row for each square and a column for each cause: "dice",
        "card", "square", "third_doubles" and, with the Speed Die, "mr_monopoly".

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", {"name": "Slide", "to": "A"}], dice=[[1]])
        >>> mc.landings(ring)[["dice", "square"]].loc["A"].to_dict()  # each throw reaches the Slide, which leads to A
        {'dice': 0.0, 'square': 1.0}
    """
    table = landings_from(game, rolls_from(game, per, exact))
    return places.merge_jail(game, table) if merge_jail else table


def visits(game: Game, per: str = "turn", *, exact: bool = False, merge_jail: bool = False) -> pd.Series:
    """How often the token lands on each square in the long run, even if it is then sent on.

    Args:
        game: The game.
        per: The step that is counted: "roll" or "turn".
        exact: Whether to give Fractions instead of floats.
        merge_jail: Whether to add "In Jail" to the jail square, instead of listing it last.

    Returns:
        A Series of mean landings per turn or roll, indexed by square. It adds up the columns of `landings`.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("us")
        >>> print(f"{mc.visits(game)['Go To Jail']:.3f}, {mc.odds(game)['Go To Jail']:.3f}")  # nobody rests there
        0.031, 0.000
    """
    return landings(game, per, exact=exact, merge_jail=merge_jail).sum(axis=1).rename("visits")


def laps(game: Game, per: str = "turn", *, exact: bool = False) -> float | Fraction:
    """How often the token reaches or passes square 0 going forward, in the long run.

    Args:
        game: The game.
        per: The step that is counted: "roll" or "turn".
        exact: Whether to give Fractions instead of floats.

    Returns:
        The mean number of laps per turn or roll.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> print(mc.laps(ring, exact=True))  # 1.5 squares a turn, on a ring of 4
        3/8
    """
    movement = movement_of(game)
    rate = outcome_rates(movement, rolls_from(game, per, exact)) @ movement.outcomes.laps
    return rate if exact else float(rate)


def rolls_per_turn(game: Game, *, exact: bool = False) -> float | Fraction:
    """How many rolls a turn has, in the long run. Doubles make it more than one.

    Args:
        game: The game.
        exact: Whether to give Fractions instead of floats.

    Returns:
        The mean number of rolls in a turn.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="2d6")
        >>> print(mc.rolls_per_turn(ring, exact=True))  # with no jail, 1 + 1/6 + 1/36 + ...
        6/5
    """
    return sum(rolls_from(game, "turn", exact).tolist())


def rolls_from(game: Game, per: str, exact: bool, game_length: int | None = None) -> np.ndarray:
    """The mean rolls made from each state, per roll or per turn: in the long run, or in the first `game_length`."""
    chain = build_chain(game, per, exact=exact)
    if game_length is None:
        shares = chain.long_run().to_numpy()
    else:
        steps = chain.history(count("game_length", game_length, least=1) - 1).to_numpy()
        shares = steps.sum(axis=0) / len(steps)
    return rolls_in_a_turn(movement_of(game), shares) if per_turn(game, per) else shares


def rolls_in_a_turn(movement: Movement, turn_starts: np.ndarray) -> np.ndarray:
    """The mean rolls made from each state, in a turn that starts with these chances."""
    matrix, again = roll_matrix(movement, linear.is_exact(turn_starts)), movement.states.doubles > 0
    rolls = linear.zeros(len(matrix), linear.is_exact(turn_starts))
    rolls[~again] = turn_starts
    rolls[again] = Stay(matrix, again).visits(linear.product(turn_starts, matrix[np.ix_(~again, again)]))
    return rolls


def outcome_rates(movement: Movement, rolls: np.ndarray) -> np.ndarray:
    """How often each outcome happens, when so many rolls are made from each state."""
    return rolls[movement.outcomes.source] * movement.chances(linear.is_exact(rolls))


def route_rates(movement: Movement, rates: np.ndarray) -> np.ndarray:
    """How often each route is taken, given how often each outcome happens."""
    return linear.add_up(rates, movement.outcomes.route, len(movement.routes.end))


def landings_from(game: Game, rolls: np.ndarray) -> pd.DataFrame:
    """The table of `landings`, when so many rolls are made from each state."""
    movement = movement_of(game)
    route, place, cause = movement.landings[:3]
    rates = route_rates(movement, outcome_rates(movement, rolls))[route]
    causes = places.cause_index(game)
    table = linear.add_up(rates, (place, cause), (len(game.squares) + 1, len(causes)))[: len(game.places)]
    return pd.DataFrame(table, places.place_index(game), causes)
