"""Choosing, from all of a player's deals, the few that are worth many rollouts."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TYPE_CHECKING

from ..model.position import Position
from ..simulated.games.advice.deals import Deal, Share
from ..simulated.games.engine.codes import LEGAL, OFFER_FLAW, PARTNER_TOO_POOR, TOO_DEAR
from ..simulated.games.setup import Setup
from ..simulated.games.trades import Trade
from .bargaining import best_price, merit

if TYPE_CHECKING:
    from ..simulated.games.players.view import Window

MeritOf = Callable[[Deal, int], float]  # at a price
Priced = dict[Deal, range]  # each deal's payable prices

_COST_OF_A_SHARE = 0.005  # of merit, so that a deal has no deeds that add nothing


def payable_prices(window: "Window", deal: Deal) -> range:
    """Round prices that the two sides can pay, with any interest, up to the price of all the deeds on the board.

    A sale must fetch more than a mortgage would. A gift can pay among computer players, but only by upsetting a later
    trade of theirs, and no person would make it.
    """
    listed = [deed.price for deed in window.estate.deeds.values()]
    unit = 10 ** int(math.log10(max(median(listed) / 10, 1)))
    prices = range(-(sum(listed) // unit) * unit, sum(listed) + 1, unit)

    def excess(price: int) -> int:
        deal.at(price).write(window.table.offer)
        return {PARTNER_TOO_POOR: -1, LEGAL: 0, TOO_DEAR: 1}[window.consult(OFFER_FLAW)]

    def lent_on(side: tuple[Share, ...]) -> int:
        squares = (square for share in side for square in share.squares if not window.lots[square].mortgaged)
        return sum(window.deeds[square].mortgage for square in squares)

    if not deal.gives:
        prices = prices[bisect_right(prices, lent_on(deal.gets)) :]
    if not deal.gets:
        prices = prices[: bisect_left(prices, -lent_on(deal.gives))]
    return prices[bisect_left(prices, 0, key=excess) : bisect_right(prices, 0, key=excess)]


def shortlist(deals: Priced, merit_of: MeritOf, most: int) -> dict[Deal, int]:
    """The best deals, best first, each with its best price. No two are variants of each other."""
    found = {deal: best_price(partial(merit_of, deal), prices) for deal, prices in deals.items()}
    kept: dict[object, Deal] = {}
    for deal in sorted(found, key=lambda deal: _COST_OF_A_SHARE * len(deal.shares) - found[deal][0]):
        kept.setdefault(deal.purpose, deal)
    return {deal: found[deal][1] for deal in list(kept.values())[:most]}


def likeliest(deals: Priced, most: int) -> Priced:
    """By a rule of thumb: first the deals that complete a group for both sides, and then the simple ones."""

    def promise(deal: Deal) -> tuple[int, int]:
        return -sum(any(each.completes for each in side) for side in (deal.gives, deal.gets)), len(deal.shares)

    return {deal: deals[deal] for deal in sorted(deals, key=promise)[:most]}


def by_network(setup: Setup, window: "Window") -> MeritOf:
    """The network expects experts to make a good trade anyway, so its gains are small, and serve only to rank."""
    from ..simulated.games.network.scenes import Judge  # numba is slow to import, and exact work never needs it

    judge, start = Judge(setup.game), setup.position
    start = replace(start, to_move=(start.to_move + (start.stage != "roll")) % len(start.seats))
    before = judge.of_position(start)

    def merit_of(deal: Deal, price: int) -> float:
        gains = judge.of_position(_after(start, deal.at(price), window)) - before
        return merit(gains[deal.seat], gains[deal.partner])

    return merit_of


def _after(start: Position, trade: Trade, window: "Window") -> Position:
    cash, built = [seat.cash for seat in start.seats], [dict(seat.built) for seat in start.seats]
    for partner, price, _ in trade.terms:
        cash[trade.proposer] -= price
        cash[partner] += price
    for square, taker in trade.transfers:
        lot = window.lots[square]
        built[taker][square] = built[lot.owner].pop(square)
        cash[taker] -= lot.mortgaged * window.deeds[square].interest
    seats = (replace(seat, cash=cash[number], built=built[number]) for number, seat in enumerate(start.seats))
    return replace(start, seats=tuple(seats))
