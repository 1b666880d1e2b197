"""Finding the *deal* that the master will offer: the one from which it and its partners gain most together.

A deal gathers a group, for one side or both. It has a *leg* for each partner (see wits.py).
"""

from ....runtime.linking import hot, typed
from ...engine.codes import NOBODY
from ...engine.ledger import member
from ...engine.offers import add_deed, begin_offer, cost_of_offer
from ...engine.table import Table
from ...network.layout import GROUPS, SEATS
from .judging import gain, impatience, judge_offer, note_chances
from .looking import is_interrupting, means_of
from .wits import CHOICES, Deal, Leg, Wits

USUAL_SLOPE = 1.5e-4  # of a player's chance, for each coin
_NO_MERIT = -1.0
_LESSER_DEALS_WAIT = 4  # times as long as those that complete a group with one partner
_PREMIUM = 1.5  # over the list price, for deeds that complete a group


@typed
def find_deal(t: Table, wits: Wits, seat: int) -> bool:
    """Put the best deal in `wits.best`, if there is one that is not resting."""
    settings, wits.best.count, wits.draft.count = wits.settings, 0, 1
    wits.merit = settings.margin + settings.holding_out - 2 * impatience(t, wits)
    wits.next_review = t.play.rounds + int(_LESSER_DEALS_WAIT * settings.patience)
    if t.play.alive == 2 and wits.merit > 0:  # what one gains the other loses
        return False
    for partner in range(t.play.players):
        if partner != seat and t.play.seats[partner].deed_count:
            _try_partner(t, wits, seat, partner)
    wits.draft.count = 2
    for group in range(GROUPS):
        if t.board.sets[group].takes_houses and t.play.seats[seat].held[group] == 1:
            _try_two_sellers(t, wits, seat, group)
    if wits.best.count:
        wits.next_review = t.play.rounds + 1
        wits.notes[_slot(wits.best)].merit = _NO_MERIT
    return wits.best.count > 0


@hot
def _is_shared(t: Table, seat: int, partner: int, group: int) -> bool:
    both = (t.play.seats[seat].held[group] > 0) & (t.play.seats[partner].held[group] > 0)
    return both & (t.start.frozen[group] == 0)


@hot
def _completes(t: Table, seat: int, partner: int, group: int) -> bool:
    """Whether the two hold all of a group of streets between them."""
    if group == NOBODY or not t.board.sets[group].takes_houses:
        return False
    return t.play.seats[seat].held[group] + t.play.seats[partner].held[group] == t.board.sets[group].size


@typed
def _try_partner(t: Table, wits: Wits, seat: int, partner: int) -> None:
    for wanted in range(NOBODY, GROUPS):
        for given in range(NOBODY, GROUPS if wanted == NOBODY or _is_shared(t, seat, partner, wanted) else NOBODY):
            if given != wanted and (given == NOBODY or _is_shared(t, seat, partner, given)):
                _set_leg(wits.draft.legs[0], partner, wanted, given)
                _consider(t, wits, seat)


@typed
def _try_two_sellers(t: Table, wits: Wits, seat: int, group: int) -> None:
    """Buy the rest of a group from its two other owners. Such a trade must be for cash."""
    sellers, legs = 0, wits.draft.legs
    for partner in range(t.play.players):
        if partner != seat and _is_shared(t, seat, partner, group):
            _set_leg(legs[sellers], partner, group, NOBODY)
            sellers += 1
    if sellers == 2:
        _consider(t, wits, seat)


@hot
def _set_leg(leg: Leg, partner: int, wanted: int, given: int) -> None:
    leg.partner, leg.wanted, leg.given = partner, wanted, given


@hot
def _slot(deal: Deal) -> int:
    """Where a deal is remembered."""
    leg = deal.legs[0]
    return ((leg.partner if deal.count == 1 else SEATS) * CHOICES + leg.wanted + 1) * CHOICES + leg.given + 1


