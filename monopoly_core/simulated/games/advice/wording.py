"""The names of options, which advice and solved games share."""

from collections.abc import Iterable, Sequence

from ....model.prices import HOTEL

DO_NOTHING = "do nothing"
JAIL_OPTIONS = {"stay": "stay in jail", "pay": "pay the fine", "card": "play the jail card"}


def building_in_words(group: str, levels: Iterable[int]) -> str:
    return f"build {group} up to {'-'.join('H' if each == HOTEL else str(each) for each in levels)}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
