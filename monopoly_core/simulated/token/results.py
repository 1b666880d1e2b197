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
    """The running totals of a simulation, over independent batches of games.

    They are Python integers, so they neither overflow nor round.
    """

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
        """Add some batches, which hold so many `games` in all. `rests` has a row of counts by place for each batch."""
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
        """The standard error of each place's share of the rolls.

        It comes from the spread between batches, which are independent, as the rolls within a game are not.
        """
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
    """What `simulate` counted, and the odds that it estimates.

    A token *lands* on every square to which dice, a card or a square sends it, and *rests* where the roll ends. Results
    by square have a last row for "In Jail", if the board has a jail.

    Attributes:
        counts: A Series by square, with the number of rolls that ended there.
        odds: A Series by square, with its share of the rolls. `stderr` has the standard errors.
        landings: A DataFrame of the number of landings, with a row for each square and a column for each cause.
        groups: A Series by group, with the number of landings on its squares.
        dice: A Series by total, with how often it was thrown. The Speed Die is not part of the total.
        rolls: The number of rolls that were counted.
        turns: The number of turns that ended in those rolls.
        laps: How often the token passed or reached Go.
        games: The number of independent games among which the rolls were shared.
        batches: The number of sets of games whose spread gives `stderr`.
        seed: The seed, which repeats the run.
        revisions: The revisions of the engine that did the counting. There is one, unless the run went on from an older
            checkpoint.

    Example:
        >>> import monopoly_core as mc
        >>> run = mc.simulate(mc.load("us"), rolls=10**6, seed=1)
        >>> print(f"{run.odds['Go']:.4f} ± {1.96 * run.stderr['Go']:.4f}")
        0.0312 ± 0.0003
        >>> run.landings.loc["In Jail"].to_dict()
        {'dice': 0, 'card': 9312, 'square': 26566, 'third_doubles': 3628}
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
        """The standard error of `odds`, as a Series by square.

        It has `batches` − 1 degrees of freedom, and is missing for a single game. Reading it gives a `ResultWarning` if
        it rests on too few games to be trusted.
        """
        if self._doubt:
            warn(self._doubt)
        return self._stderr

    def __repr__(self) -> str:
        return f"<Simulation of {self.rolls:,} rolls in {self.games:,} games, seed {self.seed}>"
