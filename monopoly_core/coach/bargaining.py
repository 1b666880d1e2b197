"""Finding the price of a deal, and the range of prices around it, from what each side gains at the prices tried.

A gain need not fall steadily as the price rises: a little more cash may pay for a house, or for a second trade.
"""

import math
from collections.abc import Callable
from functools import cache

_FIRST_STEPS, _ZOOMS = 6, 3
_STEPS_ACROSS, _HALVINGS = 24, 2


def merit(mine: float, theirs: float) -> float:
    """How well a trade suits both sides. If both gain it is their geometric mean, which Nash's bargain maximises."""
    return math.sqrt(mine * theirs) if min(mine, theirs) > 0 else min(mine, theirs)


def best_price(merit_at: Callable[[int], float], prices: range) -> tuple[float, int]:
    """The highest merit that is found, and its price. A coarse grid is tried, and then finer ones around the best."""
    tried, last = cache(lambda index: merit_at(prices[index])), len(prices) - 1
    best = max((last * step // _FIRST_STEPS for step in range(_FIRST_STEPS + 1)), key=tried)
    for zoom in range(1, _ZOOMS + 1):
        step = round(last / _FIRST_STEPS / 2**zoom)
        best = max(best, max(best - step, 0), min(best + step, last), key=tried)
    return tried(best), prices[best]


def range_around(suits: Callable[[int], bool], prices: range, price: int) -> tuple[int, int]:
    """The least and the most of an unbroken run of prices that suit both sides, which holds `price`."""
    at, stride = prices.index(price), math.ceil(len(prices) / _STEPS_ACROSS)
    return _last_to_suit(suits, prices[at::-1], stride), _last_to_suit(suits, prices[at:], stride)


def _last_to_suit(suits: Callable[[int], bool], onward: range, stride: int) -> int:
    """This walks, since halving from the start could leap over prices at which one side loses."""
    good, last = 0, len(onward) - 1
    while (ahead := min(good + stride, last)) > good and suits(onward[ahead]):
        good = ahead
    for _ in range(_HALVINGS):
        if (middle := (good + ahead) // 2) > good:
            good, ahead = (middle, ahead) if suits(onward[middle]) else (good, middle)
    return onward[good]
