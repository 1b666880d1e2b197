"""The expert's offers. It picks the best *deal*, and names three rising prices for it.

A deal gets the expert the rest of the group `wanted`, for cash and perhaps for its own deeds of the group `given`.
"""

from ....runtime.linking import hot, typed
from ...engine.codes import NOBODY
from ...engine.ledger import member
from ...engine.offers import add_deed, begin_offer, cost_of_offer
from ...engine.table import Table
from .judging import appraise_offer, surplus
from .mind import REMEMBERED, Mind, Refusal
from .prospects import odd_credit, odds_at, weigh_everyone

_HALVINGS = 4
_PRIME = 2**31 - 1
_ROUNDS_BETWEEN_OFFERS = 3  # but only 1 after the first offer that follows a change of owners
_ROUNDS_BETWEEN_REVIEWS = 8  # that find nothing
_ROUNDS_TO_FORGET = 20
_LEAST_RISE = 0.75  # in units, over a price that was refused


@hot
def may_offer(t: Table, mind: Mind, seat: int) -> bool:
    if mind.transfers_seen != t.play.transfers:
        _notice_transfers(t, mind, seat)
    return (t.play.rounds >= mind.next_review) & (mind.shared_count > 0) & (mind.ideas.offering != 0)


@typed
def _notice_transfers(t: Table, mind: Mind, seat: int) -> None:
    """List the groups that the expert shares. If they or their other owners have changed, look for trades at once."""
    mind.wanted = NOBODY
    shares = mind.shared_count = 0
    for group in range(t.board.set_count):
        if _is_shared(t, seat, group):
            shared = mind.shared[mind.shared_count]
            shared.group, shared.partner = group, _sole_partner(t, seat, group)
            mind.shared_count += 1
            shares = (shares * 31 + group * 11 + shared.partner + 2) % _PRIME
    if shares != mind.shares:
        mind.next_review = 0
    mind.transfers_seen, mind.shares = t.play.transfers, shares


@typed
def proposes(t: Table, mind: Mind, seat: int, refusals: int) -> bool:
    # A Python player with these habits may have made the earlier offers itself.
    if not refusals or mind.chosen_on != t.play.turns or mind.transfers_seen != t.play.transfers:
        mind.wanted, mind.chosen_on = NOBODY, t.play.turns
        if may_offer(t, mind, seat):
            _review(t, mind, seat)
    if mind.wanted == NOBODY:
        return False
    _write_deal(t, seat, mind.wanted, mind.given)
    _write_price(t, mind.prices[refusals])
    return True


@typed
def _review(t: Table, mind: Mind, seat: int) -> None:
    mind.merit, mind.means = 0.0, t.play.cash[seat] + odd_credit(t, mind, seat)
    for first in range(mind.shared_count):
        wanted = mind.shared[first]
        _consider(t, mind, seat, wanted.group, NOBODY)
        for second in range(mind.shared_count if wanted.partner != NOBODY else 0):
            if second != first and mind.shared[second].partner == wanted.partner:
                _consider(t, mind, seat, wanted.group, mind.shared[second].group)
    if mind.wanted == NOBODY:
        mind.next_review = t.play.rounds + _ROUNDS_BETWEEN_REVIEWS
    else:
        mind.next_review = t.play.rounds + (_ROUNDS_BETWEEN_OFFERS if mind.next_review else 1)
        _set_prices(t, mind, seat)


@hot
def _is_shared(t: Table, seat: int, group: int) -> bool:
    """Whether the expert holds a part of this group of streets, and other players hold all the rest."""
    held, whole = t.play.seats[seat].held[group], t.board.sets[group]
    is_free = (t.play.sets[group].unsold == 0) & (t.start.frozen[group] == 0)
    return is_free & (held > 0) & (held < whole.size) & (whole.takes_houses != 0)


@hot
def _sole_partner(t: Table, seat: int, group: int) -> int:
    rest = t.board.sets[group].size - t.play.seats[seat].held[group]
    for other in range(t.play.players):
        if other != seat and t.play.seats[other].held[group] == rest:
            return other
    return NOBODY


@hot
def _refusal(t: Table, mind: Mind, wanted: int, given: int) -> Refusal:
    """The record of this deal's last refusal. On a large board two deals may share one, which only delays an offer."""
    return mind.refusals[(wanted * (t.board.set_count + 1) + given + 1) % REMEMBERED]


