"""The master's own data: its settings, its scratch space, and what it remembers of its offers."""

from typing import Annotated

from ....runtime.parts import Part, part
from ...network.layout import GROUPS, SEATS, Judgement

CHOICES = GROUPS + 1  # of a group, or of none
MOST_LEGS = 2


@part
class Settings(Part):
    """A value for each of the RANGES of settings.py."""

    keenness: float
    bid: float
    zeal: float
    margin: float
    holding_out: float
    envy: float
    greed: float
    concession: float
    patience: float
    impatience: float
    comfort: float


@part
class Leg(Part):
    """What passes between the master and one partner: all of the one's deeds in a group, each way, and cash."""

    partner: int
    wanted: int  # a group, or NOBODY
    given: int
    price: float  # that the master pays
    least: float  # the prices that can be paid, and that are not absurd
    most: float
    fair: float  # the best guess so far at the fair price, the partner's gain beyond its demand there, and its slope
    excess: float
    slope: float


@part
class Deal(Part):
    count: int
    legs: Annotated[list[Leg], MOST_LEGS]


@part
class Note(Part):
    """What the master thought of a deal, and the round in which it will think again."""

    holdings: int  # a number for the game, and for who held how much of the deal's groups
    until: int
    merit: float


@part
class Wits(Part):
    judgement: Judgement
    network: int  # an address, or 0 in a game that the network does not know
    expert: int  # the addresses of the expert's code and of its Mind
    mind: int
    settings: Settings
    before: Annotated[list[float], SEATS]  # everyone's chance as things stand
    noted: int  # a hash of the state for which `before` holds
    acting_at: int  # Play.rolls when it last asked to act between turns
    # Trading
    draft: Deal
    best: Deal
    merit: float  # of the best deal so far
    aims: Annotated[list[float], 3]  # its own gain in each of its offers
    haggling: float  # the most by which an offer's price falls short of the fair one: the deeds' list price
    offered: float  # the price of its last offer
    offers: int  # how many of those aims it has tried
    fair_gain: float  # its gain at the fair prices
    chosen_on: int  # the turn
    # Building: it goes on until this group has so many buildings
    site: int
    target: int
    planned_at: int  # see `moment`
    resting_until: int  # after a plan to build nothing, it waits for this turn, or until its means reach the next
    waking_means: int
    # Memory, of which nothing outlasts a game
    game: int
    transfers_seen: int
    next_review: int  # a round
    notes: Annotated[list[Note], (SEATS + 1) * CHOICES * CHOICES]
