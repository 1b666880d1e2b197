"""Running Sphinx on the book's sources, and putting the site in place only once the build has succeeded."""

import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from bs4 import BeautifulSoup

from ...files.folders import Folder
from ...files.writing import explaining, write_text
from ...inputs import InputError
from .kitchen.page import kitchen_files
from .launching import Repository
from .staging import stage

_MARK, _MARK_TEXT = ".monopoly-lab-site", "`monopoly-lab site` builds this folder.\n"


class BookFailed(Exception):
    """Sphinx gave a warning or an error."""


def build_site(out: Path, notebooks: list[Path], overwrite: bool = False, repository: Repository | None = None) -> None:
    if not all(map(find_spec, ("myst_nb", "sphinx_book_theme"))):
        raise InputError('the site needs Sphinx. Install the project\'s extra named book: pip install ".[book]".')
    if out.exists() and not (out.is_dir() and ((out / _MARK).exists() or all(map(_is_for_hosting, out.iterdir())))):
        raise InputError(f"--out {out} holds other files, and no earlier site. Choose an empty folder.")
    # An earlier release left the mark empty, and kept no ledger. Under the site's own names, its files are ours.
    is_unlisted = (out / _MARK).is_file() and not (out / _MARK).stat().st_size
    folder = Folder(out, lambda _: is_unlisted)
    folder.require_room([out / "index.html"], overwrite)
    with explaining(out), tempfile.TemporaryDirectory(prefix="site-") as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        stage(source, notebooks, repository)
        _run_sphinx(source, site)
        _write_page_texts(site)
        for name, text in kitchen_files().items():
            write_text(site / name, text)
        files = {out / path.relative_to(site): path.read_bytes() for path in sorted(site.rglob("*")) if path.is_file()}
    folder.require_room(files, overwrite)
    # The mark is filled in last, so that the next run can complete one that was interrupted.
    write_text(out / _MARK, "" if is_unlisted else _MARK_TEXT)
    folder.write(files)
    folder.remove_all_but(files)
    write_text(out / _MARK, _MARK_TEXT)


def _is_for_hosting(path: Path) -> bool:
    return path.name.startswith(".") or path.name == "CNAME"


def _run_sphinx(source: Path, site: Path) -> None:
    words = [sys.executable, "-m", "sphinx", "-q", "-W", "--no-color", "-d", source.with_name("trees"), source, site]
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BookFailed("the site was not built. Sphinx says:\n" + done.stderr.replace(str(source), "")[-3000:])


def _write_page_texts(site: Path) -> None:
    """Write every page's text into one script, from which `search.js` takes its excerpts.

    A page opened from disk may load a script, but may not read another page.
    """
    texts = {}
    for path in sorted(site.rglob("*.html")):
        if article := BeautifulSoup(path.read_bytes(), "html.parser").article:
            for unread in article.select(".math, .headerlink, summary"):
                unread.string = "…" if "math" in unread.get_attribute_list("class") else ""
            texts[path.relative_to(site).as_posix()] = " ".join(article.get_text().split())
    write_text(site / "page-texts.js", f"window.pageTexts = {json.dumps(texts)};\n")
