"""Sentences and tables for notebooks. Whatever a board's names hold, they stay text."""

import html
import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from .files.loading import title_of
from .inputs import InputError
from .model.currency import money_label
from .model.game import Game
from .model.rule_kinds import unusual_fields

__all__ = ["described", "difference", "headlines", "in_money", "leader", "listed", "say", "say_if", "table"]

HEADLINES = "monopoly-lab headlines"
_STAYS = {1: "pay at once", 2: "try once for doubles", 3: "stay for three turns"}
_SPEED_WORDS = {"speed_die": "the Speed Die", "speed_policy": "a policy for its choices", "ownership": "sold deeds"}
_WORDED = ("dice", "doubles", "jail_turns", *_SPEED_WORDS)
_NOT_CLEAR = "no clear difference"
_FINDING_STYLE = "border-left: 4px solid #0072B2; padding: 0.3em 0.8em; margin: 0.4em 0; text-align: left"


def say(*sentences: str) -> None:
    """Show computed sentences as one paragraph of plain text."""
    text = " ".join(sentence for sentence in sentences if sentence)
    _show(text, f'<p class="finding" style="{_FINDING_STYLE}">{html.escape(text)}</p>')


def say_if(condition: Any, *sentences: str) -> None:
    """Show sentences that explain a result, but only in a run in which the `condition` that they rest on holds."""
    if condition:
        say(*sentences)


def difference(estimate: Any, unit: str = "points", spec: str = ".1f", interval: bool = True) -> str:
    """A simulated difference as it reads in a sentence: "+5.4 points", or "no clear difference" if it may be 0.

    `estimate` has a `difference` and its 95% interval from `low` to `high`, as a row of `compare_play` does. With the
    unit "points" they are shares, and are given in percentage points.
    """
    scale = 100 if unit == "points" else 1
    value, low, high = (_cell(scale * float(estimate[part]), f"+{spec}") for part in ("difference", "low", "high"))
    unit = unit.removesuffix("s") if value in ("+1", "-1") else unit
    words = f"{value} {unit}".strip() if _is_clear(estimate) else _NOT_CLEAR
    if not math.isfinite(estimate["difference"]):
        return "too large a difference to measure" if _is_clear(estimate) else _NOT_CLEAR
    return words + f" (95% interval {low} to {high})" * interval


def _is_clear(estimate: Any) -> bool:
    return bool(estimate["low"] > 0 or estimate["high"] < 0)


def table(values: pd.DataFrame | pd.Series, formats: str | Mapping[Any, str] = "") -> None:
    """Show a whole table. `formats` is a format such as ".2%" for all but the integers, or one per column."""
    frame = values.to_frame(values.name or "value") if isinstance(values, pd.Series) else values
    columns = {}
    for position, (name, column) in enumerate(frame.items()):
        spec = formats if isinstance(formats, str) else formats.get(name, "")
        columns[position] = [_cell(value, spec) for value in column]
    cells = pd.DataFrame(columns, frame.index, dtype=object).set_axis(frame.columns, axis=1)
    _show_cells(cells)


def headlines(results: Mapping[str, Any]) -> None:
    """Show a run's main results, which `run --grid` compares. Each is a value, or a value with its format.

    In place of a value may stand a simulated difference with its interval, as `difference` takes it.
    """
    if not isinstance(results, Mapping):
        raise InputError('expected named results, such as {"share in jail": (0.04, ".1%"), "leader": "Go"}.')
    rows = []
    for name, result in results.items():
        formatted = isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], str)
        value, spec = result if formatted else (result, "")
        if isinstance(value, pd.Series | Mapping) and {"difference", "low", "high"} <= set(value.keys()):
            value = value["difference"] if _is_clear(value) else _NOT_CLEAR
        drawable = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
        number = float(f"{float(value):.9g}") if drawable else None  # the digits that every machine agrees on
        text = _cell(float(value) if drawable and spec else value, spec)
        rows.append({"name": str(name), "value": number, "format": spec, "text": text})
    cells = pd.DataFrame({"in this run": [row["text"] for row in rows]}, [row["name"] for row in rows])
    _show_cells(cells, {HEADLINES: rows})


def listed(names: Iterable[object]) -> str:
    """Names as they read in a sentence: "A, B and C"."""
    words = [str(name) for name in names]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words) or "none"


def leader(values: pd.Series, nobody: str = "no one square", margin: float | pd.Series = 0) -> str:
    """The label of the largest value, as it reads in a sentence. A tie names all, or is `nobody` if all are in it.

    For simulated values, give the `margin` of error, for all or for each. One that is so close to the largest ties.
    """
    numbers = values.astype(float).dropna()
    finite = numbers[np.isfinite(numbers)]
    noise = 1e-12 + 1e-9 * (finite.abs().max() if len(finite) else 0)
    best = numbers.index[(numbers + margin)[numbers.index] >= numbers.max() - noise]
    if len(best) == len(numbers) != 1:
        return nobody
    return listed(best) if len(best) <= 3 else f"{best[0]} and {len(best) - 1} others"


def described(game: Game, jail_stay: bool = True) -> str:
    """A game as it reads in a sentence: its board, its dice, and any rule that is not the official one."""
    rules, parts = game.rules, [f"{len(game.squares)} squares", f"the dice {game.rules.dice}"]
    if game.jail is None:
        parts.append("no jail")
    elif jail_stay:
        parts.append(f"prisoners who {_STAYS[rules.jail_turns]}")
    if not rules.doubles:
        parts.append("one roll a turn")
    unusual = {name: value for name, value in unusual_fields(rules).items() if name not in _WORDED}
    if rules.speed_die:
        parts += [words for name, words in _SPEED_WORDS.items() if name in unusual_fields(rules)]
    parts += [f"{name} = {str(value).lower()}" for name, value in unusual.items()]
    return f"the {title_of(game)} board, with {listed(parts)}"


def in_money(game: Game, label: Any) -> Any:
    """A label for amounts, with the board's currency if it names one. Given a table, it labels the columns so."""
    if isinstance(label, pd.DataFrame):
        return label.rename(columns={name: in_money(game, name) for name in label if label[name].dtype != bool})
    return money_label(game.currency, label)


def _cell(value: Any, spec: str) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}"
    if not isinstance(value, Real) or (isinstance(value, Fraction) and not spec):
        return str(value)
    # "z" keeps rounding noise from printing as -0.00, which would differ between machines.
    sign = "+" if spec.startswith("+") else ""
    return format(float(value), f"{sign}z{spec.lstrip('+') or '.4g'}")


def inert(markup: str) -> str:
    """HTML in which no formula can arise: MathJax pairs up its delimiters within a run of text, not across elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", markup)


def _show_cells(cells: pd.DataFrame, metadata: dict[str, Any] | None = None) -> None:
    with pd.option_context("display.max_colwidth", None):
        _show(cells.to_string(), f'<div style="overflow-x: auto">{cells.to_html(border=0)}</div>', metadata)


def _show(plain: str, markup: str, metadata: dict[str, Any] | None = None) -> None:
    display({"text/plain": plain, "text/html": inert(markup)}, metadata=metadata, raw=True)
