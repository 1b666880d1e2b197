"""Spreading games with Python players over several cores.

One Python process uses one core, so each core gets a process of its own, called a *host*.
"""

import pickle
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np

from ...inputs import InputError
from ..runtime.children import GONE, Child, link_to_parent
from .driver import Match
from .fixtures import Fixtures
from .players.entrants import pickled
from .records import Records

Strikes = Counter[int]  # by entrant: the games in which it has hung or crashed


class Hosts:
    """What runs the jobs of one run: host processes if the jobs are `spread`, and otherwise this process."""

    def __init__(self, fixtures: Fixtures, spread: bool) -> None:
        self._fixtures, self._spread = fixtures, spread
        self._idle: list[Match | _Host] = []
        self._started: list[Match | _Host] = []
        self._strikes: Strikes = Counter()
        self._jobs_done, self._turn = 0, threading.Condition()

    def run_job(self, job: int, stop: np.ndarray) -> Records:
        """Play one job's games.

        If a player hung or crashed in an earlier job meanwhile, this job is played again with that on record. So the
        number of cores does not change the games.
        """
        records, known, strikes = self._play(job, stop)
        with self._turn:
            while self._jobs_done < job and not stop[0]:
                self._turn.wait(0.1)
        if known != self._strikes and not stop[0]:
            records, _, strikes = self._play(job, stop)
        with self._turn:
            self._strikes, self._jobs_done = strikes, job + 1
            self._turn.notify_all()
        return records

    def close(self) -> None:
        for host in self._started:
            host.close()

    def _play(self, job: int, stop: np.ndarray) -> tuple[Records, Strikes, Strikes]:
        """The records of a job's games, and each entrant's count of hangs and crashes before and after them."""
        try:
            host = self._idle.pop()
        except IndexError:
            self._started.append(host := _Host(self._fixtures) if self._spread else Match(self._fixtures))
        known = self._strikes
        host.strikes = known.copy()
        played = host.play(self._fixtures.numbers(job), stop), known, host.strikes
        self._idle.append(host)
        return played


class _Host:
    """A Match in another process."""

    def __init__(self, fixtures: Fixtures) -> None:
        self._greeting, self.strikes = pickled(fixtures), Strikes()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._child = Child(__name__, self._errors)

    def play(self, games: range, stop: np.ndarray) -> Records:
        try:
            self._child.send(pickle.dumps((self._greeting, self._folder.name, games, self.strikes)))
            self._greeting, reply = b"", pickle.loads(self._child.receive())
        except GONE:
            self._errors.seek(0)
            reason = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(
                f"a process that runs the Python players ended ({reason or f'code {self._child.process.wait()}'}). "
                "It needs the modules that they import, and enough memory."
            ) from None
        records, self.strikes = reply
        return records

    def close(self) -> None:
        self._child.close()
        self._errors.close()
        self._folder.cleanup()


def serve() -> None:
    """Run a host process. It is ended without notice, so its temporary files go in a folder of its parent's."""
    link = link_to_parent()
    match: Any = None
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            greeting, tempfile.tempdir, games, strikes = pickle.loads(link.receive())
            match = match or Match(pickle.loads(greeting))
            match.strikes = strikes
            link.send(pickle.dumps((match.play(games), match.strikes)))
