"""The results of many games."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ...inputs import InputError, at, count, warn
from ...model.labels import place_index
from .intervals import median_interval, rate_intervals
from .records import COLUMNS, Records
from .replay import Replay
from .setup import Setup, trades_allowed

LONGEST_REPLAY = 10**6


class Games:
    """The result of `play`. Seats count from 0.

    `games` has a row for each: the `winner` (missing at the cap), its `rounds` and `turns`, and at its end the
    `leader` by net worth, the `survivors` and the `buildings` (5 for a hotel). `win_rates` has a row for each seat,
    and one for the games at the cap, with 95% intervals. `landings` and `rents` are totals by square.
    `faults` lists the games that Python players forfeited, and why.
    `revisions` are those of the engine that played the games: one, unless they came from an older checkpoint.
    """

    def __init__(self, setup: Setup, records: Records, seed: int, revisions: tuple[int, ...] = ()) -> None:
        self._setup, self._records, self.seed, self.revisions = setup, records, seed, revisions
        self.games = pd.DataFrame(records.rows(), columns=COLUMNS).rename_axis("game")
        self.games["winner"] = self.games["winner"].astype("Int64").replace(-1, pd.NA)
        self.landings = pd.Series(records.landings, place_index(setup.game), name="landings")
        self.rents = pd.Series(records.rents, place_index(setup.game)[: len(setup.game.squares)], name="rent")
        self.faults = fault_table(records, lambda _, seat: setup.names[seat])
        wins = [int((self.games["winner"] == seat).sum()) for seat in range(len(setup.names))]
        index = pd.Index([*setup.names, "at the cap"], name="outcome")
        self.win_rates = rate_intervals(pd.Series([*wins, len(records) - sum(wins)], index), len(records))
        self.win_rates.insert(0, "strategy", [*(each.name for each in setup.strategies), ""])
        self.win_rates.attrs["method"] = (
            f"The games are played with {setup.players_in_words}, for up to {setup.max_rounds:,} rounds. "
            + trades_allowed(setup.game)
        )

    @property
    def length(self) -> pd.DataFrame:
        """The `median rounds`, and the share of games `at the cap`, each with its 95% interval from `low` to `high`.

        A game at the cap counts as longer than any that ended, so the median does not depend on the cap. It is infinite
        if half of the games reach the cap. A mean would depend on it, since some games never end.
        """
        capped = self.win_rates[["rate", "low", "high"]].iloc[-1]
        rows = {"median rounds": median_interval(uncut_rounds(self.games)), "at the cap": tuple(capped)}
        return pd.DataFrame.from_dict(rows, orient="index", columns=["value", "low", "high"])

    def __repr__(self) -> str:
        capped = self.games["winner"].isna().sum()
        return (
            f"<{len(self.games):,} games of {len(self._setup.names)} players, {capped:,} at the cap, seed {self.seed}>"
        )

    def replay(self, game: int = 0) -> Replay:
        """One of these games again, with its `log` in words and each player's net `worth` by round."""
        number = count("game", game, most=len(self.games) - 1)
        return replay_of(self._setup, self.seed, number, self._records, number)


def uncut_rounds(games: pd.DataFrame) -> np.ndarray:
    """Each game's rounds, or infinity if it was cut off with players still in it."""
    return np.where(games["winner"].isna() & (games["survivors"] > 0), np.inf, games["rounds"])


def fault_table(records: Records, player_at: Callable[[int, int], str]) -> pd.DataFrame:
    rows = [(each.game, player_at(each.game, each.seat), each.decision, each.problem) for each in records.faults]
    return pd.DataFrame(rows, columns=["game", "player", "decision", "problem"])


def announce_forfeits(faults: pd.DataFrame) -> None:
    for player, its in faults.groupby("player", sort=False):
        first, more = its.iloc[0], f"{len(its):,} games, first " * (len(its) > 1)
        warn(f"{player} forfeits {more}game {first.game}, in `{first.decision}`: {first.problem}")


def replay_of(
    setup: Setup, seed: int, deal: int, records: Records, number: int, names: list[str] | None = None
) -> Replay:
    """Game `number` of the records, which had the dice of `deal`."""
    outcome = dict(zip(COLUMNS, records.rows()[number].tolist(), strict=True))
    if outcome["turns"] > LONGEST_REPLAY:
        raise InputError(
            f"game {number} has {outcome['turns']:,} turns, and the limit for a replay is {LONGEST_REPLAY:,}. "
            "To see how it begins, play the same seed with a smaller max_rounds."
        )
    with at(f"game {number}"):
        return Replay(setup, seed, deal, outcome, [each for each in records.faults if each.game == number], names)
