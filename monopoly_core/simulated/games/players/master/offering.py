"""The master's three offers for a deal, each dearer than the last.

A *fair* price is the one at which a partner who judged as the master does would just accept.
"""

from ....runtime.linking import hot, typed
from ...engine.table import Table
from .deals import USUAL_SLOPE, find_deal, guess_prices, write_deeds, write_prices
from .judging import demand, excess_gain, gain, judge_offer, note_chances, stakes
from .looking import is_interrupting
from .wits import Wits

_SWEETENER = 0.003  # on a partner's gain, so that a rounded price is still fair
_LEAST_RISE = 20


@hot
def may_offer(t: Table, wits: Wits) -> bool:
    if wits.transfers_seen != t.play.transfers:
        wits.transfers_seen, wits.next_review = t.play.transfers, 0
    return t.play.rounds >= wits.next_review


@typed
def proposes(t: Table, wits: Wits, seat: int, refusals: int) -> bool:
    # A Python player with these habits may have made the earlier offers itself.
    if not refusals or wits.chosen_on != t.play.turns or wits.transfers_seen != t.play.transfers:
        wits.best.count, wits.chosen_on = 0, t.play.turns
        if may_offer(t, wits) and find_deal(t, wits, seat):
            _set_aims(t, wits, seat)
    write_deeds(t, seat, wits.best)
    while wits.best.count and wits.offers < len(wits.aims):
        wits.offers += 1
        if _finds_price(t, wits, seat, wits.aims[wits.offers - 1]):
            return True
    return False


@typed
def _set_aims(t: Table, wits: Wits, seat: int) -> None:
    deal, settings = wits.best, wits.settings
    if not guess_prices(t, seat, deal):
        deal.count = 0
        return
    wits.haggling = 0.0
    for index in range(t.offer.transfer_count):
        wits.haggling += t.board.squares[t.offer.transfers[index].square].price / deal.count
    note_chances(t, wits, is_interrupting(t, wits))
    _find_fair_prices(t, wits)
    fair, least = gain(wits, seat), demand(t, wits, seat, settings.margin)
    wits.aims[0], wits.aims[1] = fair + settings.greed * stakes(wits, seat), fair
    wits.aims[2] = fair - settings.concession * (fair - least)
    wits.offers, wits.offered, wits.fair_gain = 0 if fair > least else len(wits.aims), -1e9, fair


@typed
def _find_fair_prices(t: Table, wits: Wits) -> None:
    """By the secant method, for each leg at once."""
    deal = wits.best
    for attempt in range(4):
        write_prices(t, deal)
        judge_offer(t, wits)
        is_close = True
        for number in range(deal.count):
            leg = deal.legs[number]
            excess = excess_gain(t, wits, leg.partner) - _SWEETENER
            if not attempt:
                leg.slope = USUAL_SLOPE
            elif leg.price != leg.fair:
                leg.slope = max((excess - leg.excess) / (leg.price - leg.fair), USUAL_SLOPE / 20)
            leg.fair, leg.excess = leg.price, excess
            leg.price = min(max(leg.fair - excess / leg.slope, leg.least), leg.most)
            is_close &= abs(excess) < _SWEETENER or abs(leg.price - leg.fair) < 10
        if is_close:
            return


@typed
def _finds_price(t: Table, wits: Wits, seat: int, aim: float) -> bool:
    """Move all the prices together from the fair ones, until it gains about `aim`. Says whether to make the offer."""
    deal, mine, shift, slope = wits.best, wits.fair_gain, 0.0, wits.best.count * USUAL_SLOPE
    total = _write_shifted(t, wits, 0.0)
    for _ in range(2):
        if abs(mine - aim) < _SWEETENER:
            break
        earlier, earlier_total = mine, total
        shift = max(shift + (mine - aim) / slope, -wits.haggling)
        total = _write_shifted(t, wits, shift)
        if total == earlier_total:
            break
        judge_offer(t, wits)
        mine = gain(wits, seat)
        slope = deal.count * max((earlier - mine) / (total - earlier_total), USUAL_SLOPE / 20)
    if total < wits.offered + _LEAST_RISE or mine < demand(t, wits, seat, wits.settings.margin):
        return False
    wits.offered = total
    return True


@typed
def _write_shifted(t: Table, wits: Wits, shift: float) -> float:
    deal, total = wits.best, 0.0
    for number in range(deal.count):
        deal.legs[number].price = deal.legs[number].fair + shift
    write_prices(t, deal)
    for number in range(deal.count):
        total += deal.legs[number].price
    return total
