"""Playing one position on after different forced choices (see Opening), all on the same dice."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ....inputs import InputError, warn
from ...runtime.jobs import Runner
from ..fixtures import Fixtures
from ..openings import Opening
from ..run import play_fixtures
from ..setup import Setup, make_setup
from ..strategies import SHIPPED

if TYPE_CHECKING:
    from ..players.view import Window

_OFTEN_CAPPED = 0.2
_STREAM = 2**64  # seeds that differ by this belong to one run


class Trials:
    def __init__(self, setup: Setup, seed: int, runner: Runner) -> None:
        from .. import driver  # numba is slow to import, and exact work never needs it

        self.setup, self.seed, self._runner = setup, seed, runner
        driver.prepare(setup.strategies, runner.announces, consulting=True)
        runner.progress = False

    def winners(self, opening: Opening, games: int, stream: int = 0) -> np.ndarray:
        """Each game's winner, or -1 at the cap. Each `stream` has dice of its own."""
        setup = replace(self.setup, opening=opening)
        fixtures = Fixtures(
            setup, self.seed + stream * _STREAM, games, setup.strategies, job_size=250 if games < 4000 else 1000
        )
        return play_fixtures(fixtures, self._runner)[0].rows()[:, 0]

    def window(self) -> "Window":
        """A fresh copy of the position, in which the rules can be asked what is legal."""
        from ..driver import Stepper
        from ..engine.facts import consulted
        from ..players.view import Window

        stepper = Stepper(replace(self.setup, strategies=(SHIPPED["balanced"],) * len(self.setup.names)), self.seed)
        stepper.start()
        return Window(stepper.table, self.setup.game, self.setup.names, partial(consulted, stepper.table))

    def method(self, *winners: np.ndarray) -> str:
        """A sentence on who played the rest of the game. Also warns if many of the games reached the cap."""
        setup, capped = self.setup, max((each < 0).mean() for each in winners)
        if capped > _OFTEN_CAPPED:
            warn(
                f"up to {capped:.0%} of these games reach the cap of {setup.max_rounds:,} rounds, and count as won by "
                "nobody. To give them to the richest, add a house rule such as end_after_rounds=100."
            )
        return f"The game is played on with {setup.players_in_words}."


def trials_from(game: Any, position: Any, strategy: Any, seed: Any, running: dict[str, Any]) -> Trials:
    setup, runner = checked_run(game, position, strategy, running)
    return Trials(setup, runner.seed(seed), runner)


def checked_run(game: Any, position: Any, strategy: Any, running: dict[str, Any]) -> tuple[Setup, Runner]:
    """Check the arguments that questions about a position share. `running` holds those that are `play`'s keywords."""
    if position is None:
        raise InputError("position: expected the path of a TOML file, or a dict of the same keys.")
    runner = Runner(running.pop("workers"), running.pop("client"), None, running.pop("progress"))
    max_rounds, decks = running.pop("max_rounds"), running.pop("decks")
    return make_setup(game, None, strategy, max_rounds, position, decks, running), runner
