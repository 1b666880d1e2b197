"""`evaluate`: each player's chance of winning, by the network where it applies, and by rollouts elsewhere."""

from contextlib import closing

import numpy as np
import pandas as pd

from ..inputs import count
from ..model.arguments import PositionSource
from ..model.game import Game
from ..simulated.games.advice.trials import trials_from
from ..simulated.games.network.loading import why_not
from ..simulated.games.openings import NO_OPENING
from ..simulated.games.run import MAX_ROUNDS, MOST_GAMES
from ..simulated.games.setup import Setup, make_setup


def evaluate(
    game: Game, position: PositionSource, *, games: int = 4000, seed: int | None = None, **house_rules: object
) -> pd.Series:
    """Give each player's chance of winning from a position.

    Args:
        game: The board and its rules, as `load` returns them.
        position: A game in progress: the path of a TOML file, or a dict of the same keys.
        games: How many rollouts to play, if the network does not know the game.
        seed: A whole number that makes those rollouts repeatable.
        **house_rules: House rules and the bank's amounts, as in `play`.

    Returns:
        A Series of chances, by the players' names. `attrs["strategy"]` names who plays on, and `attrs["method"]` says
        how the chances were found.

    Example:
        >>> import monopoly_core as mc
        >>> hat, boot = {"name": "Hat", "cash": 500, "owns": {"orange": 3}}, {"name": "Boot", "cash": 1500}
        >>> mc.evaluate(mc.load("us"), {"players": [hat, boot]}).idxmax()
        'Hat'
    """
    games = count("games", games, 1, MOST_GAMES)
    setup = make_setup(game, None, "master", MAX_ROUNDS, position, "cycle", house_rules)
    if reason := why_not(setup.game, len(setup.names)):
        running = {"workers": None, "client": None, "progress": None, "max_rounds": MAX_ROUNDS, "decks": "cycle"}
        trials = trials_from(game, position, "expert", seed, running | house_rules)
        winners = trials.winners(NO_OPENING, games)
        chances = np.bincount(winners + 1, minlength=len(setup.names) + 1)[1:] / games
        strategy, method = "expert", f"From {games:,} rollouts, since {reason}. {trials.method(winners)}"
    else:
        chances, strategy, method = by_network(setup), "master", "The network's estimate of play by masters."
    result = pd.Series(chances, pd.Index(setup.names, name="player"), name="chance")
    result.attrs |= {"strategy": strategy, "method": method}
    return result


def by_network(setup: Setup) -> np.ndarray:
    """The network judges a game just before a throw, so a turn that is under way is first played to its end."""
    from ..simulated.games.driver import Stepper, prepare  # numba is slow to import, and exact work never needs it
    from ..simulated.games.network.scenes import Judge

    if setup.position.stage == "roll":
        return Judge(setup.game).of_position(setup.position)
    prepare(setup.strategies)
    with closing(Stepper(setup, 0)) as game:
        game.start()
        game.turn()
        return Judge(setup.game).of_table(game.table, game.table.play.seat)
