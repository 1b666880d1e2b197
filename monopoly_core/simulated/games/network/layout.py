"""The network's data. Each class is a *part*: a C struct that Python and compiled code share (see runtime/parts.py).

Deeds are numbered group by group, as in `Board.members`, and not by their squares.
"""

import ctypes
from itertools import accumulate
from typing import Annotated, Any

from ....model.prices import HOTEL
from ...runtime.parts import Index, Part, Single, part

SEATS, DEEDS, GROUPS, SQUARES = 6, 28, 10, 40
LARGEST_GROUP, TRIES = 4, 3
LEVELS = HOTEL + 1
WIDE, NARROW = 64, 32  # the units of the first layer, and of each later one

# Who has the rest of a group: several rivals; one rival; one with whom another group is shared too; or the bank,
# which adds the number of its deeds.
SCATTERED, ONE_RIVAL, SWAPPABLE = range(3)
RESTS = SWAPPABLE + LARGEST_GROUP

# The inputs that describe one player come in blocks. These are the numbers of each block's first input.
PART, BUILT, AFFORDED, PLEDGED, PLACE, TURN, AMOUNTS, INPUTS = accumulate(
    (
        0,
        GROUPS * LARGEST_GROUP * RESTS,  # a group that it cannot build on, by the deeds held and who has the rest
        GROUPS * (LEVELS + 1),  # a whole group of streets, by the buildings on each street
        GROUPS * (LEVELS + 1),  # the same, if all the player's means were spent on it
        GROUPS,  # the mortgages on a whole group of streets
        SQUARES + TRIES,  # its square, or its failed tries in jail
        SEATS * SEATS,  # the number of players, and of those who throw before it
        19,  # sums of money and counts
    )
)
MOST_ACTIVE = 5 * GROUPS + 2 + INPUTS - AMOUNTS + 3  # of one player's inputs that are not 0, and three spare


@part
class Wide(Part):
    units: Annotated[list[Single], WIDE]


@part
class Narrow(Part):
    units: Annotated[list[Single], NARROW]


@part
class Weights(Part):
    """Each matrix has a row for each of its inputs. One whose name ends in `_table` reads the mean over the players."""

    first: Annotated[list[Wide], INPUTS]
    second: Annotated[list[Narrow], WIDE]
    second_table: Annotated[list[Narrow], WIDE]
    second_bias: Narrow
    third: Annotated[list[Narrow], NARROW]
    third_table: Annotated[list[Narrow], NARROW]
    third_bias: Narrow
    last: Narrow


@part
class Deed(Part):
    square: Index
    price: int
    mortgage: int
    visits: float  # in one turn of one token, in the long run
    rents: Annotated[list[float], LEVELS]  # by its buildings, or by the number of its group that are held, from 1


@part
class Reach(Part):
    """The mean landings on each deed in one turn."""

    landings: Annotated[list[float], DEEDS]


@part
class Group(Part):
    first: Index
    size: int
    house_cost: int  # or 0
    incomes: Annotated[list[float], LEVELS + 1]  # in one turn of one rival, by the buildings on each street


@part
class Network(Part):
    """The weights, and what the features need to know of the board."""

    weights: Weights
    houses: int
    deeds: Annotated[list[Deed], DEEDS]
    groups: Annotated[list[Group], GROUPS]
    reach: Annotated[list[Reach], SQUARES + TRIES]  # from each place


@part
class Token(Part):
    alive: int
    cash: float  # below 0 if the player has yet to mortgage for a purchase
    place: Index  # the square, or SQUARES plus the failed tries in jail
    jail_cards: int


@part
class Scene(Part):
    """A position between two turns, as the network sees it. `mover` throws next."""

    players: int
    mover: int
    tokens: Annotated[list[Token], SEATS]
    owner: Annotated[list[int], DEEDS]
    built: Annotated[list[int], DEEDS]  # or MORTGAGED


@part
class Inputs(Part):
    """One player's inputs that are not 0."""

    count: Index
    numbers: Annotated[list[Index], MOST_ACTIVE]
    values: Annotated[list[Single], MOST_ACTIVE]


@part
class Accounts(Part):
    """One player's totals, on the way to its inputs. Rents are means."""

    means: float  # its cash, and what it could borrow on deeds that it cannot build on
    raisable: float
    debt: float
    worth: float
    income: float  # in one turn of one rival
    takings: float  # in the next turn of every rival
    spared: float  # the rent of its own deeds, on which it may land in its next turn
    held: Annotated[list[int], GROUPS]
    shared_with: Annotated[list[int], SEATS]  # groups of streets that the two hold between them


@part
class Judgement(Part):
    """A scene, room to work on it, and each player's chance of winning."""

    first: Annotated[list[Wide], SEATS + 1]  # the units of each player, and then those of the whole table
    second: Annotated[list[Narrow], SEATS + 1]
    third: Annotated[list[Narrow], SEATS + 1]
    scene: Scene
    chances: Annotated[list[float], SEATS]
    inputs: Annotated[list[Inputs], SEATS]
    accounts: Annotated[list[Accounts], SEATS]
    alive: int
    houses: int  # that the bank has
    top_rent: float
    unsold: Annotated[list[int], GROUPS]
    holders: Annotated[list[int], GROUPS]  # a bit for each seat
    rents: Annotated[list[float], DEEDS]
    arrivals: Annotated[list[float], DEEDS]  # landings in the next turns of all the players


def aligned(kind: Any) -> Any:
    """A new part that starts at a multiple of 64 bytes. Rows of units are then read twice as fast."""
    room = (ctypes.c_char * (ctypes.sizeof(kind) + 64))()
    return kind.from_buffer(room, -ctypes.addressof(room) % 64)
