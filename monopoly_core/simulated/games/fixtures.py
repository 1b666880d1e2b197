"""Which games a run plays: their dice, and who sits where."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .players.entrants import Entrant
from .records import GAMES_IN_A_JOB
from .setup import Setup


@dataclass(frozen=True)
class Fixtures:
    """The list of games that a run plays.

    A *deal* is one seed for the dice and the cards. Without `rotating`, each game has a deal of its own, and the
    entrants keep their seats. With `rotating`, the entrants are shuffled into a circle for each deal, and each run of
    neighbours that fills the seats plays that deal. So every entrant plays every deal once from every seat. `seconds`
    limits a Python player's thinking in one game.
    """

    setup: Setup
    seed: int
    games: int
    entrants: tuple[Entrant, ...]
    rotating: bool = False
    forfeit: bool = False
    seconds: float | None = None
    job_size: int = GAMES_IN_A_JOB

    def numbers(self, job: int) -> range:
        return range(job * self.job_size, min(self.games, (job + 1) * self.job_size))

    def deal(self, game: int) -> int:
        return game // len(self.entrants) if self.rotating else game

    def lineup(self, game: int) -> list[int]:
        """The entrant in each seat."""
        seats, entrants = range(len(self.setup.position.seats)), len(self.entrants)
        if not self.rotating:
            return list(seats)
        block, within = divmod(self.deal(game), GAMES_IN_A_JOB)
        ring = _rings(self.seed, block, entrants)[within]
        return [ring[(game + seat) % entrants] for seat in seats]


@lru_cache(maxsize=8)
def _rings(seed: int, block: int, entrants: int) -> list[list[int]]:
    words = np.random.SeedSequence(seed, spawn_key=(block, 1)).generate_state(GAMES_IN_A_JOB * entrants, np.uint64)
    return words.reshape(-1, entrants).argsort().tolist()


@lru_cache(maxsize=256)
def seed_words(seed: int, block: int) -> np.ndarray:
    """Three 64-bit words to seed each deal of a block. A deal's words do not depend on how many games are played."""
    return np.random.SeedSequence(seed, spawn_key=(block,)).generate_state(3 * GAMES_IN_A_JOB, np.uint64).reshape(-1, 3)
