"""The numbers by which the master acts on the network's judgement. Gains and losses are in its chance of winning.

The master plays by each `first_guess`. The search for counters tries the rest of each range.
"""

from ..expert.settings import Range

RANGES = {
    "comfort": Range(0, 1500, 500),  # it buys a deed without a thought if this much cash is left
    "keenness": Range(-0.01, 0.02, 0),  # the loss that it puts up with to buy a deed at its price
    "bid": Range(0.6, 1.5, 1.05),  # the share of its valuation that it bids
    "zeal": Range(-0.006, 0.006, 0.0006),  # added to the gain of building, for each 100 spent
    "margin": Range(-0.01, 0.06, 0.008),  # the least gain for which it offers a trade
    "holding_out": Range(-0.01, 0.08, 0),  # the least gain for which it accepts one
    "envy": Range(0, 1, 0.5),  # it also demands this share of the gain of the player who makes the offer
    "greed": Range(0, 0.15, 0.07),  # how much more its first offer gains than a price that just suits the other side
    "concession": Range(0, 1, 0.15),  # the share of its gain beyond the margin that its last offer gives up
    "patience": Range(1, 12, 4),  # the rounds for which it puts aside a deal that completes a group
    "impatience": Range(0.0002, 0.004, 0.0014),  # its margins fall by this each round, once a game drags on
}
