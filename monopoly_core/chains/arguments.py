"""Reading what a chain's methods are given: states, sets of states, starts, numbers and steps."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import InputError, Keyed, Number, brief, count, fold, unknown
from .linear import zeros

# A state's label, the first part of a label, a list or set of those, or a function that says which labels count.
StateSet = Hashable | Iterable[Hashable] | Callable[[Any], object]
# A state, {state: chance}, or a chance for each state in order.
ChainStart = Hashable | Keyed[Number] | Sequence[Number] | np.ndarray

TOLERANCE = 1e-9
MOST_EXACT_STEPS = 300
_LARGEST = 1e150  # a variance squares a reward, and the square must fit in a float


def state_index(labels: Iterable[Hashable]) -> pd.Index:
    """The labels as an index. Tuples of one length become a MultiIndex, so that a first part can stand for them."""
    if isinstance(labels, pd.Index):
        return labels
    labels = list(labels)
    lengths = {len(label) if isinstance(label, tuple) else 0 for label in labels}
    return pd.Index(labels, tupleize_cols=len(lengths) == 1 and lengths != {0})


def select(states: pd.Index, which: Any) -> np.ndarray:
    """For each state, whether it is in the StateSet `which`."""
    if callable(which):
        mask = np.array([bool(which(state)) for state in states])
    elif isinstance(which, Hashable) and not isinstance(which, frozenset | range):
        mask = _matching(states, which)
    else:
        mask = np.zeros(len(states), dtype=bool)
        for each in which:
            mask |= _matching(states, each)
    if not mask.any():
        raise InputError("no state is selected. Name at least one.")
    return mask


def _matching(states: pd.Index, label: Any) -> np.ndarray:
    """For each state, whether its label is `label` or begins with it. Failing that, case and spacing are ignored."""
    nested = isinstance(states, pd.MultiIndex)
    parts = label if nested and isinstance(label, tuple) else (label,)
    heads = [state[: len(parts)] if nested else (state,) for state in states]
    mask = np.array([head == parts for head in heads])
    if not mask.any() and isinstance(label, str):
        mask = np.array([isinstance(head[0], str) and fold(head[0]) == fold(label) for head in heads])
    if not mask.any():
        raise unknown("state", label, [str(head if len(head) > 1 else head[0]) for head in heads])
    return mask


def number(value: Any, exact: bool) -> Any:
    """A finite number. In exact work a float stands for the decimal that it prints as."""
    if isinstance(value, bool | np.bool_ | np.integer):
        value = int(value)
    if not isinstance(value, Real) or not (isinstance(value, Rational) or np.isfinite(float(value))):
        raise InputError(f"expected a finite number, not {brief(value)}.")
    if not exact:
        if abs(value) > _LARGEST:  # type: ignore[operator]
            raise InputError(f"{brief(value)} is too large for floats. Use exact=True.")
        return float(value)
    return Fraction(value) if isinstance(value, Rational) else Fraction(str(value))


def as_fractions(chances: np.ndarray) -> np.ndarray:
    """Float chances as the decimals that they print as. Each row's largest is adjusted so that the row adds up to 1."""
    exact = fractions_of(chances)
    for row in np.atleast_2d(exact):
        row[row.argmax()] += 1 - row.sum()
    return exact


def fractions_of(values: np.ndarray) -> np.ndarray:
    exact, given = zeros(values.shape, exact=True), values != 0
    exact[given] = [number(value, exact=True) for value in values[given].tolist()]
    return exact


def step_count(steps: object, exact: bool, most: int = 10**18) -> int:
    if exact:
        return count("steps in exact fractions", steps, most=MOST_EXACT_STEPS)
    return count("steps", steps, most=most)


def adds_to_one(total: Any, exact: bool) -> Any:
    return total == 1 if exact else abs(total - 1) <= TOLERANCE


def distribution(states: pd.Index, start: Any, exact: bool) -> np.ndarray:
    """A ChainStart as a vector of chances. The first part of a label means the first state that begins with it."""
    if isinstance(start, list | np.ndarray):
        chances = np.array(start, dtype=object).ravel()
        if len(chances) != len(states):
            raise InputError(f"start: give {len(states)} chances, one for each state, or else one state's label.")
        start = dict(zip(states, chances, strict=True))
    given = start.items() if isinstance(start, Mapping | pd.Series) else [(start, 1)]

    vector = zeros(len(states), exact)
    positions = {label: position for position, label in enumerate(states)}
    for label, chance in given:
        if number(chance, exact) < 0:
            raise InputError(f"start: the chance of {label!r} is negative.")
        if chance:
            whole_label = isinstance(label, Hashable) and label in positions
            position = positions[label] if whole_label else _matching(states, label).argmax()
            vector[position] += number(chance, exact)
    if not adds_to_one(vector.sum(), exact):
        raise InputError(f"start: the chances add up to {vector.sum()}. They must add up to 1.")
    return vector
