"""Saving the state of play from one table, and putting it on another."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ...simulated.games.engine.codes import MOST_CARDS, PLACES
from ...simulated.games.engine.table import Table

# Compiled players keep what they have worked out for as long as these counters stand still.
_COUNTERS = ("game", "sales", "deals", "transfers", "rolls", "changes", "regroupings")
_ALARMS = ("wakes_to_build", "wakes_to_trade")
_LEAP = 2**32


def array_over(memory: Any, kind: Any = np.int64) -> np.ndarray:
    """A NumPy array that shares the memory of a part, or of a part's array."""
    return np.frombuffer(memory, kind)


class Memory:
    """A table as an array of `words`. A *state* is a copy of those that its `play` and its `luck` have in use."""

    def __init__(self, table: Table) -> None:
        self.words, self._origin, self._leaps = array_over(table), table.location, 0
        self._used, self._counters, self._alarms = _layout(table.board.size, table.board.card_count)

    def save(self) -> np.ndarray:
        """Players who asked to be left alone are awake in the copy, so that each decision comes up."""
        state = self.words[self._used]
        state[self._alarms] = 0
        return state

    def restore(self, state: np.ndarray) -> None:
        """The counters leap to values that they never had, so that the players remember nothing."""
        self._leaps += _LEAP
        self.words[self._used] = state
        self.words[self._used[self._counters]] = self._leaps

    def place_of(self, address: int) -> int:
        return (address - self._origin) // self.words.itemsize


@lru_cache(maxsize=4)
def _layout(squares: int, cards: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The places of the words in use, and which of those are counters and alarms."""
    room, parts = {PLACES: squares + 1, MOST_CARDS: cards}, np.dtype(Table).fields or dict[str, tuple]()
    found = [each for name in ("play", "luck") for each in _fields(name, parts[name][0], parts[name][1], room)]
    names, offsets = zip(*found, strict=True)
    return np.array(offsets) // 8, np.flatnonzero(np.isin(names, _COUNTERS)), np.flatnonzero(np.isin(names, _ALARMS))


def _fields(name: str, kind: np.dtype, offset: int, room: Mapping[int, int]) -> Iterator[tuple[str, int]]:
    if kind.shape:
        for index in range(room.get(kind.shape[0], kind.shape[0])):
            yield from _fields(name, kind.base, offset + index * kind.base.itemsize, room)
    elif kind.fields:
        for inner, field in kind.fields.items():
            yield from _fields(inner, field[0], offset + field[1], room)
    else:
        yield name, offset
