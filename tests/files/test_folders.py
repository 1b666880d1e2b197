"""A command that writes into a folder replaces only what it wrote there, and leaves no dead link in it."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from papers import files, write_roster

from monopoly_core.files.folders import LEDGER, Folder
from monopoly_core.publishing.pages.manual import linked_beside, linked_into_docs

COMMANDS = {
    "out/own.ipynb": ["run", "own.ipynb"],
    "out/own.html": ["run", "own.ipynb"],
    "out/manual.html": ["run", "own.ipynb"],
    "out/k=2/own.html": ["run", "own.ipynb", "--grid", "k", "1,2"],
    "out/index.html": ["run", "own.ipynb", "--grid", "k", "1,2"],
    "out/own.slides.html": ["slides", "own.ipynb"],
    "out/00_first_chain.ipynb": ["handouts", "00"],
    "out/print.html": ["assign", "roster.csv", "00"],
}


@pytest.fixture(autouse=True)
def own(command):
    prose = new_markdown_cell("# Mine\n\nSee [the manual](../docs/players.md#faults).")
    nbformat.write(new_notebook(cells=[prose, new_code_cell("k = 1", metadata={"tags": ["parameters"]})]), "own.ipynb")
    write_roster("ann")


@pytest.mark.parametrize("name", COMMANDS)
def test_anothers_file_under_one_of_our_names_stops_the_command(command, name):
    Path(name).parent.mkdir(parents=True)
    Path(name).write_text("my work")
    result = command(*COMMANDS[name], "--out", "out")
    assert (result.exit_code, "--overwrite" in result.output) == (2, True)
    assert files("out") == {Path(name).relative_to("out"): b"my work"}


@pytest.mark.slow
def test_a_result_is_replaced_if_it_was_only_read_and_not_if_it_was_worked_in(command):
    command("run", "own.ipynb")
    result = nbformat.read("build/own.ipynb", 4)
    result.metadata.language_info.version, result.cells[1].execution_count = "3.13", 7
    nbformat.write(result, "build/own.ipynb")
    assert command("run", "own.ipynb").exit_code == 0
    result.cells.append(new_markdown_cell("My notes"))
    nbformat.write(result, "build/own.ipynb")
    assert "was changed after we wrote it" in command("run", "own.ipynb").output
    assert command("run", "own.ipynb", "--overwrite").exit_code == 0


def test_results_with_no_ledger_are_ours_unless_the_notebook_was_saved_later(command):
    command("run", "own.ipynb")
    Path("build", LEDGER).unlink()
    Folder(Path("build")).require_room(Path("build").iterdir(), overwrite=False)
    os.utime("build/own.ipynb", (2e9, 2e9))
    assert command("run", "own.ipynb").exit_code == 2


def test_only_our_unchanged_files_are_removed(tmp_path):
    out = tmp_path / "out"
    Folder(out).write({out / name: "ours" for name in ("kept", "a/b/stale", "c/changed")})
    (out / "c/changed").write_text("theirs")
    Folder(out).remove_all_but([out / "kept"])
    assert {path.name for path in out.rglob("*")} == {LEDGER, "kept", "c", "changed"}


@pytest.mark.slow
def test_links_to_the_manual_lead_somewhere_or_are_plain_text(command):
    command("init", "mine")
    command("run", "own.ipynb")
    command("handouts", "14", "15", "--out", "given")
    manual = BeautifulSoup(Path("mine/manual.html").read_text(encoding="utf-8"), "html.parser")
    links = [link["href"] for link in manual.select("a[href]:not([href^=http])")]
    assert all(manual.find(id=link.removeprefix("#")) for link in links)
    for folder in ("mine", "build", "given"):
        text = "".join(path.read_text(encoding="utf-8") for path in Path(folder).glob("*.ipynb"))
        links = re.findall(r"\]\(([\w./-]+\.(?:md|html|ipynb))#?([\w-]*)\)", text)
        assert links
        for name, anchor in links:
            assert Path(folder, name).is_file()
            assert name != "manual.html" or manual.find(id=anchor)
    assert 'href="manual.html#players--faults"' in Path("build/own.html").read_text(encoding="utf-8")
    written = "[a](../docs/best-play.md#against-perfect-play) [b](../docs/best-play.md)"
    assert linked_into_docs(linked_beside(written)) == written
