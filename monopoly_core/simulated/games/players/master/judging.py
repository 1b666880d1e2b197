"""What a trade would do to everyone's chance, and whether the master accepts one."""

from ....runtime.linking import hot, typed
from ...engine.offers import cost_of_offer
from ...engine.table import Table
from ...network.layout import SEATS
from .looking import chance, deed_at, look_ahead, means_of, moment
from .wits import Wits

_DRAGS_FROM = 40  # rounds
_PRIME = 2**31 - 1
_MOST_IMPATIENT = 0.06


@typed
def note_chances(t: Table, wits: Wits, is_between_turns: bool) -> None:
    """Show the network the game, and put everyone's chance in `wits.before`, unless nothing has changed."""
    look_ahead(t, wits, is_between_turns)
    state = moment(t) * SEATS + wits.judgement.scene.mover
    for seat in range(t.play.players):
        for number in (t.play.cash[seat], t.play.seats[seat].changes, t.play.seats[seat].buildings):
            state = (state * 8191 + number) % _PRIME
    if state == wits.noted:
        return
    wits.noted = state
    chance(wits, 0)
    for seat in range(t.play.players):
        wits.before[seat] = wits.judgement.chances[seat]


@typed
def judge_offer(t: Table, wits: Wits) -> None:
    """Judge the game after the trade in `t.offer`. Call `note_chances` first, and `gain` afterwards."""
    scene, offer = wits.judgement.scene, t.offer
    for index in range(offer.transfer_count):
        scene.owner[deed_at(t, offer.transfers[index].square)] = offer.transfers[index].taker
    cards = 0
    for seat in range(t.play.players):
        token, terms = scene.tokens[seat], offer.terms[seat]
        token.cash, token.jail_cards = t.play.cash[seat], t.play.seats[seat].jail_cards + terms.involved * terms.cards
        cards += terms.involved * terms.cards
        if terms.involved or seat == offer.proposer:
            token.cash -= cost_of_offer(t, offer, seat)[0]
    scene.tokens[offer.proposer].jail_cards -= cards
    chance(wits, 0)
    for index in range(offer.transfer_count):
        square = offer.transfers[index].square
        scene.owner[deed_at(t, square)] = t.play.lots[square].owner


@hot
def gain(wits: Wits, seat: int) -> float:
    return wits.judgement.chances[seat] - wits.before[seat]


@hot
def impatience(t: Table, wits: Wits) -> float:
    """How much less than usual the master demands. A game in which nobody will trade may never end."""
    return min(wits.settings.impatience * max(t.play.rounds - _DRAGS_FROM, 0), _MOST_IMPATIENT)


@hot
def stakes(wits: Wits, seat: int) -> float:
    """From 0.2, for a player whose game is all but lost or won, to 1, for one whose game is open."""
    return min(1.0, 5 * wits.before[seat] * (1 - wits.before[seat]) + 0.2)


@hot
def demand(t: Table, wits: Wits, seat: int, usual: float) -> float:
    """The gain that a player demands from a trade."""
    return (usual - impatience(t, wits)) * stakes(wits, seat)


@hot
def excess_gain(t: Table, wits: Wits, seat: int) -> float:
    """What a player who is offered the trade gains, beyond what a master would demand in its place."""
    share = wits.settings.envy * max(gain(wits, t.offer.proposer), 0.0)
    return gain(wits, seat) - share - demand(t, wits, seat, wits.settings.holding_out)


@typed
def accepts(t: Table, wits: Wits, seat: int) -> bool:
    cost, credit = cost_of_offer(t, t.offer, seat)
    if cost > means_of(t, seat) + min(credit, 0):
        return False
    note_chances(t, wits, t.offer.proposer != t.play.seat)
    judge_offer(t, wits)
    return excess_gain(t, wits, seat) > 0
