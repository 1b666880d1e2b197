"""Getting a game: from a shipped edition, from a file, or from Python."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..inputs import InputError, at, brief, fold, unknown, warn
from ..model.arguments import require_game
from ..model.game import Game
from .bundled import EDITIONS
from .document import build, read_document
from .entries import SQUARE_KEYS, read_entry
from .prices import DEED_KEYS
from .reading import read_toml
from .tables.documents import settings_of, with_tables
from .tables.grid import from_records, is_blank
from .tables.headings import SQUARES, meaning, read_columns
from .tables.sources import Source, from_file, is_table, records_of

DEEPEST_EXTENDS = 20


def editions() -> list[str]:
    """The names of the shipped editions."""
    return sorted(path.stem for path in EDITIONS.glob("*.toml"))


def load(
    edition: str | os.PathLike[str] = "us",
    *,
    extends: str | os.PathLike[str] | Game | None = None,
    columns: Mapping[str, str | None] | None = None,
    **rules: Any,
) -> Game:
    """A shipped edition, a board file or a table of squares, with any rule as a keyword. `None` keeps the file's rule.

    A table is a CSV file, a workbook or JSON records. `extends` gives it an edition's cards, rules and bank.
    `columns` says what its headings mean, as in {"Preis": "price", "Notes": None}.
    """
    path = locate(edition)
    if extends is None and columns is None:
        game = _load_file(path, ())
    elif is_table(path):
        game = _read_file(path, (), _as_game(extends), columns)
    else:
        raise InputError(f"extends and columns are for tables, and {path.name} is a board file. Write them in it.")
    return vary(game, **rules) if rules else game


def make_game(
    squares: Iterable[Any],
    *,
    decks: Mapping[str, Any] | None = None,
    bank: Mapping[str, Any] | None = None,
    name: str = "Untitled",
    currency: str | None = None,
    in_jail: str | None = None,
    extends: str | os.PathLike[str] | Game | None = None,
    columns: Mapping[str, str | None] | None = None,
    **rules: Any,
) -> Game:
    """A new game, in the words of a board file. A square or card is a dict of keys, or only its name.

    The squares may also be a DataFrame or its rows, which are read as `load` reads a table.
    """
    squares = list(squares) if isinstance(squares, Iterator) else squares
    document = _document(rules, decks=decks, bank=bank, name=name, currency=currency, in_jail=in_jail)
    records, base = records_of(squares), _as_game(extends)
    if records is None or not (base or columns or _needs_forgiving(squares, records)):
        return build(document | read_document({"squares": squares}), base)
    source = Source(from_records(records, SQUARES, read_columns(columns or {})))
    return _with_notes(build(with_tables(document, source, base), base), source, "The table")


def _needs_forgiving(squares: Any, records: list[Mapping[Any, Any]]) -> bool:
    """Rows of a table all have the same keys. Those that are plain entries of a board file are taken as they are."""
    if not isinstance(squares, list | tuple) or not isinstance(squares[0], Mapping):
        return True
    with suppress(InputError):
        for record in records:
            read_entry(record, SQUARE_KEYS)
        return False
    return len({frozenset(record) for record in records}) == 1 or _has_marks_of_a_table(records)


def _has_marks_of_a_table(records: list[Mapping[Any, Any]]) -> bool:
    """A blank, a price of 0, a sign of money, or a heading in other words."""
    cells = [(str(key), cell) for record in records for key, cell in record.items()]
    return any(
        (cell is not None and is_blank(cell) and key != "name")
        or (key == "price" and str(cell) == "0")
        or (key in DEED_KEYS and re.search("[$£€¥]", str(cell)))
        or (meaning(key, SQUARES) and fold(key) not in map(fold, SQUARE_KEYS))
        for key, cell in cells
    )


def vary(
    game: Game,
    *,
    change: Mapping[Any, Any] | None = None,
    decks: Mapping[str, Any] | None = None,
    remove_cards: Mapping[str, Any] | None = None,
    squares: Iterable[Any] | None = None,
    bank: Mapping[str, Any] | None = None,
    name: str | None = None,
    currency: str | None = None,
    in_jail: str | None = None,
    **rules: Any,
) -> Game:
    """A game that differs from this one, as a file that extends it would."""
    keys = {"change": change, "decks": decks, "remove_cards": remove_cards, "squares": squares, "name": name}
    return build(_document(rules, bank=bank, currency=currency, in_jail=in_jail, **keys), require_game(game))


def title_of(game: Game) -> str:
    """The game's name, marked as edited if a shipped edition has that name and other squares, cards or amounts."""
    namesakes = [each for each in map(load, editions()) if fold(each.name) == fold(game.name)]
    is_edited = all(
        (each.squares, each.decks, each.bank) != (game.squares, game.decks, game.bank) for each in namesakes
    )
    return f"edited {game.name}" if namesakes and is_edited else game.name


