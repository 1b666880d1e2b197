"""The families of players that a search moves in. Each maps a point of the unit cube to a player."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

import monopoly_core as mc
from monopoly_core.simulated.games.players.expert.settings import RANGES, Range
from monopoly_core.simulated.games.players.master import settings
from monopoly_core.simulated.games.players.master.entrant import Master

_GROUPS = ("brown", "light blue", "pink", "orange", "red", "yellow", "green", "dark blue", "railroad", "utility")
_HABITS = {
    "reserve": Range(0, 600, 100),
    "build_to": Range(2, 5, 5),
    "build_in": Range(1, 5, 3),
    "stay_from": Range(0, 30, 9),
    "bid": Range(0, 3, 1),
    "offer": Range(0, 8, 3),
    "ask": Range(0, 12, 2.5),
} | dict.fromkeys(_GROUPS, Range(0.2, 3, 1))


class Space(NamedTuple):
    ranges: Mapping[str, Range]
    make: Callable[[dict[str, float]], Any]

    def numbers(self, point: np.ndarray) -> dict[str, float]:
        pairs = zip(self.ranges.items(), point.clip(0, 1).tolist(), strict=True)
        return {name: round(low + share * (high - low), 4) for (name, (low, high, _)), share in pairs}

    def player(self, point: np.ndarray) -> Any:
        return self.make(self.numbers(point))

    def point(self, numbers: Mapping[str, float] | None = None) -> np.ndarray:
        """By default, that of the first guesses."""
        given = numbers or {}
        return np.array(
            [(given.get(name, guess) - low) / (high - low) for name, (low, high, guess) in self.ranges.items()]
        )


def _strategy(numbers: dict[str, float]) -> mc.Strategy:
    whole: dict[str, Any] = {name: round(numbers[name]) for name in ("reserve", "build_to", "build_in", "stay_from")}
    multiples: dict[str, Any] = {name: numbers[name] for name in ("bid", "offer", "ask")}
    return mc.Strategy(groups={group: numbers[group] for group in _GROUPS}, **whole, **multiples)


EXPERTS = Space(RANGES, lambda numbers: mc.Expert(settings=numbers))
MASTERS = Space(settings.RANGES, lambda numbers: Master(changes=tuple(numbers.items())))
STRATEGIES = Space(_HABITS, _strategy)
