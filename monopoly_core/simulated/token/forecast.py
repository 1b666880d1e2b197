"""What the simulator will count on average, worked out from its own table.

The forecast serves only to warn of error bars that would mislead. No count depends on it.
"""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import scipy.sparse

from ...chains import structure
from ...chains.linear import square_stochastic
from ...model.game import Game
from .speed_automaton import automaton_of

_SETTLED = 1e-12
_USUALLY_SETTLED = 200  # rolls


class Forecast:
    """The Markov chain of a token between rolls, with cards drawn with replacement. The token starts in state 0."""

    def __init__(self, game: Game) -> None:
        automaton = automaton_of(game)
        steps, rolling = automaton.chances(), automaton.places_of_roll_nodes
        count = len(rolling)
        matrix, drawing = steps[:count, :count], steps[:count, count:]
        draws = drawing
        while drawing.nnz:
            matrix, drawing = matrix + drawing @ steps[count:, :count], drawing @ steps[count:, count:]
            draws = draws + drawing
        reached = np.sort(scipy.sparse.csgraph.breadth_first_order(matrix, 0, return_predecessors=False))
        self._matrix, self._draws = matrix[reached][:, reached], draws[reached]
        self._place_of, self._places = rolling[reached], len(game.places)
        self._mid_turn = automaton.streaks_of_roll_nodes[reached] > 0
        self._deck_of = automaton.decks_of_draw_nodes
        self._start = 1.0 * (reached == 0)
        self._known: dict[tuple[int, int], np.ndarray] = {}

    @cached_property
    def _long_run(self) -> np.ndarray:
        return structure.long_run(self._matrix.toarray(), self._start)

    def possible(self, game_length: int | None, in_turns: bool = False) -> np.ndarray:
        """Whether a roll can end on each place, in the long run or in a game of this length."""
        if game_length is None:
            return self._by_place(self._long_run) > 0
        lengths = (self._matrix > 0) * np.where(self._mid_turn & in_turns, 1e-9, 1)
        away = scipy.sparse.csgraph.shortest_path(lengths.tocsr(), indices=0)
        return self._by_place(1.0 * (away < game_length) @ self._matrix) > 0

    def draws_per_roll(self, deck: int) -> float:
        return float((self._long_run @ self._draws)[self._deck_of == deck].sum())

    def start_bias(self, warm_up: int, length: int) -> np.ndarray:
        """How far the mean share of each place lies from the long run, when games count `length` rolls after
        `warm_up` to twice that many.
        """
        return self._by_place(self._counted(warm_up, length) - self._long_run)

    def fading(self, warm_up: int, length: int) -> float:
        """The number of rolls in which the start bias shrinks by a factor of e, or infinity if it never shrinks."""
        counted = self._counted(warm_up, length)
        gaps = [abs(each - self._long_run).sum() for each in (counted, self._follow(counted, warm_up + length)[1])]
        shrinking = math.log(gaps[0] / max(gaps[1], _SETTLED / 10)) if gaps[0] > _SETTLED else math.inf
        return (warm_up + length) / shrinking if shrinking > 1e-9 else math.inf

    def _counted(self, warm_up: int, length: int) -> np.ndarray:
        if (warm_up, length) not in self._known:
            _, first = self._follow(self._start, warm_up + 1)
            starts, _ = self._follow(first, warm_up + 1)
            self._known[warm_up, length], _ = self._follow(starts, length)
        return self._known[warm_up, length]

    def _follow(self, chances: np.ndarray, rolls: int) -> tuple[np.ndarray, np.ndarray]:
        """The mean of the distributions after 0 to `rolls` - 1 rolls, and the distribution after `rolls`."""
        forward, stride, left = self._matrix.T.tocsr(), 1, rolls
        total, block = 0 * chances, chances  # a block is the sum of the distributions over the next stride
        while left:
            if left % (16 * stride) == 0 and abs(chances - self._long_run).sum() < _SETTLED:
                return (total + left * self._long_run) / rolls, self._long_run
            if left % (2 * stride) or rolls - left < _USUALLY_SETTLED or not _worth_squaring(forward, left // stride):
                total, left, chances = total + block, left - stride, forward @ chances
                block = chances if stride == 1 else forward @ block
            else:
                block = block + forward @ block
                forward, stride = square_stochastic(forward.T.toarray() if stride == 1 else forward.T).T, 2 * stride
        return total / rolls, chances

    def _by_place(self, by_state: np.ndarray) -> np.ndarray:
        return np.bincount(self._place_of, by_state, self._places)


def _worth_squaring(forward: Any, steps_left: int) -> bool:
    return steps_left > 200 and steps_left * (forward.size + 10_000) > forward.shape[0] ** 3 / 8


forecast_of = lru_cache(maxsize=2)(Forecast)
