"""Which slides a notebook makes.

A Markdown cell gives a slide for each `<!-- slide ... -->` comment in it. In a notebook with no such comment, each
paragraph is a slide. Each figure and table is a slide too, and a computed sentence is revealed on the slide before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from nbformat import NotebookNode

from ...exercises.cells import is_by_hand, is_grading, is_solution, without_markers
from ...live.showing import NOTE
from ..pages.reading import SLIDE_COMMENT, without_explanations

_FIXED_GAME = "> **A fixed game, whatever the parameters:**"
_MOST_FINDINGS = {"title": 2, "prose": 2, "findings": 3, "figure": 1, "table": 1}
_LONGEST_PARAGRAPH = 55

Kind = Literal["title", "prose", "findings", "figure", "table"]


@dataclass
class Slide:
    """One slide. `content` is Markdown, or a cell's output.

    `fixed_game` names the slide's rules, if they do not follow the notebook's parameters.
    """

    kind: Kind
    heading: str
    fixed_game: str
    content: str | NotebookNode = ""
    findings: list[str] = field(default_factory=list)


def slides_of(notebook: NotebookNode, title: str) -> list[Slide]:
    outline = _Outline(title, any(SLIDE_COMMENT.search(cell.source) for cell in notebook.cells))
    for cell in notebook.cells:
        if is_grading(cell) or {"no-slide", "exercise-set-up"} & set(cell.metadata.get("tags", ())):
            continue
        if is_solution(cell):
            outline.add_solution(cell)
        elif cell.cell_type == "markdown":
            outline.add_prose(cell.source)
        for output in [] if is_solution(cell) else cell.get("outputs", ()):
            outline.add_output(output)
    return outline.slides


class _Outline:
    def __init__(self, title: str, has_comments: bool) -> None:
        self.slides, self._has_comments = [Slide("title", title, "")], has_comments
        self._section, self._heading, self._level = "", "", 1
        self._fixed_games: dict[int, str] = {}

    def add_prose(self, source: str) -> None:
        for position, part in enumerate(SLIDE_COMMENT.split(source)):
            if position % 2:
                self._add("prose", part)
                continue
            for block in _blocks(part):
                if heading := re.fullmatch(r"(#+) (.*)", block):
                    self._open_section(len(heading[1]), heading[2])
                elif block.startswith(_FIXED_GAME):
                    self._fixed_games[self._level] = block.removeprefix(_FIXED_GAME).strip()
                elif self._heading.startswith("Exercise "):
                    self._add_to_question(block)
                elif self._heading == "Summary" and self._has_comments:
                    self._add("prose", block if block.startswith(("- ", "> ")) else "")
                elif not self._has_comments and self._heading != "Exercises":
                    for piece in _pieces(block):
                        self._add("prose", piece)

    def add_solution(self, cell: NotebookNode) -> None:
        data = [output.get("data", {}) for output in cell.get("outputs", ())]
        reasons = [each["text/markdown"] for each in data if "text/markdown" in each]
        results = [each["text/plain"] for each in data if _is_finding(each)]
        source = without_markers(cell.source)
        if is_by_hand(cell) and cell.cell_type == "markdown":
            reasons = [source]
        elif not results:
            reasons.append(f"```\n{without_explanations(source)}\n```")
        self.slides.append(Slide("prose", f"{self._heading}: solution", "", "\n\n".join(reasons), results))

    def add_output(self, output: NotebookNode) -> None:
        data, last = output.get("data", {}), self.slides[-1]
        if _is_finding(data):
            same_section = last.heading in (self._heading, self._section)
            if not self._heading and len(self.slides[0].findings) < _MOST_FINDINGS["title"]:
                self.slides[0].findings.append(data["text/plain"])
            elif same_section and len(last.findings) < _MOST_FINDINGS[last.kind]:
                last.findings.append(data["text/plain"])
            else:
                self.slides.append(Slide("findings", self._heading, self._fixed_game(), "", [data["text/plain"]]))
        elif "image/png" in data or "image/svg+xml" in data:
            self._add("figure", output)
        elif "<table" in data.get("text/html", "") and data.get("text/plain") != NOTE:
            self._add("table", output)

    def _open_section(self, level: int, heading: str) -> None:
        if level == 1:
            self.slides[0].heading = heading
        self._heading, self._level = heading * (level > 1), level
        self._section = self._section if level > 2 else self._heading
        self._fixed_games = {above: game for above, game in self._fixed_games.items() if above < level}

    def _fixed_game(self) -> str:
        return next(reversed(self._fixed_games.values()), "")

    def _add(self, kind: Kind, content: str | NotebookNode) -> None:
        if content:
            self.slides.append(Slide(kind, self._heading, self._fixed_game(), content))

    def _add_to_question(self, block: str) -> None:
        if (last := self.slides[-1]).heading == self._heading:
            last.content = f"{last.content}\n\n{block}"
        else:
            self._add("prose", block)


def _is_finding(data: NotebookNode) -> bool:
    return data.get("text/html", "").startswith('<p class="finding"')


def _blocks(markdown: str) -> Iterator[str]:
    """Split Markdown into headings and paragraphs. Code stays whole, and a formula or list stays with its lead-in."""
    spaced = re.sub(r"(?ms)^```.*?^```|^#+ [^\n]*", lambda found: f"\0{found[0].replace(chr(10), chr(1))}\0", markdown)
    for part in spaced.split("\0"):
        for block in re.split(r"(?<!:)\n\s*\n(?![$a-z])|\n\s*\n(?=> )|(?<=:)\n\s*\n(?=[A-Z])", part):
            if block.strip():
                yield block.strip().replace("\1", "\n")


def _pieces(block: str) -> list[str]:
    """Split a long paragraph between its sentences."""
    if "\n" in block:
        return [block]
    pieces = [""]
    for sentence in re.split(r"(?<=[a-z)$]{2}[.?!]) (?=[A-Z])", block):
        if pieces[-1] and len(f"{pieces[-1]} {sentence}".split()) > _LONGEST_PARAGRAPH:
            pieces.append("")
        pieces[-1] = f"{pieces[-1]} {sentence}".strip()
    return pieces
