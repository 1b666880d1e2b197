"""The master's answer to each question."""

from ....runtime.linking import Callback, finder
from ...engine.codes import ACCEPTS, BIDS, BUILDS, BUYS, INTERRUPTS, NOBODY, PROPOSES
from ...engine.table import Table
from .building import next_step
from .buying import bid, buys
from .judging import accepts
from .looking import ask_expert
from .offering import may_offer, proposes
from .wits import Wits

_table_at, _wits_at = finder(Table), finder(Wits)


@Callback
def as_master(table: int, own: int, seat: int, question: int, a: int, b: int) -> int:
    t, wits = _table_at(table), _wits_at(own)
    if not wits.network:
        return ask_expert(t, wits, seat, question, a, b)
    if wits.game != t.play.game:
        wits.game = t.play.game
        wits.transfers_seen = wits.planned_at = wits.chosen_on = wits.acting_at = wits.noted = NOBODY
        wits.site = wits.resting_until = NOBODY
    if question == INTERRUPTS:
        acts = ask_expert(t, wits, seat, question, a, b) != 0 or may_offer(t, wits)
        wits.acting_at = t.play.rolls if acts else NOBODY
        return int(acts)
    if question == PROPOSES:
        return int(proposes(t, wits, seat, a))
    if question == ACCEPTS:
        return int(accepts(t, wits, seat))
    if question == BUILDS:
        return next_step(t, wits, seat)
    if question == BUYS:
        return int(buys(t, wits, seat, a))
    if question == BIDS:
        return bid(t, wits, seat, a)
    return ask_expert(t, wits, seat, question, a, b)
