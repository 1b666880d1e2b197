"""Playing a game from its start, as far as the first question that the person has not answered.

The engine cannot wait in the middle of a turn. So its table is copied at that question, and the rest of the turn is
thrown away.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ...simulated.games.engine import codes
from ...simulated.games.engine.state import Play
from ...simulated.games.engine.table import Table
from ...simulated.games.faults import Fault
from ...simulated.games.players.player import DECISIONS
from ...simulated.games.players.view import Window
from ...simulated.games.setup import Setup
from ...simulated.runtime.parts import BY_ADDRESS, address_of
from .lineup import Lineup
from .recording import Answers, copied, recorded

# What one tap means: the person's next answer to each of some decisions.
Plan = Mapping[str, Any]

# In a plan, this refuses every offer that comes before the person's next move.
REFUSING_ALL = "refusing all"

_STOP = -1  # the engine takes it for a foul, and asks this player no more


class Several(list[Any]):
    """In a plan, the answers to the next few questions of one kind."""


@dataclass(frozen=True)
class History:
    """All that is needed to play a game again: the seed, every seat's answers, and the faults of Python players."""

    seed: int
    answers: list[Answers]
    faults: Sequence[Fault] = ()


class Question(NamedTuple):
    """A question of the engine, as engine/questions.py lists them."""

    kind: int
    a: int
    b: int


class Turn(NamedTuple):
    round: int
    mover: int
    events: np.ndarray


@dataclass(frozen=True)
class Moment:
    """A game at a `question` to the person, or at its end if that is None. It ends too if the person is bankrupt.

    `turns` has the one that is under way as its last, and `as_turn_began` is the state of play before that one.
    """

    lineup: Lineup
    history: History
    table: Table
    question: Question | None
    turns: list[Turn]
    as_turn_began: Play

    @cached_property
    def window(self) -> Window:
        from ...simulated.games.engine.facts import consulted  # numba is slow to import, and figures never need it

        return Window(self.table, self.lineup.setup.game, self.lineup.setup.names, partial(consulted, self.table))

    @property
    def is_before_throw(self) -> bool:
        return _is_before_throw(self.table.play, self.as_turn_began)


def _is_before_throw(now: Play, as_turn_began: Play) -> bool:
    return as_turn_began.stage == codes.TO_ROLL and now.rolls == as_turn_began.rolls


def recorded_setup(lineup: Lineup, answers: list[Answers]) -> Setup:
    """The setup in which every seat repeats its answers, and adds its further ones to them."""
    seats = enumerate(zip(lineup.players, answers, strict=True))
    return replace(lineup.setup, strategies=tuple(recorded(*each, seat != lineup.seat) for seat, each in seats))


def play_on(lineup: Lineup, history: History, plan: Plan, pauses: bool) -> Moment:
    """Play the history, and then the plan. With `pauses`, the person may act before the other players' throws too."""
    return _Run(lineup, history, plan, pauses).moment()


class _Run:
    def __init__(self, lineup: Lineup, history: History, plan: Plan, pauses: bool) -> None:
        from ...simulated.games.driver import Stepper, prepare  # numba is slow to import, and figures never need it

        self._lineup, self._seed, self._pauses = lineup, history.seed, pauses
        self._plan = {name: list(each) if isinstance(each, Several) else [each] for name, each in plan.items()}
        self._answers, self._asked = copied(history.answers), Counter[str]()
        setup = recorded_setup(lineup, self._answers)
        prepare(setup.strategies)
        self._game = Stepper(setup, history.seed, 0, history.faults)
        self._turns: list[Turn] = []
        self._stopped: Moment | None = None

    def moment(self) -> Moment:
        game, seat = self._game, self._lineup.seat
        answerers, gate = game.table.chairs[seat].answerers, BY_ADDRESS(self._gate)
        self._ask_person = BY_ADDRESS(answerers[codes.BUYS])
        answerers[:] = [address_of(gate)] * codes.QUESTIONS
        with closing(game):
            game.start()
            play = game.table.play
            self._as_turn_began = Play.from_buffer_copy(play)
            while game.goes_on and not play.seats[seat].bankrupt and not self._stopped:
                began = self._as_turn_began = Play.from_buffer_copy(play)
                events = game.turn()[: self._stopped.table.log.total if self._stopped else None]
                self._turns.append(Turn(began.round, began.seat, events))
            return self._stopped or self._now(None)

    def _gate(self, table: int, own: int, seat: int, kind: int, a: int, b: int) -> int:
        """Stands before the person's Player, and stops the game at a question to which that has no answer."""
        decision = DECISIONS[kind]
        given = self._answers[seat][decision]
        if self._asked[decision] == len(given):
            if self._plan.get(decision):
                given.append(self._plan[decision].pop(0))
            elif self._goes_without_saying(kind):
                given.append(None if kind == codes.BUILDS else False)
            else:
                self._stopped = self._now(Question(kind, a, b))
                return _STOP
        self._asked[decision] += 1
        return self._ask_person(table, own, seat, kind, a, b)

    def _goes_without_saying(self, kind: int) -> bool:
        """Whether the answer is no, without a tap."""
        from ...simulated.games.engine.facts import consulted

        table, seat = self._game.table, self._lineup.seat
        if kind == codes.ACCEPTS:
            return REFUSING_ALL in self._plan
        if kind == codes.INTERRUPTS:
            return table.play.seat != seat and not self._pauses
        if kind == codes.BUILDS and not (table.rules.trading or _is_before_throw(table.play, self._as_turn_began)):
            return bool(table.rules.between_turns) and not consulted(table, codes.LEGAL_STEPS, seat)
        return kind == codes.SELLS_CARD and bool(table.rules.between_turns)  # it is offered beside the throw

    def _now(self, question: Question | None) -> Moment:
        table = Table.from_buffer_copy(self._game.table)
        table.address = table.location
        history = History(self._seed, copied(self._answers), tuple(self._game.faults))
        return Moment(self._lineup, history, table, question, self._turns, self._as_turn_began)
