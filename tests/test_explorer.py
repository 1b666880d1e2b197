"""What the explorer offers, and the explorer in a real JupyterLab."""

import shutil

import nbformat
import openpyxl
import pytest
from browsing import figure_page, visit
from lab import jupyterlab, lab_command, open_notebook
from paths import BOARDS

import monopoly_core as mc
from monopoly_core.explorer import Explorer
from monopoly_core.files.bundled import NOTEBOOKS

POCKET = BOARDS / "pocket.toml"


@pytest.fixture
def explore(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *given, **more: visit(page, figure_page(tmp_path, Explorer(*given, **more)._figure.mime_bundle()))


def leader(page):
    return page.locator(".ml-row").first


def test_it_takes_a_game_and_rules(page, explore):
    game = mc.vary(mc.load("uk"), change={"Free Parking": {"to_jail": True}})
    explore(game, dice="2d4", jail_turns=3)
    assert leader(page).text_content() == f"In Jail {mc.odds(mc.vary(game, dice='2d4', jail_turns=3)).max():.2%}"


def test_it_offers_the_board_files_beside_its_own(page, explore, tmp_path):
    (tmp_path / "boards").mkdir()
    shutil.copy(POCKET, tmp_path / "boards")
    (tmp_path / "boards/slow.toml").write_text('extends = "us"\n[rules]\ndice = "1d2"')
    (tmp_path / "broken.toml").write_text('extends = "us"\n[rules]\ndice = "2x6"')
    mc.save(mc.load(POCKET), tmp_path / "sheet.xlsx")
    mc.export(mc.odds(mc.load()), tmp_path / "odds.csv")
    (tmp_path / "pyproject.toml").write_text("[project]")
    explore("boards/pocket.toml")
    menu = page.get_by_label("edition")
    files = ["pocket.toml", "slow.toml", "broken.toml", "sheet.xlsx"]
    assert menu.locator("option").all_text_contents() == [*mc.editions(), *files]
    menu.select_option("slow.toml")
    assert page.get_by_label("dice").input_value() == "1d2"
    menu.select_option("broken.toml")
    assert "cannot read '2x6' as dice" in page.get_by_role("alert").inner_text()


def test_an_edited_table_is_offered_with_its_warning_or_its_error(page, explore, tmp_path):
    for name, change in {"doubtful.xlsx": ("group", "brown."), "wrong.xlsx": ("price", "a lot")}.items():
        mc.save(mc.load("us"), tmp_path / name)
        book = openpyxl.load_workbook(tmp_path / name)
        headings, _, street = list(book.worksheets[0].rows)[:3]
        street[[cell.value for cell in headings].index(change[0])].value = change[1]
        book.save(tmp_path / name)
    explore()
    page.get_by_label("edition").select_option("doubtful.xlsx")
    assert "is a group of its own" in page.locator(".ml-doubt").inner_text()
    assert leader(page).text_content() == "In Jail 3.95%"
    page.get_by_label("edition").select_option("wrong.xlsx")
    assert "a lot" in page.get_by_role("alert").inner_text()


def test_a_picture_stands_in_without_a_kernel():
    cells = nbformat.read(NOTEBOOKS / "explorer.ipynb", 4).cells
    kinds = [kind for cell in cells for output in cell.get("outputs", []) for kind in output.data]
    assert "image/png" in kinds
    assert not any("widget" in kind for kind in kinds)


@pytest.fixture
def lab(browser, tmp_path):
    shutil.copy(NOTEBOOKS / "explorer.ipynb", tmp_path)
    with jupyterlab(tmp_path / "explorer.ipynb") as address:
        yield address


def test_in_jupyterlab_it_answers_and_reopens_with_a_picture(page, lab):
    from playwright.sync_api import expect

    page.set_default_timeout(120_000)
    page.set_viewport_size({"width": 1500, "height": 1600})
    open_notebook(page, lab)
    lab_command(page, "notebook:run-all-cells")
    picture = page.locator(".jp-OutputArea img")
    expect(leader(page)).to_contain_text("3.95%", timeout=120_000)
    expect(picture).to_be_hidden()

    page.get_by_label("jail turns").select_option("3")
    expect(leader(page)).to_contain_text("9.39%")
    page.get_by_label("after", exact=True).press("Home")
    page.keyboard.press("ArrowRight")
    expect(leader(page)).to_contain_text("13.89%")
    page.get_by_label("dice", exact=True).fill("")
    page.keyboard.type("2d4")
    expect(leader(page)).to_contain_text(f"{mc.odds(mc.load(dice='2d4'), after=1).max():.2%}")

    lab_command(page, "docmanager:save")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    open_notebook(page, lab)
    expect(picture).to_be_visible(timeout=60_000)
    assert "Error" not in page.locator(".jp-Notebook").inner_text()
