"""The pages that `run` writes, read from disk in a real browser."""

import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from browsing import WIDTHS, assert_whole, visit
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import monopoly_core as mc

pytestmark = pytest.mark.xdist_group("rerun")

CHAPTERS = ["02_jail_and_cards", "03_doubles_120_states", "06_your_own_board"]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rerun")
    words = ["run", "02", "03", "06", "-p", "edition", "uk", "-p", "dice", "2d4", "--out", folder]
    subprocess.run([sys.executable, "-m", "monopoly_core", *words], check=True)
    return folder


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", CHAPTERS)
def test_a_page_is_whole_offline_and_names_its_game(tab, out, name, width):
    visit(tab, out / f"{name}.html", width)
    assert "the UK board, with 40 squares, the dice 2d4" in tab.locator(".finding").first.inner_text()
    assert tab.locator("mjx-container").count() > 5
    assert "The answer is" not in tab.locator("article").inner_text()
    assert_whole(tab)
    assert "The answer is" in tab.locator("article").inner_text()
    assert not re.search(r"\$(?!1,200)", tab.locator("article").inner_text())


@pytest.mark.parametrize("width", WIDTHS)
def test_live_figures_answer_for_the_game_that_was_run(tab, out, width):
    visit(tab, out / "02_jail_and_cards.html", width)
    mayfair = mc.odds(mc.load("uk", dice="2d4", doubles=False))["Mayfair"]
    assert f"Mayfair: {mayfair:.2%}" in tab.locator("rect title").all_text_contents()
    tab.get_by_role("button", name="All cards off").click()
    assert tab.get_by_text("No card changes the odds now").is_visible()
    visit(tab, out / "06_your_own_board.html", width)
    tab.get_by_label("Elm to Oak", exact=True).fill("0")
    tab.get_by_role("button", name="Scale each row to 1").click()
    assert tab.locator(".ml-matrix output").all_text_contents() == ["0.0%", "100.0%", "0.0%"]


def test_links_lead_somewhere(out):
    pages = {path.name: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in out.glob("*.html")}
    links = [(name, urlsplit(link["href"])) for name, soup in pages.items() for link in soup.select("a[href]")]
    assert "03_doubles_120_states.html" in [link.path for _, link in links]
    for name, link in links:
        assert link.scheme or (out / unquote(link.path or name)).is_file()
        assert not link.fragment or pages[link.path or name].find(id=link.fragment)


def test_a_users_own_notebook_gets_such_a_page_too(command, page, tmp_path):
    (tmp_path / "notes.txt").touch()
    prose = "# Mine\n\n$x^2$, [notes](notes.txt), [gone](gone.ipynb) and [the top](#Mine)."
    source = "import pandas as pd\nprint('word ' * 200)\npd.DataFrame([range(1000, 1019)] * 50)"
    cells = [new_markdown_cell(prose), new_code_cell(source)]
    nbformat.write(new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}), "mine.ipynb")
    command("run", "mine.ipynb")
    visit(page, tmp_path / "build/mine.html", 390)
    assert page.locator("article a").evaluate_all("all => all.map((a) => a.getAttribute('href'))") == [
        "../notes.txt",
        "mine.html#mine",
    ]
    assert page.locator("mjx-container").count() == 1
    assert page.locator(".table-note").inner_text() == "Scroll the table for more rows ↓ and columns →"
    assert_whole(page)
