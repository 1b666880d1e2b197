"""A teacher's pictures, written into the cells that show them, so that they travel with each student's copy."""

import re
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .pages.links import picture_address

# What leads up to a picture's address, and the address, in Markdown or in HTML. Code is matched only to be passed over.
_PICTURE = re.compile(r"""(?s)(`+).+?\1|(!\[[^\]\n]*\]\(\s*|<img\b[^>]*?\bsrc=["'])(<[^>]+>|[^"')\n]*[^"')\s])""")


def take_in_pictures(cell: NotebookNode, folder: Path) -> list[str]:
    """Embed a cell's pictures, except those on the web. Returns the addresses of pictures that cannot be found."""
    pasted, missing = cell.pop("attachments", {}), []

    def taken_in(found: re.Match[str]) -> str:
        address = unquote((found[3] or "").strip("<>"))
        if not address or re.match(r"(?i)(https?|data):", address):
            return found[0]
        for kind, data in pasted.get(address.removeprefix("attachment:"), {}).items():
            return f"{found[2]}data:{kind};base64,{''.join(''.join(data).split())}"
        if inline := picture_address(folder / address):
            return found[2] + inline
        missing.append(address)
        return found[0]

    cell.source = _PICTURE.sub(taken_in, cell.source)
    return missing


def without_pictures(markdown: str) -> str:
    return _PICTURE.sub(lambda found: found[2] or found[0], markdown)
