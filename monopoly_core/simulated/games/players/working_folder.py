"""A working directory in which a player can read the user's files, and whatever it writes is its own.

It begins as a folder of links. Just before the player changes a file, a copy takes the place of the link.
"""

import os
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

# Python's audit events that change a file, each with how many of its first arguments are paths.
# Entering a folder counts, since a link would lead into the real one.
_CHANGES = {
    **dict.fromkeys(["open", "os.truncate", "os.remove", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.chmod", "os.chown", "os.utime"], 1),
    **dict.fromkeys(["os.chdir", "os.mkdir", "os.rmdir", "shutil.rmtree"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink"], 2),
}


def folder_of_links(within: Path, sources: list[Path]) -> Path:
    """Make a folder with a link to each file in the `sources`. Of two files with one name, the first is linked."""
    folder = Path(tempfile.mkdtemp(dir=within))
    for source in sources:
        _link_all(source, folder)
    return folder


def copy_before_writing(folder: Path) -> None:
    """For the rest of this process, replace a link in `folder` by a copy just before Python changes its file."""
    own_changes = threading.local()  # making a copy raises such events too

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        is_change = event in _CHANGES and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if not is_change or getattr(own_changes, "under_way", False):
            return
        own_changes.under_way = True
        try:
            for path in arguments[: _CHANGES[event]]:
                if not isinstance(path, int):
                    _make_own(Path(os.path.abspath(os.fsdecode(path))), folder)
        finally:
            own_changes.under_way = False

    sys.addaudithook(on_event)


def _make_own(path: Path, folder: Path) -> None:
    for step in [*reversed(path.parents), path]:
        if folder in step.parents and step.is_symlink():
            original = step.resolve()
            step.unlink()
            if original.is_dir():
                step.mkdir()
                _link_all(original, step)
            elif original.exists():
                shutil.copyfile(original, step)


def _link_all(source: Path, folder: Path) -> None:
    with suppress(OSError):  # Windows allows links only to some users
        for name in set(os.listdir(source)) - set(os.listdir(folder)):
            (folder / name).symlink_to((source / name).absolute(), os.path.isdir(source / name))
