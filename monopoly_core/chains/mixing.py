"""How far a chain is from its long run, in total variation, and when it comes close."""

import math

import numpy as np

from .elimination import Stay
from .linear import square_stochastic
from .structure import closed_classes, period, stationary

_ROUNDING = 1e-13


def distance(rows: np.ndarray, limit: np.ndarray) -> np.ndarray:
    """The total variation distance between each row and the limit."""
    return np.abs(rows - limit).sum(axis=-1) / 2


def limits(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The long run from each of these starting distributions."""
    from_state = np.zeros_like(matrix)  # row i will be the long run from state i
    transient = np.ones(len(matrix), dtype=bool)
    for states in closed_classes(matrix):
        from_state[states] = stationary(matrix, states)
        transient[states] = False
    # The long run from a transient state is the mean of the long runs from where it goes next.
    from_state[transient] = Stay(matrix, transient).totals(matrix[transient] @ from_state)
    return rows @ from_state


def mixing_time(matrix: np.ndarray, rows: np.ndarray, tolerance: float) -> int | float:
    """The first step at which every row is within the tolerance of its limit; infinite if none is.

    The distance never grows. So take ever longer strides, and after one too long begin again with short ones.
    """
    limit = limits(matrix, rows)

    def far(candidate: np.ndarray) -> bool:
        return bool(distance(candidate, limit).max() > tolerance + _ROUNDING)

    if not far(rows):
        return 0
    # A periodic chain circles for ever. Seen once a period it does settle, and it comes no closer than it is then.
    cycle = math.lcm(*(period(matrix, states) for states in closed_classes(matrix)))
    if cycle > 1 and far(limits(np.linalg.matrix_power(matrix, cycle), rows)):
        return math.inf

    time = 0
    stride, power = 1, matrix  # power is always the matrix to the power of stride
    strides_between_squarings = 64 if rows.ndim == 1 else 4  # a stride costs little for a single row
    while True:
        for _ in range(strides_between_squarings):
            following = rows @ power
            if not far(following):
                if stride == 1 or stride * 10**12 < time:  # floats could not tell a shorter stride from none
                    return time + stride
                stride, power = 1, matrix
                break
            time += stride
            rows = following
        else:  # still far after all those strides, so double their length
            stride, power = 2 * stride, square_stochastic(power)
