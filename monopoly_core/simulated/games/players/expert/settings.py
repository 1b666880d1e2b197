"""The expert's ideas, which can be switched off, and the numbers that tuning chooses. "It" is the expert throughout.

Money is in *units* of the board's median price. An *odd* deed is one outside its owner's whole groups of streets.
prospects.py defines *prospects*.
"""

from typing import NamedTuple

IDEAS = {
    "valuing": "It buys and bids by what a deed adds to its own prospects and takes from a rival's",
    "haggling": "It sends a deed to auction if it expects to pay less there, and cannot be made to pay more",
    "mortgaging to buy": "It mortgages odd deeds to buy and to bid",
    "mortgaging to build": "It mortgages odd deeds to build",
    "caution": "It weighs the rents just ahead of its token before it spends",
    "timing": "It builds more readily when rivals are about to arrive",
    "shortage": "It stays at four houses while rivals need them, and bids for the last ones",
    "offering": "It proposes trades, and raises its offer step by step up to its limit",
    "refusing": "It judges an offer by both sides' chances, and not by list prices",
    "jail": "It stays in jail when the rents to be met outweigh the salary and the deeds for sale",
    "interrupting": "It trades and builds between other players' turns",
}


class Range(NamedTuple):
    least: float
    most: float
    first_guess: float


RANGES = {
    # Prospects
    "horizon": Range(2, 40, 12),  # rounds of rent that a deed is worth
    "savings": Range(0, 12, 3),  # money that it expects to build with later
    "urgency": Range(0, 1, 0.5),  # the weight of what it can build now, against later
    "gearing": Range(0, 1.5, 0.7),  # the share of its credit that counts as money to build with
    "thirst": Range(0, 3, 0.4),  # how much more than its face value the first cash is worth
    "thirst_scale": Range(0.5, 10, 3),  # the cash over which that bonus fades
    "luck": Range(0, 25, 5),  # added to everyone's prospects, so that a lead counts for less
    "usual_budget": Range(1, 12, 5),  # the spending on houses at which a group is valued before it is whole
    "nearly_open": Range(0, 1, 0.35),  # the share of that value with one deed to go, and no rival in the group
    "partly_open": Range(0, 1, 0.3),  # with more to go, times the share that is held
    "nearly_shared": Range(0, 1, 0.2),  # the same two with a rival in the group
    "partly_shared": Range(0, 1, 0.3),
    # Buying
    "spite": Range(0, 3, 1),  # the weight of the keenest rival's valuation
    "bid": Range(0.4, 1.6, 0.9),  # the share of its valuation that it bids
    "buy_from": Range(0, 1.6, 0.8),  # the valuation over the price at which it buys outright
    "rivals_credit": Range(0, 1, 0.5),  # the share of their credit that rivals are expected to bid with
    # Building. A yield is rent in a round for each coin that is spent
    "hurdle": Range(0, 0.15, 0.02),  # the least yield for which it builds
    "caution": Range(0, 4, 0.7),  # the weight of rents that it could not pay
    "foresight": Range(0, 3, 0.5),  # turns of long-run odds that it fears, after the next one
    "timing": Range(0, 1, 0.3),  # the weight of the rivals' next turns, against the long run
    "reserve": Range(0, 2, 0.2),  # cash that it keeps when it builds
    "pawning": Range(0, 5, 1.5),  # a house must yield this many times what a mortgage gives up
    "lift_reserve": Range(0, 8, 2),  # cash that it keeps when it lifts an odd deed's mortgage
    "scarce": Range(0, 1, 0.4),  # the share of the bank's houses at which a shortage begins
    "hoarding": Range(0, 0.2, 0.04),  # added to a scarce house's yield
    "house_bid": Range(1, 4, 1.5),  # its bid for a scarce building, over the usual cost
    # Trading. Gains are in the chance of winning
    "margin": Range(-0.04, 0.12, 0.01),  # the least gain for which it trades
    "envy": Range(0, 1.2, 0.3),  # and this share of the other side's gain on top
    "holding_out": Range(-0.04, 0.12, 0.01),  # and this more when it is asked
    "greed": Range(0, 5, 1.5),  # its first offer is at least this far below its limit
    "concession": Range(0, 1, 0.3),  # how far its second offer goes from the first to that limit
    "lowest_offer": Range(1, 4, 2),  # the least multiple of the list price that it thinks worth offering in cash
    "sweetener": Range(0, 5, 1.5),  # the most that it asks on top of a swap at list prices
    "impatience": Range(0.0005, 0.01, 0.002),  # its margin falls by this each round, once a game has stalled
    # Jail
    "shelter": Range(0, 3, 0.8),  # the rent in a turn, over the salary in a turn, at which it stays
    "shopping": Range(0, 1, 0.2),  # what landing on an unsold deed is worth, over its price
}
