"""The formulas for the mean and the variance of a total reward. Rewards says what each of them means."""

import math
from typing import Any, NamedTuple

import numpy as np

from .elimination import Stay, balance
from .linear import is_exact, product, zeros
from .structure import destinations


class Steps(NamedTuple):
    """A transition `matrix` with a reward on its steps.

    Several moves, with different rewards, may lead from state i to state j. So the reward is held as two matrices.
    Entry (i, j) of `first` is the sum of chance × reward over those moves, and that of `second` is the sum of
    chance × reward².
    """

    matrix: np.ndarray
    first: np.ndarray
    second: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray, rewards: np.ndarray) -> "Steps":
        return cls(matrix, matrix * rewards, matrix * rewards**2)

    def among(self, states: np.ndarray) -> "Steps":
        return Steps(*(each[np.ix_(states, states)] for each in self))

    def unsigned(self) -> np.ndarray:
        """An upper bound on what `first` would be if every loss were a gain. For fractions, which do not round, 0."""
        if is_exact(self.first):
            return np.zeros_like(self.first)
        return np.sqrt(self.matrix) * np.sqrt(abs(self.second))


class Figure(NamedTuple):
    """A mean or a variance, with the `size` of the terms that it was added up from, which bounds its rounding error."""

    value: Any
    size: Any


def long_run(steps: Steps, start: np.ndarray) -> dict[str, Figure]:
    ends = destinations(steps.matrix, start)
    chances = np.array([chance for _, chance in ends], dtype=start.dtype)
    by_class = np.array([_in_closed_class(steps.among(states)) for states, _ in ends], dtype=start.dtype)
    mean, mean_size, variance, variance_size, square = chances @ by_class
    figures = {"mean": Figure(mean, mean_size), "variance": Figure(variance, variance_size)}
    gap, scale = by_class[:, 0].max() - by_class[:, 0].min(), by_class[:, 1].max()
    if gap > 1e-12 * scale:
        figures["variance"] = Figure(math.inf, 0)
    elif len(ends) > 1 and scale:  # rounding could hide a gap between the classes' means
        figures["variance"] = Figure(variance, max(variance_size, 1e6 * variance))
    return figures | {"step_variance": Figure(square - mean**2, square)}


def _in_closed_class(steps: Steps) -> tuple[Any, ...]:
    """The mean of a step and its size, the long-run variance and its size, and the mean square of a step."""
    pi, unsigned = balance(steps.matrix), steps.unsigned()
    gains, gain_sizes = steps.first.sum(axis=1), unsigned.sum(axis=1)
    mean, mean_size, square = pi @ gains, pi @ gain_sizes, pi @ steps.second.sum(axis=1)
    # How much more than average all the future is worth from each state than from the likeliest one.
    others = np.arange(len(pi)) != pi.argmax()
    ahead = zeros((len(pi), 2), is_exact(pi))
    ahead[others] = Stay(steps.matrix, others).totals(np.column_stack([gains - mean, gain_sizes + mean_size])[others])
    covariance = (product(pi, steps.first) - mean * pi) @ ahead[:, 0]
    covariance_size = (product(pi, unsigned) + mean_size * pi) @ ahead[:, 1]
    return mean, mean_size, square - mean**2 + 2 * covariance, square + 2 * covariance_size, square


def over(steps: Steps, chances: np.ndarray, count: int) -> dict[str, Figure]:
    gains, gain_sizes, squares = steps.first.sum(axis=1), steps.unsigned().sum(axis=1), steps.second.sum(axis=1)
    surplus = chances * 0  # the total so far less its mean, split by the state that the chain is in
    mean = mean_size = variance = variance_size = surplus[0]
    for _ in range(count):
        gain, gain_size, square = chances @ gains, chances @ gain_sizes, chances @ squares
        variance += square - gain**2 + 2 * surplus @ (gains - gain)
        variance_size += square + 2 * abs(surplus) @ (gain_sizes + gain_size)
        mean, mean_size = mean + gain, mean_size + gain_size
        surplus = product(surplus, steps.matrix) + product(chances, steps.first)
        chances = product(chances, steps.matrix)
        surplus -= gain * chances
    return {"mean": Figure(mean, mean_size), "variance": Figure(variance, variance_size)}


def until(steps: Steps, start: np.ndarray, waiting: np.ndarray) -> dict[str, Figure]:
    """The total reward for as long as the chain stays in the `waiting` states."""
    stay, block = Stay(steps.matrix, waiting), np.ix_(waiting, waiting)

    def mean_and_square(first: np.ndarray) -> tuple[Any, Any]:
        means = stay.totals(first[waiting].sum(axis=1))
        squares = stay.totals(steps.second[waiting].sum(axis=1) + 2 * product(first[block], means))
        return start[waiting] @ means, start[waiting] @ squares

    (mean, square), (mean_size, square_size) = mean_and_square(steps.first), mean_and_square(steps.unsigned())
    return {"mean": Figure(mean, mean_size), "variance": Figure(square - mean**2, square_size)}


def between_visits(steps: Steps, kept: np.ndarray) -> Steps:
    """The steps of the chain watched on the kept states: totals from one visit to the next."""
    (matrix, first, second), hidden = steps, ~kept
    stay = Stay(matrix, hidden)

    def through_hidden(direct: np.ndarray) -> np.ndarray:
        return direct + product(matrix[:, hidden], stay.totals(direct[hidden]))

    chance = through_hidden(matrix[:, kept])
    total = through_hidden(first[:, kept] + product(first[:, hidden], chance[hidden]))
    carried = product(second[:, hidden], chance[hidden]) + 2 * product(first[:, hidden], total[hidden])
    return Steps(chance[kept], total[kept], through_hidden(second[:, kept] + carried)[kept])
