"""Links that lead somewhere, once a notebook's page lies in another folder or inside a longer document."""

import base64
import mimetypes
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

MANUAL = "manual.html"

# From the file that a link names, and a heading in it, to an address. None makes the link plain text.
Address = Callable[[Path, str], str | None]


def slug(heading: str) -> str:
    """A heading's anchor, as GitHub and the book make it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def repoint(page: BeautifulSoup, source: Path, address: Address, prefix: str = "") -> None:
    """Give each heading its slug as an id, rewrite each link with `address`, and embed pictures beside `source`."""
    for anchor in page.select("a.anchor-link"):
        anchor.decompose()
    for heading in page.select("h1, h2, h3, h4, h5, h6"):
        heading["id"] = prefix + slug(heading.get_text())
    for link in page.select("a[href]"):
        target = urlsplit(str(link["href"]))
        if target.scheme or target.netloc or (not target.path and page.find(id=unquote(target.fragment))):
            continue
        path = source.parent / unquote(target.path) if target.path else source
        if (found := address(path, slug(unquote(target.fragment)))) is None:
            link.unwrap()
        else:
            link["href"] = found
    for image in page.select("img[src]:not([src*=':'])"):
        image["src"] = picture_address(source.parent / unquote(str(image["src"]))) or image["src"]


def picture_address(path: Path) -> str | None:
    """A picture's file as a data: URL, or None if `path` is not a picture."""
    if (kind := mimetypes.guess_type(path)[0] or "").startswith("image/") and os.path.isfile(path):
        return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
    return None


def among_pages(out: Path, coming: set[str]) -> Address:
    """A function that gives each link's address, for pages in `out`.

    A link to a notebook leads to the notebook's page, if that page exists or is `coming`. A link to another file leads
    to where the file lies.
    """

    def address(path: Path, heading: str) -> str | None:
        if path.suffix == ".ipynb":
            has_page = path.stem in coming or os.path.isfile(out / f"{path.stem}.html")
            return quote(f"{path.stem}.html") + f"#{heading}" * bool(heading) if has_page else None
        if path.name == MANUAL and heading:
            return f"{MANUAL}#{heading}"
        if not os.path.exists(path):
            return None
        try:
            return quote(Path(os.path.relpath(path.resolve(), out.resolve())).as_posix())
        except ValueError:  # on another Windows drive
            return path.resolve().as_uri()

    return address


def without_dead_links(markdown: str, beside: Collection[str]) -> str:
    """Turn links to the manual, and to notebooks not in `beside`, into text, for a notebook that is handed out."""
    link = rf"\[([^\]\n]*)\]\(((?:\.\./docs/[\w-]+\.md|{MANUAL}|[\w-]+\.ipynb))(?:#[\w-]*)?\)"
    return re.sub(link, lambda found: found[0] if found[2] in beside else found[1], markdown)
