"""The entrants in a folder of a class's files."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from ....files.reading import read_text
from ....inputs import InputError, warn
from .entrants import Entrant, PlayerFile, read_entrant

_SUFFIXES = (".py", ".toml")


def entrants_in(folder: Path) -> list[tuple[str, Entrant]]:
    """The entrants in a folder, with their names.

    An entrant is named after its file, or after its subfolder if it is alone there. A file that cannot be read still
    enters, and loses every game.
    """
    found = []
    for path in _without_helpers(_shown(folder), has_one_author=False):
        if path.is_dir():
            inner = _without_helpers([each for each in _shown(path) if each.is_file()], has_one_author=True)
            found += [(path.name if len(inner) == 1 else f"{path.name}/{each.stem}", each) for each in inner]
        else:
            found.append((path.stem, path))
    if not found:
        raise InputError(f"{folder}: it holds no .py file of a player, and no .toml file of a strategy.")
    entered = {path.relative_to(folder).parts[0] for _, path in found}
    others = [each for each in sorted(folder.iterdir()) if each.name not in entered and each.name[0] not in "._~"]
    if left_out := [each.name for each in others if not _is_imported(each, _shown(folder))]:
        warn(f"{folder}: only .py and .toml files play, so these are left out: {', '.join(left_out)}.")
    return [(name, _read_or_refused(name, path)) for name, path in found]


def _shown(folder: Path) -> list[Path]:
    shown = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "_", "~"))]
    return [path for path in shown if path.is_dir() or path.suffix.lower() in _SUFFIXES]


def _without_helpers(paths: list[Path], has_one_author: bool) -> list[Path]:
    """The paths, without the helper modules that a file beside them imports.

    Among several authors, a file that defines a player stays, so that one student's import cannot remove another.
    """

    def is_helper(path: Path) -> bool:
        defines_player = any(re.search(r"\bPlayer\b", _source(each)) for each in [path, *path.glob("*.py")])
        return (has_one_author or not defines_player) and _is_imported(path, paths)

    return [path for path in paths if not is_helper(path)] or paths


def _is_imported(path: Path, beside: list[Path]) -> bool:
    if path.stem in sys.stdlib_module_names or not (path.is_dir() or path.suffix == ".py"):
        return False
    importing = re.compile(rf"(?m)^\s*(from\s+|import\s+([\w. ]+,\s*)*){re.escape(path.stem)}\b")
    return any(importing.search(_source(each)) for each in beside if each != path)


def _source(path: Path) -> str:
    with suppress(InputError):
        return read_text(path) if path.suffix.lower() == ".py" else ""
    return ""


def _read_or_refused(name: str, path: Path) -> Entrant:
    try:
        return read_entrant(path)
    except InputError as error:
        return PlayerFile(name, str(path), "", problem=str(error))
