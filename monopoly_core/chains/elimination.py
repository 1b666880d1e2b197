"""The one solver. Nearly every question about a chain is a system in I − Q, with Q the steps among some states.

In floats, 1 − Q[i, i] loses everything when a state is seldom left. Grassmann, Taksar and Heyman's remedy is never to
form it: that number is also the sum of the chances of leaving. Gaussian elimination then only ever adds numbers of one
sign, so every entry of the answer keeps nearly all its digits, however small it is.
"""

from typing import Any

import numpy as np
import scipy

from ..inputs import InputError
from .linear import from_flint, is_exact, to_flint, zeros

_SMALL_BLOCK = 128
_ROUNDING = 5e-14
_NEARLY_OVERFLOWING = 1e300


class Stay:
    """The time that a chain spends among some of its states, which it must be sure to leave.

    `inside` marks those states, and Q is the part of the matrix among them. I − Q is set up once, and both methods
    solve with it. Their vectors have an entry for each state inside.
    """

    def __init__(self, matrix: np.ndarray, inside: np.ndarray) -> None:
        self._exact = is_exact(matrix)
        states = np.flatnonzero(inside)
        if self._exact:
            # Fractions lose nothing, so the transpose of I − Q is simply written down.
            self._system: Any = -to_flint(matrix[np.ix_(states, states)].T)
            for state in range(len(states)):
                self._system[state, state] += 1
        else:
            # The transpose of Q, and below it one more row, for each state's chance of going outside.
            # That row is first copied from state 0, only to make room for it.
            columns = matrix[np.ix_(states, np.append(states, 0))].T
            columns[-1] = matrix.sum(axis=1, where=~inside)[states]
            np.negative(columns, out=columns)
            with np.errstate(all="ignore"):
                _eliminate_quickly(columns)
            no_swaps = np.arange(len(states), dtype=np.int32)
            self._system = np.asfortranarray(columns[:-1]), no_swaps

    def visits(self, entry: np.ndarray, may_overflow: bool = False) -> np.ndarray:
        """The mean visits to each state, given the chance of entering at each: x = entry + x Q."""
        visits = self._solve(entry, transposed=False)
        return visits if may_overflow else _finite(visits)

    def totals(self, gains: np.ndarray) -> np.ndarray:
        """From each state, the mean of all that is gained during the stay: x = gains + Q x."""
        return _finite(self._solve(gains, transposed=True))

    def _solve(self, right: np.ndarray, transposed: bool) -> np.ndarray:
        """Solve x = right + x Q or, if `transposed`, x = right + Q x."""
        if right.size == 0:
            return right.copy()
        if self._exact:
            system = self._system.transpose() if transposed else self._system
            return from_flint(system.solve(to_flint(right.reshape(len(right), -1))), right.shape)
        return scipy.linalg.lu_solve(self._system, right, trans=int(transposed), check_finite=False)


def balance(matrix: np.ndarray) -> np.ndarray:
    """The stationary distribution of a chain whose states all lead to one another.

    It is proportional to the mean visits between two returns to any one state, the anchor.
    """
    anchor = 0
    tried = set()
    while anchor not in tried:
        others = np.arange(len(matrix)) != anchor
        visits = zeros(len(matrix), is_exact(matrix)) + 1
        visits[others] = Stay(matrix, others).visits(matrix[anchor, others], may_overflow=True)
        if is_exact(matrix) or (visits < _NEARLY_OVERFLOWING).all():
            return visits / visits.sum()
        # The anchor is rarer than floats can express. A state whose visits overflowed is far likelier.
        tried.add(anchor)
        in_range = visits < _NEARLY_OVERFLOWING
        anchor = int(np.flatnonzero(~in_range)[-1])
    raise _beyond_floats()


def _eliminate(columns: np.ndarray) -> None:
    """Take the states out of the chain one by one, which leaves the LU factors of the system in its place.

    Column i holds minus the chances of going from state i to each state and, in a last row, of going out.
    """
    for state in range(columns.shape[1]):
        onward = columns[state + 1 :, state]  # from this state to those that remain, and out
        inward = columns[state, state + 1 :]  # from those that remain to this state
        columns[state, state] = -onward.sum()  # the chance of leaving it, found without subtracting
        onward /= columns[state, state]  # where the chain goes when it does leave
        columns[state + 1 :, state + 1 :] -= np.outer(onward, inward)  # steps into it now lead straight on


def _eliminate_quickly(columns: np.ndarray) -> None:
    """The same as `_eliminate`, with most of the work left to compiled libraries. A first reading can skip this."""
    size = columns.shape[1]
    if size > _SMALL_BLOCK:
        # Take out one half and then the other. To the first half, the second is one more way out.
        blas = scipy.linalg.blas
        half = size // 2
        first = np.vstack([columns[:half, :half], columns[half:, :half].sum(axis=0)])
        _eliminate_quickly(first)
        first = np.asfortranarray(first[:half])
        # As in _eliminate, but for a block of states. dtrsm divides by a triangular matrix, and dgemm multiplies.
        inward = blas.dtrsm(1.0, first, columns[:half, half:], lower=True, diag=True)
        onward = blas.dtrsm(1.0, first, columns[half:, :half], side=True)
        columns[:half, :half] = first
        columns[:half, half:] = inward
        columns[half:, :half] = onward
        columns[half:, half:] -= blas.dgemm(1.0, onward, inward)
        _eliminate_quickly(columns[half:, half:])
    elif size:
        # LAPACK does subtract. But if each state's chances of going on still add up to 1, that has lost nothing.
        np.fill_diagonal(columns, 0)
        np.fill_diagonal(columns, -columns.sum(axis=0))
        factors, swaps, _ = scipy.linalg.lapack.dgetrf(columns)
        in_order = (swaps == np.arange(size)).all()
        if in_order and abs(np.tril(factors, -1).sum(axis=0) + 1).max() < _ROUNDING:
            columns[:] = factors
        else:
            _eliminate(columns)


def _finite(values: np.ndarray) -> np.ndarray:
    if not is_exact(values) and not np.isfinite(values).all():
        raise _beyond_floats()
    return values


def _beyond_floats() -> InputError:
    return InputError("some states are left so seldom that the numbers pass 1e308, where floats end. Use exact=True.")
