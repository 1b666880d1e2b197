"""What to tell a student whose answer is wrong.

In a student's copy a hint is *sealed*, which means encoded so that it cannot be read at a glance.
"""

import base64
import math
import zlib
from typing import Any

import numpy as np

from .answers import entries, matches, right_entries, shape_of

_SEAL = "sealed:"


def sealed(hint: str) -> str:
    return hint if hint.startswith(_SEAL) else _SEAL + base64.b64encode(zlib.compress(hint.encode())).decode()


def unsealed(hint: str) -> str:
    try:
        return zlib.decompress(base64.b64decode(hint[len(_SEAL) :])).decode() if hint.startswith(_SEAL) else hint
    except (ValueError, zlib.error):
        return "it was damaged. Take this cell from a fresh copy."


def likely_slip(answer: Any, code: str) -> str:
    values, wanted = entries(answer), shape_of(code)
    if wanted:
        return _slip_in_array(values, code)
    if values.ndim or callable(answer):
        return f"Give one number or one name, not a {type(answer).__name__}."
    if isinstance(value := values.item(), str):
        return "Give a number without quotes." if isinstance(answer, str) and value.strip()[:1].isdigit() else ""
    slips = {
        "That looks like a percentage: give 0.25 for 25%.": value / 100,
        "That is the chance of the opposite event.": 1 - value,
        "That is one over the answer.": 1 / value if value else math.nan,
    }
    return next((slip for slip, repaired in slips.items() if matches(repaired, code)), "")


def _slip_in_array(values: np.ndarray, code: str) -> str:
    wanted = shape_of(code)
    if values.ndim == 2 and matches(values.T, code):
        return "That is the transpose. A row belongs to the state that is left."
    if (right := right_entries(values, code)) is None:
        size = " by ".join(map(str, wanted))
        return f"Give a list of {size} values." if len(wanted) == 1 else f"Give a {size} matrix, as a list of rows."
    first = np.argwhere(~right)[0][0] + 1
    return f"Look again at {'entry' if len(wanted) == 1 else 'row'} {first}, counting from 1."
