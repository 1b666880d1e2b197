"""The expert's answer to each question."""

from ....runtime.linking import Callback, finder, typed
from ...engine.codes import (
    ACCEPTS,
    BIDS,
    BUILDS,
    BUYS,
    IN_JAIL,
    INTERRUPTS,
    MOVES,
    NOBODY,
    PAYS_SHARE,
    PROPOSES,
    RAISES,
)
from ...engine.table import Table
from .building import bid_for_building, next_step, raising_step
from .buying import bid, buys
from .judging import accepts
from .mind import Mind
from .moving import best_move, in_jail
from .offering import may_offer, proposes
from .prospects import odds_at

_table_at, _mind_at = finder(Table), finder(Mind)


@Callback
def as_expert(table: int, own: int, seat: int, question: int, a: int, b: int) -> int:
    t, mind = _table_at(table), _mind_at(own)
    if mind.game != t.play.game:
        mind.game, mind.wanted, mind.transfers_seen = t.play.game, NOBODY, NOBODY
        mind.cash_seen = mind.next_review = mind.shares = 0
    if question == INTERRUPTS:
        has_income = (t.play.cash[seat] > mind.cash_seen + odds_at(mind.odds).unit / 2) & (t.play.seat != seat)
        may_build = has_income & (t.play.seats[seat].whole_sets > 0)
        has_news = may_offer(t, mind, seat) & (mind.next_review == 0) & (t.rules.trading != 0)
        return mind.ideas.interrupting & int(may_build | has_news)
    if question == PROPOSES:
        return int(proposes(t, mind, seat, a))
    if question == BUILDS:
        return next_step(t, mind, seat)
    return _less_often(t, mind, seat, question, a, b)


@typed
def _less_often(t: Table, mind: Mind, seat: int, question: int, a: int, b: int) -> int:
    if question == ACCEPTS:
        return int(accepts(t, mind, seat))
    if question == BUYS:
        return int(buys(t, mind, seat, a))
    if question == BIDS:
        return bid(t, mind, seat, a)
    if question == RAISES:
        return raising_step(t, mind, seat)
    if question == IN_JAIL:
        return in_jail(t, mind, seat, a != 0)
    if question == MOVES:
        return best_move(t, mind, seat, a)
    if question == PAYS_SHARE:
        return int(b < t.board.squares[a].tax)
    return bid_for_building(t, mind, seat, a != 0, b)