@typed
def _consider(t: Table, mind: Mind, seat: int, wanted: int, given: int) -> None:
    """Keep this deal if it is the best so far, at the lowest price that the other side might take.

    A deal that came to nothing is skipped until the expert is richer, or has forgotten it.
    """
    past, unit = _refusal(t, mind, wanted, given), odds_at(mind.odds).unit
    if past.game == t.play.game and t.play.rounds < past.round + _ROUNDS_TO_FORGET:
        least = past.price + _LEAST_RISE * unit
        if mind.means < past.means + 2 * _LEAST_RISE * unit:
            return
    elif given == NOBODY:
        least = mind.settings.lowest_offer * _balance(t, seat, wanted, given)
    else:
        least = _balance(t, seat, wanted, given) - mind.settings.sweetener * unit
    if least > mind.means:
        return
    _write_deal(t, seat, wanted, given)
    if least > _most_it_can_pay(t, mind, seat):
        return
    weigh_everyone(t, mind)
    _write_price(t, least)
    appraise_offer(t, mind)
    merit = surplus(t, mind, seat)
    if merit > mind.merit:
        mind.wanted, mind.given, mind.merit, mind.prices[0] = wanted, given, merit, least
    elif merit < 0:
        _remember(t, mind, past, least - _LEAST_RISE * unit)


@hot
def _remember(t: Table, mind: Mind, past: Refusal, price: float) -> None:
    past.game, past.round, past.price, past.means = t.play.game, t.play.rounds, price, mind.means


@typed
def _most_it_can_pay(t: Table, mind: Mind, seat: int) -> float:
    """The highest price that the expert could pay for the deal in `t.offer`, which must have no price yet."""
    interest, credit = cost_of_offer(t, t.offer, seat)
    return float(mind.means + min(credit, 0) - interest)


@typed
def _set_prices(t: Table, mind: Mind, seat: int) -> None:
    """Choose three rising prices. The last is the expert's limit, and the second is the list price if that fits."""
    _write_deal(t, seat, mind.wanted, mind.given)
    listed, past = _balance(t, seat, mind.wanted, mind.given), _refusal(t, mind, mind.wanted, mind.given)
    low, high = mind.prices[0], _most_it_can_pay(t, mind, seat)
    appraise_offer(t, mind)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        _write_price(t, middle)
        low, high = (middle, high) if surplus(t, mind, seat) > 0 else (low, middle)
    first = max(mind.prices[0], min(listed, low - mind.settings.greed * odds_at(mind.odds).unit))
    second = listed if first < listed < low else first + mind.settings.concession * (low - first)
    mind.prices[0], mind.prices[1], mind.prices[2] = first, second, low
    _remember(t, mind, past, low)


@hot
def _balance(t: Table, seat: int, wanted: int, given: int) -> float:
    """What the expert would owe for the deal at list prices."""
    balance = _list_price(t, seat, wanted, False)
    return float(balance if given == NOBODY else balance - _list_price(t, seat, given, True))


@hot
def _list_price(t: Table, seat: int, group: int, own: bool) -> int:
    price = 0
    for number in range(t.board.sets[group].size):
        lot, deed = t.play.lots[member(t, group, number)], t.board.squares[member(t, group, number)]
        price += int((lot.owner == seat) == own) * (deed.price - lot.mortgaged * deed.mortgage)
    return price


@typed
def _write_deal(t: Table, seat: int, wanted: int, given: int) -> None:
    begin_offer(t, seat)
    partner = NOBODY
    for number in range(t.board.sets[wanted].size):
        if t.play.lots[member(t, wanted, number)].owner != seat:
            partner = t.play.lots[member(t, wanted, number)].owner
            add_deed(t, member(t, wanted, number), seat)
    for number in range(0 if given == NOBODY else t.board.sets[given].size):
        if t.play.lots[member(t, given, number)].owner == seat:
            add_deed(t, member(t, given, number), partner)


@typed
def _write_price(t: Table, price: float) -> None:
    """Put the price into `t.offer`. Several sellers share it by the number of their deeds."""
    offer, bought = t.offer, 0
    for index in range(offer.transfer_count):
        offer.terms[t.play.lots[offer.transfers[index].square].owner].cash = 0
        bought += int(offer.transfers[index].taker == offer.proposer)
    for index in range(offer.transfer_count):
        if offer.transfers[index].taker == offer.proposer:
            seller = t.play.lots[offer.transfers[index].square].owner
            offer.terms[seller].cash += (int(price) + index) // bought  # these come first, so it all adds up
