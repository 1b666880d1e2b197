"""Tournaments of Python players, each in a process of its own, beside the plain C token loop."""

import inspect
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import monopoly_core as mc

from .games import Buyer
from .simulator import c_loop
from .timing import best_time, report


def megabytes_in_use() -> float:
    """Of this process and all below it. Where the system can tell, a page that several share counts once."""
    total = 0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 2**20


@contextmanager
def watching_memory() -> Iterator[list[float]]:
    seen, done = [megabytes_in_use()], threading.Event()

    def watch() -> None:
        while not done.wait(2):
            seen.append(megabytes_in_use())

    threading.Thread(target=watch, daemon=True).start()
    yield seen
    done.set()


def measure(entrants: int, games: int, turns_a_game: float, c_rate: float) -> None:
    source = f"from typing import Any\nimport monopoly_core as mc\n{inspect.getsource(Buyer)}"
    with tempfile.TemporaryDirectory() as folder:
        for number in range(entrants):
            Path(folder, f"student{number}.py").write_text(source)
        start = best_time(lambda: mc.tournament(mc.load(), folder, games=4, seed=1, progress=False), 1)
        with watching_memory() as megabytes:
            began = time.perf_counter()
            league = mc.tournament(mc.load(), folder, games=games, seed=1, progress=False)
            rate = turns_a_game * len(league.games) / (time.perf_counter() - began - start)
    name = f"a tournament of {entrants} Python players"
    report(name, f"{rate / 1e6:.3f} M turns/s", f"1/{c_rate / rate:.0f} of the C loop", "1/500")
    report("  its start, and the memory of all its processes", f"{start:.0f} s, {max(megabytes):.0f} MB", "", "4 GB")


def main() -> None:
    turns_a_game = mc.play(mc.load(), 4, 2_000, 1, Buyer(), progress=False).games["turns"].mean()
    with c_loop() as rate:
        c_rate = max(rate() for _ in range(3))
    for entrants, games in ((4, 8_000), (30, 1_000)):
        measure(entrants, games, turns_a_game, c_rate)
