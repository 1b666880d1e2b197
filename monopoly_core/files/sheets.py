"""The cells of a table as text, from a CSV file with any usual separator or from a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..inputs import InputError, warn
from .reading import read_text

Rows = list[list[str]]

_LARGEST_UNPACKED = 20_000_000
_MOST_ROWS, _MOST_COLUMNS = 20_000, 500


class _NoResult(str):
    """The text of a workbook's cell that holds an error, such as #DIV/0!, or a formula that was never worked out."""


def require_result(cell: object) -> None:
    """Refuse a cell whose formula gave no value. Call this on each cell that is used, before changing its text."""
    if isinstance(cell, _NoResult):
        raise InputError(
            f"the cell holds a formula with no result ({cell[:40]}). "
            "Open the file in a spreadsheet, mend any error, and save it."
        )


def readings(path: Path, encoding: str | None = None) -> Iterator[Rows]:
    """Each visible sheet of a workbook, or a text file under each separator. The caller picks one by its headings."""
    if is_workbook(path):
        yield from sheets(path).values()
        return
    text = read_text(path, encoding)
    for separator in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"not readable as CSV: {error}. Look for a quote that is never closed.") from None
        if sum(map(any, rows)) > _MOST_ROWS or any(any(row[_MOST_COLUMNS:]) for row in rows):
            raise InputError(f"it goes beyond the limit of {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns.")
        yield [[_text(cell) for cell in row[:_MOST_COLUMNS]] for row in rows]


def is_workbook(path: Path) -> bool:
    """A file named .xls may be text: Blackboard gives that name to a table parted by tabs."""
    suffix = path.suffix.lower()
    if suffix in (".ods", ".numbers") or (suffix == ".xls" and _is_binary_xls(path)):
        raise InputError(f"{path.suffix} files cannot be read. Save it as .xlsx or as CSV.")
    return path.is_file() and (suffix in (".xlsx", ".xlsm") or zipfile.is_zipfile(path))


def _is_binary_xls(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) == b"\xd0\xcf\x11\xe0"
    return False


def sheets(path: Path) -> dict[str, Rows]:
    """The visible sheets, by name."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > _LARGEST_UNPACKED:
            raise InputError(
                f"the workbook unpacks to more than {_LARGEST_UNPACKED:,} bytes. Save the one sheet alone."
            )
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            values, formulas = (openpyxl.load_workbook(file, read_only=True, data_only=each) for each in (True, False))
            shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            book = {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in shown}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(f"not a readable workbook ({error}). Save it again, as .xlsx or as CSV.") from None
    if hidden := [repr(sheet.title) for sheet in values.worksheets if sheet.sheet_state == "hidden"]:
        warn(f"{path.name}: hidden sheets are not read: {', '.join(hidden)}. Unhide any that should be.")
    return book


def _rows(sheet: Any, with_formulas: Any) -> Rows:
    for each in (sheet, with_formulas):
        each.reset_dimensions()  # some programs write a wrong size
    rows: Rows = []
    # The file's size does not bound the work: a single far cell would stand for millions of empty ones.
    reach = {"max_row": _MOST_ROWS + 1, "max_col": _MOST_COLUMNS + 1}
    both = zip(sheet.iter_rows(**reach), with_formulas.iter_rows(**reach, values_only=True), strict=True)
    for number, (cells, written) in enumerate(both, start=1):
        filled = max((column for column, each in enumerate(written, start=1) if each is not None), default=0)
        if filled and (number > _MOST_ROWS or filled > _MOST_COLUMNS):
            raise InputError(
                f"sheet {sheet.title} goes beyond the limit of {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns."
            )
        if number <= _MOST_ROWS:
            rows.append(list(map(_shown, cells[:filled], written)))
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _shown(cell: Any, written: Any) -> str:
    value = int(cell.value) if isinstance(cell.value, float) and cell.value.is_integer() else cell.value
    # An empty result is stored as text, and a formula that was never worked out as an empty number.
    if cell.data_type == "e" or (written is not None and value is None and cell.data_type == "n"):
        return _NoResult(value or getattr(written, "text", written))
    if type(value) is int and abs(value) >= 10**15:
        return f"{value:.14E}"  # a spreadsheet keeps 15 digits, so any further ones would be invented
    if type(value) is int and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else _text(str(value))


def _text(cell: str) -> str:
    return cell.replace("\u200b", "").strip()
