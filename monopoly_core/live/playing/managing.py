"""Building, mortgaging and trading, which the person does at will.

The engine asks in a fixed order: whether to act before a throw, then for offers, and then for steps. So one tap may
answer several of its questions.
"""

from collections.abc import Mapping
from typing import Any

from ...inputs import InputError, at, whole
from ...simulated.games.engine import codes
from ...simulated.games.players.flaws import FLAWS
from ...simulated.games.players.player import DECISIONS
from ...simulated.games.players.view import ACTION_NAMES
from ...simulated.games.trades import JAIL_CARD, Trade, read_trade
from .moments import Moment, Plan

MANAGING = (codes.INTERRUPTS, codes.PROPOSES, codes.BUILDS)

_NOT_NOW = "answer the question first"
_FLAWS = FLAWS | {
    codes.NOT_YOURS: "you do not own that deed",
    codes.NOT_LANDED_ON: "you must have landed on that street in this turn",
    codes.TOO_DEAR: "you cannot pay for that",
    codes.PARTNER_TOO_POOR: "your partner cannot raise that much",
}


def _kind(moment: Moment) -> int:
    return moment.question.kind if moment.question else codes.NOBODY


def reaching(moment: Moment, kind: int, answer: Any) -> Plan:
    """Give this answer, with those that lead from the present question to its own."""
    on_the_way = MANAGING[MANAGING.index(_kind(moment)) : MANAGING.index(kind)]
    return {DECISIONS[each]: each == codes.INTERRUPTS or None for each in on_the_way} | {DECISIONS[kind]: answer}


def going_on(moment: Moment) -> Plan:
    return {"interrupts": False} if _kind(moment) == codes.INTERRUPTS else reaching(moment, codes.BUILDS, None)


def why_no_step(moment: Moment, action: int, square: int) -> str:
    """Empty if the step may be taken now."""
    if flaw := moment.window.consult(codes.STEP_FLAW, moment.lineup.seat, square * codes.ACTIONS + action):
        return _FLAWS[flaw]
    raises_cash = _kind(moment) == codes.RAISES and action in (codes.SELL, codes.MORTGAGE)
    return "" if raises_cash or _kind(moment) in MANAGING else _NOT_NOW


def stepping(moment: Moment, action: int, square: int) -> Plan:
    if reason := why_no_step(moment, action, square):
        raise InputError(f"{reason}.")
    step = [ACTION_NAMES[action], moment.window.game.labels[square]]
    return {"raises": step} if _kind(moment) == codes.RAISES else reaching(moment, codes.BUILDS, step)


def why_no_trade(moment: Moment) -> str:
    """Empty if an offer may be made now."""
    if not moment.window.game.rules.trading:
        return "nothing is traded in this game"
    if _kind(moment) == codes.BUILDS:
        return (
            f"offers come before building and mortgaging, and end with a trade or {codes.MOST_OFFERS} refusals. "
            "You can offer again after the next throw"
        )
    return "" if _kind(moment) in MANAGING else _NOT_NOW


def is_tradable(moment: Moment, square: int) -> bool:
    """Whether an offer may be made now, and the rules would let the deed's owner give it away."""
    owner, play = moment.window.lots[square].owner, moment.table.play
    if why_no_trade(moment) or owner == codes.NOBODY:
        return False
    taker = next(seat for seat in range(play.players) if seat != owner and not play.seats[seat].bankrupt)
    Trade(owner, ((square, taker),), ((taker, 0, 0),)).write(moment.table.offer)
    return moment.window.consult(codes.OFFER_FLAW) != codes.SET_BUILT_ON


def offering(moment: Moment, partner: int, gives: Mapping[str, Any], gets: Mapping[str, Any]) -> Plan:
    """Each side has the numbers of its `deeds`, its `cash`, and a number of jail `cards`."""
    window = moment.window

    def gifts(side: Mapping[str, Any]) -> list[Any]:
        with at("cash"):
            cash = whole(side["cash"] or 0, 0, 10**15)
        return [window.game.labels[each] for each in side["deeds"]] + [cash] * (cash > 0) + [JAIL_CARD] * side["cards"]

    given, asked = gifts(gives), gifts(gets)
    if sorted(map(str, given)) == sorted(map(str, asked)):
        raise InputError("nothing changes hands. Tap a deed, or type an amount.")
    return proposing(moment, {window.names[moment.lineup.seat]: given, window.names[partner]: asked})


def proposing(moment: Moment, trade: Any) -> Plan:
    window = moment.window
    if reason := why_no_trade(moment):
        raise InputError(f"{reason}.")
    read_trade(window.estate, window.names, window.owners(), trade, moment.lineup.seat).write(moment.table.offer)
    if flaw := window.consult(codes.OFFER_FLAW):
        raise InputError(f"{_FLAWS[flaw]}.")
    return reaching(moment, codes.PROPOSES, trade)
