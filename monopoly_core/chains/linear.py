"""Arithmetic on arrays of floats, or of exact fractions (dtype object, with the heavy work done by FLINT)."""

from fractions import Fraction
from typing import Any

import numpy as np


def is_exact(array: np.ndarray) -> bool:
    return array.dtype == object


def zeros(shape: int | tuple[int, ...], exact: bool) -> np.ndarray:
    return np.full(shape, Fraction(0), dtype=object) if exact else np.zeros(shape)


def add_up(values: np.ndarray, index: Any, shape: int | tuple[int, ...]) -> np.ndarray:
    """An array of this shape, in which each value has been added at its index."""
    totals = zeros(shape, is_exact(values))
    np.add.at(totals, index, values)
    return totals


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """left @ right. Fractions are multiplied by FLINT, which is far faster than numpy's arrays of objects."""
    if not is_exact(left) or left.ndim + right.ndim == 2:
        return left @ right
    shape = left.shape[:-1] + right.shape[1:]
    if left.size == 0 or right.size == 0:
        return zeros(shape, exact=True)
    return from_flint(to_flint(np.atleast_2d(left)) * to_flint(right.reshape(len(right), -1)), shape)


def square_stochastic(matrix: np.ndarray) -> np.ndarray:
    """The square of a float transition matrix. Rows are rescaled, or their error would double at each squaring."""
    squared = matrix @ matrix
    squared /= squared.sum(axis=1, keepdims=True)
    return squared


def iterate(vector: np.ndarray, matrix: np.ndarray, steps: int, last_only: bool = False) -> np.ndarray:
    """The rows vector, vector @ matrix, vector @ matrix @ matrix, ...: steps + 1 of them, or only the last."""
    exact = is_exact(matrix)
    row = to_flint(vector[None]) if exact else vector
    step = to_flint(matrix) if exact else matrix
    rows = [row]
    for _ in range(steps):
        row = row * step if exact else row @ step  # FLINT writes the product of matrices as *
        if last_only:
            rows.clear()
        rows.append(row)
    if exact:
        rows = [from_flint(row, vector.shape) for row in rows]
    return np.array(rows)


def to_flint(matrix: np.ndarray) -> Any:
    import flint

    converted = flint.fmpq_mat(*matrix.shape)
    for row, column in np.argwhere(matrix).tolist():
        converted[row, column] = flint.fmpq(*matrix[row, column].as_integer_ratio())
    return converted


def from_flint(matrix: Any, shape: tuple[int, ...]) -> np.ndarray:
    zero = Fraction(0)
    values = [Fraction(int(value.p), int(value.q)) if value else zero for value in matrix.entries()]
    return np.array(values, dtype=object).reshape(shape)