@typed
def _consider(t: Table, wits: Wits, seat: int) -> None:
    """Keep the draft if it is the best deal so far. Its merit is worked out only now and then."""
    deal, note, settings = wits.draft, wits.notes[_slot(wits.draft)], wits.settings
    first, holdings = deal.legs[0], t.play.game
    for group in (first.wanted, first.given):
        for holder in (seat, first.partner):
            holdings = holdings * 5 + (0 if group == NOBODY else t.play.seats[holder].held[group])
    if note.holdings != holdings or t.play.rounds >= note.until:
        completes = _completes(t, seat, first.partner, first.wanted) or _completes(t, seat, first.partner, first.given)
        note.until = t.play.rounds + int(settings.patience * (1 if completes else _LESSER_DEALS_WAIT))
        note.holdings, note.merit = holdings, _merit(t, wits, seat)
    wits.next_review = min(wits.next_review, note.until)
    if note.merit > wits.merit:
        wits.merit, wits.best.count = note.merit, deal.count
        for number in range(deal.count):
            leg = deal.legs[number]
            _set_leg(wits.best.legs[number], leg.partner, leg.wanted, leg.given)


@typed
def _merit(t: Table, wits: Wits, seat: int) -> float:
    """What all sides gain together at a first guess of the prices, less a part of any price that cannot be paid."""
    deal = wits.draft
    if not guess_prices(t, seat, deal):
        return _NO_MERIT
    note_chances(t, wits, is_interrupting(t, wits))
    write_prices(t, deal)
    judge_offer(t, wits)
    together, beyond_means = gain(wits, seat), 0.0
    for number in range(deal.count):
        leg, theirs = deal.legs[number], gain(wits, deal.legs[number].partner)
        fair = leg.price - theirs / USUAL_SLOPE
        together, beyond_means = together + theirs, beyond_means + max(fair - leg.most, leg.least - fair, 0.0)
    return together - beyond_means * USUAL_SLOPE / 2


@typed
def guess_prices(t: Table, seat: int, deal: Deal) -> bool:
    """Write the deal's deeds into `t.offer`, and set each leg's prices. Returns whether any can be paid."""
    write_deeds(t, seat, deal)
    interest, credit = cost_of_offer(t, t.offer, seat)
    spare = means_of(t, seat) + min(credit, 0) - interest
    for number in range(deal.count):
        leg = deal.legs[number]
        bought, sold = _list_price(t, leg.partner, leg.wanted), _list_price(t, seat, leg.given)
        interest, credit = cost_of_offer(t, t.offer, leg.partner)
        leg.least = bought if leg.given == NOBODY else interest - means_of(t, leg.partner) - min(credit, 0)
        leg.most = min(spare / deal.count, -sold if leg.wanted == NOBODY else spare)
        leg.price = min(max(_PREMIUM * (bought - sold), leg.least), leg.most)
        if leg.least + 10 > leg.most:
            return False
    return True


@hot
def _list_price(t: Table, owner: int, group: int) -> int:
    return 0 if group == NOBODY else t.play.seats[owner].equity[group]


@typed
def write_deeds(t: Table, seat: int, deal: Deal) -> None:
    begin_offer(t, seat)
    for number in range(deal.count):
        leg = deal.legs[number]
        _pass_on(t, leg.wanted, leg.partner, seat)
        _pass_on(t, leg.given, seat, leg.partner)


@hot
def _pass_on(t: Table, group: int, giver: int, taker: int) -> None:
    for number in range(0 if group == NOBODY else t.board.sets[group].size):
        if t.play.lots[member(t, group, number)].owner == giver:
            add_deed(t, member(t, group, number), taker)


@typed
def write_prices(t: Table, deal: Deal) -> None:
    """Keep each price within its bounds, round it to tens, and put it into `t.offer`."""
    for number in range(deal.count):
        leg = deal.legs[number]
        leg.price = 10 * min(max((leg.price + 5) // 10, -(-leg.least // 10)), leg.most // 10)
        t.offer.terms[leg.partner].cash = int(leg.price)
