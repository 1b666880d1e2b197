"""A teacher's own exercises, written without metadata, turned into cells that nbgrader understands."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..exercises import EXERCISE
from ..exercises.cells import answer_cell, answer_name, grading_cell, is_grading, proof_cell
from ..inputs import InputError, at, warn
from .pictures import take_in_pictures
from .runner.catalogue import read_notebook
from .runner.execute import NotebookFailed, execute

_MODEL_ANSWER = re.compile(r"(?im)^[#*\s]*(?:Model answer|Solution) \((\d+) points?\)[*:. ]*$")
_LIKE_AN_ANSWER = re.compile(
    r"(?im)^[#* ]*(?:Model answer\b.*|(?:Solution|Answer)\b[*: ]*(?:\(.*)?|\n[#* ]*Proof \(\d.*)$"
)
_IMPORT = "from monopoly_core.exercises import check, is_right\n\n"


def with_exercises(path: Path, strict: bool = False) -> NotebookNode:
    """Read a notebook, and turn the teacher's exercises into nbgrader's cells.

    A notebook that calls `exercise` is run first, so that no answer is stale. Text that looks like a model answer but
    is not marked as one gets a warning, and so does a missing picture. With `strict`, both are refused.
    """
    notebook = read_notebook(path)
    if any(map(_exercise_calls, notebook.cells)):
        try:
            notebook = execute(path, {})
        except NotebookFailed as failure:
            raise InputError(f"{failure} It must run from top to bottom, to give its answers.") from None
    cells = []
    for number, cell in enumerate(notebook.cells, start=1):
        for lost in take_in_pictures(cell, path.parent) if cell.cell_type == "markdown" else ():
            _doubt(f"{path}: cell {number}: the picture {lost} is not there. Put it beside the notebook.", strict)
        with at(f"{path}: cell {number}"):
            cells += _as_exercise(cell, f"own-{number}") if _exercise_calls(cell) else _as_proof(cell, f"own-{number}")
        if cells[-1].cell_type == "markdown" and "nbgrader" not in cells[-1].metadata:
            _doubt_answer(cell.source, f"{path}: cell {number}", strict)
    names = [answer_name(cell) for cell in cells if is_grading(cell) and cell.source.startswith(_IMPORT)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{path}: two exercises name their answer {repeated[0]}. Give each a name of its own.")
    if cells != notebook.cells:
        notebook.cells, notebook.nbformat_minor = cells, max(5, notebook.nbformat_minor)
        for number, cell in enumerate(cells):
            cell.setdefault("id", f"cell-{number}")
    return notebook


def _doubt_answer(prose: str, place: str, strict: bool) -> None:
    if "BEGIN SOLUTION" not in prose and (line := _LIKE_AN_ANSWER.search(prose)):
        _doubt(
            f"{place}: students would see what follows {line[0].strip()[:40]!r}. To withhold it, write that line as: "
            "Model answer (3 points). Otherwise reword it.",
            strict,
        )


def _doubt(message: str, strict: bool) -> None:
    if strict:
        raise InputError(message)
    warn(message)


def _exercise_calls(cell: NotebookNode) -> list[ast.Call]:
    if cell.cell_type != "code" or "exercise" not in cell.source:
        return []
    try:
        tree = ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source))
    except SyntaxError:
        # It is safer to run this cell, and report its error, than to hand out a solution.
        return [ast.Call(ast.Name("exercise"), [], [])] * bool(re.search(r"\bexercise\(", cell.source))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return [call for call in calls if re.fullmatch(r"((\w+\.)?exercises\.)?exercise", ast.unparse(call.func))]


def _as_exercise(cell: NotebookNode, label: str) -> list[NotebookNode]:
    call, *others = _exercise_calls(cell)
    reports = [output.metadata[EXERCISE] for output in cell.outputs if EXERCISE in output.get("metadata", {})]
    if others or len(reports) != 1 or call.col_offset:
        raise InputError("call exercise once in a cell, on a line of its own.")
    if not call.args or not isinstance(call.args[0], ast.Name):
        raise InputError("give the answer a name first, as in `wait = 6`, and then write exercise(wait).")
    lines, name, report = cell.source.splitlines(), call.args[0].id, reports[0]
    del lines[call.lineno - 1 : call.end_lineno]
    solution = "\n".join(lines).strip()
    withheld = "".join(re.findall(r"(?s)BEGIN SOLUTION.*?END SOLUTION", solution)) or solution
    if not re.search(rf"\b{name}\b", solution) or not withheld:
        raise InputError(f"work out {name} in this same cell. Students get every other cell as it stands.")
    tries = list(map(_arguments, report["tries"]))
    grading = grading_cell(label, name, report["results"], report["hint"], report["points"], tries)
    grading.source = _IMPORT + grading.source
    return [answer_cell(label, name, solution), grading]


def _arguments(written: str) -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(written)
    raise InputError(f"the tries can hold only numbers, text, lists and arrays, and not {written[:60]}.")


def _as_proof(cell: NotebookNode, label: str) -> list[NotebookNode]:
    if cell.cell_type != "markdown" or "nbgrader" in cell.metadata:
        return [cell]
    question, *rest = _MODEL_ANSWER.split(cell.source)
    if len(rest) > 2:
        raise InputError("it holds several model answers. Give each question a cell of its own.")
    if not rest:
        return [cell]
    asked = [new_markdown_cell(question.strip(), id=f"question-{label}")] * bool(question.strip())
    return [*asked, proof_cell(label, rest[1].strip(), int(rest[0]))]
