"""Whether the offer on the table is good for the expert."""

from ....runtime.linking import hot, typed
from ...engine.offers import cost_of_offer
from ...engine.table import Table
from .mind import Mind
from .prospects import count_in, draft_of, odd_credit, weigh_everyone, weight

_STALLED_FROM = 30  # rounds


@hot
def _takes_part(t: Table, seat: int) -> bool:
    return seat == t.offer.proposer or t.offer.terms[seat].involved != 0


@typed
def appraise_offer(t: Table, mind: Mind) -> None:
    """Work out each side's stake after the trade, in `mind.drafts`. The offer's cash can then be changed freely."""
    offer = t.offer
    for seat in range(t.play.players):
        if not _takes_part(t, seat):
            continue
        draft = draft_of(t, mind, seat)
        for index in range(offer.transfer_count):
            square, taken = offer.transfers[index].square, int(offer.transfers[index].taker == seat)
            deed, lot = t.board.squares[square], t.play.lots[square]
            change = taken - int(lot.owner == seat)
            mind.shift[deed.set] += change
            draft.debt += lot.mortgaged * (change * (deed.mortgage + deed.interest) + taken * deed.interest)
        for index in range(offer.transfer_count):
            group = t.board.squares[offer.transfers[index].square].set
            if mind.shift[group]:
                held, unsold = t.play.seats[seat].held[group], t.play.sets[group].unsold
                count_in(t, mind, draft, group, held, unsold, -1)
                count_in(t, mind, draft, group, held + mind.shift[group], unsold, 1)
                mind.shift[group] = 0


@typed
def surplus(t: Table, mind: Mind, seat: int) -> float:
    """The expert's gain in its chance of winning, less the gain that it demands.

    Call `weigh_everyone` and `appraise_offer` first.
    """
    before = after = mine = theirs = their_past = paid = 0.0
    for each in range(t.play.players):
        terms = t.offer.terms[each]
        paid += terms.involved * (terms.cash + terms.cards * t.board.fine / 2)
    for each in range(t.play.players):
        terms, new = t.offer.terms[each], mind.weights[each]
        if _takes_part(t, each):
            gets = -paid if each == t.offer.proposer else terms.cash + terms.cards * t.board.fine / 2
            new = weight(t, mind, mind.drafts[each], t.play.cash[each] + gets)
            if each == seat:
                mine = new
            else:
                theirs, their_past = theirs + new, their_past + mind.weights[each]
        before, after = before + mind.weights[each], after + new
    their_gain = max(theirs / after - their_past / before, 0.0)
    return mine / after - mind.weights[seat] / before - mind.settings.envy * their_gain - _margin(t, mind)


@hot
def _margin(t: Table, mind: Mind) -> float:
    """The least gain for which the expert trades. It falls while nobody has built, since such a game may never end."""
    is_bare = t.play.houses == t.board.houses and t.play.hotels == t.board.hotels
    stalled = max(t.play.rounds - _STALLED_FROM, 0) if is_bare and not t.rules.end_after_rounds else 0
    return mind.settings.margin - min(mind.settings.impatience * stalled, 0.2)


@typed
def accepts(t: Table, mind: Mind, seat: int) -> bool:
    cost = cost_of_offer(t, t.offer, seat)[0]
    if cost > t.play.cash[seat] + odd_credit(t, mind, seat):
        return False
    if not mind.ideas.refusing:
        return _gain_at_list_prices(t, seat) >= 0
    weigh_everyone(t, mind)
    appraise_offer(t, mind)
    return surplus(t, mind, seat) > mind.settings.holding_out


@typed
def _gain_at_list_prices(t: Table, seat: int) -> int:
    gain = t.offer.terms[seat].cash
    for index in range(t.offer.transfer_count):
        square = t.offer.transfers[index].square
        sign = int(t.offer.transfers[index].taker == seat) - int(t.play.lots[square].owner == seat)
        gain += sign * (
            t.board.squares[square].price - t.play.lots[square].mortgaged * t.board.squares[square].mortgage
        )
    return gain
