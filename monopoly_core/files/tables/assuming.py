"""What a table leaves unsaid: taken from the edition that it extends, or pointed out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...inputs import fold
from ...model.game import Game, unique_labels
from ..entries import MOVE_KEYS, Entry, Position, card_entry, square_entry

# A name that promises a behaviour, the keys that would give it, and what is said if none does.
_PROMISES = [
    (
        "chance|community chest|chest|ereignis(feld)?|gemeinschafts?feld|caisse de communauté|suerte",
        ("deck",),
        "draws no card",
    ),
    (
        "go to (jail|gaol)|geh(e|en sie)? (in das|ins) gefängnis|allez en prison",
        tuple(MOVE_KEYS),
        "sends nobody to jail",
    ),
    ("(in )?(jail|gaol)( ?[/(,].*)?|just visiting.*|gefängnis|prison", ("kind",), "is not the jail"),
    (r".*\btax|.*steuer|impôts? .*|taxe .*", ("tax",), "charges no tax"),
]
_BEHAVIOUR = ("kind", "deck", "tax", "tax_percent", "cash", *MOVE_KEYS)


def inherit(
    squares: list[Entry], columns: set[str], base: Game, own_decks: set[str], notes: list[str]
) -> dict[str, list[Entry]]:
    """Fill in the squares from the base, and give its decks as they read on the new board.

    A square's counterpart has its name or, on a board of the same size, its position.
    """
    names = [str(each["name"]) for each in squares]
    labels, same_size = [fold(label) for label in unique_labels(names)], len(squares) == len(base.squares)
    references = [
        Position(n) if same_size and fold(label) not in labels else label for n, label in enumerate(base.labels)
    ]
    by_name = {fold(square.name): square for square in base.squares}
    taken = []
    for number, entry in enumerate(squares):
        source = by_name.get(fold(names[number])) or (base.squares[number] if same_size else None)
        if source and not entry.get("price") and not any(key in entry for key in _BEHAVIOUR):
            found = {key: value for key, value in square_entry(source, references).items() if key in _BEHAVIOUR}
            entry |= (found := {key: value for key, value in found.items() if key not in columns or key == "kind"})
            taken += [names[number]] * bool(found)
    if taken:
        notes.append(f"{_some(taken)} do what they do on the {base.name} board.")

    groups = {fold(str(each.get("group"))) for each in squares}
    renamed = {
        group: squares[members[0]].get("group")
        for group, members in base.groups.items()
        if same_size and fold(group) not in groups
    }
    decks = {
        deck.name: [card_entry(card, references) for card in deck.cards]
        for deck in base.decks
        if fold(deck.name) not in own_decks
    }
    cards = [card for deck in decks.values() for card in deck]
    if moved := [
        card["text"]
        for card in cards
        if card.get("nearest") in renamed or any(isinstance(each, Position) for each in card.values())
    ]:
        notes.append(
            f"The cards {_some(moved)} lead to the same positions as on the {base.name} board, under their new names."
        )
    for card in cards:
        if renamed.get(card.get("nearest", "")):
            card["nearest"] = renamed[card["nearest"]]
    return decks


def doubts(squares: Sequence[Entry]) -> Iterator[str]:
    for pattern, keys, fault in _PROMISES:
        silent = [
            each["name"]
            for each in squares
            if re.fullmatch(pattern, fold(str(each["name"]))) and not set(keys) & set(each)
        ]
        if silent and (fault != "charges no tax" or any(each.get("price") for each in squares)):
            fix = f"Fill in {keys[-1]}, extend an edition, or write none there if that is meant."
            yield f"{_some(silent)} {fault}. {fix}"
    groups = {fold(str(each["group"])) for each in squares if each.get("group")}
    if twins := sorted(group for group in groups if group != group.strip(".,;:") in groups):
        yield f"{_some(twins)} is a group of its own, as it ends in a mark."
    if remarks := [
        each["name"]
        for each in squares[-3:]
        if re.match(r"(?i)(source|notes?|exported|printed)\b.+|\*", str(each["name"]))
    ]:
        yield f"{_some(remarks)} is taken as a square. If it is a remark, begin it with # and a space."
    if loose := [each["name"] for each in squares if each.get("house_cost") and not each.get("group")]:
        yield f"{_some(loose)} has no group. If cells are merged, write the group in each row."
    stations = [
        each
        for each in squares
        if re.fullmatch("rail(road|way)s?|stations?|utilit(y|ies)", fold(str(each.get("group"))))
    ]
    if flat := [each["name"] for each in stations if len(each.get("rent") or ()) == 1]:
        yield f"{_some(flat)} has one rent, and so counts as a street. Give a rent for each number owned."


def _some(names: Sequence[object]) -> str:
    distinct = [repr(str(name)) for name in Counter(names)]
    return ", ".join(distinct[:6]) + f" and {len(distinct) - 6} more" * (len(distinct) > 6)
