"""Playing games, and noting positions from them with a better estimate of each one's chances, by TD(λ).

A game may begin with a random deal, or with turns by *strangers*, who are any of the shipped players. Then experts
take over. Now and then the game is upset. An estimate never looks past an upset, and so is one of experts' play.
"""

from typing import Annotated

from monopoly_core.simulated.games.engine.codes import QUESTIONS
from monopoly_core.simulated.games.engine.decks import by_chance
from monopoly_core.simulated.games.engine.games import ONE_TURN, START, table_at
from monopoly_core.simulated.games.engine.table import Chair, Table
from monopoly_core.simulated.games.network.layers import judge, network_at
from monopoly_core.simulated.games.network.layout import SEATS, Inputs, Judgement
from monopoly_core.simulated.games.network.scenes import look
from monopoly_core.simulated.runtime.linking import Callback, finder, function_at, hot, typed
from monopoly_core.simulated.runtime.parts import Part, part

from .upsets import deal_at_random, upset

MOST_ROWS = 50_000
_TURNS_A_NOTE, _TURNS_AN_UPSET = 4, 50  # on average
_MOST_TURNS = 400  # of experts, in one game
# Experts trade at once, so positions with a trade still to be made are rare unless most games are cut short.
_GAMES_A_WHOLE_ONE, _FEW_ROUNDS = 10, 2


@part
class Row(Part):
    """One player in one position. A position's rows follow each other."""

    position: int
    seat: int
    estimate: float
    inputs: Inputs


@part
class School(Part):
    judgement: Judgement
    network: int  # addresses
    advance: int
    carry: float  # the λ of TD(λ), from one noted position to the next
    experts: Annotated[list[Chair], SEATS]
    strangers: Annotated[list[Chair], SEATS]
    later: Annotated[list[float], SEATS]
    positions: int
    settled: int  # the rows before this one have their final estimates
    count: int
    rows: Annotated[list[Row], MOST_ROWS]


_school_at = finder(School)


@Callback
def study(table: int, school: int, switch: int, unused: int, spare: int, idle: int) -> int:
    """Play one game from the table's first seed. Returns 1 if there is room to note another."""
    t, s = table_at(table), _school_at(school)
    goes_on = _begin(t, s, switch)
    is_fresh, turns = True, _FEW_ROUNDS * t.play.players if by_chance(t, _GAMES_A_WHOLE_ONE) else _MOST_TURNS
    for _ in range(turns if goes_on else 0):
        if is_fresh or not by_chance(t, _TURNS_A_NOTE):
            _note(t, s)
        if not _advance(t, s, switch, ONE_TURN):
            break
        is_fresh = not by_chance(t, _TURNS_AN_UPSET)
        if is_fresh:
            _settle(t, s)
            upset(t)
            _start_afresh(t)
    _settle(t, s)
    return int(s.count + SEATS * _MOST_TURNS <= MOST_ROWS)


@hot
def _advance(t: Table, s: School, switch: int, action: int) -> bool:
    return function_at(s.advance)(t.address, switch, action, 1, 0, 0) != 0


@typed
def _begin(t: Table, s: School, switch: int) -> bool:
    goes_on = _advance(t, s, switch, START)
    kind = by_chance(t, 10)
    if kind < 4:
        deal_at_random(t)
    _seat(t, s, False)
    _start_afresh(t)
    for _ in range(by_chance(t, 50 * t.play.players) if 3 <= kind < 9 else 0):
        goes_on = goes_on and _advance(t, s, switch, ONE_TURN)
    _seat(t, s, True)
    _start_afresh(t)
    return goes_on


@typed
def _seat(t: Table, s: School, experts: bool) -> None:
    for seat in range(t.play.players):
        chair = s.experts[seat] if experts else s.strangers[seat]
        t.chairs[seat].own = chair.own
        for question in range(QUESTIONS):
            t.chairs[seat].answerers[question] = chair.answerers[question]


@typed
def _start_afresh(t: Table) -> None:
    """Have the players forget the past, as when a game is played on from a position."""
    t.play.game, t.play.rounds = t.play.game + 1, 1
    for seat in range(t.play.players):
        t.play.seats[seat].wakes_to_build = t.play.seats[seat].wakes_to_trade = 0


@typed
def _judge_table(t: Table, s: School) -> None:
    look(t, s.judgement.scene, t.play.seat)
    judge(network_at(s.network), s.judgement)


@typed
def _note(t: Table, s: School) -> None:
    _judge_table(t, s)
    for seat in range(t.play.players):
        if not t.play.seats[seat].bankrupt:
            row, inputs = s.rows[s.count], s.judgement.inputs[seat]
            row.position, row.seat, row.estimate = s.positions, seat, s.judgement.chances[seat]
            row.inputs.count = inputs.count
            for index in range(inputs.count):
                row.inputs.numbers[index], row.inputs.values[index] = inputs.numbers[index], inputs.values[index]
            s.count += 1
    s.positions += 1


@typed
def _settle(t: Table, s: School) -> None:
    """Go back through the rows since the last upset, and replace the network's estimates by the λ-returns."""
    if not t.play.over:
        _judge_table(t, s)
    for seat in range(t.play.players):
        s.later[seat] = 1.0 * (seat == t.play.winner) if t.play.over else s.judgement.chances[seat]
    for index in range(s.count - 1, s.settled - 1, -1):
        row = s.rows[index]
        row.estimate, s.later[row.seat] = s.later[row.seat], s.carry * s.later[row.seat] + (1 - s.carry) * row.estimate
    s.settled = s.count
