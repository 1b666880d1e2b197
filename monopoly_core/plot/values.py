"""Values made ready for a board: checked against its squares, and given a scale."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..inputs import InputError, Keyed, Number, unknown
from ..model.arguments import require_game
from ..model.game import Game

# A number for each square: a Series or dict by the squares' labels, or a list or array in board order.
SquareValues: TypeAlias = pd.Series | Keyed[Number] | Sequence[Number] | np.ndarray


def over_squares(game: Game, values: Any) -> pd.Series:
    """The values as a Series of floats in board order. A missing square gets NaN, and "In Jail" stays if given."""
    require_game(game)
    if not isinstance(values, pd.Series | dict):
        if np.ndim(values) != 1:
            raise InputError(f"expected one value for each square, such as odds(game) gives, not {_kind(values)}.")
        if len(values) not in (len(game.labels), len(game.places)):
            raise InputError(f"there are {len(values)} values for {len(game.labels)} squares. Give one for each.")
        values = pd.Series(values, game.places[: len(values)])
    series = as_series(values)
    if strangers := [label for label in series.index if label not in game.places]:
        raise unknown("square", strangers[0], game.places)
    return series.reindex(game.places if game.in_jail in series.index else game.labels)


def as_table(values: Any, label: str = "value") -> pd.DataFrame:
    """The values as a DataFrame of floats. A Series becomes one column, named `label`."""
    if not isinstance(values, pd.Series | pd.DataFrame):
        raise InputError(f"expected a pandas Series or DataFrame, not {_kind(values)}.")
    try:
        return (values.to_frame(label) if isinstance(values, pd.Series) else values).astype(float)
    except (TypeError, ValueError):
        raise InputError("only numbers can be drawn. Leave out the values that are text.") from None


def as_series(values: Any) -> pd.Series:
    if not isinstance(values, pd.Series | dict):
        raise InputError(f"expected a pandas Series, such as one column of a table, not {_kind(values)}.")
    return as_table(pd.Series(values)).iloc[:, 0].rename(getattr(values, "name", None))


def _kind(value: object) -> str:
    return f"a value of type {type(value).__name__}"


def colour_scale(values: pd.Series) -> tuple[float, float, str]:
    """The two ends of the colour scale, and at which of them it gets an arrow for values beyond.

    Far-out squares, such as Jail and Go To Jail, do not set the ends.
    """
    finite = np.sort(values[np.isfinite(values)].to_numpy())
    if finite.size == 0 or not finite.any():
        return 0, 1, "neither"
    if finite[0] < -1e-12:
        return -abs(finite).max(), abs(finite).max(), "neither"
    lower, upper = np.quantile(finite, [0.25, 0.75])
    if finite.size <= 12 or upper - lower <= 1e-6 * upper:
        return 0, finite[-1], "neither"
    usual = finite[(finite >= lower - 1.5 * (upper - lower)) & (finite <= upper + 1.5 * (upper - lower))]
    arrows = ("neither", "min", "max", "both")[int(usual[0] > finite[0]) + 2 * int(usual[-1] < finite[-1])]
    return usual[0], usual[-1], arrows
