"""Finding, from simulated games, the price at which a deed or a trade stops being worth paying for."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from ..intervals import mean_interval

LIMIT_COLUMNS = ["limit", "limit_low", "limit_high"]
_HALVINGS, _NARROWINGS = 6, 3

Gains = Callable[[int, int], np.ndarray]
Points = dict[int, tuple[float, float, float, int]]  # by price: the mean gain, its interval, and the games


def price_limit(gains: Gains, least: int, most: int, games: int) -> tuple[float, float, float]:
    """The limit and its 95% interval. `gains(price, games)` gives each game's gain, which falls as the price rises.

    A rough search finds the place, and then most of the games go to it. The interval runs from a price that clearly
    gains to one that clearly loses. Infinity says that even `most` is worth paying, and minus infinity that not even
    `least` is.
    """
    points: Points = {}

    def mean_at(price: int, number: int) -> float:
        if number > points.get(price, (0, 0, 0, 0))[3]:
            sample = gains(price, number)
            points[price] = (sample.mean(), *mean_interval(sample, 1), number)
        return points[price][0]

    rough, below, above = max(2, games // 10), least, most
    if mean_at(least, rough) > 0 > mean_at(most, rough):
        for _ in range(_HALVINGS):
            middle = (below + above) // 2
            below, above = (middle, above) if mean_at(middle, rough) > 0 else (below, middle)
    mean_at(int(np.clip(_limit(points), least, most)), max(2, games // 2))
    for side, end in enumerate((least, most)):
        if math.isinf(_brackets(points)[side][0]):  # more games may yet settle the cheapest or the dearest price
            mean_at(end, max(2, games // 2))
        for _ in range(_NARROWINGS):
            clear, unclear = _brackets(points)[side]
            if 1 < abs(clear - unclear) < math.inf:
                mean_at(int(clear + unclear) // 2, max(2, games // 2))
    (low, _), (high, _) = _brackets(points)
    return _limit(points), min(low, _limit(points)), max(high, _limit(points))


def _limit(points: Points) -> float:
    prices = sorted(points)
    mean, _, _, games = np.array([points[price] for price in prices]).T
    falling = scipy.optimize.isotonic_regression(mean, weights=games, increasing=False).x
    after = int((falling > 0).sum())
    if after in (0, len(prices)):
        return math.inf if after else -math.inf
    share = falling[after - 1] / (falling[after - 1] - falling[after])
    return float(round(prices[after - 1] + share * (prices[after] - prices[after - 1])))


def _brackets(points: Points) -> tuple[tuple[float, float], tuple[float, float]]:
    """The dearest price that clearly gains, and the cheapest that clearly loses.

    Each is paired with the next well-tried price in the direction of the other. Nothing is assumed between two prices
    that were tried, since the gain may fall in one step.
    """
    gains = max((price for price, (_, low, _, _) in points.items() if low > 0), default=-math.inf)
    loses = min((price for price, (_, _, high, _) in points.items() if high < 0), default=math.inf)
    most_games = max(games for *_, games in points.values())
    well_tried = [gains, loses, *(price for price, (*_, games) in points.items() if games == most_games)]
    above = min((price for price in well_tried if price > gains), default=gains)
    below = max((price for price in well_tried if price < loses), default=loses)
    return (math.inf if gains == max(points) else gains, above), (-math.inf if loses == min(points) else loses, below)
