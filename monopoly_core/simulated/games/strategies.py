"""How a player decides."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from typing import Any

from ...inputs import InputError, Reader, at, brief, choice, fields, flag, mapping, text, whole
from ...model.game import Game

_MEDIAN_US_PRICE = 200


class UsMoney(int):
    """An amount that suits the US board, and stands for the same share of the prices on any other."""


def _reserve(value: Any) -> int:
    return value if isinstance(value, UsMoney) else whole(value, least=0, most=10**12)


def _multiple(value: Any) -> float:
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number <= 1000:
        raise InputError(f"expected a number from 0 to 1,000, such as 1.5, not {brief(value)}.")
    return number


def _weights(value: Any) -> tuple[tuple[str, float], ...]:
    pairs = value if isinstance(value, tuple) else mapping(value).items()
    return tuple((text(group), _multiple(weight)) for group, weight in pairs)


def _optional(reader: Reader) -> Reader:
    return lambda value: None if value is None or value is False else reader(value)


_READERS: dict[str, Reader] = {
    "name": text,
    "reserve": _reserve,
    "covers_rent": flag,
    "groups": _weights,
    "build_to": partial(whole, least=0, most=5),
    "build_in": partial(whole, least=1, most=5),
    "jail_turns": _optional(partial(whole, least=1, most=3)),
    "stay_from": _optional(partial(whole, least=0, most=10**6)),
    "sells_jail_cards": flag,
    "bid": _multiple,
    "offer": _multiple,
    "ask": _multiple,
}


@dataclass(frozen=True)
class Strategy:
    """One seat's habits. The defaults are the strategy "balanced".

    - `reserve`: cash that it keeps back. With `covers_rent`, it keeps at least the highest rent that it could owe.
      The default and the shipped reserves scale with the board's prices; one that you give is taken as it is.
    - `groups`: {group: weight}, 1 by default. It builds on heavy groups first, and scales its bids and offers by
      the weight. It never buys a group of weight 0.
    - `build_to`: the most buildings on a street, with 5 for a hotel.
    - `build_in`: it brings one group up by this many buildings a street before it starts on the next.
    - `jail_turns`: its own policy, or None for the game's. It stays three turns once the others have `stay_from`
      buildings. With `sells_jail_cards` it sells them to the bank at once, for the fine.
    - `bid`: the most that it bids at auction, as a multiple of the price.
    - `offer`: the most that it pays for streets that complete a group, as a multiple of their price. With 0 it never
      trades. `ask` is the multiple that it demands for such streets. Two traders also swap when each completes a group.
    """

    name: str = "custom"
    reserve: int = UsMoney(100)
    covers_rent: bool = False
    groups: Any = ()
    build_to: int = 5
    build_in: int = 3
    jail_turns: int | None = None
    stay_from: int | None = 9
    sells_jail_cards: bool = False
    bid: float = 1.0
    offer: float = 3.0
    ask: float = 2.5

    def __post_init__(self) -> None:
        for name, value in fields(dict(vars(self)), _READERS).items():
            object.__setattr__(self, name, value)

    @classmethod
    def named(cls, name: str, /, **changes: Any) -> "Strategy":
        """A shipped strategy, with any changes: "balanced", "friedman", "bold", "cautious" or "loner"."""
        renamed: dict[str, Any] = {"name": "custom"} if changes else {}
        return replace(SHIPPED[choice(name, SHIPPED, "strategy")], **renamed | fields(changes, _READERS))


SHIPPED = {
    each.name: each
    for each in (
        Strategy("balanced"),
        Strategy("bold", reserve=0, bid=1.5, offer=5, ask=2),
        Strategy("cautious", reserve=UsMoney(400), covers_rent=True, build_to=3, bid=0.6, offer=2.5, ask=3),
        Strategy("loner", offer=0),
        Strategy(
            "friedman",
            reserve=UsMoney(200),
            covers_rent=True,
            build_in=1,
            jail_turns=3,
            sells_jail_cards=True,
            bid=0,
            offer=0,
        ),
    )
}


def reserve_on(game: Game, strategy: Strategy) -> int:
    """The median price is the measure, as a change to a few deeds leaves it alone."""
    if not isinstance(strategy.reserve, UsMoney):
        return strategy.reserve
    return round(strategy.reserve * median(sq.deed.price for sq in game.squares if sq.deed) / _MEDIAN_US_PRICE)


def read_strategy(value: Any) -> Strategy:
    """A Strategy, a shipped one's name, or a table of keys, which may name one to start from as `extends`."""
    if isinstance(value, Strategy):
        return value
    if not isinstance(value, Mapping):
        return Strategy.named(value)
    with at("strategy"):
        keys = fields(value, _READERS | {"extends": text})
        return Strategy.named(keys.pop("extends", "balanced"), **keys)
