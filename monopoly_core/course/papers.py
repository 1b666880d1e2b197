"""A paper, its result, and the rule for which of a student's papers counts."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ..exercises.cells import is_solution, student_copy


class Cell(NamedTuple):
    is_code: bool
    source: str
    name: str  # its grade id, or else its id
    pictures: Sequence[str] = ()  # those pasted into it, as data addresses


class Limits(NamedTuple):
    seconds: int
    megabytes: int


@dataclass
class Marked:
    """Scores and what the check said, by grade id; errors by the source of the cell that raised them."""

    notes: list[str] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    replies: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.scores.values())


@dataclass
class Paper:
    """Two files with the same cells are one paper, which was found in both `places`."""

    cells: list[Cell]
    places: list[str] = field(default_factory=list)
    dated: float = 0
    is_anothers: bool = False  # whether it was made for another student
    marked: Marked = field(default_factory=Marked)
    key: str = ""  # the code of the key that it was marked by
    limits: Sequence[int] = (0, 0)  # the widest that it has been run with
    failure: str = ""  # why the last try to run it came to nothing

    @cached_property
    def code(self) -> str:
        return short_code("p", self.cells, 6)

    def needs_running(self, key: NotebookNode, limits: Limits) -> bool:
        """A paper with notes may have broken a limit, so wider limits give it another try."""
        is_wider = any(new > old for new, old in zip(limits, self.limits, strict=True))
        return self.key != key_code(key) or bool(self.failure) or (is_wider and bool(self.marked.notes))

    def enter(self, marked: Marked, key: NotebookNode, limits: Limits) -> None:
        """By the same key, the better result stands: a busy machine must not cost a mark."""
        if self.key != key_code(key):
            self.marked, self.limits = marked, limits
        elif marked.score >= self.marked.score:
            self.marked = marked
        self.key, self.limits, self.failure = key_code(key), list(map(max, limits, self.limits)), ""


def short_code(letter: str, content: Any, digits: int) -> str:
    """The letter keeps a spreadsheet from reading the code as a number."""
    return letter + hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:digits]


def key_code(key: NotebookNode) -> str:
    code = [cell for cell in key.cells if cell.cell_type == "code"]
    return short_code("k", [(cell.source, cell.metadata.get("nbgrader", {}).get("points")) for cell in code], 12)


def best_first(papers: Sequence[Paper], key: NotebookNode) -> list[Paper]:
    """The highest score counts. Of equals, the one with more answers written counts, and then the latest."""
    handed_out = student_copy(key).cells if len(papers) > 1 else []
    given = {cell.source.strip() for cell in handed_out} | {""}
    answers = {cell.metadata.nbgrader.get("grade_id") for cell in handed_out if is_solution(cell)}

    def standing(paper: Paper) -> tuple[Any, ...]:
        written = {cell.name for cell in paper.cells if cell.pictures or cell.source.strip() not in given}
        has_work = bool(written) and not paper.is_anothers
        return paper.marked.score, len(written & answers), has_work, paper.dated, paper.code

    return sorted(papers, key=standing, reverse=True)


def papers_named(choice: str, papers: Sequence[Paper]) -> list[Paper]:
    """Those that have this code, or were found under this name."""
    ending = "/" + choice.replace("\\", "/").casefold()
    return [
        paper
        for paper in papers
        if choice.casefold() == paper.code or any(f"/{place}".casefold().endswith(ending) for place in paper.places)
    ]
