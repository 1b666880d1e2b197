"""The files that were handed in, from a folder or a zip, with any zips inside it. Nothing is unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

LARGEST = 50_000_000
# What a zip may unpack to, by its depth: a course site's download, a student's zip in that, and one more in that.
_LARGEST_UNPACKED = (1_000_000_000, 200_000_000, 50_000_000)
_MOST_IN_A_ZIP = 20_000
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_DATE_IN_A_NAME = re.compile(r"(20\d\d)-(\d\d)-(\d\d)(?:[-_T ](\d\d)[-.:](\d\d)[-.:](\d\d))?")


class Delivered(NamedTuple):
    """A file that was handed in.

    `parts` is its path, through any zips. A file that cannot be read has a `fault`, and no content.
    """

    parts: tuple[str, ...]
    modified: float
    content: bytes = b""
    fault: str = ""

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def dated(self) -> float:
        """When the file was handed in. A date in its path comes first, since unpacking often loses a file's time."""
        with suppress(ValueError, IndexError):
            written = list(filter(None, map(_DATE_IN_A_NAME.search, self.parts)))[-1].groups("0")
            year, month, day, hour, minute, second = map(int, written)
            return datetime(year, month, day, hour, minute, second).timestamp()
        return self.modified


def delivered(submissions: Path) -> Iterator[Delivered]:
    root = submissions if submissions.is_dir() else submissions.parent
    for path in sorted(submissions.rglob("*")) if submissions.is_dir() else [submissions]:
        if path.is_file():
            file = Delivered(path.relative_to(root).parts, path.stat().st_mtime)
            yield from _opened(file, partial(io.FileIO, path), depth=0)


def _opened(file: Delivered, opening: Callable[[], IO[bytes]], depth: int) -> Iterator[Delivered]:
    if any(map(_LITTER.fullmatch, file.parts)):
        return
    try:
        with opening() as stream:
            if file.name.lower().endswith(".zip"):
                yield from _unzipped(file, io.BytesIO(stream.read()) if depth else stream, depth)
            elif len(content := stream.read(LARGEST + 1)) > LARGEST:
                yield file._replace(fault=f"is too large: the limit is {LARGEST // 10**6} MB")
            else:
                yield file._replace(content=content)
    except Exception:  # zipfile passes on whatever its decompressors raise
        yield file._replace(fault="cannot be opened: it is damaged, or needs a password")


def _unzipped(file: Delivered, stream: IO[bytes], depth: int) -> Iterator[Delivered]:
    with zipfile.ZipFile(stream) as archive:
        members = [each for each in archive.infolist() if not each.is_dir()]
        if depth >= len(_LARGEST_UNPACKED):
            yield file._replace(fault="lies inside too many other zips")
        elif len(members) > _MOST_IN_A_ZIP or sum(each.file_size for each in members) > _LARGEST_UNPACKED[depth]:
            limit = f"{_LARGEST_UNPACKED[depth] // 10**6:,} MB and {_MOST_IN_A_ZIP:,} files"
            yield file._replace(fault=f"unpacks to more than the limit of {limit}")
        elif not members:
            yield file._replace(fault="is empty")
        else:
            for member in members:
                inner = Delivered(
                    (*file.parts, *PurePosixPath(member.filename.replace("\\", "/")).parts), file.modified
                )
                with suppress(ValueError):
                    inner = inner._replace(modified=datetime(*member.date_time).timestamp())
                yield from _opened(inner, partial(archive.open, member), depth + 1)
