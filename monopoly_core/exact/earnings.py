"""Rewards on a token's moves: distance, passing Go, or a payoff on each square."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..chains import linear
from ..chains.arguments import number
from ..chains.chain import Chain
from ..chains.moments import Steps, between_visits
from ..chains.rewards import Rewards
from ..inputs import Keyed, Number, choice
from ..model.arguments import find_place, per_turn
from ..model.game import Game
from ..model.matrices import roll_matrix, state_labels
from ..model.movement import movement_of
from ..model.movement.tables import Movement


def rewards(
    game: Game, reward: str | Keyed[Number], per: str = "roll", *, paid_on: str = "rest", exact: bool = False
) -> Rewards:
    """Attach a reward to the token's rolls or turns, in order to ask for the mean and variance of their total.

    Args:
        game: The game.
        reward: {square: payoff}, or one of "distance" (squares moved, with backward moves negative and none for going
            to jail), "laps" (times that square 0 is reached or passed), "jailings" and "rolls".
        per: The step that is counted: "roll" or "turn".
        paid_on: When a square's payoff is paid: on each "rest" there, or on each "landing".
        exact: Whether to give Fractions instead of floats.

    Returns:
        A Rewards, with the methods `long_run()`, `over(n)` and `until(square)`.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> mc.rewards(ring, "distance").over(10).to_dict()  # each throw has the mean 1.5 and the variance 0.25
        {'mean': 15.0, 'variance': 2.5}
    """
    movement, by_turn = movement_of(game), per_turn(game, per)
    on_rest = choice(paid_on, ("rest", "landing"), "paid_on") == "rest"
    payoffs = list(reward.items()) if isinstance(reward, Mapping | pd.Series) else None

    def steps(exact: bool, less: float) -> Steps:
        matrix = roll_matrix(movement, exact)
        if payoffs is not None:
            earned = _payoffs(game, payoffs, on_rest, exact)
        else:
            earned = _counted(game, reward).astype(int).astype(object if exact else float)
        if less:  # it is taken off once a step, so per turn only from the roll that ends the turn
            earned = earned - less * ((movement.states.doubles[movement.outcomes.target] == 0) | (not by_turn))
        by_roll = Steps(matrix, roll_matrix(movement, exact, earned), roll_matrix(movement, exact, earned**2))
        return between_visits(by_roll, movement.states.doubles == 0) if by_turn else by_roll

    matrix, first, second = steps(exact, 0)
    return Rewards(Chain(matrix, state_labels(game, by_turn), exact=exact), first, second, steps)


def _counted(game: Game, reward: Any) -> np.ndarray:
    """For each outcome of a roll, the amount of a reward that is given by name, such as "distance"."""
    movement, in_jail = movement_of(game), len(game.squares)
    outcomes, routes, landings = movement.outcomes, movement.routes, movement.landings
    match choice(reward, ("distance", "laps", "jailings", "rolls"), "reward"):
        case "distance":
            by_dice = movement.throws.steps[outcomes.throw] * (routes.arrival < in_jail)[outcomes.route]
            return by_dice + _over_route(movement, landings.distance)
        case "laps":
            return outcomes.laps
        case "jailings":
            return _over_route(movement, landings.place == in_jail)
    return np.ones_like(outcomes.laps)


def _payoffs(game: Game, payoffs: list[tuple[Any, Any]], on_rest: bool, exact: bool) -> np.ndarray:
    """For each outcome of a roll, the payoff of the square where the token rests, or of all that it lands on."""
    movement, by_place = movement_of(game), linear.zeros(len(game.squares) + 1, exact)
    for square, value in payoffs:
        by_place[find_place(game, square)] += number(value, exact)
    if on_rest:
        return by_place[movement.routes.end][movement.outcomes.route]
    return _over_route(movement, by_place[movement.landings.place])


def _over_route(movement: Movement, by_landing: np.ndarray) -> np.ndarray:
    """For each outcome of a roll, the sum of `by_landing` over the landings of its route."""
    return linear.add_up(by_landing, movement.landings.route, len(movement.routes.end))[movement.outcomes.route]
