"""Deeds, payments and the bank. Movement never reads them."""

from dataclasses import dataclass

HOTEL = 5
LARGEST_AMOUNT = 10**9


@dataclass(frozen=True)
class Deed:
    """A property. `rent` lists a street's rents by its buildings, and a railroad's or utility's by the number owned."""

    kind: str
    price: int
    rent: tuple[int, ...]
    house_cost: int | None
    mortgage: int


@dataclass(frozen=True)
class Payment:
    """What a card does besides moving the token."""

    cash: int = 0
    from_each_player: int = 0
    repairs: tuple[int, int] = (0, 0)
    jail_free: bool = False
    rent_multiplier: int = 1
    fresh_throw_rent: int = 0


@dataclass(frozen=True)
class Bank:
    """The amounts that the bank pays and charges, and its stock of houses and hotels."""

    salary: int = 200
    jail_fine: int = 50
    starting_cash: int = 1500
    houses: int = 32
    hotels: int = 12
    speed_die_cash: int = 1000
