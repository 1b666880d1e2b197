"""The decisions of a turn, and the options at each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...simulated.games.engine import codes
from ...simulated.games.engine.facts import consulted
from .forks import Fork, Line
from .turns import Answer, Turn

Move = tuple[Answer, ...]

_YES_OR_NO = (codes.BUYS, codes.ACCEPTS, codes.LIFTS, codes.PAYS_SHARE, codes.SELLS_CARD)
_MOST_MOVES = 8  # of a token. Three of a kind offers every square
_MOST_PLANS = 5  # for one group


class Decision(NamedTuple):
    """The answers that make one decision, after the line `before`. An auction is one, and so is a player's haggling."""

    before: Line
    answers: Move


class Choice(NamedTuple):
    """One player's part in a decision: the state in which it was asked, and its options. The stand-in's is first."""

    state: np.ndarray
    options: list[Move]


def course_of(turn: Turn) -> Iterator[Decision | Line]:
    """The turn's decisions, in order, and between them the line that leads up to each throw or card."""
    line = Line()
    while len(line.answers) < len(turn.answers) or line.chances < len(turn.chances):
        rest = turn.answers[len(line.answers) :]
        if line.chances < len(turn.chances) and (not rest or turn.chances[line.chances] < rest[0].after):
            yield line
            line = Line(line.answers, line.chances + 1)
        else:
            decision = Decision(line, _first_decision(rest))
            if rest[0].question != codes.INTERRUPTS or rest[0].given < 0:  # what it then does is judged
                yield decision
            line = line.then(*decision.answers)


def _first_decision(answers: Sequence[Answer]) -> Move:
    first, length = answers[0], 1
    for last, answer in pairwise(answers):
        match first.question:
            case codes.BUYS | codes.BIDS:
                is_bid = (answer.question, answer.a) == (codes.BIDS, first.a)
                goes_on = is_bid and (last.question == codes.BUYS or answer.after == last.after)
            case codes.PROPOSES:
                is_next_offer = (answer[:2], answer.a > 0) == (first[:2], True)
                goes_on = is_next_offer or answer.question == codes.ACCEPTS
            case codes.BUILDS:
                is_over = last.question == codes.BUILDS and last.given <= 0
                goes_on = not is_over and (answer[:2] == first[:2] or answer.question == codes.BIDS_FOR_BUILDING)
            case codes.RAISES:  # a step logs a payment and perhaps a sale, and a new debt logs more
                goes_on = (answer[:2], answer.a) == (first[:2], first.a) and answer.after <= last.after + 2
            case _:
                goes_on = False
        if not goes_on:
            break
        length += 1
    return tuple(answers[:length])


def choice_after(fork: Fork, turn: Turn, line: Line) -> Choice:
    """The options at the first question after the line."""
    state, answers = fork.watch(turn, line)
    asked = answers[0]
    fork.memory.restore(state)
    match asked.question:
        case codes.PROPOSES:
            options = [_trade_agreed(answers), (asked._replace(given=0, trade=None),)]
        case codes.BUILDS:
            options = [_first_decision(answers), (asked._replace(given=0),), *_plans(fork, state, asked)]
        case codes.RAISES:
            options = [_first_decision(answers)]
        case _:
            options = [(asked._replace(given=given),) for given in (asked.given, *_other_answers(fork, asked))]
    return Choice(state, list({gist(move): move for move in options}.values()))


def gist(move: Move) -> tuple[object, ...]:
    """What two moves share if they come to the same."""
    return tuple(sorted((each.question, each.given) for each in move)), move[0].trade


def _other_answers(fork: Fork, asked: Answer) -> Sequence[int]:
    table = fork.table
    if asked.question == codes.IN_JAIL:
        can_pay = consulted(table, codes.RAISABLE, asked.seat) >= table.board.fine
        has_card = table.play.seats[asked.seat].jail_cards > 0
        return [codes.STAY] * (not asked.a) + [codes.PAY_FINE] * can_pay + [codes.PLAY_CARD] * has_card
    if asked.question == codes.MOVES:
        return range(min(consulted(table, codes.OPTIONS, asked.a), _MOST_MOVES))
    return (0, 1) if asked.question in _YES_OR_NO else (0,)


def _trade_agreed(answers: Sequence[Answer]) -> Move:
    """The offer on which the stand-ins' haggling ends in a trade, or else no offer."""
    agreed = nothing = answers[0]._replace(given=0, trade=None)
    for answer in answers:
        if answer.question == codes.PROPOSES:
            agreed = nothing
        elif answer.question == codes.ACCEPTS:
            agreed = answers[0]._replace(given=1, trade=answer.trade) if answer.given == 1 else nothing
        else:
            break
    return (agreed,)


def _plans(fork: Fork, state: np.ndarray, asked: Answer) -> Iterator[Move]:
    """Ways to build on one group from cash in hand: a few numbers of buildings, from 1 to the most."""
    table, seat = fork.table, asked.seat
    for group in range(table.board.set_count if table.play.seats[seat].whole_sets else 0):
        steps = list[Answer]()
        while True:
            step = table.play.sets[group].next_site * codes.ACTIONS + codes.BUILD
            if consulted(table, codes.STEP_FLAW, seat, step) != codes.LEGAL:
                break
            table.log.kept = 0
            consulted(table, codes.TAKE_STEP, seat, step)
            steps.append(asked._replace(given=step))
        if steps:
            fork.memory.restore(state)
            for count in np.unique(np.linspace(1, len(steps), _MOST_PLANS).round().astype(int)):
                yield *steps[:count], asked._replace(given=0)
