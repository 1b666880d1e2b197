"""The tables and the settings that a file or a Python value holds."""

import json
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ...inputs import InputError, at, brief, fold, unknown
from ..document import WORDS
from ..prices import BANK_KEYS
from ..reading import float_unless_ambiguous, read_text, read_toml
from ..rules import RULE_READERS
from ..sheets import Rows, is_workbook, readings, require_result, sheets
from .grid import Columns, Table, from_records, from_sheet, header_of
from .headings import CARDS, SQUARES

_SUFFIXES = (".csv", ".tsv", ".json", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_SETTINGS = {fold(key): key for key in ("name", "extends", "format", *WORDS, *RULE_READERS, *BANK_KEYS)}
_SETTINGS_SHEETS = ("board", "settings", "rules", "house rules", "bank")


@dataclass
class Source:
    """`cards` are by the name of their sheet. `settings` are single keys, and `document` is as in a board file."""

    squares: Table
    sheet: str = ""
    cards: dict[str, Table] = field(default_factory=dict)
    settings: dict[str, tuple[str, str]] = field(default_factory=dict)  # each with its place
    document: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def is_table(path: Path) -> bool:
    """The first release saved TOML under any name, even board.xlsx, and such a file is still a board file."""
    if path.suffix.lower() not in _SUFFIXES:
        return False
    with suppress(InputError), warnings.catch_warnings(action="ignore"):
        return not {"squares", "extends"} & set(map(fold, read_toml(path)))
    return True


def from_file(path: Path, columns: Columns) -> Source:
    if is_workbook(path):
        return _from_workbook(sheets(path), columns)
    if path.suffix.lower() == ".json":
        return _from_json(read_text(path), columns)
    rows = max(readings(path), key=lambda rows: header_of(rows, SQUARES, "name", columns)[:2])
    return _from_rows(rows, columns)


def records_of(squares: Any) -> list[Mapping[Any, Any]] | None:
    """The rows of a DataFrame, or of a list that holds nothing else."""
    if isinstance(squares, pd.DataFrame):
        if not squares.columns.is_unique:
            raise InputError(f"two columns are named {squares.columns[squares.columns.duplicated()][0]!r}. Keep one.")
        named = isinstance(squares.index.name, str) and squares.index.name not in squares
        return (squares.reset_index() if named else squares).to_dict("records")
    records = [_record(row) for row in squares] if isinstance(squares, list | tuple) else []
    return records if records and all(isinstance(each, Mapping) for each in records) else None


def _record(row: Any) -> Any:
    if isinstance(row, tuple) and hasattr(row, "_fields"):
        return {key: cell for key, cell in zip(row._fields, row, strict=True) if key != "Index"}
    row = row[1] if isinstance(row, tuple) and len(row) == 2 else row
    return row.to_dict() if isinstance(row, pd.Series) else row


def _from_rows(rows: Rows, columns: Columns, sheet: str = "") -> Source:
    known, _, header = header_of(rows, SQUARES, "name", columns)
    if not known:
        first = next((row for row in rows if any(row)), [])
        raise InputError(
            f"found no row of headings with `name` in it; the first row is {brief(first)}. Head the squares' names "
            "so, or say which column holds them, as in columns={'Rue': 'name'}."
        )
    source = Source(from_sheet(rows, header, SQUARES, columns), sheet)
    _add_settings(source, rows[:header], sheet, strict=False)
    return source


def _from_workbook(book: Mapping[str, Rows], columns: Columns) -> Source:
    book = {name: rows for name, rows in book.items() if any(map(any, rows)) and not name.startswith("#")}
    for name, rows in book.items():
        for number, row in enumerate(rows, start=1):
            with at(f"sheet {name}: row {number}"):
                for cell in row:
                    require_result(cell)
    as_squares = {name: header_of(rows, SQUARES, "name", columns).known for name, rows in book.items()}
    as_cards = {name: header_of(rows, CARDS, "text", columns) for name, rows in book.items()}
    boards = [name for name in book if as_squares[name] >= max(1, as_cards[name].known)]
    main = max(boards or book or [""], key=lambda name: (fold(name) == "squares", as_squares.get(name, 0)))
    with at(f"sheet {main}"):
        source = _from_rows(book.get(main, []), columns, f"sheet {main}")
    for name, rows in book.items():
        known, _, header = as_cards[name]
        with at(f"sheet {name}"):
            if name == main:
                continue
            if fold(name) in _SETTINGS_SHEETS:
                _add_settings(source, rows, f"sheet {name}", strict=True)
            elif known and (
                name not in boards or fold(name) in ("cards", "decks", "chance", "chest", "community chest")
            ):
                source.cards[name] = from_sheet(rows, header, CARDS, columns)
            else:
                source.notes.append(
                    f"The sheet {name!r} was not read. Put # before its name to say that it is not meant to be."
                )
    return source


def _add_settings(source: Source, rows: Rows, sheet: str, strict: bool) -> None:
    """A row holds a key and its value, with perhaps a remark. Above a table's headings, any other row is a title."""
    begun = False
    for number, row in enumerate(rows, start=1):
        key, *values = [cell for cell in row if cell] or [""]
        if not values and not strict and fold(key.partition(":")[0]) == "extends":
            key, *values = key.replace("=", ":").split(":", 1)
        with at(f"row {number}"):
            if (known := _SETTINGS.get(fold(key.rstrip(":")))) and values and fold(values[0]) != "value":
                if known in source.settings:
                    raise InputError(f"{known} is given twice. Keep one.")
                source.settings[known], begun = (values[0].strip(), f"{sheet}: row {number}".lstrip(": ")), True
            elif (
                strict and values and not key.startswith("#") and (begun or fold(values[0]) not in ("value", "amount"))
            ):
                raise unknown("setting", key, _SETTINGS.values())


def _from_json(text: str, columns: Columns) -> Source:
    try:
        written = json.loads(text, object_pairs_hook=_once_each, parse_float=float_unless_ambiguous)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}.") from None
    document = dict(written) if isinstance(written, dict) else {"squares": written}
    squares = document.pop(next((key for key in document if fold(key) == "squares"), ""), None)
    if not isinstance(squares, list) or not all(isinstance(each, dict | str) for each in squares):
        raise InputError(
            'expected a record for each square, as in [{"name": "Go"}, ...]. In pandas, use orient="records".'
        )
    records = [each if isinstance(each, dict) else {"name": each} for each in squares]
    return Source(from_records(records, SQUARES, columns), document=document)


def _once_each(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"{key!r} is given twice in one record. Keep one.")
        record[key] = value
    return record
