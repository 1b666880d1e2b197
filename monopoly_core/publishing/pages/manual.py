"""The manual as one page, which is written beside copies of the notebooks so that their links to the manual work."""

import re
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html_mistune

from ...files.bundled import DOCS, README
from .links import MANUAL, repoint
from .standalone import document


def manual_pages() -> list[str]:
    """The pages' names, in the order of the README's table."""
    return re.findall(r"(?m)^\| \[.*?\]\(docs/(.*?)\.md\)", README.read_text(encoding="utf-8"))


def linked_beside(text: str) -> str:
    """Rewrite links into the project's docs/ as links into the one-page manual."""

    def link(found: re.Match[str]) -> str:
        return f"]({MANUAL}#{_anchor(found[1], found[2])})" if found[1] in manual_pages() else found[0]

    return re.sub(r"\]\(\.\./docs/([\w-]+)\.md#?([\w-]*)\)", link, text)


def linked_into_docs(text: str) -> str:
    """Rewrite links into the one-page manual as links into docs/, which the book needs."""
    text = re.sub(rf"\]\({MANUAL}#([\w-]+?)--([\w-]+)\)", r"](../docs/\1.md#\2)", text)
    return re.sub(rf"\]\({MANUAL}#([\w-]+)\)", r"](../docs/\1.md)", text)


@cache
def manual_page() -> str:
    def address(path: Path, heading: str) -> str | None:
        return f"#{_anchor(path.stem, heading)}" if path.parent == DOCS and path.suffix == ".md" else None

    contents, sections = [], []
    for name in manual_pages():
        page = BeautifulSoup(markdown2html_mistune((DOCS / f"{name}.md").read_text(encoding="utf-8")), "html.parser")
        repoint(page, DOCS / f"{name}.md", address, prefix=f"{name}--")
        contents.append(f'<li><a href="#{name}">{page.select("h1")[0].decode_contents()}</a></li>')
        sections.append(f'<section id="{name}">{page}</section>')
    return document("The manual", f"<h1>The manual of monopoly-lab</h1><ul>{''.join(contents)}</ul>{''.join(sections)}")


def _anchor(page: str, heading: str) -> str:
    return f"{page}--{heading}" if heading else page
