"""The static site, built by the command and read from disk in a real browser."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from answering import answer, right_answer
from browsing import LIVE_FIGURES, WIDTHS, assert_on_screen, assert_whole, visit
from bs4 import BeautifulSoup
from hosting import hosted
from paths import BOARDS

import monopoly_core as mc
from monopoly_core import live
from monopoly_core.exercises import RIGHT
from monopoly_core.exercises.cells import is_grading
from monopoly_core.files.bundled import DOCS, NOTEBOOKS
from monopoly_core.live.showing import MODEL
from monopoly_core.publishing.book.comparisons import comparisons

pytest.importorskip("myst_nb", reason="the site needs the extra named book")
pytestmark = pytest.mark.xdist_group("book")

CHAPTERS = [path.stem for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
PAGES = ["index", "published", "reference", "data/published/README"]
PAGES += [f"docs/{path.stem}" for path in sorted(DOCS.glob("*.md"))]
PAGES += [f"notebooks/{name}" for name in ["README", *CHAPTERS]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The book, with notebook 02 re-run on a board whose names hold prices and tags."""
    folder = tmp_path_factory.mktemp("book")
    awkward = BOARDS / "awkward.toml"
    for words in (["run", "02", "-p", "edition", awkward, "--out", "run"], ["site", "--from", "run", "--out", "site"]):
        subprocess.run([sys.executable, "-m", "monopoly_core", *words], cwd=folder, check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def address(site):
    with hosted(site) as address:
        yield address


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_renders_whole_and_offline(tab, site, name, width):
    visit(tab, site / f"{name}.html", width)
    if name.removeprefix("notebooks/") in CHAPTERS:
        assert_every_result_and_no_plumbing(tab, site, name.removeprefix("notebooks/"))
    assert tab.locator("article .math").count() == tab.locator("article mjx-container").count()
    assert_whole(tab)


def assert_every_result_and_no_plumbing(page, site, name):
    cells = nbformat.read(site / f"downloads/{name}.ipynb", 4).cells
    results = [out.data for cell in cells if "nbgrader" not in cell.metadata for out in cell.get("outputs", ())]
    markup = "".join(data.get("text/html", "") for data in results if "image/png" not in data)
    assert page.locator("article table.dataframe:visible").count() == markup.count("<table")
    assert page.locator("article .finding:visible").count() == markup.count('class="finding"')
    assert page.locator("article :is(img, .ml-live):visible").count() == sum("image/png" in data for data in results)
    assert page.locator("details.plumbing pre:visible").count() == 0
    assert "import monopoly_core as mc" not in page.locator("article").inner_text()


def test_math_renders_and_prices_stay_prices(tab, site):
    visit(tab, site / "notebooks/02_jail_and_cards.html")
    assert tab.locator("article mjx-container").count() > 10
    assert tab.locator(".cell_output mjx-container, .cell_output script").count() == 0
    shown = tab.locator("article").inner_text()
    assert "$5 to $10" in shown
    assert "<script>alert(1)</script>" in shown


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_exercise_has_a_box_that_takes_its_answer(page, site, name):
    cells = nbformat.read(site / f"downloads/{name}.ipynb", 4).cells
    answers = list(filter(None, map(right_answer, filter(is_grading, cells))))
    visit(page, site / f"notebooks/{name}.html", 360)
    boxes = page.locator(".answer-box").all()
    assert [answer(box, text) for box, text in zip(boxes, answers, strict=True)] == [RIGHT] * len(answers)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_theme_takes_no_key_from_a_box(page, address):
    page.goto(f"{address}/notebooks/00_first_chain.html")
    box = page.locator(".answer-box").first
    box.get_by_label("your answer", exact=True).focus()
    for key in ["/", "8", "ArrowLeft", "ArrowLeft", "1", "ArrowRight", "Tab", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert box.get_by_role("status").inner_text() == RIGHT
    assert page.url.endswith("00_first_chain.html")


def test_solutions_are_folded_away_and_reason_in_formulas(tab, site):
    visit(tab, site / "notebooks/03_doubles_120_states.html")
    result = tab.get_by_text("The answer is 0.4213.")
    assert not result.is_visible()
    tab.get_by_text("Show the solution").first.click()
    assert result.is_visible()
    assert tab.locator("details[open] p mjx-container").count() == 1
    assert "HIDDEN TESTS" not in tab.content()


@pytest.mark.parametrize("width", WIDTHS)
def test_butlers_residuals_are_in_sight(tab, site, width):
    visit(tab, site / "notebooks/03_doubles_120_states.html", width)
    for frame in tab.locator(".table-frame", has_text="residual").all():
        box, heading = frame.bounding_box(), frame.get_by_text("residual").bounding_box()
        assert heading["x"] + heading["width"] <= box["x"] + box["width"]
    assert tab.locator(".table-frame", has_text="residual").count() == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_figure_opens_full_size_on_a_phone(browser, site, scheme):
    with browser.new_context(has_touch=True, is_mobile=True, color_scheme=scheme) as phone:
        page = phone.new_page()
        visit(page, site / "notebooks/02_jail_and_cards.html", 390, height=600)
        board = page.locator(".enlarge:has(img[alt*='The board, shaded'])")
        assert "Tap the figure" in board.evaluate("(it) => getComputedStyle(it, '::after').content")
        board.tap()
        assert page.locator("dialog img").evaluate("(img) => img.clientWidth === img.naturalWidth")
        page.get_by_role("button", name="Close", exact=True).tap(timeout=5000)  # it fails if the picture covers it
        page.locator("dialog.full-size").wait_for(state="detached")


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    ("name", "button", "before", "after"),
    [
        ("index", "Play", "in the long run", "on roll"),
        ("notebooks/01_dice_only", "Only even faces", "halves every", "never forgotten"),
        ("notebooks/04_simulation_cross_check", "Ten times as many rolls", "10,000 rolls", "100,000 rolls"),
    ],
)
def test_a_live_figure_answers_in_the_book(tab, site, name, button, before, after, width):
    visit(tab, site / f"{name}.html", width)
    assert before in tab.locator(".ml-live").inner_text()
    tab.get_by_role("button", name=button).click()
    tab.locator(".ml-live").get_by_text(after).wait_for()


@pytest.mark.parametrize(("name", "control"), [*LIVE_FIGURES.items(), ("../index", "In Jail")])
def test_a_live_figure_fits_a_laptops_screen_with_its_controls_and_its_answer(page, site, us, name, control):
    if name.startswith("02"):  # this site's chapter is about a board with no cards
        model = json.dumps(live.cards(us).mime_bundle()[0][MODEL])
        swap = f"document.querySelector('[data-live-figure]').dataset.liveFigure = {model}"
        page.add_init_script(f"addEventListener('DOMContentLoaded', () => {swap})")
    visit(page, (site / f"notebooks/{name}.html").resolve(), height=720)
    figure, bar = page.locator(".ml-live"), page.locator(".bd-header-article").bounding_box()["height"]
    figure.get_by_role("button", name=control).first.click()
    figure.evaluate("(it, bar) => scrollBy({top: it.getBoundingClientRect().top - bar, behavior: 'instant'})", bar)
    assert_on_screen(figure, top=bar)


def test_the_front_pages_board_follows_the_address_back(page, site):
    visit(page, site / "index.html")
    page.get_by_label("edition").select_option("uk")
    page.get_by_role("link", name="Findings on the standard board").first.click()
    page.get_by_label("jail turns").select_option("3")
    page.go_back()
    page.get_by_label(f"In Jail: {mc.odds(mc.load('uk'))['In Jail']:.2%}").wait_for()
    assert page.url.endswith("index.html?edition=uk")


@pytest.mark.parametrize("served", [False, True])
@pytest.mark.parametrize(("words", "stem"), [("absorbing", "absorb"), ("payback", "payback"), ("circulants", "circ")])
def test_a_search_gives_excerpts_and_ends_with_the_word_in_view(page, site, address, served, words, stem):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{address if served else site.as_uri()}/search.html?q={words}")
    page.get_by_text("Search finished").wait_for()
    page.locator("#search-results .context").first.wait_for()
    results = page.locator("#search-results li:has(> a[href*='notebooks/'])")
    links = results.locator("> a").evaluate_all("(all) => all.map((link) => link.href)")
    assert links
    assert results.locator(".context .highlighted").count() == sum("#" not in link for link in links)
    for link in links[:3]:
        page.goto(link)
        in_view = """(stem) => [...document.querySelectorAll("article .highlighted")].some((mark) => {
          const { top, bottom, left } = mark.getBoundingClientRect();
          return mark.textContent.toLowerCase().includes(stem)
            && document.elementFromPoint(left + 2, (top + bottom) / 2) === mark;
        })"""
        page.wait_for_function(in_view, arg=stem)


def test_the_front_page_and_the_contents_lead_to_the_page_for_the_kitchen_table(page, address):
    for part in ("article", "nav.bd-links"):
        page.goto(f"{address}/index.html")
        page.locator(part).get_by_role("link", name="who is winning").first.click()
        page.get_by_text("This page will now open here with no connection.").wait_for()


def test_a_search_for_a_word_of_tex_leaves_the_formulas_whole(page, site):
    visit(page, site / "notebooks/02_jail_and_cards.html", query="?find=frac")
    page.locator("article .highlighted").first.wait_for()
    assert "\\frac" not in page.locator("article").inner_text()


def test_links_resolve(site):
    pages = {path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in site.rglob("*.html")}
    pages = {path: soup for path, soup in pages.items() if "_static" not in path.parts}
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    links = [(path, urlsplit(link["href"])) for path, soup in pages.items() for link in soup.select("a[href]")]
    assert len(links) > 500
    for path, link in links:
        if not link.scheme:
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file(), (path, link)
            assert not link.fragment or unquote(link.fragment) in anchors[target], (path, link)


@pytest.mark.parametrize("served", [False, True], ids=["from disk", "from a server"])
def test_a_notebook_downloads_with_and_without_solutions(page, site, address, served):
    page.goto(f"{address if served else site.as_uri()}/notebooks/01_dice_only.html")
    saved = []
    for link in ("Download this notebook", "a copy without solutions"):
        with page.expect_download() as download:
            page.get_by_text(link).click()
        assert download.value.suggested_filename == "01_dice_only.ipynb"
        saved.append(download.value.path().read_bytes())
    assert saved[0] == (NOTEBOOKS / "01_dice_only.ipynb").read_bytes()
    assert [b"either order" in each for each in saved] == [True, False]
    assert sorted(path.stem for path in site.glob("downloads/*.ipynb")) == CHAPTERS


def test_every_published_table_is_compared_and_every_difference_has_a_cause(site):
    everything = comparisons()
    assert not [each.subject for each in everything if each.verdict == "Unexplained."]
    assert sum(len(each.figures) for each in everything if each.subject == "States per roll") == 238
    page = BeautifulSoup((site / "published.html").read_text(encoding="utf-8"), "html.parser")
    assert len(page.select("article details tbody tr")) == sum(len(each.figures) for each in everything)


def test_the_site_replaces_nothing_but_a_site(command, tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/chapter.tex").touch()
    assert "holds other files" in command("site", "--out", "thesis").output
    assert "holds no notebooks" in command("site", "--from", "thesis").output
    assert (tmp_path / "thesis/chapter.tex").exists()


def test_building_again_keeps_what_we_did_not_write(command, site, tmp_path):
    again = Path(shutil.copytree(site, tmp_path / "again"))
    theirs = [again / name for name in (".git/HEAD", "CNAME", "notes/a.txt", "_images/mine.png")]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    (again / "index.html").write_text("my own front page")
    assert "index.html was changed after we wrote it" in command("site", "--out", again).output
    assert command("site", "--out", again, "--overwrite").exit_code == 0
    assert [path.read_text() for path in theirs] == ["mine"] * 4
    assert {path.name for path in site.glob("_images/*")} - {path.name for path in again.glob("_images/*")}
