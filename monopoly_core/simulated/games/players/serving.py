"""What runs in a Python player's own process. `apart.py` is the other side."""

import io
import mmap
import pickle
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from ....inputs import InputError
from ....model.game import Game
from ...runtime.children import GONE, Link, link_to_parent
from ..engine.table import Table
from ..strategies import Strategy
from .bridge import InThisProcess
from .entrants import PlayerFile, base_of, in_words, taken_over
from .expert.entrant import Expert
from .player import Player
from .view import Offer, View, Window
from .working_folder import copy_before_writing

PRINTED = -1


def serve() -> None:
    link = link_to_parent()
    at_hand = {each.__name__: each for each in (Player, View, Offer, Strategy, Expert, InputError)}
    vars(sys.modules["monopoly_core"]).update(at_hand)  # these load no pandas: see runtime/child_start.py
    with suppress(*GONE, KeyboardInterrupt):
        link.send(None)
        _Server(link, *pickle.loads(link.receive())).run()


class _Server:
    def __init__(
        self, link: Link, player: PlayerFile | bytes, table: Path, game: Game, names: list[str], is_heard: bool
    ) -> None:
        self._link, self._player, self._printed = link, player, io.StringIO() if is_heard else None
        with table.open("r+b") as file:
            self._window = Window(Table.from_buffer(mmap.mmap(file.fileno(), 0)), game, names, self._consult)
        sys.stdout, sys.dont_write_bytecode = self._printed or sys.stdout, True
        if Path.cwd().parent.samefile(table.parent):
            copy_before_writing(Path.cwd())

    def run(self) -> None:
        with nullcontext() if isinstance(self._player, bytes) else self._player.helpers():
            try:
                player = pickle.loads(self._player) if isinstance(self._player, bytes) else self._player.load()
                speaker, habits = InThisProcess(player, self._window), base_of(player)
                habits = Strategy(**vars(habits)) if isinstance(habits, Strategy) else habits  # not a class of its own
                loaded = pickle.dumps((habits, taken_over(player)))
            except BaseException as error:
                return self._reply(in_words(error))
            self._reply(loaded)
            while True:
                self._reply(speaker.answer(*self._link.receive()))

    def _reply(self, reply: Any) -> None:
        if self._printed and not self._printed.closed and self._printed.tell():
            self._consult(PRINTED, self._printed.getvalue())
            self._printed.truncate(self._printed.seek(0))
        self._link.send(reply)

    def _consult(self, *request: Any) -> Any:
        self._link.send(request)
        return self._link.receive()
