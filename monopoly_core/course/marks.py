"""marks.csv, which shows the records, and which the teacher adds to in a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..files.exporting import csv_cell
from ..files.sheets import readings
from ..files.writing import write_text
from ..inputs import InputError, at
from .record import Record, Row
from .roster import Student

OVERRIDE, COMMENT, CHOSEN, PAPERS, VERSION = "override", "comment", "paper_chosen", "papers_graded", "row_version"
COMPUTED = ("id", "name", "score", "max_score", "total", "max_total", "missed", "note", PAPERS, VERSION)
_LAST = (PAPERS, CHOSEN, VERSION)


def holds_points(column: str) -> bool:
    return column in ("score", OVERRIDE) or bool(re.fullmatch(r"hand_\d+", column))


def is_teachers_own(column: str) -> bool:
    return not (column in (*COMPUTED, COMMENT, CHOSEN) or holds_points(column))


def read_marks(path: Path, records: Mapping[Student, Record]) -> dict[Student, Row]:
    """Each student's row. A sheet that cannot be read without loss is refused."""
    if not path.exists():
        return {}
    issued = {version: student for student, record in records.items() for version in record.rows if version}
    found: dict[Student, Row] = {}
    with at(path):
        for number, row in _rows(path):
            with at(f"row {number}"):
                if (student := _student(row, list(records), issued)) is None:
                    continue
                if student in found:
                    raise InputError(f"{student.id} has two rows. Keep one.")
                for column in filter(holds_points, row):
                    with at(column):
                        points(row[column])
                found[student] = row
    return found


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", cell))


def points(cell: str) -> float | None:
    if cell and not is_number(cell):
        raise InputError(
            f"cannot read {cell[:30]!r} as a mark. Write a number such as 2.5, and put words under comment."
        )
    return float(cell.replace(",", ".")) if cell else None


def write_marks(path: Path, rows: Sequence[Row]) -> None:
    text = io.StringIO()
    headings = [*dict.fromkeys(heading for row in rows for heading in row if heading not in _LAST), *_LAST]
    writer = csv.writer(text, lineterminator="\n")
    for cells in (headings, *([row.get(heading, "") for heading in headings] for row in rows)):
        writer.writerow(cell if re.fullmatch(r"-[\d.,]+", cell) else csv_cell(cell) for cell in cells)
    # Without a byte-order mark, spreadsheets misread names outside ASCII.
    write_text(path, "\ufeff" * (not text.getvalue().isascii()) + text.getvalue())


def _rows(path: Path) -> list[tuple[int, Row]]:
    for rows in readings(path):
        for header, cells in enumerate(rows[:30]):
            if {"id", "score"} <= {cell.lower() for cell in cells}:
                body = [[re.sub(r"^'(?=\s*[=+\-@])", "", cell) for cell in row] for row in rows[header:]]
                headings = _headings(body)
                numbered = enumerate((row + [""] * len(headings) for row in body[1:]), start=header + 2)
                return [(number, {h: c for h, c in zip(headings, row, strict=False) if h}) for number, row in numbered]
    raise InputError("it has lost the headings id and score. Put them back, or move the file away to get a new one.")


def _headings(table: list[list[str]]) -> list[str]:
    """The table's headings. A column of the teacher's with a missing or repeated heading is named by its number."""
    headings: list[str] = []
    for column in range(max(map(len, table))):
        heading, *cells = (row[column] if column < len(row) else "" for row in table)
        ours = heading.lower().replace(" ", "_")
        heading = heading if is_teachers_own(ours) else ours
        unusable = not heading or heading in headings
        headings.append(f"{heading} column {column + 1}".strip() * any(cells) if unusable else heading)
    return headings


def _student(row: Row, students: Sequence[Student], issued: Mapping[str, Student]) -> Student | None:
    """The student whom a row belongs to, or None for a row of nobody's that has no marks.

    A spreadsheet drops an id's leading zeros, and rounds a long id. The row's version or name then finds the student.
    """
    written, version = row.get("id", "").casefold(), row.get(VERSION, "")
    by_id = [each for each in students if written and each.id.casefold().lstrip("0") == written.lstrip("0")]
    if version and version not in issued:
        raise InputError(
            f"the {VERSION} {version[:20]} is not in this folder's record, so the sheet may be another problem set's. "
            f"Move it away. If it is this set's, delete the column {VERSION}."
        )
    if version and by_id and issued[version] not in by_id:
        raise InputError(
            f"the id is {row['id']}, but the {VERSION} is that of {issued[version].id}. "
            f"Sort or copy whole rows. If the rest of this row is right, empty its {VERSION}."
        )
    if version:
        return issued[version]
    by_name = [each for each in by_id or students if each.name and each.name == row.get("name")]
    with_zeros = [each for each in by_id if written[0] == "0" and each.id.casefold() == written]
    for found in (by_id, with_zeros, by_name):
        if len(found) == 1:
            return found[0]
    if by_id:
        raise InputError(f"the id {written} could be {' or '.join(each.id for each in by_id)}. Fill in the name.")
    if any(cell for column, cell in row.items() if column not in COMPUTED):
        raise InputError(f"{row.get('id', '')!r} is not an id of this class, so its marks would be lost. Correct it.")
    return None
