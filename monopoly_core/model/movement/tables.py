"""The tables that hold a roll.

A roll is a *throw* of the dice, and then a *route*: the square that the dice reach, and wherever squares and cards
send the token from there. An *outcome* is a state, a throw and a route. Its chance is the throw's times the route's.

Cards are drawn with replacement. A *place* is a square's number, or the number of squares for "In Jail".
Each table is a tuple of columns, and refers to another by row number. There can be 20 million outcomes, hence the
narrow integer types.
"""

from typing import Any, NamedTuple

import numpy as np

NO_CARD = -1


class States(NamedTuple):
    """All that the next roll depends on, in board order. The turn is over exactly when `doubles` is 0."""

    place: np.ndarray
    doubles: np.ndarray
    failed_tries: np.ndarray
    speed_die: np.ndarray


class Throws(NamedTuple):
    """The token moves by `steps`, which is the `total` unless the Speed Die gives a choice."""

    total: np.ndarray
    is_double: np.ndarray
    chance: np.ndarray
    steps: np.ndarray


class Routes(NamedTuple):
    """Those of each `arrival` square in turn, with the `laps` that they add to the dice's.

    Two more arrivals follow the last square, for throws that move no token: a missed try in jail, and a third double.
    """

    arrival: np.ndarray
    end: np.ndarray
    chance: np.ndarray
    laps: np.ndarray


class Landings(NamedTuple):
    """Each square that a route puts the token on, and the `distance` to it if a square or a card moved it.

    A `card` is a position among the cards of all the decks.
    """

    route: np.ndarray
    place: np.ndarray
    cause: np.ndarray
    card: np.ndarray
    distance: np.ndarray


class Draws(NamedTuple):
    """Each card that a route draws, in order. All the cards that move nobody count as one, NO_CARD."""

    route: np.ndarray
    deck: np.ndarray
    card: np.ndarray


class Outcomes(NamedTuple):
    """From the state `source` to the state `target`. `laps` counts reaching or passing square 0 going forward."""

    source: np.ndarray
    throw: np.ndarray
    route: np.ndarray
    target: np.ndarray
    laps: np.ndarray
    pays_fine: np.ndarray


class Movement(NamedTuple):
    states: States
    throws: Throws
    routes: Routes
    landings: Landings
    draws: Draws
    outcomes: Outcomes

    def chances(self, exact: bool) -> np.ndarray:
        """The chance of each outcome. Those from one state add up to 1."""
        kind = object if exact else float
        by_throw, by_route = self.throws.chance.astype(kind), self.routes.chance.astype(kind)
        return by_throw[self.outcomes.throw] * by_route[self.outcomes.route]


def table_of(kind: Any, rows: list[Any]) -> Any:
    columns = map(np.array, zip(*rows, strict=True)) if rows else np.zeros((len(kind._fields), 0), int)
    return kind(*columns)
