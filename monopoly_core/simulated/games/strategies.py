"""Strategies: ways of playing that are set by a few numbers. `players/habits/` carries them out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from typing import Any

from ...inputs import InputError, Reader, at, brief, choice, fields, flag, mapping, text, whole
from ...model.game import Game

# {group: weight}. A Strategy keeps it as a tuple of pairs, which cannot be changed.
GroupWeights = Mapping[str, float] | tuple[tuple[str, float], ...]

_MEDIAN_US_PRICE = 200


class UsMoney(int):
    """An amount that suits the US board. On another board it is scaled with the prices, by `reserve_on`."""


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
    """A way of playing that is set by a few numbers, and runs at compiled speed.

    Each attribute is also a keyword of the constructor, and the defaults are those of the strategy "balanced". To take
    decisions in code of your own, write a `Player`.

    Attributes:
        name: What the strategy is called in results.
        reserve: The cash that the player does not spend. The default and the shipped reserves scale with the board's
            prices. One that you give is taken as it is.
        covers_rent: Whether the player also keeps at least the highest rent that it could owe.
        groups: `{group: weight}`, with 1 for any group left out. The player builds on heavy groups first, and
            multiplies its bids and offers by the weight. It never buys a group of weight 0.
        build_to: The most buildings that the player puts on a street, with 5 for a hotel.
        build_in: How many buildings the player adds to each street of one group before it starts on the next group.
        jail_turns: The player's own stay in jail, from 1 (pay at once) to 3. With None it follows the game's rule.
        stay_from: The player stays in jail for three turns once the others have this many buildings. None for never.
        sells_jail_cards: Whether the player sells a jail card to the bank at once, for the amount of the fine.
        bid: The most that the player bids at auction, as a multiple of the price.
        offer: The most that the player pays for streets that complete a group, as a multiple of their price. With 0 it
            never trades. Two players who trade also swap streets when each completes a group by it.
        ask: The multiple of their price that the player demands for streets that complete another's group.

    Example:
        >>> import monopoly_core as mc
        >>> miser = mc.Strategy("miser", reserve=1000, build_to=2)
        >>> played = mc.play(mc.load("us"), strategy=[miser, "balanced"], games=1000, seed=1)
        >>> played.win_rates["rate"].to_dict()
        {'Seat 0': 0.131, 'Seat 1': 0.851, 'at the cap': 0.018}
    """

    name: str = "custom"
    reserve: int = UsMoney(100)
    covers_rent: bool = False
    groups: GroupWeights = ()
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
    def named(cls, name: str, /, **changes: object) -> "Strategy":
        """Take one of the shipped strategies, with any changes.

        Args:
            name: "balanced", "bold", "cautious", "loner" or "friedman". The manual's page "Whole games" says how they
                differ.
            **changes: New values for any attributes. A changed strategy is called "custom", unless they include a
                `name`.

        Returns:
            A `Strategy`.

        Example:
            >>> import monopoly_core as mc
            >>> mine = mc.Strategy.named("bold", name="mine", reserve=50)
            >>> mine.name, mine.reserve, mine.bid
            ('mine', 50, 1.5)
        """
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
    """The cash that a strategy keeps back on this board.

    A reserve in UsMoney scales with the median price, which a change to a few deeds leaves alone.
    """
    if not isinstance(strategy.reserve, UsMoney):
        return strategy.reserve
    return round(strategy.reserve * median(sq.deed.price for sq in game.squares if sq.deed) / _MEDIAN_US_PRICE)


def read_strategy(value: Any) -> Strategy:
    """Read a Strategy, a shipped one's name, or a dict of keys, which may name one to start from as `extends`."""
    if isinstance(value, Strategy):
        return value
    if not isinstance(value, Mapping):
        return Strategy.named(value)
    with at("strategy"):
        keys = fields(value, _READERS | {"extends": text})
        return Strategy.named(keys.pop("extends", "balanced"), **keys)
