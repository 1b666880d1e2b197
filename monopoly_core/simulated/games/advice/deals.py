"""The deals that a player might offer. A *deal* says which deeds change hands, and leaves the price open.

In a deal, one side gets all of the other's deeds in a group that the two share.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import TYPE_CHECKING

from ..trades import Trade
from .wording import listed

if TYPE_CHECKING:
    from ..players.view import Window

_MOST_PAIRED = 6  # groups; the number of deals grows as its fourth power


@dataclass(frozen=True)
class Share:
    """The deeds of one group that a player hands over, and whether the taker then has the whole group."""

    group: str
    squares: tuple[int, ...]
    completes: bool


@dataclass(frozen=True)
class Deal:
    seat: int
    partner: int
    gives: tuple[Share, ...]
    gets: tuple[Share, ...]

    @property
    def shares(self) -> tuple[Share, ...]:
        return self.gives + self.gets

    @property
    def purpose(self) -> tuple[object, ...]:
        """What the deal has in common with its variants: the partner, and the groups that each side completes."""
        return self.partner, *(tuple(each.group for each in side if each.completes) for side in (self.gives, self.gets))

    def at(self, price: int) -> Trade:
        """The trade in which `seat` pays this price, or is paid if the price is below 0."""
        sides = (self.gives, self.partner), (self.gets, self.seat)
        transfers = tuple((square, taker) for side, taker in sides for share in side for square in share.squares)
        return Trade(self.seat, transfers, ((self.partner, price, 0),))


def deals_for(window: "Window", seat: int) -> Iterator[Deal]:
    """Every deal in which each side hands over nothing, one share, or two shares that both complete a group."""
    for partner in _partners(window, seat):
        for gives, gets in product(_bundles(window, seat, partner), _bundles(window, partner, seat)):
            if (gives or gets) and {each.group for each in gives}.isdisjoint(each.group for each in gets):
                yield Deal(seat, partner, gives, gets)


def pointer_to_offers(window: "Window", seat: int) -> str:
    """The words with which `advise` sends its user to `suggest_trades`, or none if that could find nothing."""
    if not window.game.rules.trading or len(window.names) < 3:
        return ""
    chances = [
        f"{listed(groups)} with {window.names[partner]}"
        for partner in _partners(window, seat)
        if (groups := [each.group for each in _shares(window, seat, partner) if each.completes])
    ]
    words = (
        "Offers of trades are not among these options. To find one, use mc.suggest_trades or `monopoly-lab suggest`."
    )
    if chances:
        words += f" One may be worth far more, since {window.names[seat]} could complete {'; '.join(chances)}."
    return words


def _partners(window: "Window", seat: int) -> list[int]:
    return [other for other in range(len(window.names)) if other != seat]


def _bundles(window: "Window", giver: int, taker: int) -> list[tuple[Share, ...]]:
    shares = _shares(window, giver, taker)
    paired = [each for each in shares if each.completes][-_MOST_PAIRED:]
    return [(), *combinations(shares, 1), *combinations(paired, 2)]


def _shares(window: "Window", giver: int, taker: int) -> list[Share]:
    """A group that two players share has no buildings, so its deeds may always be traded."""
    owners, shares = window.owners(), []
    for group, squares in window.estate.sets.items():
        given, held = (tuple(square for square in squares if owners[square] == each) for each in (giver, taker))
        if given and held:
            shares.append(Share(group, given, len(given + held) == len(squares)))
    return shares
