"""Gathering all that is wrong with a board, so that one message can say it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..inputs import InputError

_MOST_CAUSES, _MOST_NAMES = 20, 6


class Problems(list[tuple[str, str]]):
    """Pairs of a place in the file and what is wrong there."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Record an InputError that the block raises, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.append((place, str(error)))

    def refuse_any(self) -> None:
        """Raise one InputError, with a line for each cause and the places that share it."""
        places: dict[str, list[str]] = {}
        for place, cause in self:
            places.setdefault(cause, []).append(place)
        lines = [f"{some(each, quoted=False)}: {cause}".removeprefix(": ") for cause, each in places.items()]
        if len(lines) > 1:
            shown = lines[:_MOST_CAUSES] + ["..."] * (len(lines) > _MOST_CAUSES)
            raise InputError("\n- ".join([f"there are {len(lines):,} problems.", *shown]))
        if lines:
            raise InputError(lines[0])


def some(names: Iterable[object], quoted: bool = True, most: int = _MOST_NAMES) -> str:
    """The first few distinct names, and how many more there are."""
    distinct = [repr(name) if quoted else name for name in dict.fromkeys(map(str, names))]
    return ", ".join(distinct[:most]) + f" and {len(distinct) - most:,} more" * (len(distinct) > most)
