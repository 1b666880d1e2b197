"""What a simulation counted, and how sure its estimates are."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...inputs import warn
from ...model.game import Game
from ...model.labels import cause_index, group_totals, place_index


@dataclass
class Tally:
    """Sums over batches of games. They are Python integers, so they neither overflow nor round."""

    rests: np.ndarray
    landings: np.ndarray
    totals: np.ndarray
    rests_squared: np.ndarray
    rests_by_rolls: np.ndarray
    rolls_squared: int = 0
    batches: int = 0
    games: int = 0
    turns: int = 0
    laps: int = 0

    @classmethod
    def empty(cls, game: Game) -> "Tally":
        places = len(game.places)
        shapes = [places, (places, len(cause_index(game))), len(game.rules.dice.totals), places, places]
        return cls(*(np.zeros(shape, dtype=object) for shape in shapes))

    def __len__(self) -> int:
        return self.rests.sum()

    def add_batches(self, games: int, rests: np.ndarray) -> None:
        """`rests` has a row for each batch."""
        rests = rests.astype(object)
        rolls = rests.sum(axis=1)
        self.batches += len(rests)
        self.games += games
        self.rests += rests.sum(axis=0)
        self.rests_squared += (rests**2).sum(axis=0)
        self.rests_by_rolls += rolls @ rests
        self.rolls_squared += rolls @ rolls

    def add(self, part: "Tally") -> None:
        for name, value in vars(part).items():
            setattr(self, name, getattr(self, name) + value)

    def to_json(self) -> dict[str, Any]:
        return {name: np.asarray(value, dtype=object).tolist() for name, value in vars(self).items()}

    def restore(self, saved: dict[str, Any]) -> None:
        for name, value in saved.items():
            setattr(self, name, np.array(value, dtype=object) if isinstance(value, list) else value)

    def standard_errors(self) -> np.ndarray:
        """Rolls within a game depend on each other, but batches do not: use the spread between batches."""
        if self.batches < 2:
            return np.full(len(self.rests), np.nan)
        rolls = len(self)
        # The sum over batches of (rests - odds × its rolls)², times rolls² to stay in integers.
        spread = (
            rolls**2 * self.rests_squared
            - 2 * rolls * self.rests * self.rests_by_rolls
            + self.rests**2 * self.rolls_squared
        )
        return np.sqrt((spread * self.batches / ((self.batches - 1) * rolls**4)).astype(float))


class Simulation:
    """The result of `simulate`.

    `counts` are rests, `odds` their share of the rolls, and `stderr` the standard error of `odds`.
    `landings` has a column for each cause, `groups` adds them up by group, and `dice` counts totals,
    without the Speed Die.
    `rolls`, `turns` (those that ended), `laps`, `games`, `batches` and `seed` are whole numbers.
    `revisions` are those of the engine that did the counting.
    """

    def __init__(self, game: Game, tally: Tally, seed: int, revisions: tuple[int, ...] = (), doubt: str = "") -> None:
        squares, totals = place_index(game), pd.Index(game.rules.dice.totals, name="total")
        self.seed, self.games, self.turns, self.laps = seed, tally.games, tally.turns, tally.laps
        self.rolls = len(tally)
        self.batches, self.revisions = tally.batches, revisions
        self.counts = pd.Series(tally.rests.astype(np.int64), squares, name="rests")
        self.odds = (self.counts / self.rolls).rename("probability")
        self._stderr, self._doubt = pd.Series(tally.standard_errors(), squares, name="stderr"), doubt
        self.landings = pd.DataFrame(tally.landings.astype(np.int64), squares, cause_index(game))
        self.groups = group_totals(game, self.landings.sum(axis=1)).rename("landings")
        self.dice = pd.Series(tally.totals.astype(np.int64), totals, name="throws")

    @property
    def stderr(self) -> pd.Series:
        """It has `batches` - 1 degrees of freedom, and warns if it rests on too few games to be trusted."""
        if self._doubt:
            warn(self._doubt)
        return self._stderr

    def __repr__(self) -> str:
        return f"<Simulation of {self.rolls:,} rolls in {self.games:,} games, seed {self.seed}>"
