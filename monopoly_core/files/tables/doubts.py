"""What a table says that was probably not meant. The board loads, and a note points it out."""

import re
from collections import Counter

from ...inputs import fold
from ..entries import MOVE_KEYS
from .names import special
from .rows import Draft
from .supplying import Notes

# For each special name: the keys that would keep its promise, and what is said if none does.
_PROMISES = {
    "chance": (("deck",), "draws no card"),
    "chest": (("deck",), "draws no card"),
    "go to jail": (tuple(MOVE_KEYS), "sends nobody to jail"),
    "jail": (("kind",), "is not the jail"),
    "tax": (("tax",), "charges no tax"),
}


def note_doubts(drafts: list[Draft], notes: Notes) -> None:
    has_prices, has_rents = (any(draft.entry.get(key) for draft in drafts) for key in ("price", "rent"))
    sizes = Counter(fold(str(draft.entry["group"])) for draft in drafts if draft.entry.get("group"))
    for number, draft in enumerate(drafts):
        entry, name, group = draft.entry, draft.name, fold(str(draft.entry.get("group") or ""))
        keys, fault = _PROMISES.get("tax" if draft.role == "tax" else special(name) or "", ((), ""))
        is_meant = set(keys) & set(entry) or draft.role == "plain" or (keys == ("tax",) and not has_prices)
        if fault and not is_meant:
            fix = f"Fill in {keys[-1]}, extend an edition, or write none there if that is meant."
            notes[f"{{}} {fault}. {fix}"].append(name)
        if group != group.strip(".,;:") in sizes:
            notes["{} is a group of its own, as it ends in a mark."].append(group)
        if number >= len(drafts) - 3 and re.match(r"(?i)(source|notes?|exported|printed)\b.+|\*", name):
            notes["{} is taken as a square. If it is a remark, begin it with # and a space."].append(name)
        if entry.get("house_cost") and not group:
            notes["{} has no group. If cells are merged, write the group in each row."].append(name)
        if entry.get("price") and fold(name) in ("go", "free parking"):
            notes["{} has a price, and so is for sale. If it pays out, give that as cash."].append(name)
        rents = entry.get("rent") or entry.get("dice_rent") or ()
        if entry.get("price") and has_rents and not any(rents):
            notes["{} is for sale, and earns no rent."].append(name)
        elif draft.role in ("railroad", "utility") and len(entry.get("rent") or ()) == 1:
            notes["{} has one rent, and so counts as a street. Give a rent for each number owned."].append(name)
        elif draft.role in ("railroad", "utility") and len(rents) > sizes[group]:
            notes["{} has more rents than its group has squares. The last ones are never charged."].append(name)
