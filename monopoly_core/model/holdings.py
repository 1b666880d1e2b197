"""What a player owns."""

from dataclasses import dataclass

from .estate import BUILT_LEVELS, Estate
from .prices import HOTEL

MORTGAGED = -1


@dataclass(frozen=True)
class Holding:
    """One player's properties. `built` gives each square that is owned its 0 to 4 houses, HOTEL, or MORTGAGED."""

    estate: Estate
    built: dict[int, int]

    @property
    def houses(self) -> int:
        return sum(built for built in self.built.values() if 0 < built < HOTEL)

    @property
    def hotels(self) -> int:
        return sum(built == HOTEL for built in self.built.values())

    def owned_in_set(self, square: int) -> int:
        return sum(sibling in self.built for sibling in self.estate.siblings(square))

    def level(self, square: int) -> str:
        """The level at which a square charges rent. A mortgaged property still counts toward its set."""
        built, owned = self.built[square], self.owned_in_set(square)
        if built:
            return "mortgaged" if built == MORTGAGED else BUILT_LEVELS[built - 1]
        if self.estate.deeds[square].kind != "street":
            return f"own{owned}"
        return "group" if owned == len(self.estate.siblings(square)) else "site"
