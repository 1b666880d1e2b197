"""Refusing what cannot be used, and warning of a result that may mislead."""

import inspect
import warnings
from types import TracebackType


class InputError(ValueError):
    """The error for a board, argument or file that cannot be used. Its message names the cause and the fix.

    Example:
        >>> import monopoly_core as mc
        >>> try:
        ...     mc.load("us").position("Bordwalk")
        ... except mc.InputError as error:
        ...     print(error)
        unknown square 'Bordwalk'. Did you mean 'Boardwalk'?
    """


class ResultWarning(UserWarning):
    """The warning that a result may not mean what it seems to. Its message says why, and what to do.

    Example:
        >>> import monopoly_core as mc
        >>> import warnings
        >>> with warnings.catch_warnings(record=True, action="always", category=mc.ResultWarning) as caught:
        ...     totals = mc.dice_odds(mc.load("us", speed_die=True))
        >>> print(caught[0].message)
        this result is for the white dice alone. For a roll with the Speed Die, use build_chain or odds.
    """


class at:
    """Within `with at("die 2"):`, the message of any InputError gets the prefix "die 2: "."""

    def __init__(self, place: object) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self.place}: {error}") from None


def warn(message: str) -> None:
    """Issue a ResultWarning that points to the user's own line, however deep in the package its cause lies."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("monopoly_core."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ResultWarning, stacklevel=level)


def brief(value: object) -> str:
    """A value as an error message quotes it: on one line, and cut to 60 characters."""
    try:
        shown = " ".join(repr(value).splitlines())
    except ValueError:
        return "a number with thousands of digits"
    return shown if len(shown) <= 60 else shown[:57] + "..."
