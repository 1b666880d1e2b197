"""`play`, and the running of many games that it shares with tournaments and advice."""

import math
import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ...inputs import InputError, at, count, flag
from ...model.arguments import PositionSource
from ...model.game import Game
from ..runtime.children import FILES_A_CHILD
from ..runtime.jobs import Runner, Work
from ..runtime.machine import as_many_as_fit
from ..runtime.revisions import Engine
from .faults import AT_ONCE
from .fixtures import Fixtures
from .players.entrants import LOADING_A_FILE, PlayerApart, Strategies, is_python
from .records import Records
from .results import Games, announce_forfeits
from .setup import make_setup

if TYPE_CHECKING:
    from distributed import Client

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
    strategy: Strategies = "balanced",
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    *,
    position: PositionSource | None = None,
    decks: str = "cycle",
    checkpoint: str | os.PathLike[str] | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    forfeit: bool = False,
    **house_rules: object,
) -> Games:
    """Play many whole games, with buying, building, trading and bankruptcy, from the start or from a position.

    The first call compiles the engine, and later ones find it cached.

    Args:
        game: The board and its rules, as `load` returns them. The board needs prices.
        players: The number of players, from 2 to 8. By default it is 4, or as many as `position`, a list of
            strategies or a list of starting cash has.
        games: How many games to play.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn, and kept in the result.
        strategy: How everyone plays, or a list with one entry for each seat. An entry is a name ("balanced", "bold",
            "cautious", "loner", "friedman", "expert" or "master"), a `Strategy`, an `Expert`, a `Player`, or the path
            of a strategy's .toml file or a player's .py file.
        max_rounds: The cap. A game that is still going after this many rounds is cut off, and has no winner.
        workers: How many cores to use. By default, all. The result is the same for any number.
        position: A game in progress from which every game starts: the path of a TOML file, or a dict of the same keys.
            The manual's page "Whole games" lists them.
        decks: How cards are drawn. With "cycle", a deck is shuffled once a game, and each card goes to the bottom. With
            "replace", each comes from a full deck, as the exact odds assume, and jail cards do nothing.
        checkpoint: A file in which progress is saved. After an interruption, the same call goes on from there. It
            cannot be used with a `Player`.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: Whether a run of over two seconds shows a progress bar. By default it does in a terminal or a
            notebook.
        forfeit: Whether a `Player` that raises an exception or answers illegally only loses that game. Otherwise the
            run stops with an `InputError`.
        **house_rules: House rules and the bank's amounts, such as `auctions=False` or `salary=100`, which take the
            place of the game's.

    Returns:
        A `Games`, with each game's outcome, the win rates and replays.

    Example:
        >>> import monopoly_core as mc
        >>> played = mc.play(mc.load("us"), strategy=["bold", "cautious"], games=1000, seed=1)
        >>> played.win_rates["rate"].to_dict()
        {'Seat 0': 0.694, 'Seat 1': 0.304, 'at the cap': 0.002}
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
    """Play the games. Returns their records, and the revisions of the engine that played them.

    Python players can use more cores only through further processes, which are slow to start. So a run of up to
    `jobs_alone` jobs stays on one core.
    """
    settings = {"seed": fixtures.seed, "number of games": fixtures.games}
    settings = fixtures.setup.settings() | settings if runner.checkpoint else settings
    from . import driver, hosting  # numba is slow to import, and exact work never needs it

    if runner.client is None:
        driver.prepare(fixtures.entrants, announce=runner.announces)
    jobs, records = -(-fixtures.games // fixtures.job_size), Records() if fixtures.forfeit else _Faultless(fixtures)
    work = Work(ENGINE, partial(driver.run_job, fixtures), jobs, fixtures.games, "games", settings)
    if runner.client is not None:
        return records, runner.run(work, records)
    if not any(map(is_python, fixtures.entrants)):
        return records, runner.run(replace(work, run=driver.job_runner(fixtures)), records)
    processes = sum(isinstance(each, PlayerApart) for each in fixtures.entrants)
    if processes and LOADING_A_FILE.get():
        raise InputError("the file plays games as it loads. Put them under `if __name__ == '__main__':`.")
    as_many_as_fit(processes, FILES_A_CHILD)
    threads = min(runner.workers, _MOST_PROCESSES // max(processes, 1)) if jobs > jobs_alone else 1
    with closing(hosting.Hosts(fixtures, spread=threads > 1)) as hosts:
        return records, runner.run(replace(work, run=hosts.run_job, threads=threads), records)


class _Faultless(Records):
    """Records that stop the run, with an InputError, at the first fault of a Python player."""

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
