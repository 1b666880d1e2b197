"""Laying out the book's sources in the same folders as the repository's, so that the same links work in both."""

import html
import json
import re
import shutil
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ...exercises.cells import is_solution, student_copy
from ...files.bundled import DOCS, NOTEBOOKS, PUBLISHED
from ...files.writing import write_text
from ...inputs import InputError, at
from ..authoring import with_exercises
from ..pages.assets import shared_files
from ..pages.links import slug, without_dead_links
from ..pages.manual import linked_into_docs
from ..pages.reading import for_readers, raw_html
from ..runner.catalogue import chapter_number, serialised
from .comparisons_page import comparisons_page
from .front_page import front_page
from .kitchen.page import STAND_IN
from .launching import Repository

_HERE = Path(__file__).parent


def stage(source: Path, notebooks: list[Path], repository: Repository | None = None) -> None:
    shutil.copytree(DOCS, source / "docs", ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    shutil.copytree(_HERE / "static", source / "static")
    for name in ("conf.py", "reference.rst"):
        shutil.copy(_HERE / name, source)
    chapters = {path.name: with_exercises(path) for path in notebooks}
    files = {f"static/{name}": text for name, text in shared_files().items()} | {
        "index.md": _without_lost_anchors(front_page(notebooks), chapters),
        "kitchen.md": STAND_IN,
        "published.md": comparisons_page(),
        "notebooks/README.md": (NOTEBOOKS / "README.md").read_text(encoding="utf-8"),
        "data/published/README.md": (PUBLISHED / "README.md").read_text(encoding="utf-8"),
    }
    for path in notebooks:
        with at(path):
            notebook = chapters[path.name]
            downloads = _downloads(path.name, repository.with_install(notebook) if repository else notebook, chapters)
            files[f"notebooks/{path.name}"] = serialised(_chapter(path, chapters, list(downloads), repository))
        for name, text in downloads.items():
            files[f"extra/{name}"] = text
            files[f"extra/{name}.js"] = f"document.currentScript.dataset.text = {json.dumps(text)};\n"  # see page.js
    for name, content in files.items():
        write_text(source / name, content)


def _downloads(name: str, notebook: NotebookNode, beside: Collection[str]) -> dict[str, str]:
    downloads = {f"downloads/{name}": serialised(notebook)}
    if any(map(is_solution, notebook.cells)):
        downloads[f"downloads/without-solutions/{name}"] = serialised(student_copy(notebook))
    return {target: without_dead_links(text, beside) for target, text in downloads.items()}


def _chapter(
    path: Path, chapters: dict[str, NotebookNode], downloads: list[str], repository: Repository | None
) -> NotebookNode:
    notebook = for_readers(chapters[path.name])
    if not notebook.cells or not notebook.cells[0].source.startswith("# "):
        raise InputError("a chapter needs a title. Begin its first cell with `# ` and a title.")
    if number := chapter_number(path):
        notebook.cells[0].source = f"# {number} · {notebook.cells[0].source[2:]}"
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _without_lost_anchors(linked_into_docs(cell.source), chapters)
    links = [
        f'<a class="notebook-download" href="../{quote(name)}" download="{html.escape(path.name)}">{text}</a>'
        for name, text in zip(downloads, ("Download this notebook", "a copy without solutions"), strict=False)
    ]
    buttons = repository.buttons(path.name, downloads[0]) if repository else ""
    notebook.cells.insert(1, raw_html(f"<p>{buttons} {', or '.join(links)}.</p>"))
    notebook.cells = [_unwrapped(cell) for cell in notebook.cells]
    return notebook


def _unwrapped(cell: NotebookNode) -> NotebookNode:
    """Turn a raw HTML cell into a `raw` directive. Sphinx wraps a cell in a box, which would end a <details> early."""
    if cell.cell_type != "raw" or cell.metadata.get("format") != "text/html":
        return cell
    return new_markdown_cell(f"````````{{raw}} html\n{cell.source}\n````````", id=cell.id)


def _without_lost_anchors(markdown: str, chapters: dict[str, NotebookNode]) -> str:
    """Point a link at the top of its chapter, if a user's version of the chapter lacks the linked heading."""

    def checked(link: re.Match[str]) -> str:
        cells = chapters[link[1]].cells if link[1] in chapters else []
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        return link[0] if link[2] in map(slug, re.findall(r"(?m)^#{1,3} (.*)", prose)) else f"{link[1]})"

    return re.sub(r"(\w+\.ipynb)#([\w-]+)\)", checked, markdown)
