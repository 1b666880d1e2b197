"""A table with its headings found and understood, whose every cell can be named in a message."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from ...inputs import fold
from ..problems import Problems
from .columns import Column, choose_columns
from .headings import POSITION, Columns, meaning

_TITLE_ROWS = 60


@dataclass(frozen=True)
class Row:
    """One row's filled cells by key, and the place of each cell in the file."""

    place: str
    cells: dict[str, Any]
    places: dict[str, str]


@dataclass(frozen=True)
class Table:
    keys: set[str]
    rows: list[Row]
    ignored: list[str]  # headings
    problems: Problems


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or cell is pd.NA or cell is pd.NaT or (isinstance(cell, float) and math.isnan(cell))


class Header(NamedTuple):
    known: int = 0
    filled: int = 0
    row: int = 0


def header_of(rows: Sequence[Sequence[str]], spellings: Mapping[str, str], needed: str, columns: Columns) -> Header:
    """The likeliest row of headings: it has the needed one, and the most that are known. With none, `known` is 0."""
    best = Header()
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        keys = {meaning(columns.get(fold(cell)) or cell, spellings) for cell in row if cell} - {None}
        others = [cell for cell in row if cell and fold(cell) not in columns and not cell.startswith("#")]
        # A file with no headings has rows such as `Property,1,Elm Street`, where one word only looks like a heading.
        is_a_square = len(keys) == 1 < len(others) and any(
            cell.isdigit() or (meaning(cell, spellings) and _recurs(cell, row, rows)) for cell in others
        )
        has_enough = needed in keys or {POSITION, "kind"} <= keys
        if has_enough and not is_a_square and (found := Header(len(keys), sum(map(bool, row)), number))[:2] > best[:2]:
            best = found
    return best


def _recurs(cell: str, row: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    return any(other != row and cell in other[row.index(cell) :][:1] for other in rows)


def from_sheet(
    rows: Sequence[Sequence[str]], header: int, spellings: Mapping[str, str], columns: Columns, sheet: str = ""
) -> Table:
    """The rows below the headings. `sheet` goes in front of every place, as in "sheet Cards: "."""
    headings, problems = rows[header], Problems()
    letters = [_letter(column) for column in range(len(headings))]
    body = {}
    for number, row in enumerate(rows[header + 1 :], start=header + 2):
        if row == headings or (row and row[0].startswith(("# ", "```")) and not any(row[1:])):
            continue
        places = [f"{sheet}cell {each}{number} ({heading})" for each, heading in zip(letters, headings, strict=True)]
        body[f"{sheet}row {number}"] = (row, places)
    all_wider = all(len(row) > len(headings) for row, _ in body.values() if any(row))
    for place, (row, _) in body.items():
        split = not all_wider and re.search(r"(?<!\d)(\d{1,3})\t(\d{3})\b", "\t".join(row))
        if any(row[len(headings) :]) or (split and len(row) > len(headings)):
            example = f"{split[1]},{split[2]}" if split else "1,200"
            fix = f"Add the heading, or put quotes round any cell that holds a comma, such as {example}."
            problems.append((place, f"it has more cells than there are headings. {fix}"))
    heading_places = [f"{sheet}cell {each}{header + 1}" for each in letters]
    return _table(headings, heading_places, body, spellings, columns, problems)


def from_records(records: Sequence[Mapping[Any, Any]], spellings: Mapping[str, str], columns: Columns) -> Table:
    records = [_flattened(record) for record in records]
    labels = list(dict.fromkeys(label for record in records for label in record))
    body = {
        f"row {number}": ([record.get(label) for label in labels], [f"row {number}, {label}" for label in labels])
        for number, record in enumerate(records)
    }
    places = [f"column {number + 1}" for number in range(len(labels))]
    return _table(list(map(str, labels)), places, body, spellings, columns, Problems())


def _flattened(record: Mapping[Any, Any]) -> dict[Any, Any]:
    """{"rent": {"base": 2, "hotel": 250}} has the columns `rent base` and `rent hotel`."""
    nested = {label: cell for label, cell in record.items() if isinstance(cell, Mapping)}
    inner = {f"{label} {part}": each for label, cell in nested.items() for part, each in cell.items()}
    return {label: cell for label, cell in record.items() if label not in nested} | inner


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _table(
    headings: Sequence[str],
    heading_places: list[str],
    body: Mapping[str, tuple[Sequence[Any], list[str]]],
    spellings: Mapping[str, str],
    columns: Columns,
    problems: Problems,
) -> Table:
    filled = [{n: cell for n, cell in enumerate(cells) if not is_blank(cell)} for cells, _ in body.values()]
    found = [
        Column(heading, place, [cells[n] for cells in filled if n in cells])
        for n, (heading, place) in enumerate(zip(headings, heading_places, strict=True))
    ]
    chosen, ignored = choose_columns(found, spellings, columns, problems)
    chosen = dict(sorted(chosen.items(), key=lambda item: item[1]))
    rows = [
        Row(
            place, {key: cells[n] for key, n in chosen.items() if n in cells}, {k: places[n] for k, n in chosen.items()}
        )
        for cells, (place, (_, places)) in zip(filled, body.items(), strict=True)
    ]
    return Table(set(chosen), [row for row in rows if set(row.cells) - {POSITION}], ignored, problems)
