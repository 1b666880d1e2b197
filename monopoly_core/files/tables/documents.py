"""From a source's tables to the document of a board file."""

from contextlib import nullcontext
from typing import Any

from ...inputs import InputError, at, fold
from ...model.game import Game
from ..entries import Entry
from ..prices import BANK_KEYS
from ..rules import RULE_READERS
from .amounts import Amounts
from .assuming import doubts, inherit
from .rows import card_entry_of, money_cells, square_entries
from .sources import Source

_SAME_DECK = {"community chest": "chest", "chest": "community chest"}


def settings_of(source: Source) -> dict[str, Any]:
    """All but the squares and the cards."""
    document, amounts = dict(source.document), _amounts(source)
    for key, (written, place) in source.settings.items():
        with at(f"{place} ({key})"):
            if key in BANK_KEYS:
                document.setdefault("bank", {})[key] = BANK_KEYS[key](amounts.one(written))
            elif key in RULE_READERS:
                document.setdefault("rules", {})[key] = RULE_READERS[key](written)
            else:
                document[key] = written
    return document


def with_tables(document: dict[str, Any], source: Source, base: Game | None) -> dict[str, Any]:
    """The document's own decks win over a sheet's, and those over the base's. What was assumed goes in the notes."""
    amounts = _amounts(source)
    with at(source.sheet) if source.sheet else nullcontext():
        squares = square_entries(source.squares, amounts, source.notes)
    given = dict(document.get("decks", {}))
    decks = {
        name: cards for name, cards in _decks(source, amounts).items() if fold(name) not in map(fold, given)
    } | given
    if base:
        decks = inherit(squares, source.squares.keys, base, set(map(fold, decks)), source.notes) | decks
    known = set(map(fold, decks))
    for entry in squares:
        deck = fold(str(entry.get("deck")))
        if entry.get("deck") and not known:
            raise InputError(
                f"{entry['name']!r} draws from the deck {entry['deck']!r}, and there are no cards. Add a sheet of "
                "cards, or take an edition's: put a row with the cells `extends` and `us` above the headings."
            )
        if deck not in known and _SAME_DECK.get(deck) in known:
            entry["deck"] = _SAME_DECK[deck]
    source.notes += doubts(squares)
    return document | {"squares": squares, "decks": decks}


def _amounts(source: Source) -> Amounts:
    cells = [cell for table in (source.squares, *source.cards.values()) for cell in money_cells(table)]
    return Amounts([*cells, *(written for key, (written, _) in source.settings.items() if key in BANK_KEYS)])


def _decks(source: Source, amounts: Amounts) -> dict[str, list[Entry]]:
    """A sheet with no column for the deck is one deck, under the sheet's name."""
    decks: dict[str, list[Entry]] = {}
    for sheet, table in source.cards.items():
        for row in table.rows:
            with at(f"sheet {sheet}"):
                if "deck" in table.keys and "deck" not in row.cells:
                    raise InputError(f"{row.places['deck']}: the card has no deck. Name it in each row.")
                name = str(row.cells.get("deck", sheet))
                name = next((known for known in decks if fold(known) == fold(name)), name)
                decks.setdefault(name, []).append(card_entry_of(row, amounts))
    return decks
