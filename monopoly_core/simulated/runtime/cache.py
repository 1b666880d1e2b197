"""Looking after one function's files in numba's cache. They can always be made again, so any doubt removes them."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any


class CacheFiles:
    """numba would run damaged machine code, so each file of it gets a checksum, in a file of its own."""

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        module = function.__module__.rpartition(".")[2]
        self._folder = folder
        self._every_version, self._this_version = f"{module}.{function.__name__}_", f"{module}.{function.__qualname__}"

    def drop_stale_and_damaged(self) -> None:
        _remove(set(self._files(self._every_version)) - set(self._files(self._this_version)))
        for code in self._files(self._this_version, ".nbc"):
            with suppress(OSError):
                if _seal_of(code).read_bytes() != _checksum(code):
                    _remove([code, _seal_of(code)])

    def has_code(self) -> bool:
        return bool(self._files(self._this_version, ".nbc"))

    def drop_all(self) -> None:
        _remove(self._files(self._every_version))

    def seal(self) -> None:
        for code in self._files(self._this_version, ".nbc"):
            with suppress(OSError):
                if not _seal_of(code).exists() or _seal_of(code).read_bytes() != _checksum(code):
                    _seal_of(code).write_bytes(_checksum(code))

    def _files(self, prefix: str, suffix: str = "") -> list[Path]:
        return list(self._folder.glob(f"{prefix}*{suffix}"))


def _seal_of(code: Path) -> Path:
    return code.with_suffix(".sha256")


def _checksum(code: Path) -> bytes:
    return hashlib.sha256(code.read_bytes()).hexdigest().encode()


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
