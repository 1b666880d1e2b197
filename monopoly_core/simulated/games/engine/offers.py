"""Writing an offer, and what makes one legal."""

from ...runtime.linking import hot, typed
from .codes import FROZEN, LEGAL, NO_PARTNER, NOT_YOURS, PARTNER_TOO_POOR, SET_BUILT_ON, TOO_DEAR, TOO_FEW_CARDS
from .ledger import interest
from .raising import raisable
from .state import Offer
from .table import Table


@typed
def begin_offer(t: Table, proposer: int) -> None:
    t.offer.proposer, t.offer.transfer_count = proposer, 0
    for seat in range(t.play.players):
        terms = t.offer.terms[seat]
        terms.involved = terms.cash = terms.cards = 0


@hot
def add_deed(t: Table, square: int, taker: int) -> None:
    offer, transfer = t.offer, t.offer.transfers[t.offer.transfer_count]
    transfer.square, transfer.taker = square, taker
    offer.transfer_count += 1
    offer.terms[t.play.lots[square].owner if taker == offer.proposer else taker].involved = 1


@typed
def flaw_in_offer(t: Table, offer: Offer) -> int:
    partners, cards, frozen = 0, 0, 0
    for seat in range(t.play.players):
        terms = offer.terms[seat]
        if terms.involved:
            if seat == offer.proposer or t.play.seats[seat].bankrupt:
                return NO_PARTNER
            if -terms.cards > t.play.seats[seat].jail_cards:
                return TOO_FEW_CARDS
            partners, cards = partners + 1, cards + max(terms.cards, 0)
    if not partners or cards > t.play.seats[offer.proposer].jail_cards:
        return TOO_FEW_CARDS if partners else NO_PARTNER
    for index in range(offer.transfer_count):
        if not _can_pass(t, offer, index):
            return NOT_YOURS
        group = t.board.squares[offer.transfers[index].square].set
        if t.play.sets[group].buildings:
            return SET_BUILT_ON
        frozen |= t.start.frozen[group]
    if not _can_pay(t, offer, offer.proposer):
        return TOO_DEAR
    for seat in range(t.play.players):
        if offer.terms[seat].involved and not _can_pay(t, offer, seat):
            return PARTNER_TOO_POOR
    return FROZEN if frozen else LEGAL


@hot
def _can_pass(t: Table, offer: Offer, index: int) -> bool:
    square, taker = offer.transfers[index].square, offer.transfers[index].taker
    if not (0 <= square < t.board.size and 0 <= taker < t.play.players):
        return False
    for earlier in range(index):
        if offer.transfers[earlier].square == square:
            return False
    owner = t.play.lots[square].owner
    partner = owner if taker == offer.proposer else taker
    return offer.proposer in (owner, taker) and partner >= 0 and offer.terms[partner].involved != 0


@typed
def cost_of_offer(t: Table, offer: Offer, seat: int) -> tuple[int, int]:
    """What a player would pay in the trade, with interest on mortgaged deeds, and how much more it could borrow."""
    cost, credit = 0 if seat == offer.proposer else -offer.terms[seat].cash, 0
    for other in range(t.play.players if seat == offer.proposer else 0):
        cost += offer.terms[other].cash * offer.terms[other].involved
    for index in range(offer.transfer_count):
        square, taken = offer.transfers[index].square, int(offer.transfers[index].taker == seat)
        lot = t.play.lots[square]
        cost += taken * lot.mortgaged * interest(t, square)
        credit += (taken - int(lot.owner == seat)) * (1 - lot.mortgaged) * t.board.squares[square].mortgage
    return cost, credit * t.rules.mortgages


@typed
def _can_pay(t: Table, offer: Offer, seat: int) -> bool:
    cost, credit = cost_of_offer(t, offer, seat)
    return cost <= raisable(t, seat) + credit
