"""The tables that list everything one roll can do.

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
    """A row for each state of a token, in board order. A state is all that the next roll depends on.

    The turn is over exactly when `doubles` is 0. `speed_die` says whether that die is in use.
    """

    place: np.ndarray
    doubles: np.ndarray
    failed_tries: np.ndarray
    speed_die: np.ndarray


class Throws(NamedTuple):
    """A row for each throw. The token moves by `steps`, which is the `total` unless the Speed Die gives a choice."""

    total: np.ndarray
    is_double: np.ndarray
    chance: np.ndarray
    steps: np.ndarray


class Routes(NamedTuple):
    """A row for each route, in the order of their arrivals.

    Attributes:
        arrival: The square that the dice reach. Two more numbers follow the last square, for throws that reach no
            square: first a missed try in jail, and then a third double.
        end: The place where the token rests.
        chance: The chance of this route, given its arrival.
        laps: How often the route's own moves reach or pass square 0 going forward.
    """

    arrival: np.ndarray
    end: np.ndarray
    chance: np.ndarray
    laps: np.ndarray


class Landings(NamedTuple):
    """A row for each place that a route puts the token on, in order.

    Attributes:
        route: The route that the landing belongs to.
        place: Where the token lands.
        cause: What sent it there, as a position in CAUSES.
        card: The card that sent it, as a position among the cards of all the decks, or NO_CARD.
        distance: How far a square or a card moved it. For a landing by the dice, 0.
    """

    route: np.ndarray
    place: np.ndarray
    cause: np.ndarray
    card: np.ndarray
    distance: np.ndarray


class Draws(NamedTuple):
    """A row for each card that a route draws, in order. All the cards that move nobody count as one, NO_CARD."""

    route: np.ndarray
    deck: np.ndarray
    card: np.ndarray


class Outcomes(NamedTuple):
    """A row for each outcome: a throw and a route that lead from the state `source` to the state `target`.

    `laps` counts how often the whole roll reaches or passes square 0 going forward.
    """

    source: np.ndarray
    throw: np.ndarray
    route: np.ndarray
    target: np.ndarray
    laps: np.ndarray
    pays_fine: np.ndarray


class Movement(NamedTuple):
    """All the tables of one game."""

    states: States
    throws: Throws
    routes: Routes
    landings: Landings
    draws: Draws
    outcomes: Outcomes

    def chances(self, exact: bool) -> np.ndarray:
        """The chance of each outcome. Those from one state add up to 1."""
        kind = object if exact else float
        by_throw = self.throws.chance.astype(kind)
        by_route = self.routes.chance.astype(kind)
        return by_throw[self.outcomes.throw] * by_route[self.outcomes.route]


def table_of(kind: Any, rows: list[Any]) -> Any:
    """One of the tables above, made from a list of its rows."""
    if not rows:
        return kind(*np.zeros((len(kind._fields), 0), int))
    return kind(*(np.array(column) for column in zip(*rows, strict=True)))
