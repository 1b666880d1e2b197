"""Asking a player. It is given the table, its own data, its seat, the question and two numbers, a and b.

| Question | a, b | The answer |
|---|---|---|
| BUYS | The square | 1 to buy it |
| BIDS | The square | The most that it will pay |
| IN_JAIL | 1 if it may not stay | STAY, PAY_FINE or PLAY_CARD |
| BUILDS | | A step; or to finish, ACTIONS * the cash at which to ask again |
| RAISES | The amount that it needs in all | A step that sells or mortgages |
| PROPOSES | Its offers refused so far | 1, having written `t.offer`; or 2 * the cash at which to ask again |
| ACCEPTS | | 1 to take `t.offer` |
| MOVES | BUS or THREE_OF_A_KIND | 0 for the sum; else the white die, from 1, or the distance |
| INTERRUPTS | | 1 to trade or build before the next turn |
| LIFTS | A mortgaged square that it has just got | 1 to lift the mortgage now |
| PAYS_SHARE | The square, and the share of its worth | 1 to pay that, and not the flat tax |
| BIDS_FOR_BUILDING | 1 for a hotel; its own site, if it asked for the building | Its limit * PLACES + its site |
| SELLS_CARD | | 1 to sell a jail card to the bank |

A player who has named such an amount is also asked again once its deeds change or, for trades, once `deals` rises.
Any other answer is a foul. The player is asked nothing more, and leaves the game when the turn ends.
"""

from ...runtime.linking import call, hot, typed
from .table import Table


@hot
def is_asked(t: Table, seat: int, question: int) -> bool:
    return t.chairs[seat].answerers[question] != 0


@hot
def ask(t: Table, seat: int, question: int, a: int, b: int) -> int:
    """The answer, which is 0 from a player who passes the question up."""
    chair = t.chairs[seat]
    if chair.promised[question] and t.play.turns == t.start.opening.promised_turn:
        return chair.promised[question] - 1
    if not chair.answerers[question] or t.play.seats[seat].fouled:
        return 0
    answer = call(chair.answerers[question], t.address, chair.own, seat, question, a, b)
    if answer < 0:
        foul(t, seat)
        return 0
    return answer


@typed
def foul(t: Table, seat: int) -> None:
    t.play.fouls += 1 - t.play.seats[seat].fouled
    t.play.seats[seat].fouled = 1
