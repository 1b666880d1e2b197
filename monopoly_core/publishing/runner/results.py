"""Writing a notebook that has been run, with its page, and copying the collection out for editing."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import nbformat

from ...files.bundled import NOTEBOOKS
from ...files.folders import Folder
from ...files.writing import write_text
from ..pages.links import MANUAL, among_pages
from ..pages.manual import linked_beside, manual_page
from ..pages.standalone import notebook_page
from .catalogue import notebooks_in, read_notebook, serialised


def require_room(sources: Iterable[Path], out: Path, overwrite: bool) -> None:
    folder = Folder(out)
    for source in sources:
        names = [f"{source.stem}.ipynb", f"{source.stem}.html"]
        names += [MANUAL] * _links_to_the_manual(linked_beside(source.read_text(encoding="utf-8")))
        folder.require_room([out / name for name in names], overwrite)


def write_result(notebook: nbformat.NotebookNode, source: Path, out: Path, batch: Iterable[Path]) -> None:
    """Write a notebook and its page. The page links to the pages of its `batch`, even those not yet written."""
    text = linked_beside(serialised(notebook))
    address = among_pages(out, {source.stem, *(path.stem for path in batch)})
    page = notebook_page(nbformat.reads(text, as_version=4), source, address)
    files = {out / MANUAL: manual_page()} if _links_to_the_manual(text) else {}
    Folder(out).write(files | {out / f"{source.stem}.ipynb": text, out / f"{source.stem}.html": page})


def relink(sources: Iterable[Path], out: Path) -> None:
    """Write the pages of `sources` again, linking only to pages that exist. Call this when part of a batch failed."""
    for source in sources:
        write_result(read_notebook(out / f"{source.stem}.ipynb"), source, out, ())


def copy_notebooks(out: Path) -> dict[Path, bool]:
    """Copy the collection and the manual, never over anyone's work. Returns whether each file was written."""
    written, folder = {}, Folder(out)
    for source in [*notebooks_in(NOTEBOOKS), NOTEBOOKS / "README.md"]:
        target, text = out / source.name, linked_beside(source.read_text(encoding="utf-8"))
        written[target] = not os.path.lexists(target) or _is_cut_short(target, text.encode())
        if written[target]:
            write_text(target, text)
    written[out / MANUAL] = folder.may_replace(out / MANUAL)
    if written[out / MANUAL]:
        folder.write({out / MANUAL: manual_page()})
    return written


def _links_to_the_manual(text: str) -> bool:
    return f"]({MANUAL}#" in text


def _is_cut_short(target: Path, content: bytes) -> bool:
    """Whether `target` is only the start of a shipped notebook, as a full disk leaves it, and so is nobody's work."""
    with suppress(OSError):
        if target.suffix == ".ipynb" and not target.is_symlink():
            return target.stat().st_size < len(content.rstrip()) and content.startswith(target.read_bytes())
    return False
