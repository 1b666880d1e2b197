"""Rows that do not add up to 1: what went wrong, and the repair if they were only rounded."""

import numpy as np
import pandas as pd

from ..inputs import InputError

_MOST_ROUNDING = 0.1001  # three thirds, to one decimal
_SLIGHT_ROUNDING = 0.0201


def repaired(matrix: np.ndarray, states: pd.Index, normalise: bool) -> np.ndarray:
    """The matrix with each row scaled to 1, if `normalise` allows it and rounding explains the gaps. Else an error."""
    totals = matrix.sum(axis=1)
    misses, by_column = (abs(each.astype(float) - 1) for each in (totals, matrix.sum(axis=0)))
    worst = int(misses.argmax())
    transposed = by_column.max() < min(_MOST_ROUNDING, misses[worst] / 10) and misses[worst] > _SLIGHT_ROUNDING
    if normalise and misses[worst] < _MOST_ROUNDING and not transposed:
        return matrix / totals[:, None]
    if transposed:
        fix = "Its columns do, so it looks transposed. A row is the state that is left: pass its transpose."
    elif misses[worst] < _MOST_ROUNDING:
        fix = "If the entries were rounded, pass normalise=True to scale each row, or give them as Fractions."
    else:
        fix = "Each row holds the chances of leaving one state" + ", and that is more than rounding" * normalise + "."
    raise InputError(f"the row of state {states[worst]} adds up to {totals[worst]}, not 1. {fix}")
