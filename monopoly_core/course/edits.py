"""Finding what the teacher changed in marks.csv, and entering the changes in the students' records.

Each row of the sheet carries a version code, and the record keeps what every version showed. A cell counts as an edit
if its version of the row never showed that value, and the value was not taken from that version before. So an old copy
of the sheet can bring new edits, and can never undo later ones.
"""

from collections.abc import Iterator, Mapping

from ..display import listed
from .marks import COMPUTED, OVERRIDE, VERSION, is_number, is_teachers_own, points
from .record import Record, Row
from .roster import Student


def take_edits(sheet: Mapping[Student, Row], records: Mapping[Student, Record]) -> Iterator[str]:
    """Enter the sheet's edits in the records. Yields a line for the teacher on each edit that is taken or left."""
    if old := [each for each, row in sheet.items() if row.get(VERSION, "") != records[each].version]:
        cause = (
            "is an old copy"
            if any(sheet[each].get(VERSION) for each in old)
            else f"lacks its {VERSION}, and may be old"
        )
        yield f"marks.csv {cause}. Only what is new on it is taken. Open it afresh before you edit it again."
    if gone := [each.id for each, record in records.items() if record.rows and each not in sheet]:
        yield f"marks.csv had no row for {listed(gone) if sheet else 'anyone'}. The record has filled that in."
    lost: dict[str, None] = {}
    for student, row in sheet.items():
        record = records[student]
        shown = record.rows.get(row[VERSION], {}) if row.get(VERSION) else {}
        row = dict.fromkeys(filter(is_teachers_own, shown), "") | row  # deleting such a column empties it
        lost |= {column: None for column, value in record.by_hand.items() if value and column not in row}
        for column in sorted(row, key=COMPUTED.__contains__):
            edit = _computed_edit if column in COMPUTED else _edit
            if column not in ("id", VERSION) and (line := edit(record, column, row[column], row.get(VERSION, ""))):
                yield f"{student.id}: {line}"
    if lost:
        yield f"marks.csv had no column {listed(lost)}. The record has filled that in."


def _edit(record: Record, column: str, cell: str, version: str) -> str:
    now = record.by_hand.get(column, "")
    if _same(cell, now):
        return ""
    shown = [row.get(column, "") for row in _copies(record, version)] + [""] * (not version)
    if any(_same(cell, each) for each in shown + _typed(record, column, version)):
        return f"{column} stays {_quoted(now)}. On the old copy it is {_quoted(cell)}, which is not taken."
    record.enter(column, cell, version)
    return f"{column} is now {_quoted(cell)}." + f" It was {_quoted(now)}." * bool(now)


def _computed_edit(record: Record, column: str, cell: str, version: str) -> str:
    """Take an edit to a column that `grade` fills: `score` goes to `override`, and any other to `..._by_hand`."""
    shown = [row[column] for row in _copies(record, version) if column in row]
    kept_in = OVERRIDE if column == "score" else f"{column}_by_hand"
    if not cell or any(_same(cell, each, rounding=0.005) for each in shown):
        return ""
    if not shown:
        return f"score is worked out from the papers, so {cell} is not taken. Use {OVERRIDE}." * (column == "score")
    now = record.by_hand.get(kept_in, "")
    if _same(cell, now):
        return ""
    if any(_same(cell, each) for each in _typed(record, kept_in, version)):
        return f"{kept_in} stays {_quoted(now)}. The old copy's {column} is {_quoted(cell)}, which is not taken."
    record.enter(kept_in, cell, version)
    line = f"you changed {column}, which `grade` fills in. Your {_quoted(cell)} is now under {kept_in}"
    return line + {"score": ".", "total": f", and does not count. To change a mark, use {OVERRIDE}."}.get(column, ".")


def _copies(record: Record, version: str) -> list[Row]:
    """The recorded rows that a row of the sheet may be a copy of: all of them, if the row has no version."""
    return [record.rows[version]] if version else list(record.rows.values())


def _typed(record: Record, column: str, version: str) -> list[str]:
    return [entry.value for entry in record.entries if (entry.column, entry.version) == (column, version)]


def _same(cell: str, ours: str, rounding: float = 0) -> bool:
    """Whether `cell` is our value as a spreadsheet saves it: a number in another form, or ? for a rare letter."""
    if is_number(cell) and is_number(ours):
        return abs((points(cell) or 0) - (points(ours) or 0)) <= rounding
    return cell.split() in (ours.split(), ours.encode("cp1252", "replace").decode("cp1252").split())


def _quoted(cell: str) -> str:
    return "empty" if not cell else cell if is_number(cell) else repr(cell if len(cell) <= 60 else f"{cell[:57]}...")
