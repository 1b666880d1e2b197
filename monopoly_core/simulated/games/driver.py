"""Calling the compiled engine from Python, for many games at once, or for one game a turn at a time."""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np

from ..runtime.parts import BY_ADDRESS, address_of
from .engine import facts
from .engine.games import ONE_TURN, PLAY_OUT, START, advance
from .engine.laying import lay_table
from .engine.table import Event, Log
from .faults import AT_ONCE, Fault
from .fixtures import Fixtures, seed_words
from .players.bridge import Umpire
from .players.entrants import Entrant, is_python
from .players.habits.answers import by_habit
from .players.seating import Seating, compiled_code
from .records import COLUMNS, GAMES_IN_A_JOB, Records
from .setup import Setup

_NO_STOP = np.zeros(1, np.uint8)
_EVENT = np.dtype(Event)
_STRIKES = 3  # a hang or a crash costs seconds, so after this many a player is asked no more
_BANNED = f"it hung or crashed in {_STRIKES} games, and was not asked again."


def prepare(entrants: Iterable[Entrant] = (), announce: bool = True, consulting: bool = False) -> None:
    """Compile the engine and what these players need, or load it all from the cache."""
    entrants = list(entrants)
    needed = [advance, by_habit, *compiled_code(entrants)]
    for code in needed + [facts.consult] * (consulting or any(map(is_python, entrants))):
        code.prepare(_announce if announce else lambda: None)


@cache
def _announce() -> None:
    print("Compiling the game engine. This takes about a minute, and happens once.", file=sys.stderr)


def _numbers(array: Any, kind: Any = np.int64) -> np.ndarray:
    """An array of the engine's Table as a NumPy matrix, which shares its memory."""
    return np.frombuffer(array, kind).reshape(len(array), -1)


