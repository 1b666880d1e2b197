"""Playing a turn again, on a spare table, as it went up to some point. From there a *stand-in* takes every seat."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...simulated.games.driver import Match, prepare
from ...simulated.games.engine import codes
from ...simulated.games.engine.games import ONE_TURN, advance
from ...simulated.games.engine.table import Chair, Event, Table
from ...simulated.games.fixtures import Fixtures
from ...simulated.games.players.entrants import read_entrant
from ...simulated.games.setup import Setup
from ...simulated.runtime.parts import BY_ADDRESS, address_of
from .states import Memory, array_over
from .turns import Answer, Turn, noted

Action = Callable[[], object]

_ONLY_IF_WANTED = (codes.BIDS_FOR_BUILDING, codes.LIFTS, codes.SELLS_CARD)  # most players are never asked these


class Line(NamedTuple):
    """A way for a turn to begin: with these answers, and with so many of its real throws and cards."""

    answers: tuple[Answer, ...] = ()
    chances: int = 0

    def then(self, *answers: Answer) -> "Line":
        return Line(self.answers + answers, self.chances)


class Fork:
    """The spare table. `begin` sets it up for a line, and the caller may then change it before `play`.

    Without `offering`, stand-ins propose trades only in `watch`. A trade that the judge had not foreseen would
    otherwise pass for the luck of the throw that made it affordable.

    The engine calls back into this class, and an exception there would be lost. So work within `guarded`.
    """

    def __init__(self, setup: Setup, real: Table, stand_in: str, offering: bool) -> None:
        players = (read_entrant(stand_in),) * len(setup.names)
        prepare(players, consulting=True)
        self._match = Match(Fixtures(replace(setup, strategies=players), 0, 1, players))
        self._match.begin(0)
        table = self.table = self._match.table
        self.memory, self._advance = Memory(table), BY_ADDRESS(advance.address)
        self._log, self._address, self._switch = table.log, table.address, np.zeros(1, np.uint8)
        self._events = array_over(table.log.events, np.dtype(Event))
        self._callbacks = BY_ADDRESS(self._answer), BY_ADDRESS(self._break)
        table.log.drain, self._real_bidders = address_of(self._callbacks[1]), real.building_bidders
        self._seat_everyone(real, offering)

    def _seat_everyone(self, real: Table, offering: bool) -> None:
        """Lay out the chairs twice: for the stand-ins, who never interrupt, and for us, who give a line's answers."""
        chairs = self.table.chairs
        self._chairs = array_over(chairs)
        for chair in chairs:
            chair.answerers[codes.INTERRUPTS] = 0
        self._usual = [[each and BY_ADDRESS(each) for each in chair.answerers] for chair in chairs]
        for chair in chairs:
            chair.answerers[codes.PROPOSES] *= offering
        self._stand_ins = self._chairs.copy()
        for seat, theirs in enumerate(real.chairs):
            chairs[seat] = Chair(chairs[seat].own)
            chairs[seat].answerers[:] = [address_of(self._callbacks[0])] * codes.QUESTIONS
            for question in _ONLY_IF_WANTED:
                chairs[seat].answerers[question] *= bool(theirs.answerers[question])
        self._ours = self._chairs.copy()

    def guarded(self) -> AbstractContextManager[None]:
        return self._match.umpire.watching_for_interrupts(always=True)

    def begin(self, turn: Turn, line: Line) -> None:
        self.memory.restore(turn.state)
        self._chairs[:] = self._ours
        table, log = self.table, self._log
        table.interrupters = bool(turn.answers and turn.answers[0].question == codes.INTERRUPTS)
        table.building_bidders, table.script.length, table.script.read = self._real_bidders, 0, 0
        log.kept, log.count, log.total = 1, 0, 0
        self._waiting = list(reversed(line.answers))
        self._at_event: Action | None = None
        self.at_last_answer: Action | None = None
        self.improvise: Callable[[int, int, int, int], int] = self.hand_over

    def at_event(self, place: int, action: Action) -> None:
        """Act just as the turn's event at this place is to be logged. The log seems full then, and so calls us."""
        self._at_event, self._log.count = action, codes.MOST_EVENTS - place

    def play(self, turns: int = 1) -> bool:
        """Returns whether the game goes on."""
        return bool(self._advance(self._address, self._switch.ctypes.data, ONE_TURN, turns, 0, 0))

    @property
    def events(self) -> np.ndarray:
        """Those of the turn, unless `at_event` was used. The next `play` overwrites them."""
        return self._events[: self._log.count]

    def seat_stand_ins(self) -> None:
        self._chairs[:], self.table.building_bidders = self._stand_ins, 1

    def stand_in(self, seat: int, question: int, a: int, b: int) -> int:
        answerer = self._usual[seat][question]
        return answerer(self._address, self.table.chairs[seat].own, seat, question, a, b) if answerer else 0

    def in_full(self, turn: Turn) -> Turn:
        """The turn with an answer of 0 for each question that a player was spared."""
        waiting, answers = list(reversed(turn.answers)), list[Answer]()

        def improvise(seat: int, question: int, a: int, b: int) -> int:
            spared = Answer(seat, question, 0, a, b, None, self._log.total)
            was_asked = waiting and (waiting[-1][:2], waiting[-1].after) == (spared[:2], spared.after)
            answers.append(waiting.pop() if was_asked else spared)
            return self._give(answers[-1])

        self.begin(turn, Line())
        self.improvise = improvise
        self.play()
        if waiting or self._log.total != len(turn.events) or self.table.play.cash[:] != turn.cash:
            raise RuntimeError(f"turn {turn.number} went differently in review. Please report this, with the seed.")
        return replace(turn, answers=tuple(answers))

    def watch(self, turn: Turn, line: Line) -> tuple[np.ndarray, list[Answer]]:
        """The state at the first question after the line, and the stand-ins' answers from there on."""
        states, answers = list[np.ndarray](), list[Answer]()

        def improvise(seat: int, question: int, a: int, b: int) -> int:
            if not states:
                states.append(self.memory.save())
            answers.append(noted(self.table, seat, question, a, b, self.stand_in(seat, question, a, b)))
            return answers[-1].given

        self.begin(turn, line)
        self.improvise = improvise
        self.play()
        return states[0], answers

    def _answer(self, table: int, own: int, seat: int, question: int, a: int, b: int) -> int:
        waiting = self._waiting
        if not waiting:
            return self.improvise(seat, question, a, b)
        if waiting[-1][:2] != (seat, question):  # such as a bid for a house that only this line wants
            return self.stand_in(seat, question, a, b)
        answer = waiting.pop()
        if not waiting and self.at_last_answer:
            self.at_last_answer()
        return self._give(answer)

    def _give(self, answer: Answer) -> int:
        if answer.trade and answer.question == codes.PROPOSES:
            answer.trade.write(self.table.offer)
        return answer.given

    def hand_over(self, seat: int, question: int, a: int, b: int) -> int:
        self.seat_stand_ins()
        return self.table.chairs[seat].answerers[question] and self.stand_in(seat, question, a, b)

    def _break(self, *unused: int) -> int:
        action, self._at_event = self._at_event, None
        if action:
            action()
        return 0
