"""Dice, each described by the numbers on its faces."""

from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Dice:
    """One tuple of equally likely faces for each die."""

    faces: tuple[tuple[int, ...], ...]

    @property
    def totals(self) -> range:
        """Every whole number from the lowest total to the highest."""
        return range(sum(map(min, self.faces)), sum(map(max, self.faces)) + 1)

    @property
    def can_double(self) -> bool:
        """Whether the dice can show doubles: two or more dice, all with the same number."""
        on_every_die = set.intersection(*map(set, self.faces))
        return len(self.faces) > 1 and bool(on_every_die)

    @property
    def always_double(self) -> bool:
        numbers = {face for die in self.faces for face in die}
        return len(self.faces) > 1 and len(numbers) == 1

    @property
    def written(self) -> str | list[list[int]]:
        """The dice as a board file gives them."""
        if any(die != tuple(range(1, len(die) + 1)) for die in self.faces):
            return [list(die) for die in self.faces]
        return "+".join(f"{len(list(same))}d{len(die)}" for die, same in groupby(self.faces))

    def __str__(self) -> str:
        return str(self.written)
