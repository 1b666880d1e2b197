"""Which column of a table holds which key, and which columns are ignored."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...inputs import fold
from ..problems import Problems
from .headings import POSITION, Columns, how_to_say, meaning, near_miss, spelling

_OFTEN_TWICE = ("name", "group", "kind", POSITION)


class Column(NamedTuple):
    heading: str
    place: str
    filled: list[Any]  # its cells that are not blank

    @property
    def is_whole_numbers(self) -> bool:
        return bool(self.filled) and all(re.fullmatch(r"\d+(\.0)?", str(cell)) for cell in self.filled)


def choose_columns(
    found: Sequence[Column], spellings: Mapping[str, str], columns: Columns, problems: Problems
) -> tuple[dict[str, int], list[str]]:
    """The number of the column that holds each key, and the headings of the columns that are ignored."""
    written = [columns.get(fold(column.heading), column.heading) for column in found]
    ranks = {each: rank for rank, each in enumerate(spellings)}

    def preference(number: int) -> tuple[bool, bool, int]:
        column = found[number]
        return fold(column.heading) not in columns, not column.filled, ranks.get(spelling(column.heading), len(ranks))

    chosen: dict[str, int] = {}
    spare = []
    for number in sorted(range(len(found)), key=preference):
        column, heading = found[number], written[number]
        if heading is None or re.match(r"#\s*\S", heading):
            continue
        key = meaning(heading, spellings)
        holds_kinds = sum(fold(str(cell)) in ("street", "property") for cell in column.filled) > 1
        if key == "name" and (key in chosen or holds_kinds) and spelling(heading) in ("square", "space", "tile"):
            key = POSITION if column.is_whole_numbers else "kind"
        elif spelling(heading) == "id" and not any(re.match(r"\d", str(cell)) for cell in column.filled):
            key = None
        if key and key not in chosen:
            chosen[key] = number
        elif key and column.filled and (key not in _OFTEN_TWICE or heading == written[chosen[key]]):
            first, advice = found[chosen[key]].heading, how_to_say(column.heading, "ignore")
            problems.append((column.place, f"{first!r} and {heading!r} both mean {key}. To leave one out: {advice}."))
        elif column.filled:
            spare.append(number)

    ignored = []
    for number in sorted(spare):
        heading, place, filled = found[number]
        unnamed = re.fullmatch(r"(Unnamed: \d+)?", heading)
        if unnamed and number == 0 and found[number].is_whole_numbers and POSITION in spellings:
            chosen.setdefault(POSITION, number)  # an index that pandas wrote
        elif any(fold(str(cell)) not in ("0", "false") for cell in filled) and (
            not meaning(heading, spellings) and (key := near_miss(heading, spellings, chosen))
        ):
            advice = f"If so, say {how_to_say(heading, key)}. If not, write ignore in place of {key}."
            problems.append((place, f"unknown heading {heading!r}. Did you mean {key!r}? {advice}"))
        else:
            ignored.append(f"{place}, with no heading" if unnamed else heading)
    return chosen, ignored
