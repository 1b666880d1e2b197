"""The house style, and a Figure that carries its own alt text."""

import base64
import io
import textwrap
from collections.abc import Callable
from fractions import Fraction
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import Formatter, FuncFormatter, PercentFormatter

from ..inputs import InputError, brief

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
HEAT = "YlGnBu"
INK = "#222222"
CHECKSUM = "text/x-checksum"
TITLE = "monopoly-lab title"
SHADED_BOARD = "monopoly-lab board"
FONT = "DejaVu Sans"

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": FONT,
    "font.size": 10,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}

Bundle = tuple[dict[str, str], dict[str, Any]]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def styled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Draw in the house style, and leave the user's own matplotlib settings alone."""

    @wraps(function)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with mpl.rc_context(_STYLE):
            return function(*args, **kwargs)

    return in_style


class Picture(Figure):
    """A Figure with a title that states the finding, and `alt` text."""

    def __init__(self, width: float, height: float, title: str, alt: str) -> None:
        if not isinstance(title, str | None):
            raise InputError(f"the title must be text, not {brief(title)}. Check the order of the arguments.")
        super().__init__(figsize=(width, height), layout="constrained")
        FigureCanvasAgg(self)
        self.alt = f"{title.rstrip('.')}. {alt}" if title else alt
        self.for_slides: dict[str, str] = {}
        if title:
            self.suptitle(textwrap.fill(title, int(width * 9.5)), fontsize=12, fontweight="bold", color=INK)

    @styled
    def draw(self, renderer: Any) -> None:
        for text in self.findobj(Text):
            if not text.get_text().isascii():
                text.set_fontfamily(fonts_for(text.get_text()))
        super().draw(renderer)

    def _ipython_display_(self) -> None:
        show(*self.mime_bundle())

    def mime_bundle(self) -> Bundle:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=120, metadata={"Software": None})
        bundle, metadata = png_bundle(png.getvalue(), self.alt, self._plotted_numbers())
        return bundle, metadata | self.for_slides | {TITLE: " ".join(self.get_suptitle().split())}

    def _plotted_numbers(self) -> np.ndarray:
        found: list[Any] = [[]]
        for axes in self.axes:
            found += [line.get_xydata() for line in axes.lines]
            found += [[(bar.get_width(), bar.get_height()) for bar in bars] for bars in axes.containers]
            found += [drawn.get_array() for drawn in (*axes.images, *axes.collections)]
            found += [np.sort(drawn.get_offsets(), axis=0) for drawn in axes.collections]
        return np.concatenate([np.ma.filled(np.ma.ravel(each).astype(float), 0) for each in found if each is not None])


def show(bundle: dict[str, str], metadata: dict[str, Any]) -> None:
    from IPython.display import display

    display(bundle, metadata=metadata, raw=True)


def png_bundle(png: bytes, alt: str, numbers: np.ndarray) -> Bundle:
    """A PNG as a notebook's output, with its metadata.

    nbval ignores images, so a checksum of the plotted numbers goes along in a form that it compares.
    """
    finite = numbers[np.isfinite(numbers)]
    checksum = f"{finite @ (2 + np.sin(np.arange(finite.size))):.6g}"
    bundle = {"image/png": base64.b64encode(png).decode(), "text/plain": alt, CHECKSUM: checksum}
    return bundle, {"image/png": {"alt": alt}}


def fonts_for(text: str) -> list[str]:
    """The house font, then installed fonts for any characters that it lacks."""
    return list(dict.fromkeys([FONT, *(_font_with(character) for character in text if not character.isascii())]))


@cache
def _font_with(character: str) -> str:
    fonts = [font for font in font_manager.fontManager.ttflist if (font.style, font.weight) == ("normal", 400)]
    fonts.sort(key=lambda font: (font.name != FONT, "Sans" not in font.name, "Mono" in font.name, font.name))
    for font in fonts:
        if "Last Resort" not in font.name and font_manager.get_font(font.fname).get_char_index(ord(character)):
            return font.name
    return FONT


def tick_format(fmt: str, log: bool = False) -> Formatter:
    if log:
        return FuncFormatter(lambda value, _: _log_tick(100 * value) + "%" if fmt.endswith("%") else _log_tick(value))
    if fmt.endswith("%"):
        return PercentFormatter(xmax=1)
    return FuncFormatter(lambda value, _: f"{round(value, 12):z,.10g}".replace("-", "−"))


def _log_tick(value: float) -> str:
    if 1e-4 <= value <= 1e4:
        return f"{value:,g}"
    mantissa, exponent = f"{value:.0e}".split("e")
    power = "10" + str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return power if mantissa == "1" else f"{mantissa}×{power}"


def label_text(label: Any) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def chance_text(chance: float | Fraction) -> str:
    return str(chance) if isinstance(chance, Fraction) and chance.denominator < 1000 else f"{float(chance):.3g}"


def extremes(values: pd.Series, fmt: str) -> str:
    """A sentence on the highest and lowest values, for alt text."""
    # Rounding settles ties in the same way on every machine.
    numbers = values.astype(float).replace([np.inf, -np.inf], np.nan).dropna().round(11)
    if numbers.empty:
        return "There are no values."
    high, low = (format(value, "z" + fmt.lstrip("+")) for value in (numbers.max(), numbers.min()))
    if high == low:
        return f"All are {high}."
    top, bottom = (f"{at:.6g}" if isinstance(at, float) else at for at in (numbers.idxmax(), numbers.idxmin()))
    return f"Highest: {top}, {high}. Lowest: {bottom}, {low}."
