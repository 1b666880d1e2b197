"""Win rates with seats rotated, kept in a journal so that a stopped run can resume."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import monopoly_core as mc
from monopoly_core.simulated.runtime.checkpoints import digest
from monopoly_core.simulated.runtime.revisions import source_digest

MAX_ROUNDS = 300


class Trial(NamedTuple):
    """The contender plays `games` in all against a table of opponents, with each deal from every seat."""

    contender: Any
    opponent: Any
    players: int
    games: int
    seed: int


class Score(NamedTuple):
    """As multiples of a fair share: of all games, and of those that somebody won."""

    of_all: float
    of_decided: float


class Scorer:
    def __init__(self, journal: Path | None = None, client: Any = None) -> None:
        self._game, self._journal, self._client = mc.load("us"), journal, client
        self._known: dict[str, Score] = {}
        self._engine, self.games = source_digest("games"), 0
        for line in journal.read_text(encoding="utf-8").splitlines() if journal and journal.exists() else ():
            if line.endswith("]") and line.count("[") == 1:  # a run that was stopped may have left half a line
                key, *score = json.loads(line)
                self._known[key] = Score(*score)

    def __call__(self, trials: Sequence[Trial]) -> list[Score]:
        keys = [self._key(trial) for trial in trials]
        new = {key: trial for key, trial in zip(keys, trials, strict=True) if key not in self._known}
        threads = sum(self._client.nthreads().values()) if self._client else os.cpu_count()
        with ThreadPoolExecutor(threads or 1) as pool:
            scores = dict(zip(new, pool.map(self._play, new.values()), strict=True))
        self._known |= scores
        self.games += sum(trial.games for trial in trials)
        if self._journal and scores:
            self._journal.parent.mkdir(parents=True, exist_ok=True)
            with self._journal.open("a", encoding="utf-8") as file:
                file.writelines(f"\n{json.dumps([key, *score])}" for key, score in scores.items())
        return [self._known[key] for key in keys]

    def _key(self, trial: Trial) -> str:
        return digest([self._engine, asdict(trial.contender), asdict(trial.opponent), *trial[2:]])

    def _play(self, trial: Trial) -> Score:
        deals, won, decided = -(-trial.games // trial.players), 0, 0
        options: dict[str, Any] = {"max_rounds": MAX_ROUNDS, "progress": False}
        options |= {"client": self._client} if self._client else {"workers": 1}
        for seat in range(trial.players):
            table = [trial.contender if each == seat else trial.opponent for each in range(trial.players)]
            winners = mc.play(self._game, None, deals, trial.seed, table, **options).games["winner"].dropna()
            won, decided = won + int((winners == seat).sum()), decided + len(winners)
        return Score(won / deals, trial.players * won / max(decided, 1))
