"""The time before a chain enters a closed class, and which one it enters.

A state is *transient* if its class is not closed. Q holds the chances of the steps among such states.
"""

import numpy as np
import pandas as pd

from .elimination import Stay
from .linear import is_exact, zeros
from .structure import closed_classes


def transient(matrix: np.ndarray) -> np.ndarray:
    return ~np.isin(np.arange(len(matrix)), np.concatenate(closed_classes(matrix)))


def fundamental(matrix: np.ndarray, states: pd.Index) -> pd.DataFrame:
    passing = transient(matrix)
    identity = zeros((passing.sum(), passing.sum()), is_exact(matrix))
    identity[np.diag_indices_from(identity)] += 1
    return pd.DataFrame(Stay(matrix, passing).totals(identity), states[passing], states[passing])


def absorption(matrix: np.ndarray, states: pd.Index) -> pd.DataFrame:
    passing, ends = transient(matrix), closed_classes(matrix)
    exits = np.column_stack([matrix[np.ix_(passing, end)].sum(axis=1) for end in ends])
    names = [states[end[0]] if len(end) == 1 else tuple(states[end]) for end in ends]
    chances = Stay(matrix, passing).totals(exits)
    chances = chances if is_exact(matrix) else chances.clip(max=1)
    return pd.DataFrame(chances, states[passing], pd.Index(names, tupleize_cols=False))
