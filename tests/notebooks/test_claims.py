"""No sentence of a notebook, its summary or its slides can be false in a run with other parameters."""

import re

import nbformat
import pytest
from claims import ASIDE, MARK, parts, unchecked_claims
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from monopoly_core.files.bundled import NOTEBOOKS
from monopoly_core.publishing.runner.catalogue import notebooks_in

each_notebook = pytest.mark.parametrize("path", notebooks_in(NOTEBOOKS), ids=lambda path: path.stem)


@each_notebook
def test_no_fixed_prose_outside_a_mark_names_a_square_or_quotes_a_result(path):
    assert unchecked_claims(nbformat.read(path, 4)) == []


@each_notebook
def test_each_mark_of_a_board_names_its_dice(path):
    lines = [line for line, _ in parts(nbformat.read(path, 4)) if isinstance(line, str)]
    marks = [
        line if line.startswith(MARK) else line.partition(":**")[0] for line in lines if line.startswith((MARK, ASIDE))
    ]
    of_boards = [mark for mark in marks if re.search("(?<!no )board|edition|squares", mark)]
    assert [mark for mark in of_boards if not re.search(r"\dd\d|coin|\bdi(c)?e\b", mark)] == []


@pytest.mark.parametrize(
    ("cell", "is_found"),
    [
        (new_markdown_cell("## Summary\n\n- On the whole, Illinois leads."), True),
        (new_markdown_cell("## Slides\n\n<!-- slide\nThe pot adds 20%.\n-->"), True),
        (new_markdown_cell("## Why\n\nSquares about seven past it gain."), True),
        (new_markdown_cell(f"## Why\n\n{MARK} the US board.\n\n## Next\n\nOrange is best."), True),
        (new_markdown_cell(f"## Why\n\n{ASIDE}the US board:** Go leads.\n\nSo does Boardwalk."), True),
        (new_markdown_cell("## When\n\nThe start is forgotten in 15 turns."), True),
        (new_code_cell('say("Kentucky Avenue leads.")'), True),
        (new_code_cell("say(f\"It gains {row['difference']:+.1%}.\")"), True),
        (new_code_cell('say_if(best == "Kentucky Avenue", "Kentucky Avenue leads.")'), False),
        (new_markdown_cell(f"## Why Illinois leads\n\n{MARK} the US board.\n\n### More\n\nIt gets 3.19%."), False),
        (new_markdown_cell("# Is St. Charles Place lucky?\n\nLet $p = 0.25$, as in notebook 03."), False),
    ],
)
def test_the_search_finds_what_it_should(cell, is_found):
    assert bool(unchecked_claims(new_notebook(cells=[cell]))) == is_found
