"""Opening pages from disk, and finding what a reader could not see on them."""

from monopoly_core.publishing.pages.reading import live_figure_html
from monopoly_core.publishing.pages.standalone import document

WIDTHS = (390, 1280)

_OUT_OF_SIGHT = """() => {
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  const edge = document.documentElement.clientWidth;
  const told = (element, fault) => `${fault}: <${element.tagName}> ${element.textContent.trim().slice(0, 60)}`;
  const shown = [...document.querySelectorAll("article *")].filter((each) => each.checkVisibility());
  const free = shown.filter((each) => !each.closest(".table-frame, mjx-assistive-mml, svg *, .headerlink"));
  const hidesSome = (each) => getComputedStyle(each).overflowX !== "visible" && each.scrollWidth > each.clientWidth + 1;
  return [
    ...free.filter((each) => each.getBoundingClientRect().right > edge + 1).map((each) => told(each, "off the page")),
    ...free.filter((each) => !each.matches("input, select") && hidesSome(each)).map((each) => told(each, "clipped")),
  ];
}"""

_LOST_IN_TABLES = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return [...document.querySelectorAll("article table")].flatMap((table) => {
    const frame = table.closest(".table-frame");
    frame.scrollTo({ left: frame.scrollWidth, top: frame.scrollHeight, behavior: "instant" });
    const [box, row] = [frame.getBoundingClientRect(), table.rows[table.rows.length - 1]];
    const [name, result] = [row.cells[0], row.cells[row.cells.length - 1]].map((cell) => cell.getBoundingClientRect());
    const held = [...row.querySelectorAll(".held")].map((cell) => cell.getBoundingClientRect().right);
    const faults = {
      "off the page": box.right > document.documentElement.clientWidth + 1,
      "row names scroll away": name.left < box.left - 1,
      "headings scroll away": table.tHead && table.tHead.getBoundingClientRect().top < box.top - 1,
      "row names cover the last column": result.left < Math.max(...held) - 1,
    };
    frame.scrollTo(0, 0);
    const found = Object.keys(faults).filter((fault) => faults[fault]);
    return found.map((fault) => `${fault}: ${table.textContent.replace(/\\s+/g, " ").slice(0, 60)}`);
  });
}"""


def visit(page, path, width=1280, query="", height=900):
    """Errors in scripts, and files that are not there, are listed in `page.problems`."""
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error))
    page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri() + query)
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(() => setTimeout(done))))")


def figure_page(folder, bundle):
    path = folder / "figure.html"
    path.write_text(document("A figure", live_figure_html(bundle)), encoding="utf-8")
    return path


def assert_whole(page):
    assert (page.problems, page.outside) == ([], [])
    assert page.locator("mjx-merror").count() == 0
    assert page.locator("[data-live-figure]").count() == page.locator(".ml-ready").count()
    images = page.locator("article img").evaluate_all("all => all.map(img => [img.naturalWidth, img.alt])")
    assert all(width and len(alt) > 30 and "_images" not in alt for width, alt in images)
    assert page.evaluate(_OUT_OF_SIGHT) == []
    assert page.evaluate(_LOST_IN_TABLES) == []
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")


def assert_on_screen(locator, top=0):
    """All of it is in the window, below `top`, and none of it has to be scrolled to."""
    box, window = locator.bounding_box(), locator.page.viewport_size
    assert top - 1 <= box["y"] <= box["y"] + box["height"] <= window["height"] + 1, box
    assert -1 <= box["x"] <= box["x"] + box["width"] <= window["width"] + 1, box
    scrolling = """(whole) => [...whole.querySelectorAll("*")]
      .filter((each) => getComputedStyle(each).overflowY === "auto" && each.scrollHeight > each.clientHeight + 1)
      .map((each) => each.textContent)"""
    assert locator.evaluate(scrolling) == []


# For each chapter with a live figure, a control to click.
LIVE_FIGURES = {
    "00_first_chain": "Scale each row to 1",
    "01_dice_only": "Only even faces",
    "02_jail_and_cards": "All cards on",
    "04_simulation_cross_check": "Ten times as many rolls",
    "06_your_own_board": "Start again",
    "14_should_i_trade": "Next",
    "explorer": "Illinois Avenue",
}
