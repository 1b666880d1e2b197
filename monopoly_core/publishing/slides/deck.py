"""Slides as one page of HTML."""

import base64
import html
import io
import re
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from PIL import Image

from ...live.showing import MODEL
from ...plot.picture import SHADED_BOARD, TITLE
from ..pages.links import repoint
from ..pages.markup import prose_html, text_html
from ..pages.reading import live_figure_html
from ..pages.standalone import document
from .outline import Slide, slides_of

_HERE = Path(__file__).parent
_MOST_ROWS = 11
_TALL_PIXELS = 720
_FORMULA = re.compile(r"(?s)\$\$.*?\$\$|\$[^$<]+\$([.,:;?])?")
_ROW = r"\[(-?[\d./]+(?:, -?[\d./]+)+)\]"
_ANSWERED_MATRIX = re.compile(rf"(?<=^The answer is )(?:{_ROW}|\[{_ROW}(?:, {_ROW})*\])(?=\.$)")


def deck(notebook: NotebookNode, source: Path) -> str:
    slides = slides_of(notebook, source.stem)
    sections = [_section(slide, number, len(slides)) for number, slide in enumerate(slides, start=1)]
    body = BeautifulSoup("".join(sections), "html.parser")
    repoint(body, source, lambda *_: None, prefix="heading-")
    style, script = ((_HERE / name).read_text(encoding="utf-8") for name in ("deck.css", "deck.js"))
    return document(slides[0].heading, str(body), style, script)


def _section(slide: Slide, number: int, total: int) -> str:
    step = "" if slide.kind == "title" else " step"
    findings = [
        f'<p class="finding{step * bool(slide.content or position)}">{_with_matrices(text_html(each))}</p>'
        for position, each in enumerate(slide.findings)
    ]
    if slide.kind == "title":
        heading, body, note = "", prose_html(f"# {slide.heading}"), "Arrow keys, a tap or a swipe turn the slides."
    else:
        heading, body = prose_html(f"## {slide.heading}") if slide.heading else "", _content(slide)
        note = prose_html(f"A fixed game: {slide.fixed_game}") if slide.fixed_game else ""
    return (
        f'<section class="slide {slide.kind}">{heading}<div class="body">{body}{"".join(findings)}</div>'
        f"<footer><div>{note}</div><span>{number} / {total}</span></footer></section>"
    )


def _content(slide: Slide) -> str:
    if isinstance(slide.content, str):
        return _FORMULA.sub(_with_its_stop, prose_html(slide.content))
    data, metadata = slide.content.data, slide.content.metadata
    if slide.kind == "table":
        return _shortened(data["text/html"])
    if MODEL in data:
        return live_figure_html((data, metadata))
    if SHADED_BOARD in metadata:
        return live_figure_html(({**data, MODEL: metadata[SHADED_BOARD]}, metadata))
    alt = html.escape(metadata.get("image/png", {}).get("alt") or data.get("text/plain", ""))
    if "image/png" in data:
        image = f'<img src="data:image/png;base64,{data["image/png"].strip()}" alt="{alt}">'
        width, height = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).size
        is_tall = width < 1.2 * height and height > _TALL_PIXELS and metadata.get(TITLE)
        return f'<p class="beside">{text_html(metadata[TITLE])}</p>{image}' if is_tall else image
    drawing = base64.b64encode(data["image/svg+xml"].encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{drawing}" alt="{alt}">'


def _with_matrices(finding: str) -> str:
    """Typeset the vectors and matrices that a notebook's answer gives as Python lists."""

    def typeset(matrix: re.Match[str]) -> str:
        if not matrix[0].startswith("[["):
            return f"$({matrix[0][1:-1]})$".replace(", ", r",\; ")
        rows = r" \\ ".join(row.replace(", ", " &amp; ") for row in re.findall(_ROW, matrix[0]))
        return rf"$\begin{{pmatrix}} {rows} \end{{pmatrix}}$"

    return _ANSWERED_MATRIX.sub(typeset, finding)


def _with_its_stop(formula: re.Match[str]) -> str:
    """Keep a formula on one line with the punctuation after it, so that no line begins with a full stop."""
    return f'<span class="with-its-stop">{formula[0]}</span>' if formula[1] else formula[0]


def _shortened(markup: str) -> str:
    table = BeautifulSoup(markup, "html.parser").select("table")[0]
    rows = table.select("tbody tr")
    if len(rows) <= _MOST_ROWS:
        return str(table)
    for row in rows[_MOST_ROWS - 1 :]:
        row.decompose()
    return f"{table}<small>The first {_MOST_ROWS - 1} of {len(rows)} rows.</small>"
