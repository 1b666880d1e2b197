"""A child process, and the pipes through which it takes turns with its parent to send a message."""

import marshal
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path
from typing import IO, Any

from ...inputs import InputError
from .machine import share_of_cores

FILES_A_CHILD = 2


class Link:
    """One end of a pair of pipes. Once the other side has gone, `send` and `receive` raise one of `GONE`.

    A message is made of numbers, text, bytes, tuples and lists.
    """

    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing

    def send(self, message: Any) -> None:
        data: Any = marshal.dumps(message)
        while (sent := os.write(self._writing, data)) < len(data):
            data = memoryview(data)[sent:]

    def receive(self) -> Any:
        data: Any = os.read(self._reading, 256)
        while True:
            try:
                return marshal.loads(data)
            except EOFError:
                if not (more := os.read(self._reading, 2**16)):
                    raise
                data = bytearray(data) if isinstance(data, bytes) else data
                data += more


GONE = (EOFError, OSError, ValueError)


class Child(Link):
    """A process that runs `module.serve()` in this same Python. It is killed once nothing refers to this object."""

    def __init__(self, module: str, errors: IO[bytes] | int | None = None, folder: Path | None = None) -> None:
        start = [sys.executable, "-P", str(Path(__file__).with_name("child_start.py")), module]
        try:
            process: Any = subprocess.Popen(
                [*start, *map(os.path.abspath, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=os.environ | share_of_cores(sys.maxsize),
            )
        except OSError as error:
            raise InputError(f"a process for a Python player cannot start: {error.strerror}. Enter fewer.") from None
        super().__init__(process.stdout.fileno(), process.stdin.fileno())
        self.process, self.close = process, weakref.finalize(self, _end, process)


def _end(process: Any) -> None:
    process.kill()
    process.wait()
    process.stdin.close()
    process.stdout.close()


def link_to_parent() -> Link:
    """The child's end of the pipes. From here on, what the child prints is dropped, and it can read no input."""
    ends, nothing = (os.dup(0), os.dup(1)), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    if hasattr(os, "register_at_fork"):  # or a child of its own would hold the pipes open after it has gone
        os.register_at_fork(after_in_child=lambda: [os.dup2(nothing, each) for each in ends])
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    return Link(*ends)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)
