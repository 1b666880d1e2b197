"""`Master`, which is what the name "master" stands for."""

from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING

from .....files.bundled import NETWORK
from .....model.game import Game
from ....runtime.parts import Part, write
from ...network.layout import aligned
from ..compiled import CompiledPlayer
from ..expert.entrant import Expert
from .settings import RANGES
from .wits import Wits

if TYPE_CHECKING:
    from ....runtime.linking import Callback


@cache
def _shipped_digest() -> str:
    return sha256(NETWORK.read_bytes()).hexdigest()[:16]


@dataclass(frozen=True)
class Master(CompiledPlayer):
    """The player that goes by the network. In a game that the network does not know, it plays as the expert does.

    `changes` are pairs of a setting and its number. A checkpoint keeps the other two fields, so that it is not resumed
    by a master that has learnt or been tuned anew.
    """

    name: str = "master"
    changes: tuple[tuple[str, float], ...] = ()
    network: str = field(default_factory=_shipped_digest)
    expert: Expert = field(default_factory=lambda: Expert(without="offering"))

    questions = Expert.questions

    def code(self) -> "Callback":
        from .answers import as_master  # numba is slow to import, and exact work never needs it

        return as_master

    def own_data(self, game: Game, players: int) -> Part:
        from ...network.loading import network_for, why_not  # a Python player's own process must not load NumPy

        network = None if why_not(game, players) else network_for(game)
        expert = self.expert if network else Expert()
        wits, mind = aligned(Wits), expert.own_data(game, players)
        vars(wits)["kept_alive"] = network, mind
        write(wits, network=network.location if network else 0, expert=expert.code().address, mind=mind.location)
        write(wits.settings, **{name: each.first_guess for name, each in RANGES.items()} | dict(self.changes))
        return wits
