"""The page's files, and its entry in the book."""

import json
from pathlib import Path
from string import Template

from ....scripts import page_script
from .facts import page_facts

_HERE = Path(__file__).parent

# The network's root mean square error in percentage points, rounded from `python -m benchmarks coach`.
TYPICAL_ERROR = "6"

# Sphinx lists and searches only its own pages. So it builds this one, and the real page then takes its place.
STAND_IN = """# Who is winning?

A page for the kitchen table, which works offline on a phone. Tap the deeds, houses and mortgages of your own game,
type the cash, and see each player's chance of winning, and what a trade would do to it.
"""


def kitchen_files() -> dict[str, str]:
    """The page needs no other file. The worker only lets a browser open a hosted page again with no connection."""
    page = Template(_text("page.html")).substitute(
        style=_text("kitchen.css"),
        facts=json.dumps(page_facts(), separators=(",", ":")).replace("<", r"\u003c"),
        script=page_script("mountKitchen", _HERE / "js/kitchen.js"),
        typical_error=TYPICAL_ERROR,
    )
    return {"kitchen.html": page, "kitchen-worker.js": _text("worker.js")}


def _text(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")
