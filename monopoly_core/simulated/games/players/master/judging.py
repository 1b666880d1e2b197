"""What a trade would do to everyone's chance, and whether the master accepts one."""

from ....runtime.linking import hot, typed
from ...engine.offers import cost_of_offer
from ...engine.table import Table
from .looking import chance, look_ahead, means_of
from .wits import Wits

_DRAGS_FROM = 40  # rounds
_MOST_IMPATIENT = 0.06


@typed
def note_chances(t: Table, wits: Wits, is_between_turns: bool) -> None:
    look_ahead(t, wits, is_between_turns)
    chance(wits, 0)
    for seat in range(t.play.players):
        wits.before[seat] = wits.judgement.chances[seat]


@typed
def judge_offer(t: Table, wits: Wits) -> None:
    """Judge the game after the trade in `t.offer`. Call `note_chances` first, and `gain` afterwards."""
    scene, offer = wits.judgement.scene, t.offer
    for index in range(offer.transfer_count):
        scene.owner[_deed_at(t, offer.transfers[index].square)] = offer.transfers[index].taker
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
        scene.owner[_deed_at(t, square)] = t.play.lots[square].owner


@hot
def _deed_at(t: Table, square: int) -> int:
    deed = int(t.board.sets[t.board.squares[square].set].first)
    while t.board.members[deed] != square:
        deed += 1
    return deed


@hot
def gain(wits: Wits, seat: int) -> float:
    return wits.judgement.chances[seat] - wits.before[seat]


@hot
def impatience(t: Table, wits: Wits) -> float:
    """How much less than usual the master demands. A game in which nobody will trade may never end."""
    return min(wits.settings.impatience * max(t.play.rounds - _DRAGS_FROM, 0), _MOST_IMPATIENT)


@hot
def demand(t: Table, wits: Wits, seat: int, usual: float) -> float:
    """The gain that a player demands. One who has little chance, or little to add to it, demands less."""
    return (usual - impatience(t, wits)) * min(1.0, 5 * wits.before[seat] * (1 - wits.before[seat]) + 0.2)


@typed
def accepts(t: Table, wits: Wits, seat: int) -> bool:
    cost, credit = cost_of_offer(t, t.offer, seat)
    if cost > means_of(t, seat) + min(credit, 0):
        return False
    note_chances(t, wits, t.offer.proposer != t.play.seat)
    judge_offer(t, wits)
    return gain(wits, seat) > demand(t, wits, seat, wits.settings.holding_out)