class Match:
    """The engine's Table, set up for a run, and that run's entrants. Close it, to end the processes of its players.

    `strikes` counts, for each entrant, the games in which it has hung or crashed.
    """

    def __init__(self, fixtures: Fixtures) -> None:
        setup, self._fixtures = fixtures.setup, fixtures
        self.umpire, self.strikes = Umpire(fixtures.seconds), Counter[int]()
        self._seating = Seating(setup.game, setup.names, fixtures.entrants, self.umpire)
        self.table, self.close = self._seating.table, self._seating.close
        lay_table(self.table, setup.game, setup.position, setup.max_rounds, setup.decks == "replace")
        setup.opening.lay(self.table)
        self._seeds, self.results = _numbers(self.table.batch.seeds, np.uint64), _numbers(self.table.batch.results)

    def begin(self, game: int, known: Sequence[Fault] = ()) -> list[int]:
        """Make `game` the next one that the engine plays, and return the entrant in each seat.

        Faults that are `known` from an earlier run of that game are repeated, without asking the player.
        """
        deal, lineup = self._fixtures.deal(game), self._fixtures.lineup(game)
        self._seeds[0] = seed_words(self._fixtures.seed, deal // GAMES_IN_A_JOB)[deal % GAMES_IN_A_JOB]
        banned = [seat for seat, entrant in enumerate(lineup) if self.strikes.get(entrant, 0) >= _STRIKES]
        bans = [Fault(game, seat, "all", AT_ONCE, _BANNED) for seat in banned]
        self.umpire.begin(game, f"{self._fixtures.seed}/{deal}", [*known, *bans])
        self._seating.seat(lineup)
        return lineup

    def advance(self, action: int, count: int = 1, stop: np.ndarray = _NO_STOP) -> bool:
        goes_on = advance(self.table.address, stop.ctypes.data, action, count, 0, 0)
        self.umpire.raise_interrupt()
        return bool(goes_on)

    def play(self, games: range, stop: np.ndarray = _NO_STOP) -> Records:
        """Play these games.

        Compiled players in fixed seats play them all in one call, so the games must lie within one block of
        `seed_words`.
        """
        fixtures, rows, tally = self._fixtures, [], self.table.tally
        landings, rents = _numbers(tally.landings)[:, 0], _numbers(tally.rents)[:, 0]
        landings[:] = rents[:] = 0
        self.umpire.faults = []
        if fixtures.rotating or any(map(is_python, fixtures.entrants)):
            with self.umpire.watching_for_interrupts():
                for game in games:
                    lineup, earlier = self.begin(game), len(self.umpire.faults)
                    self.advance(PLAY_OUT, 1, stop)
                    for fault in self.umpire.faults[earlier:]:
                        if fault.call != AT_ONCE and self._seating.is_lost(lineup[fault.seat]):
                            self.strikes[lineup[fault.seat]] += 1
                    rows.append(self.results[:1].copy())
                    if stop[0] or (self.umpire.faults and not fixtures.forfeit):
                        break
        else:
            self.begin(games[0])
            block, first = divmod(games[0], GAMES_IN_A_JOB)
            self._seeds[: len(games)] = seed_words(fixtures.seed, block)[first : first + len(games)]
            self.advance(PLAY_OUT, len(games), stop)
            rows.append(self.results[: len(games)])
        results, game_ = np.concatenate(rows), fixtures.setup.game
        if np.bitwise_count(results[:, len(COLUMNS)]).sum() > len(self.umpire.faults):
            raise RuntimeError("a compiled player broke a rule. Please report this, with the board and the seed.")
        totals = landings[: len(game_.places)].copy(), rents[: len(game_.squares)].copy()
        return Records([results[:, : len(COLUMNS)].copy()], *totals, faults=self.umpire.faults)


def run_job(fixtures: Fixtures, job: int, stop: np.ndarray) -> Records:
    with closing(Match(fixtures)) as match:
        return match.play(fixtures.numbers(job), stop)


def job_runner(fixtures: Fixtures) -> Callable[[int, np.ndarray], Records]:
    """Like `run_job`, but each thread lays its table only once. For compiled players, which leave nothing to close."""
    own = threading.local()

    def run(job: int, stop: np.ndarray) -> Records:
        if not hasattr(own, "match"):
            own.match = Match(fixtures)
        return own.match.play(fixtures.numbers(job), stop)

    return run


class _LogReader:
    """Switches the engine's log on, and takes its events as an array with the fields of an `Event`."""

    def __init__(self, log: Log) -> None:
        pages, events = list[np.ndarray](), _numbers(log.events)
        self._log, self._events, self._pages = log, events, pages
        self._drain = BY_ADDRESS(lambda *_: pages.append(events.copy()) or 0)  # type: ignore[func-returns-value]
        log.kept, log.drain = 1, address_of(self._drain)

    def take(self) -> np.ndarray:
        """The events since the last call."""
        events = np.concatenate([*self._pages, self._events[: self._log.count]])
        if len(events) != self._log.total:  # nothing can be raised through compiled code
            raise MemoryError("some events could not be kept, for lack of memory or because of an interruption.")
        self._pages.clear()
        self._log.count = self._log.total = 0
        return events.reshape(-1).view(_EVENT)


def logged_games(
    setup: Setup, seed: int, deals: Iterable[int], faults: Mapping[int, Sequence[Fault]]
) -> Generator[tuple[np.ndarray, list[int]], None, None]:
    """Play each deal with its known faults, and give its events and its row of COLUMNS."""
    prepare(setup.strategies)
    with closing(Match(Fixtures(setup, seed, 0, setup.strategies))) as match:
        log = _LogReader(match.table.log)
        for deal in deals:
            match.begin(deal, faults.get(deal, ()))
            with match.umpire.watching_for_interrupts(always=True):
                match.advance(PLAY_OUT)
            yield log.take(), match.results[0, : len(COLUMNS)].tolist()


class Stepper:
    """One game, played a turn at a time on the dice of deal `number` (see Fixtures).

    `table` may be changed before `start`, and read at any time. `setting_up` has the events of the start. With
    `turns`, the game is broken off after so many.
    """

    def __init__(
        self, setup: Setup, seed: int, number: int = 0, faults: Sequence[Fault] = (), turns: int | None = None
    ) -> None:
        self._match = Match(Fixtures(setup, seed, number + 1, setup.strategies))
        self._match.begin(number, faults)
        self.table, self.goes_on, self.close = self._match.table, True, self._match.close
        self._log, self._turns = _LogReader(self.table.log), turns

    @property
    def outcome(self) -> dict[str, int]:
        return dict(zip(COLUMNS, self._match.results[0].tolist(), strict=False))

    @property
    def worths(self) -> list[int]:
        return self.table.batch.worths[: self.table.play.players]

    @property
    def faults(self) -> list[Fault]:
        return self._match.umpire.faults

    def start(self) -> None:
        self.goes_on = self._match.advance(START)
        self.setting_up = self._log.take()

    def turn(self) -> np.ndarray:
        """Play one turn, and return its events."""
        with self._match.umpire.watching_for_interrupts():
            self.goes_on = self._match.advance(ONE_TURN) and self.table.play.turns != self._turns
        return self._log.take()
