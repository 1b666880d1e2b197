"""`monopoly-lab run --grid`."""

from pathlib import Path

import nbformat
import pytest
from browsing import WIDTHS, assert_whole, visit
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

import monopoly_core as mc

SOURCE = """
from monopoly_core.display import headlines
open("log", "a").write(f"{size}{word} ")
headlines({"share": (1 / size, ".0%"), "word": word})
"""


@pytest.fixture
def grid(command, tmp_path):
    cells = [new_code_cell('size = 1\nword = "a"\nedition = "us"', metadata={"tags": ["parameters"]})]
    notebook = new_notebook(cells=[*cells, new_code_cell(SOURCE)], metadata={"language_info": {"name": "python"}})
    nbformat.write(notebook, tmp_path / "own.ipynb")
    return lambda *words: command("run", "own.ipynb", *words)


def rows():
    index = BeautifulSoup(Path("build/index.html").read_text(encoding="utf-8"), "html.parser")
    return [[cell.text for cell in row.select("th, td")] for row in index.select("tbody tr")]


def newly_run():
    runs = sorted(Path("log").read_text().split())
    Path("log").write_text("")
    return runs


def test_a_chapter_over_two_axes(command, page, tmp_path):
    assert command("run", "03", "--grid", "jail_turns", "1,3", "--grid", "edition", "us,uk").exit_code == 0
    games = [(turns, edition) for turns in (1, 3) for edition in ("us", "uk")]
    assert [row[:2] for row in rows()] == [
        [f"{turns}, {edition}", f"{mc.odds(mc.load(edition, jail_turns=turns))['In Jail']:.2%}"]
        for turns, edition in games
    ]
    for width in WIDTHS:
        visit(page, tmp_path / "build/index.html", width)
        assert page.locator("article img").count() == 1
        assert_whole(page)
    page.get_by_role("link", name="3, uk").click()
    assert page.get_by_text("the UK board, with 40 squares, the dice 2d6 and prisoners who stay").is_visible()


def test_a_failure_loses_no_other_run_and_only_it_is_tried_again(grid):
    for expected in (["0a", "2a", "4a"], ["0a"]):
        result = grid("--grid", "size", "2,0,4")
        assert result.exit_code == 1
        assert "size=0: own.ipynb failed in cell [3]. ZeroDivisionError" in result.output
        assert rows() == [["2", "50%", "a"], ["0", "failed"], ["4", "25%", "a"]]
        assert newly_run() == expected


def test_a_run_is_repeated_if_its_board_or_its_result_has_changed(grid):
    Path("mine.toml").write_text('extends = "us"')
    words = ["--grid", "size", "1,2", "-p", "edition", "mine.toml"]
    grid(*words)
    newly_run()
    Path("build/size=2/own.html").unlink()
    assert "1 of 2 runs are already done" in grid(*words).output
    assert newly_run() == ["2a"]
    Path("mine.toml").write_text('extends = "uk"')
    grid(*words)
    assert newly_run() == ["1a", "2a"]


def test_values_stay_text_and_stay_inside_the_folder(grid):
    grid("--grid", "word", "../<b>$x$,A,a")
    assert [row[-1] for row in rows()] == ["../<b>$x$", "A", "a"]
    assert len({path.parent.name.lower() for path in Path("build").glob("*/own.html")}) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--grid", "sise", "1,2"], "Did you mean 'size'?"),
        (["--grid", "size", "1,many"], "expected a whole number"),
        (["--grid", "size", "1,,2"], "has an empty value"),
        (["--grid", "size", "1,000"], "seems to mark thousands"),
        (["--grid", "size", "1,2", "-p", "size", "3"], "given twice"),
        (["--grid", "edition", "us,blivn"], "Did you mean 'bliven'?"),
        (["--grid", "size", ",".join(map(str, range(201)))], "The limit is 200"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(grid, words, message):
    result = grid(*words)
    assert (result.exit_code, Path("build").exists()) == (2, False)
    assert message in result.output


def test_another_index_is_not_replaced(grid):
    Path("build").mkdir()
    Path("build/index.html").write_text("my home page")
    assert "would be replaced" in grid("--grid", "size", "1,2").output
    assert Path("build/index.html").read_text() == "my home page"
