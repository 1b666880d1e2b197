"""The values that describe a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..inputs import choice
from ..inputs.squares import SquareFinder
from .prices import Bank, Deed, Payment
from .rules import Rules

IN_JAIL = "In Jail"
CAUSES = ("dice", "card", "square", "third_doubles", "mr_monopoly")  # of a landing


@dataclass(frozen=True)
class Move:
    """`to` or `back_to` a square's number, `by` a distance, to the `nearest` of a group, or `to_jail`."""

    kind: str
    target: int | str = 0


@dataclass(frozen=True)
class Square:
    name: str
    group: str | None = None
    kind: str | None = None
    deck: str | None = None
    move: Move | None = None
    deed: Deed | None = None
    tax: int = 0
    cash: int = 0
    tax_percent: int = 0


@dataclass(frozen=True)
class Card:
    text: str
    move: Move | None = None
    copies: int = 1
    payment: Payment = field(default_factory=Payment)


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]

    @property
    def pile(self) -> tuple[Card, ...]:
        """Every physical card, copies included, in the order of the file."""
        return tuple(card for card in self.cards for _ in range(card.copies))


@dataclass(frozen=True, repr=False)
class Game:
    """A checked board with its decks and rules. Get one from `load`, `make_game` or `vary`."""

    name: str
    squares: tuple[Square, ...]
    decks: tuple[Deck, ...] = ()
    rules: Rules = field(default_factory=Rules)
    bank: Bank = field(default_factory=Bank)
    currency: str = ""
    in_jail: str = IN_JAIL

    def __repr__(self) -> str:
        return f"<Game {self.name!r}: {len(self.squares)} squares, dice {self.rules.dice}>"

    @cached_property
    def jail(self) -> int | None:
        """The number of the jail square, if there is one."""
        return next((number for number, square in enumerate(self.squares) if square.kind == "jail"), None)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """A unique label for each square: its name, with its number if the name repeats."""
        return unique_labels([square.name for square in self.squares])

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Where a token can be: the labels, then `in_jail` on a board with a jail."""
        return self.labels if self.jail is None else (*self.labels, self.in_jail)

    @property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """The squares of each group, in board order. Each call gives a new dict, so no caller can change the game."""
        return dict(self._groups)

    @cached_property
    def _groups(self) -> dict[str, tuple[int, ...]]:
        groups: dict[str, tuple[int, ...]] = {}
        for number, square in enumerate(self.squares):
            if square.group:
                groups[square.group] = (*groups.get(square.group, ()), number)
        return groups

    def deck(self, name: str) -> Deck:
        decks = {deck.name: deck for deck in self.decks}
        return decks[choice(name, decks, "deck")]

    def position(self, square: str | int) -> int:
        """The number of a square, given by name, label or number."""
        return SquareFinder([each.name for each in self.squares], self.labels).find(square)


def unique_labels(names: Sequence[str]) -> tuple[str, ...]:
    labels = list(names)
    while True:
        uses = Counter([*labels, IN_JAIL])
        if max(uses.values()) == 1:
            return tuple(labels)
        labels = [f"{label} ({number})" if uses[label] > 1 else label for number, label in enumerate(labels)]
