"""What a square's name suggests: a special square, or a square of an edition that is spelled a little otherwise."""

import re
from difflib import get_close_matches

from ...inputs import fold
from ...model.game import Game
from .headings import words

_SPECIAL = {
    "chance": "chance|ereignis(feld)?|suerte",
    "chest": "community chest|chest|gemeinschafts?feld|caisse de communaute",
    "go to jail": "go ?to (jail|gaol)|geh(e|en sie)? (in das|ins) gefangnis|allez en prison",
    "jail": "(in )?(jail|gaol)( (just )?visit.*)?|(just )?visiting( .*)?|gefangnis|prison",
    "tax": r"(.* )?tax|.*steuer|impots? .*|taxe .*",
}
_ABBREVIATIONS = {"ave": "avenue", "av": "avenue", "pl": "place", "rr": "railroad", "rd": "road", "st": "street"}
_ENDINGS = ("", "avenue", "place", "road", "street")


def special(name: str) -> str | None:
    """The special square that a name such as "Just Visiting" or "Chance 2" promises, if any."""
    plain = " ".join(word for word in words(name) if not word.isdigit())
    return next((kind for kind, pattern in _SPECIAL.items() if re.fullmatch(pattern, plain)), None)


def namesake(name: str, edition: Game, position: int | None = None) -> int | None:
    """The number of the edition's square with just this name. Of several, the one at `position` comes first."""
    numbers = [number for number, square in enumerate(edition.squares) if fold(square.name) == fold(name)]
    return position if position in numbers else next(reversed(numbers), None)


def near_namesake(name: str, edition: Game, is_for_sale: bool) -> int | None:
    """As `namesake`, but "Illinois Ave." and "Illinois" both find Illinois Avenue, and "Just Visiting" finds Jail."""
    keys = {_key(each.name): n for n, each in enumerate(edition.squares) if bool(each.deed) == is_for_sale}
    found = [key for ending in _ENDINGS[: None if is_for_sale else 1] if (key := _key(name) + ending) in keys]
    return next((keys[key] for key in found or get_close_matches(_key(name), keys, n=1, cutoff=0.9)), None)


def _key(name: str) -> str:
    kind = special(name)
    return kind if kind and kind != "tax" else "".join(_ABBREVIATIONS.get(word, word) for word in words(name))
