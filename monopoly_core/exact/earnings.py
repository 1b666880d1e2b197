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
from ..inputs import choice
from ..model.arguments import find_place, per_turn
from ..model.game import Game
from ..model.matrices import roll_matrix, state_labels
from ..model.movement import movement_of
from ..model.movement.tables import Movement


def rewards(game: Game, reward: Any, per: str = "roll", *, paid_on: str = "rest", exact: bool = False) -> Rewards:
    """What the token earns per roll or turn. Ask the result for `long_run()`, `over(n)` or `until(square)`.

    `reward` is "distance" (squares moved, backward negative, jailing none), "laps" (passes of square 0),
    "jailings", "rolls", or {square: payoff}, paid on each "rest" or on each "landing".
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
        if less:  # once in each roll or turn
            earned = earned - less * ((movement.states.doubles[movement.outcomes.target] == 0) | (not by_turn))
        by_roll = Steps(matrix, roll_matrix(movement, exact, earned), roll_matrix(movement, exact, earned**2))
        return between_visits(by_roll, movement.states.doubles == 0) if by_turn else by_roll

    matrix, first, second = steps(exact, 0)
    return Rewards(Chain(matrix, state_labels(game, by_turn), exact=exact), first, second, steps)


def _counted(game: Game, reward: Any) -> np.ndarray:
    """A named reward, for each outcome."""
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
    movement, by_place = movement_of(game), linear.zeros(len(game.squares) + 1, exact)
    for square, value in payoffs:
        by_place[find_place(game, square)] += number(value, exact)
    if on_rest:
        return by_place[movement.routes.end][movement.outcomes.route]
    return _over_route(movement, by_place[movement.landings.place])


def _over_route(movement: Movement, by_landing: np.ndarray) -> np.ndarray:
    """For each outcome, the total over its landings."""
    return linear.add_up(by_landing, movement.landings.route, len(movement.routes.end))[movement.outcomes.route]
