"""What is kept of each game."""

import base64
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .faults import Fault

GAMES_IN_A_JOB = 1_000
COLUMNS = ("winner", "rounds", "turns", "leader", "survivors", "buildings")


@dataclass
class Records:
    """The outcomes of a run's games, and the totals of landings and rents over all of them.

    `pieces` has an array for each finished job, with a row of COLUMNS for each game.
    """

    pieces: list[np.ndarray] = field(default_factory=list)
    landings: Any = 0
    rents: Any = 0
    games: int = 0
    faults: list[Fault] = field(default_factory=list)

    def __len__(self) -> int:
        return self.games

    def add(self, part: "Records") -> None:
        self.pieces += part.pieces
        self.faults += part.faults
        self.games += sum(map(len, part.pieces))
        self.landings, self.rents = self.landings + part.landings, self.rents + part.rents

    def rows(self) -> np.ndarray:
        return np.concatenate([np.zeros((0, len(COLUMNS)), np.int64), *self.pieces])

    def to_json(self) -> dict[str, Any]:
        packed = base64.b64encode(zlib.compress(self.rows().astype("<i4").tobytes(), 1)).decode()
        return {
            "rows": packed,
            "landings": np.asarray(self.landings).tolist(),
            "rents": np.asarray(self.rents).tolist(),
        }

    def restore(self, saved: dict[str, Any]) -> None:
        rows = np.frombuffer(zlib.decompress(base64.b64decode(saved["rows"])), "<i4").reshape(-1, len(COLUMNS))
        self.add(Records([rows], np.array(saved["landings"]), np.array(saved["rents"])))
