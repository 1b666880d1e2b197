"""Playing many games."""

import math
import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from ...inputs import InputError, at, count, flag
from ...model.game import Game
from ..runtime.children import FILES_A_CHILD
from ..runtime.jobs import Runner, Work
from ..runtime.machine import as_many_as_fit
from ..runtime.revisions import Engine
from .faults import AT_ONCE
from .fixtures import Fixtures
from .players.entrants import LOADING_A_FILE, PlayerApart, is_python
from .records import Records
from .results import Games, announce_forfeits
from .setup import make_setup

MAX_ROUNDS = 1000
MOST_GAMES = 10**8
_FEW_JOBS = 5
_MOST_PROCESSES = 40  # of players, over all cores; beyond it, their memory outweighs the gain
ENGINE = Engine(
    "games",
    (
        "a mortgage lifted in the turn in which its deed was bought now bears interest",
        "the shipped strategies' reserves now scale with the board's prices, which changes nothing on the US board",
        "the expert no longer declines a deed that it then pays more for at auction, which changes no other strategy",
    ),
)


def play(
    game: Game,
    players: int | None = None,
    games: int = 1000,
    seed: int | None = None,
    strategy: Any = "balanced",
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    *,
    position: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    decks: str = "cycle",
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
    progress: bool | None = None,
    forfeit: bool = False,
    **house_rules: Any,
) -> Games:
    """Play whole games among 2 to 8 players (4 by default), from the start or from a `position`.

    `strategy` is a Strategy, a shipped one's name or a Player, or a list with one for each seat. A Player's exception
    or illegal answer stops the run; with `forfeit` it only costs that player that game. A house rule given as a
    keyword, such as `auctions=False`, takes the place of the game's. Seeds, workers, checkpoints and Dask work as
    in `simulate`.
    """
    runner = Runner(workers, client, checkpoint, progress)
    setup = make_setup(game, players, strategy, max_rounds, position, decks, house_rules)
    games, seed = count("games", games, least=1, most=MOST_GAMES), runner.seed(seed)
    with at("forfeit"):
        fixtures = Fixtures(setup, seed, games, setup.strategies, forfeit=flag(forfeit))
    records, revisions = play_fixtures(fixtures, runner, jobs_alone=_FEW_JOBS if workers is None else 1)
    played = Games(setup, records, seed, revisions)
    announce_forfeits(played.faults)
    return played


def play_fixtures(fixtures: Fixtures, runner: Runner, jobs_alone: float = math.inf) -> tuple[Records, tuple[int, ...]]:
    """Python players need a process for each core, which is slow to start. So up to `jobs_alone`, they do without."""
    settings = {"seed": fixtures.seed, "number of games": fixtures.games}
    settings = fixtures.setup.settings() | settings if runner.checkpoint else settings
    from . import driver, hosting  # numba is slow to import, and exact work never needs it

    if runner.client is None:
        driver.prepare(fixtures.entrants, announce=runner.announces)
    jobs, records = -(-fixtures.games // fixtures.job_size), Records() if fixtures.forfeit else _Faultless(fixtures)
    work = Work(ENGINE, partial(driver.run_job, fixtures), jobs, fixtures.games, "games", settings)
    if runner.client is not None or not any(map(is_python, fixtures.entrants)):
        return records, runner.run(work, records)
    processes = sum(isinstance(each, PlayerApart) for each in fixtures.entrants)
    if processes and LOADING_A_FILE.get():
        raise InputError("the file plays games as it loads. Put them under `if __name__ == '__main__':`.")
    as_many_as_fit(processes, FILES_A_CHILD)
    threads = min(runner.workers, _MOST_PROCESSES // max(processes, 1)) if jobs > jobs_alone else 1
    with closing(hosting.Hosts(fixtures, spread=threads > 1)) as hosts:
        return records, runner.run(replace(work, run=hosts.run_job, threads=threads), records)


class _Faultless(Records):
    def __init__(self, fixtures: Fixtures) -> None:
        super().__init__()
        self._fixtures = fixtures

    def add(self, part: Records) -> None:
        for fault in part.faults[:1]:
            player, name = self._fixtures.entrants[fault.seat].name, self._fixtures.setup.names[fault.seat]
            if fault.call == AT_ONCE:
                raise InputError(f"{player}: {fault.problem}")
            raise InputError(
                f"{player} ({name}), in `{fault.decision}`, in game {fault.game} of seed {self._fixtures.seed}: "
                f"{fault.problem} To see that game, play this seed with forfeit=True, and call replay({fault.game})."
            )
        super().add(part)
