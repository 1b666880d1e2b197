"""How long the live board takes to answer a control, up to the finished layout, in Chromium."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import monopoly_core as mc
from monopoly_core.publishing.book.chromium import find_browser
from monopoly_core.publishing.book.front_page import official_board_html
from monopoly_core.publishing.pages.standalone import document

from .timing import best_time, report

_CHANGE = """async ([label, value]) => {
  await new Promise(requestAnimationFrame);
  const control = document.querySelector(`[aria-label="${label}"]`);
  const started = performance.now();
  control.value = value;
  for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
  document.body.getBoundingClientRect();
  return (performance.now() - started) / 1000;
}"""
_CHANGES = {
    "dice": [f"{count}d{sides}" for count in (2, 3) for sides in range(3, 13)],
    "edition": ["uk", "collins", "bliven", "us"] * 5,
    "after": list(range(1, 61, 3)),
}


def main() -> None:
    odds = best_time(lambda: mc.odds(mc.load("us")))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "board.html")
        path.write_text(document("The board", official_board_html()), encoding="utf-8")
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.goto(path.as_uri())
        for label, values in _CHANGES.items():
            times = [page.evaluate(_CHANGE, [label, value]) for value in values]
            figure = f"{median(times) * 1e3:.0f} ms, {max(times) * 1e3:.0f} ms"
            report(f"live board, {label}: median, worst", figure, f"{median(times) / odds:.1f} × mc.odds", "100 ms")
