"""A Python player in a process of its own, where nothing that it does by accident can reach another player.

The process sees the table through shared memory. It is sent each question, and asks back for what only the rules
can work out. This is no sandbox.
"""

import math
import mmap
import pickle
import subprocess
import sys
import tempfile
import threading
import weakref
from ctypes import sizeof
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from ....inputs import InputError
from ...runtime.children import GONE, Child
from ..engine.table import Table
from ..strategies import Strategy
from .compiled import CompiledPlayer
from .entrants import PlayerApart, PlayerFile
from .serving import PRINTED
from .view import Window
from .working_folder import folder_of_links

SECONDS_TO_LOAD = 20
_CRASHED = "it ended its Python process."
_SLOW_TO_LOAD = f"it took over {SECONDS_TO_LOAD} seconds to load. Put any games under `if __name__ == '__main__':`."


class SharedTable:
    """An empty Table for the engine, held in a temporary file that other processes can map into their memory."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="players-", ignore_cleanup_errors=True)
        self.path = Path(self._folder.name, "table")
        self.path.write_bytes(bytes(sizeof(Table)))
        with self.path.open("r+b") as file:
            self.table = Table.from_buffer(mmap.mmap(file.fileno(), 0))

    def close(self) -> None:
        self._folder.cleanup()


class InItsOwnProcess:
    """The link to one player's process.

    With `is_timed`, the process is ended if it overruns a deadline, and what the player prints is dropped.
    """

    def __init__(self, entrant: PlayerApart, window: Window, shared: SharedTable, is_timed: bool) -> None:
        self._entrant, self._window, self._shared, self._is_timed = entrant, window, shared, is_timed
        self._child: Any = None
        beside = [Path(entrant.player.path).parent] if isinstance(entrant.player, PlayerFile) else []
        self._folder = folder_of_links(shared.path.parent, [Path(), *beside]) if entrant.own_folder else None
        self.deadline, self.is_running = math.inf, False

    def start(self) -> tuple[Strategy | CompiledPlayer, list[int]] | str:
        """Load the player. Gives its habits and the questions that it answers itself, or else what went wrong."""
        self.close()
        self._child = Child(f"{__package__}.serving", subprocess.DEVNULL if self._is_timed else None, self._folder)
        try:
            self._child.receive()
        except GONE:
            raise InputError("a process for a Python player could not start. It may lack memory.") from None
        self.is_running = True
        if self._is_timed:
            _WATCH.add(self)
        greeting = self._entrant.player, self._shared.path, self._window.game, self._window.names, not self._is_timed
        deadline = monotonic() + SECONDS_TO_LOAD if self._is_timed else math.inf
        reply = self._exchange(pickle.dumps(greeting), deadline)
        if isinstance(reply, bytes):
            return pickle.loads(reply)
        self.close()
        return _SLOW_TO_LOAD if monotonic() > deadline else reply

    def answer(self, seat: int, question: int, a: int, b: int, new_game: str, deadline: float) -> int | str:
        return self._exchange((seat, question, a, b, new_game), deadline)

    def _exchange(self, message: Any, deadline: float) -> Any:
        """Send a message and return the reply. Meanwhile the process may send what it printed, or consult the rules."""
        child, self.deadline = self._child, deadline
        try:
            child.send(message)
            while type(reply := child.receive()) is tuple:
                child.send(sys.stdout.write(reply[1]) if reply[0] == PRINTED else self._window.consult(*reply))
            return reply
        except GONE:
            self.stop()
            return _CRASHED
        finally:
            self.deadline = math.inf

    def stop(self) -> None:
        """Kill the process. Any thread may call this, and the next game starts the player again."""
        self.is_running = False
        self._child.process.kill()

    def close(self) -> None:
        self.is_running = False
        if self._child:
            self._child.close()


class _Watch:
    """One thread, which stops each process that overruns its deadline."""

    def __init__(self) -> None:
        self._watched: weakref.WeakSet[InItsOwnProcess] = weakref.WeakSet()
        self._lock, self._is_on = threading.Lock(), False

    def add(self, player: InItsOwnProcess) -> None:
        with self._lock:
            self._watched.add(player)
            if not self._is_on:
                self._is_on = True
                threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while self._look():
            sleep(0.05)

    def _look(self) -> bool:
        with self._lock:
            running = [each for each in self._watched if each.is_running]
            for each in running:
                if each.deadline < monotonic():
                    each.stop()
            self._is_on = bool(running)
            return self._is_on


_WATCH = _Watch()
