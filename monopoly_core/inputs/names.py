"""Matching a name to the one that was meant."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from .errors import InputError, brief

LONGEST_TEXT = 500


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: case, spacing and the style of dashes do not count."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(re.split(r"[\s_\-–—]+", plain)).strip()


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among the valid ones, with the nearest spelling."""
    spellings = {fold(option): option for option in valid}
    problem = f"unknown {kind} {brief(name)}."
    wanted = fold(str(name)[:LONGEST_TEXT])
    close = get_close_matches(wanted, spellings, n=1) or [s for s in spellings if wanted and wanted in s]
    if close:
        return InputError(f"{problem} Did you mean {spellings[close[0]]!r}?")
    if not spellings:
        return InputError(f"{problem} There are none to choose from.")
    listed = ", ".join(list(spellings.values())[:20]) + (", ..." if len(spellings) > 20 else "")
    return InputError(f"{problem} Choose from: {listed}.")


def choice(value: object, options: Iterable[str], kind: str = "value") -> str:
    """The option that `value` names, however it is capitalised or spaced. `kind` names the options in an error."""
    options = list(options)
    if isinstance(value, str):
        if value in options:
            return value
        for option in options:
            if fold(option) == fold(value):
                return option
    raise unknown(kind, value, options)
