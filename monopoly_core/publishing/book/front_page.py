"""The parts of the README that the book reuses: the opening, findings, closing notice and list of manual pages."""

import re
from pathlib import Path
from typing import NamedTuple

from ...files.bundled import NOTEBOOKS, README
from ...files.loading import load
from ...live.figures import board
from ..pages.manual import manual_pages
from ..pages.reading import live_figure_html


class Readme(NamedTuple):
    opening: str
    findings: str
    notice: str


def readme() -> Readme:
    text = README.read_text(encoding="utf-8")
    paragraphs = text.strip().split("\n\n")
    return Readme(
        opening="\n\n".join(paragraphs[:2]),
        findings="## Findings on the standard board\n" + text.partition("## Findings\n")[2].partition("\n## ")[0],
        notice=paragraphs[-1].replace("[MIT licence](LICENSE)", "MIT licence"),
    )


def by_part(notebooks: list[Path]) -> dict[str, list[Path]]:
    """The notebooks, grouped as in the tables of notebooks/README.md. A user's further notebooks come last."""
    part_of: dict[str, str] = {}
    for section in (NOTEBOOKS / "README.md").read_text(encoding="utf-8").split("\n## "):
        part_of |= dict.fromkeys(re.findall(r"(?m)^\| \[.*?\]\((.*?)\)", section), section.partition("\n")[0])
    parts: dict[str, list[Path]] = {part: [] for part in part_of.values()}
    for path in notebooks:
        parts.setdefault(part_of.get(path.name, "More notebooks"), []).append(path)
    return {part: paths for part, paths in parts.items() if paths}


def official_board_html() -> str:
    return live_figure_html(board("us", load("us"), load("us"), folders=[]).mime_bundle())


def front_page(notebooks: list[Path]) -> str:
    parts = readme()
    contents = {
        "Start here": ["notebooks/README", "kitchen"],
        **{part: [f"notebooks/{path.stem}" for path in paths] for part, paths in by_part(notebooks).items()},
        "The studies": ["published", "data/published/README"],
        "Manual": [*(f"docs/{name}" for name in manual_pages()), "reference"],
    }
    trees = [
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])
        for caption, pages in contents.items()
    ]
    way_in = (
        "The board computes in your browser, and the page's address keeps your settings. There are "
        "[things to try](notebooks/explorer.ipynb). Or take the [path of a player, a student or a teacher]"
        "(notebooks/README.md#three-paths), or see [every published figure beside ours](published.md). "
        "In the middle of a real game? See [who is winning](kitchen.md), on your phone."
    )
    return "\n\n".join([parts.opening, official_board_html(), way_in, parts.findings, parts.notice, *trees]) + "\n"
