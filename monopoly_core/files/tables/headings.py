"""What a column's heading means: a key of a board file, one of several rents, or a square's position."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import permutations
from typing import Any

from ...inputs import InputError, at, fold, mapping
from ..entries import CARD_KEYS, SQUARE_KEYS

POSITION, GROUP_RENT = "position", "group_rent"
RENTS = [*(f"rent_{number}" for number in range(7)), "rent_hotel"]

Columns = Mapping[str, str | None]

_SHARED = {
    "to": "go to, goes to, move to, advance to, destination",
    "by": "move by, steps",
    "to_jail": "go to jail",
}
# Of two columns that could both hold the name, the group, the kind or the position, the one listed first here is used.
_SQUARE_SYNONYMS = _SHARED | {
    "name": "names, square name, space name, property name, tile name, street name, nom, nombre, title, label, "
    "property, street, straße, square, space, tile, feld, case",
    "group": "colour group, color group, property group, colour set, color set, set, series, gruppe, groupe, grupo, "
    "colour, color, farbe, couleur",
    "kind": "type, square type, space type, tile type, property type, typ, tipo, category, class",
    "deck": "card, cards, draws, card deck",
    "price": "cost, purchase price, purchase cost, buy price, buy cost, deed price, deed cost, property price, "
    "property cost, preis, kaufpreis, prix, prix achat, precio",
    "rent": "rents, base rent, site rent, rent levels, miete, loyer, loyers, base loyer, alquiler",
    "rent_1": "house rents, houses rent, multiplied rent, multplied rent",
    "dice_rent": "dice multiplier, utility rent",
    "house_cost": "house price, cost per house, price per house, houses cost, build cost, build price, "
    "building cost, building price, hauspreis, prix maison",
    "mortgage": "mortgage value, mortgage price, hypothek, hypothèque, hipoteca",
    "tax": "tax amount, steuer, taxe",
    "cash": "pays, payout, bonus",
    POSITION: "pos, board position, square number, space number, tile number, board index, "
    "index, order, number, numéro, no, nr, id",
    GROUP_RENT: "rent with colour set, rent with color set, rent with set, monopoly rent, double rent",
}
_CARD_SYNONYMS = _SHARED | {
    "text": "card text, card, description, name",
    "deck": "pile",
    "copies": "count, quantity",
    "cash": "amount, money",
    "jail_free": "get out of jail free",
}
_SMALL_WORDS = {"of", "per", "with", "the", "de", "d"}
_NUMBER_WORDS = {"no": "0", "one": "1", "two": "2", "three": "3", "four": "4"}
_RENT_WORD = "(?:rent|with|w|houses?|h|build|level|miete|mit|haus|hauser|loyer|maisons?)"
_NUMBERED_RENT = re.compile(rf"{_RENT_WORD}*(no|one|two|three|four|[0-6]|[a1]?hotel1?){_RENT_WORD}*")
_TELLING_WORDS = {"price": "price", "cost": "price", "rent": "rent", "tax": "tax", "position": POSITION}


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The words and numbers in a text, in lower case and without accents. `RentBuild1` has three."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return tuple(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold()))


def _spellings(keys: list[str], synonyms: Mapping[str, str]) -> dict[str, str]:
    """Each key by the words of its headings, joined in every order."""
    return {
        "".join(order): key
        for key in [*keys, *synonyms]
        for heading in [key, *synonyms.get(key, key).split(", ")]
        for order in [words(heading), *permutations(word for word in words(heading) if word not in _SMALL_WORDS)]
    }


SQUARES = _spellings([*SQUARE_KEYS, *RENTS], _SQUARE_SYNONYMS)
CARDS = _spellings(list(CARD_KEYS), _CARD_SYNONYMS)


def spelling(heading: str) -> str:
    """The heading in the form in which SQUARES and CARDS list it."""
    if heading.startswith("#"):
        return "" if heading.strip("# .:") else "number"
    plain = re.sub(r"[(\[]\s*(?:USD|GBP|EUR|M)\s*[)\]]", " ", heading).replace("%", " percent ")
    plain = re.sub(r"(?i)\bno(\.|\W+of\b)", " number ", plain)  # "No. of houses" is not the rent with no houses
    return "".join(word for word in words(plain) if word not in _SMALL_WORDS)


def meaning(heading: str, spellings: Mapping[str, str]) -> str | None:
    if (plain := spelling(heading)) in spellings:
        return spellings[plain]
    if "rent" in spellings and (found := _NUMBERED_RENT.fullmatch(plain)):
        if "hotel" in found[1]:
            return "rent_hotel"
        return f"rent_{_NUMBER_WORDS.get(found[1], found[1])}" if found[1] != plain else None
    return None


def near_miss(heading: str, spellings: Mapping[str, str], found: Collection[str]) -> str | None:
    """The key that an unknown heading may have been meant for, unless another column holds that key."""
    plain = spelling(heading)
    alike = [
        each for each, key in spellings.items() if len(each) > 3 > abs(len(each) - len(plain)) and key != GROUP_RENT
    ]
    close = [each for each in alike if sorted(each) == sorted(plain)] + get_close_matches(plain, alike, cutoff=0.8)
    guesses = [spellings[each] for each in close[:1]] or [_TELLING_WORDS.get(word, "") for word in words(heading)]
    found = {*found, *("rent" for key in found if key in RENTS)}
    return next((key for key in guesses if key in spellings.values() and key not in found), None)


def how_to_say(heading: str, key: str) -> str:
    """Advice that can be followed in Python and in the command alike."""
    return f'columns={{{heading!r}: {key!r}}} in Python, or --column "{heading}={key}" in the command'


def read_columns(columns: Any) -> dict[str, str | None]:
    """The user's own meanings, by folded heading. None ignores a column."""
    chosen: dict[str, str | None] = {}
    for heading, key in mapping(columns).items():
        with at(f"columns {heading!r}"):
            ignored = key is None or key is False or fold(str(key)) in ("ignore", "false", "none")
            if not ignored and not (meaning(str(key), SQUARES) or meaning(str(key), CARDS)):
                raise InputError(f"{key!r} is no key of a square or a card. Give one, such as price, or else ignore.")
            chosen[fold(str(heading))] = None if ignored else str(key)
    return chosen
