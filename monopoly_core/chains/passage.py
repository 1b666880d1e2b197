"""First passage: how long until a set of states is reached, and whether it ever is."""

import math
from typing import Any

import numpy as np

from .elimination import Stay
from .linear import is_exact, iterate, zeros
from .structure import reachable


def stopped_at(matrix: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The matrix with no steps out of the target."""
    stopped = matrix.copy()
    stopped[target] *= 0
    return stopped


def sure_to_reach(matrix: np.ndarray, target: np.ndarray) -> np.ndarray:
    """A mask of the states from which the target is reached with certainty."""
    backward = stopped_at(matrix, target).T
    hopeless = ~reachable(backward, target)  # no path leads from these to the target
    return ~reachable(backward, hopeless)


def mean_times(matrix: np.ndarray, target: np.ndarray) -> np.ndarray:
    """From each state, the mean steps to the target: h = 1 + P h off the target, and 0 on it."""
    sure = sure_to_reach(matrix, target)
    waiting = sure & ~target
    times = zeros(len(matrix), is_exact(matrix))
    one_a_step = times[waiting] + 1
    times[waiting] = Stay(matrix, waiting).totals(one_a_step)
    times[~sure] = math.inf
    return times


def mean_time(matrix: np.ndarray, target: np.ndarray, start: np.ndarray) -> Any:
    """The mean steps to the target, from a start that gives each state a chance."""
    possible = start != 0
    times = mean_times(matrix, target)[possible]
    if (times == math.inf).any():
        return math.inf
    return sum((start[possible] * times).tolist())


def time_distribution(matrix: np.ndarray, target: np.ndarray, start: np.ndarray, steps: int) -> np.ndarray:
    """The chance of first standing on the target at each of the steps 0 to `steps`."""
    # With no steps out of the target, what has arrived drops out, and so is counted only once.
    history = iterate(start, stopped_at(matrix, target), steps)
    return history[:, target].sum(axis=1)
