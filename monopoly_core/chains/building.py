"""The numbers behind a chain, read from a matrix or a transition function and checked."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import InputError, at, brief
from .arguments import adds_to_one, number, state_index
from .linear import add_up, zeros
from .rounding import repaired

MOST_STATES = 5_100
MOST_EXACT_STATES = 700


def labelled_matrix(matrix: Any, states: Any, exact: bool, normalise: bool) -> tuple[np.ndarray, pd.Index]:
    """A user's matrix as a checked array of chances, and the labels of its states."""
    if isinstance(matrix, pd.DataFrame):
        if set(matrix.index) != set(matrix.columns):
            raise InputError("the rows and columns of the matrix must have the same labels.")
        states = matrix.index if states is None else state_index(states)
        if set(states) == set(matrix.index) and list(states) != list(matrix.index):
            raise InputError(
                "the states are the matrix's own labels in another order, which could rename its rows or reorder "
                "them. Leave out states, and to reorder, pass matrix.loc[states, states]."
            )
        matrix = matrix if matrix.columns.equals(matrix.index) else matrix[matrix.index]
    numbers = _square_numbers(matrix, exact)
    index = state_index(range(len(numbers)) if states is None else states)
    if not _rows_add_up(numbers, index, exact):
        numbers = repaired(numbers, index, normalise)
    return numbers, index


def _square_numbers(matrix: Any, exact: bool) -> np.ndarray:
    try:
        shape = np.shape(matrix)
    except ValueError:
        raise InputError("the rows of the matrix differ in length. It must be square.") from None
    if len(shape) != 2 or shape[0] != shape[1] or shape[0] == 0:
        raise InputError(f"the matrix must be square, but its shape is {shape}.")
    check_size(shape[0], exact)
    matrix = matrix.toarray() if hasattr(matrix, "toarray") else matrix
    if exact:
        values = [each if type(each) is Fraction else number(each, exact) for each in np.array(matrix, object).flat]
        return np.array(values, object).reshape(shape)
    try:
        return np.array(matrix, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("the matrix must hold numbers only.") from None


def _rows_add_up(matrix: np.ndarray, states: pd.Index, exact: bool) -> bool:
    """Whether every row adds up to 1. Wrong labels and negative chances, which no scaling can mend, are refused."""
    if len(states) != len(matrix) or not states.is_unique:
        raise InputError(f"the matrix has {len(matrix)} rows. Give that many different states.")
    # Most entries are 0, and in fractions it pays to leave them out.
    rows, columns = matrix.nonzero() if exact else np.nonzero(matrix < 0)
    negative = matrix[rows, columns] < 0
    if negative.any():
        raise InputError(f"the row of state {states[rows[negative.argmax()]]} has a negative chance.")
    totals = add_up(matrix[rows, columns], rows, len(matrix)) if exact else matrix.sum(axis=1)
    return bool(adds_to_one(totals, exact).all())


def explore(step: Callable[[Any], Any], seeds: Iterable[Hashable], exact: bool) -> tuple[np.ndarray, list[Any]]:
    """The transition matrix and the list of all states that the function `step` can reach from the `seeds`."""
    states = list(dict.fromkeys(seeds))
    numbers = {state: position for position, state in enumerate(states)}
    entries = []
    for source, state in enumerate(states):  # the list grows as new states turn up
        with at(f"the step from {state!r}"):
            for target, chance in _pairs(step(state)):
                if chance == 0:
                    continue
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                    check_size(len(states), exact)
                entries.append((source, numbers[target], number(chance, exact)))
    matrix = zeros((len(states), len(states)), exact)
    for source, column, chance in entries:
        matrix[source, column] += chance
    return matrix, states


def _pairs(result: Any) -> Iterable[tuple[Hashable, Any]]:
    if isinstance(result, Mapping | pd.Series):
        return result.items()
    pairs = list(result) if isinstance(result, Iterable) else [result]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], Hashable) for pair in pairs):
        raise InputError(f"expected {{state: chance}} or (state, chance) pairs, not {brief(pairs)}.")
    return pairs


def check_size(states: int, exact: bool) -> None:
    if states > MOST_STATES:
        raise InputError(f"the chain has more than {MOST_STATES:,} states, which is the limit.")
    if exact and states > MOST_EXACT_STATES:
        raise InputError(
            f"exact fractions are limited to {MOST_EXACT_STATES:,} states, and this chain has at least {states:,}. "
            "Leave out exact=True."
        )
