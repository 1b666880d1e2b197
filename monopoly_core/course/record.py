"""A student's record: every paper, every entry by hand, and every row that marks.csv has shown.

Nothing is ever taken out of a record, and a student's marks are worked out from the record alone.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ..files.writing import write_text
from ..inputs import InputError
from .classroom import Classroom
from .papers import Cell, Marked, Paper, key_code, short_code
from .roster import Student
from .submissions import SetRecogniser, Submission

Row = dict[str, str]

_PASSING_NOTES = ("no submission", "nothing new was handed in", "could not be run")


class Entry(NamedTuple):
    column: str
    value: str
    version: str  # of the row that it was typed into
    taken: str


@dataclass
class Record:
    student: Student
    papers: list[Paper] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on files that are no paper
    entries: list[Entry] = field(default_factory=list)
    rows: dict[str, Row] = field(default_factory=dict)  # by their versions
    version: str = ""  # of the latest row

    @property
    def by_hand(self) -> Row:
        return {entry.column: entry.value for entry in self.entries}

    def enter(self, column: str, value: str, version: str) -> None:
        self.entries.append(Entry(column, value, version, datetime.now().isoformat(" ", "seconds")))

    def receive(self, submission: Submission) -> None:
        """Add a submission's papers and notes. The order in which submissions come makes no difference."""
        self.notes = sorted({*self.notes, *submission.notes})
        known = {paper.code: paper for paper in self.papers}
        for new in submission.papers:
            paper = known.setdefault(new.code, new)
            paper.places, paper.dated = sorted({*paper.places, *new.places}), min(paper.dated, new.dated)
        self.papers = [known[code] for code in sorted(known)]

    def issue(self, row: Row, key: NotebookNode) -> None:
        """Keep `row` under a new version. The count of entries tells the row from an earlier one that read the same."""
        filled = {column: cell for column, cell in row.items() if cell}
        self.version = short_code("v", [filled, len(self.entries), key_code(key)], 10)
        self.rows[self.version] = row


def read_record(room: Classroom, student: Student) -> Record:
    path = room.record(student)
    if not path.exists():
        return Record(student)
    with _refusing_damage(path, "Put back a copy of it. Or move it away, and grade all the submissions again"):
        saved = json.loads(path.read_bytes())
        saved["papers"] = [_paper(**each) for each in saved["papers"]]
        return Record(student, **saved | {"entries": [Entry(*each) for each in saved["entries"]]})


def save_record(room: Classroom, record: Record) -> None:
    path, saved = room.record(record.student), asdict(record)
    del saved["student"]
    text = json.dumps(saved, indent=1) + "\n"
    if not path.exists() or path.read_bytes() != text.encode():
        write_text(path, text)


def take_over_format_1(room: Classroom, keys: dict[Student, NotebookNode], sets: SetRecogniser) -> None:
    """Make records from a format 1 folder's graded.json, which held one result for each student.

    That format kept marks by hand only in marks.csv, which is read as usual.
    """
    path = room.folder / "graded.json"
    waiting = [student for student in room.students if not room.record(student).exists()]
    if not waiting or not path.exists():
        return
    with _refusing_damage(path, "Move it away, and grade all the submissions again"):
        graded, records = json.loads(path.read_bytes()), []
        for student in (each for each in waiting if each.id in graded):
            paper = _paper(graded[student.id].pop("cells"), graded[student.id], key=key_code(keys[student]))
            marked, record = paper.marked, Record(student)
            record.rows[""] = {"name": student.name, "score": f"{marked.score:g}", "note": "; ".join(marked.notes)}
            marked.notes = [note for note in marked.notes if not note.startswith(_PASSING_NOTES)]
            if not paper.cells:
                record.notes = marked.notes
            elif sets.is_of_another_set(paper.cells):
                record.notes = ["the paper that was graded earlier belongs to another problem set, and was left out"]
            else:
                record.papers = [paper]
            records.append(record)
    for record in records:
        save_record(room, record)


def _paper(cells: list[Any], marked: dict[str, Any], **more: Any) -> Paper:
    return Paper([Cell(*cell) for cell in cells], marked=Marked(**marked), **more)


@contextmanager
def _refusing_damage(path: Path, fix: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged. {fix}.") from None
