"""Finding the square that a name, a label or a number refers to."""

import re
from collections.abc import Sequence
from numbers import Integral

from .errors import InputError
from .names import fold, unknown
from .values import text


class SquareFinder:
    """Finds a square's number from its name, its label or a number, on one board."""

    def __init__(self, names: Sequence[str], labels: Sequence[str]) -> None:
        self.labels = labels
        self.spellings: dict[str, list[int]] = {}
        for number, pair in enumerate(zip(names, self.labels, strict=True)):
            for spelling in set(map(fold, pair)):
                self.spellings.setdefault(spelling, []).append(number)

    def find(self, reference: object) -> int:
        if isinstance(reference, float) and reference.is_integer():
            reference = int(reference)
        if isinstance(reference, Integral) and not isinstance(reference, bool):
            return self._numbered(int(reference))
        name = text(reference)
        if name in self.labels:
            return self.labels.index(name)
        matches = self.spellings.get(fold(name), [])
        if len(matches) > 1:
            options = ", ".join(repr(self.labels[number]) for number in matches[:6])
            raise InputError(f"{len(matches)} squares are named {name!r}. Say which: {options}.")
        if matches:
            return matches[0]
        if re.fullmatch(r"-?\d{1,9}", name):
            return self._numbered(int(name))
        raise unknown("square", name, self.labels)

    def _numbered(self, number: int) -> int:
        if str(number) in self.labels and self.labels.index(str(number)) != number:
            raise InputError(
                f"{number} is both a square's name and, counting from 0, a position. "
                f'Give the name of the square that you mean in quotes, such as "{number}".'
            )
        if not 0 <= number < len(self.labels):
            raise InputError(f"there is no square {number}. They run from 0 to {len(self.labels) - 1}.")
        return number
