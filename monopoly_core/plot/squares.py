"""Bar charts over a board's squares or groups, in the groups' colours."""

from typing import Any

import pandas as pd

from ..model.arguments import require_game
from ..model.game import Game
from .colours import NO_GROUP, colours_by_label
from .picture import INK, PALETTE, Picture, extremes, styled, tick_format
from .values import as_series, over_squares

_MOST_NAMES = 60
_LONGEST_NAME = 26


@styled
def bars(
    game: Game,
    values: Any,
    title: str = "",
    label: str = "chance",
    fmt: str = ".2%",
    marks: dict[str, float | tuple[float, ...]] | None = None,
) -> Picture:
    """A bar for each square, in board order. `marks` are named levels to draw as dashed lines."""
    values = over_squares(game, values)
    picture = Picture(9.5, 5.1, title, f"Bars of {label} for each square, in board order. {extremes(values, fmt)}")
    axes, colours, named = picture.subplots(), colours_by_label(game), len(values) <= _MOST_NAMES
    fill = [colours.get(name, NO_GROUP if colours else PALETTE[0]) for name in values.index]
    axes.bar(range(len(values)), values, 0.8 if named else 1, color=fill, edgecolor=INK, linewidth=0.4 * named)
    if named:
        size = 10 if len(values) <= 45 else 8
        axes.set_xticks(range(len(values)), map(_shortened, values.index), rotation=90, fontsize=size)
    axes.set(xlabel="square, in board order", ylabel=label, xlim=(-0.8, len(values) - 0.2))
    axes.yaxis.set_major_formatter(tick_format(fmt))
    axes.grid(axis="y")
    for name, levels in (marks or {}).items():
        for number, level in enumerate(levels if isinstance(levels, tuple) else (levels,)):
            axes.axhline(level, color=INK, linestyle="--", linewidth=1, label=None if number else name)
    if marks:
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, ncols=len(marks))
    return picture


@styled
def ranking(
    game: Game,
    values: pd.Series,
    title: str = "",
    label: str = "chance",
    fmt: str = ".2%",
    top: int = 12,
    ascending: bool = False,
) -> Picture:
    """The `top` values as labelled bars, best first. The labels may be squares, groups or anything else."""
    require_game(game)
    shown = as_series(values).dropna().round(12).sort_values(ascending=ascending, kind="stable").head(top)
    order = ", ".join(f"{name} {value:{fmt}}" for name, value in shown.items())
    picture = Picture(8, 1.3 + 0.28 * len(shown), title, f"A ranking by {label}: {order}.")
    axes, colours = picture.subplots(), colours_by_label(game)
    fill = [colours.get(name, NO_GROUP) for name in shown.index]
    fill = fill if set(fill) != {NO_GROUP} else [PALETTE[0]] * len(fill)
    drawn = axes.barh(range(len(shown)), shown, color=fill, edgecolor=INK, linewidth=0.4)
    axes.bar_label(drawn, [format(value, fmt) for value in shown], padding=3, fontsize=9)
    names = [_shortened(name, 48) for name in shown.index]
    axes.set_yticks(range(len(shown)), names)
    axes.set(xlabel=label, ylim=(len(shown) - 0.4, -0.6), xmargin=0.12)
    axes.xaxis.set_major_formatter(tick_format(fmt))
    return picture


def _shortened(name: object, longest: int = _LONGEST_NAME) -> str:
    return str(name) if len(str(name)) <= longest else str(name)[: longest - 1] + "…"