def _document(rules: Mapping[str, Any], **keys: Any) -> dict[str, Any]:
    keys["rules"] = {rule: value for rule, value in rules.items() if value is not None}
    return read_document({key: value for key, value in keys.items() if value is not None})


def _as_game(edition: Any) -> Game | None:
    with at("extends"):
        return edition if edition is None or isinstance(edition, Game) else load(edition)


def _with_notes(game: Game, source: Source | None, name: str) -> Game:
    if source and source.notes:
        warn(f"{name}: {' '.join(source.notes)}")
    return game


def locate(edition: object, folder: Path = Path()) -> Path:
    if not isinstance(edition, str | os.PathLike):
        raise InputError(f'expected an edition, such as "us", or the path of a file, not {brief(edition)}.')
    if isinstance(edition, str):
        edition = edition.strip()
        for name in editions():
            if fold(name) == fold(edition):
                return EDITIONS / f"{name}.toml"
    written = os.path.expanduser(edition)
    for candidate in (written, f"{written}.toml", written.replace("\\", "/")):
        if os.path.isfile(folder / candidate):
            return folder / candidate
    if Path(written).suffix or len(Path(written).parts) > 1 or os.path.isdir(folder / written):
        beside = (folder / written).parent.glob("*.*")
        nearby = [path.name for path in beside if path.suffix.lower() in (".toml", ".csv", ".xlsx", ".json")]
        raise (unknown("board file", written, nearby) if nearby else InputError(f"no board file at {written!r}."))
    raise unknown("edition", edition, editions())


def _load_file(path: Path, extended_by: tuple[Path, ...]) -> Game:
    if path.parent != EDITIONS or extended_by:
        return _read_file(path, extended_by)
    return _load_edition(path, tuple(each.stat().st_mtime_ns for each in os.scandir(EDITIONS)))


@lru_cache(maxsize=16)
def _load_edition(path: Path, edited_at: tuple[int, ...]) -> Game:
    """A shipped edition is read once, unless someone edits one in a checkout."""
    return _read_file(path, ())


def _read_file(path: Path, extended_by: tuple[Path, ...], base: Game | None = None, columns: Any = None) -> Game:
    if path.resolve() in extended_by:
        circle = " -> ".join(each.name for each in (*extended_by, path))
        raise InputError(f"the files extend each other in a circle: {circle}. Remove one `extends`.")
    if len(extended_by) > DEEPEST_EXTENDS:
        raise InputError(f"too many files extend one another. The limit is {DEEPEST_EXTENDS}.")
    with at(path):
        document, source = _contents(path, columns)
        if "extends" in document and base is None:
            with at("extends"):
                base = _load_file(locate(document["extends"], path.parent), (*extended_by, path.resolve()))
        return _with_notes(build(with_tables(document, source, base) if source else document, base), source, path.name)


def _contents(path: Path, columns: Any) -> tuple[dict[str, Any], Source | None]:
    """A board file may name a table as its squares. Its own keys then win over the table's."""
    written = {} if is_table(path) else read_toml(path)
    keys = {fold(key): key for key in written}
    table = written.get(keys.get("squares", "")) if written else path if is_table(path) else None
    if table is not path and not (isinstance(table, str) and is_table(path.parent / table)):
        return {"name": path.stem} | read_document(written), None
    columns = written.pop(keys.get("columns", ""), columns)
    written.pop(keys.get("squares", ""), None)
    own = read_document(written)
    with at(table) if table is not path else nullcontext():
        source = from_file(path if table is path else path.parent / table, read_columns(columns or {}))
        theirs = read_document(settings_of(source))
    merged = {part: theirs.get(part, {}) | own.get(part, {}) for part in ("rules", "bank")}
    return {"name": path.stem} | theirs | own | merged, source
