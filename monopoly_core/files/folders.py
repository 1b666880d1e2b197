"""A folder that a command writes into. We replace or delete only what we wrote there, as we left it."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..inputs import InputError
from .writing import explaining, replacing

LEDGER = ".monopoly-lab-files"
_IN_EVERY_PAGE = b"For the book and for a page that stands alone"
_SECONDS_OF_SLACK = 2


def is_unlisted_result(path: Path) -> bool:
    """A page of ours, or the notebook that was written with it, from a release that kept no ledger."""
    page = path.with_suffix(".html")
    if path.suffix not in (".html", ".ipynb") or not page.is_file():
        return False
    return _IN_EVERY_PAGE in page.read_bytes() and path.stat().st_mtime <= page.stat().st_mtime + _SECONDS_OF_SLACK


class Folder:
    """Its ledger has a line for each version of each file that we wrote: a digest, and the file's name.

    A line is added before its file is written, so an interruption leaves no file of ours unlisted.
    `is_ours_unlisted` judges a file that has no line at all.
    """

    def __init__(self, path: Path, is_ours_unlisted: Callable[[Path], bool] = is_unlisted_result) -> None:
        self.path, self._is_ours_unlisted = path, is_ours_unlisted
        self._digests: dict[Path, set[str]] = defaultdict(set)
        with suppress(OSError):
            for line in (path / LEDGER).read_text(encoding="utf-8", errors="replace").splitlines():
                digest, _, name = line.partition(" ")
                if name and not Path(name).is_absolute() and ".." not in Path(name).parts:
                    self._digests[path / name].add(digest)

    def may_replace(self, target: Path) -> bool:
        if not os.path.lexists(target):
            return True
        with suppress(OSError):
            if not target.is_symlink():
                known = self._digests.get(target)
                return _digest(target, target.read_bytes()) in known if known else self._is_ours_unlisted(target)
        return False

    def require_room(self, targets: Iterable[Path], overwrite: bool) -> None:
        for target in targets:
            if not overwrite and not self.may_replace(target):
                whose = "was changed after we wrote it" if target in self._digests else "is not a file that we wrote"
                raise InputError(
                    f"{target} {whose}, and would be replaced. Move it away, choose another --out, or add --overwrite."
                )

    def write(self, files: Mapping[Path, str | bytes]) -> None:
        for target, content in files.items():
            content = content.encode() if isinstance(content, str) else content
            if (digest := _digest(target, content)) not in self._digests[target]:
                with explaining(target):
                    self.path.mkdir(parents=True, exist_ok=True)
                    with (self.path / LEDGER).open("a", encoding="utf-8", newline="") as ledger:
                        # The break comes first, so that a line which a full disk cut short spoils no other.
                        ledger.write(f"\n{digest} {target.relative_to(self.path).as_posix()}")
                self._digests[target].add(digest)
            with replacing(target) as draft:
                draft.write_bytes(content)

    def remove_all_but(self, kept: Iterable[Path]) -> None:
        """Delete our other files, unless they were changed, and the folders that this leaves empty."""
        for stale in filter(self.may_replace, set(self._digests) - set(kept)):
            with suppress(OSError):
                stale.unlink()
                for parent in stale.relative_to(self.path).parents[:-1]:
                    (self.path / parent).rmdir()


def _digest(path: Path, content: bytes) -> str:
    """Jupyter saves a notebook that was only read, and git may change the ends of lines. Neither is anyone's work."""
    if path.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError):
            content = json.dumps(["".join(cell["source"]) for cell in json.loads(content)["cells"]]).encode()
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
