"""Reading what a chain's methods are given: states, sets of states, starts, numbers and steps."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import InputError, brief, count, fold, unknown
from .linear import zeros

TOLERANCE = 1e-9
MOST_EXACT_STEPS = 300
_LARGEST = 1e150  # a variance squares it


def state_index(labels: Iterable[Hashable]) -> pd.Index:
    """Tuples of one length become a MultiIndex, so that their first part can stand for them."""
    if isinstance(labels, pd.Index):
        return labels
    labels = list(labels)
    lengths = {len(label) if isinstance(label, tuple) else 0 for label in labels}
    return pd.Index(labels, tupleize_cols=len(lengths) == 1 and lengths != {0})


def select(states: pd.Index, which: Any) -> np.ndarray:
    """The mask of a label, of the first parts of labels, of a list or set of these, or of a predicate."""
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
    """Float chances as the decimals that they print as. The largest of each row makes it add up to exactly 1."""
    exact = fractions_of(chances)
    for row in np.atleast_2d(exact):
        row[row.argmax()] += 1 - row.sum()
    return exact


def fractions_of(values: np.ndarray) -> np.ndarray:
    exact, given = zeros(values.shape, exact=True), values != 0
    exact[given] = [number(value, exact=True) for value in values[given].tolist()]
    return exact


def step_count(steps: object, exact: bool, most: int = 10**18) -> int:
    return (
        count("steps in exact fractions", steps, most=MOST_EXACT_STEPS) if exact else count("steps", steps, most=most)
    )


def adds_to_one(total: Any, exact: bool) -> Any:
    return total == 1 if exact else abs(total - 1) <= TOLERANCE


def distribution(states: pd.Index, start: Any, exact: bool) -> np.ndarray:
    """A start given as one state, as {state: chance}, or as a chance for each state in order.

    A partial label means its first state.
    """
    vector, positions = zeros(len(states), exact), {label: position for position, label in enumerate(states)}
    if isinstance(start, list | np.ndarray):
        if len(chances := np.array(start, dtype=object).ravel()) != len(states):
            raise InputError(f"start: give {len(states)} chances, one for each state, or else one state's label.")
        start = dict(zip(states, chances, strict=True))
    for label, chance in start.items() if isinstance(start, Mapping | pd.Series) else [(start, 1)]:
        if number(chance, exact) < 0:
            raise InputError(f"start: the chance of {label!r} is negative.")
        if chance:
            whole_label = isinstance(label, Hashable) and label in positions
            vector[positions[label] if whole_label else _matching(states, label).argmax()] += number(chance, exact)
    if not adds_to_one(vector.sum(), exact):
        raise InputError(f"start: the chances add up to {vector.sum()}. They must add up to 1.")
    return vector
