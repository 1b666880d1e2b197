"""The names of options, which advice and solved games share."""

from collections.abc import Iterable

from ....model.prices import HOTEL

DO_NOTHING = "do nothing"
JAIL_OPTIONS = {"stay": "stay in jail", "pay": "pay the fine", "card": "play the jail card"}


def building_in_words(group: str, levels: Iterable[int]) -> str:
    return f"build {group} up to {'-'.join('H' if each == HOTEL else str(each) for each in levels)}"
