"""`evaluate`: each player's chance of winning, by the network where it applies, and by rollouts elsewhere."""

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..inputs import InputError, at, count, flag, warn
from ..model.arguments import PositionSource
from ..model.game import Game
from ..simulated.games.advice.trials import Trials, checked_run
from ..simulated.games.fixtures import Fixtures
from ..simulated.games.intervals import Z_95
from ..simulated.games.network.loading import why_not
from ..simulated.games.openings import NO_OPENING
from ..simulated.games.players.expert.entrant import Expert
from ..simulated.games.run import MAX_ROUNDS, MOST_GAMES
from ..simulated.games.setup import Setup, trades_allowed

if TYPE_CHECKING:
    from distributed import Client

_MOST_CASH = 10_000
_SAMPLES, _ROUNDS_AHEAD = 64, 2


def evaluate(
    game: Game,
    position: PositionSource,
    *,
    look_ahead: bool = True,
    games: int = 4000,
    seed: int | None = None,
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    **house_rules: object,
) -> pd.Series:
    """Give each player's chance of winning from a position.

    A small network answers in milliseconds, for a table of experts. It knows the standard board and rules, up to six
    players, and up to 10,000 in a player's hand. Elsewhere, or if the position names another strategy for a seat, the
    game is played on many times, and a `ResultWarning` says so. Experts then play the seats that name no strategy.

    Args:
        game: The board and its rules, as `load` returns them.
        position: The game in progress: the path of a TOML file, or a dict of the same keys. The manual's page "Whole
            games" lists them. Leave out the players who are bankrupt.
        look_ahead: By default, experts play the next two rounds on 64 fixed sets of dice, and the network judges where
            they lead. False asks the network alone, which errs more, and judges only a position before a throw.
        games: How many games to play on, if the network does not apply.
        seed: A whole number that makes those games repeatable. By default a fresh one is drawn.
        workers: How many cores to use for those games. By default, all. The result is the same for any number.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: False silences the notice that the engine is being compiled. No progress bar is shown.
        **house_rules: House rules and the bank's amounts, such as `auctions=False` or `salary=100`, which take the
            place of the game's.

    Returns:
        A Series of chances, by the players' names. `attrs` holds the `strategy` that plays on, the `method` in words,
        and the `seed` if games were played. A game that is still going after 1,000 rounds is won by nobody, so the
        chances from games may add up to less than 1.

    Example:
        >>> import monopoly_core as mc
        >>> hat, boot = {"name": "Hat", "cash": 500, "owns": {"orange": 3}}, {"name": "Boot", "cash": 500}
        >>> mc.evaluate(mc.load("us"), {"players": [hat, boot]}).idxmax()
        'Hat'
    """
    running = {"max_rounds": MAX_ROUNDS, "decks": "cycle", "workers": workers, "client": client, "progress": progress}
    games, seed = count("games", games, 1, MOST_GAMES), None if seed is None else count("seed", seed)
    with at("look_ahead"):
        look_ahead = flag(look_ahead)
    setup, runner = checked_run(game, position, "expert", running | house_rules)
    if reason := why_no_network(setup) or _other_strategy(setup):
        return _by_rollouts(Trials(setup, runner.seed(seed), runner), games, reason)
    method = "These are the network's estimates, for a game that is played on with everyone as expert."
    return _labelled(_by_network(setup, look_ahead, runner.announces), setup, strategy="expert", method=method)


def why_no_network(setup: Setup) -> str:
    """Why the network is no judge of this position, in words that follow "since". It is empty if the network is one."""
    if reason := why_not(setup.game, len(setup.names)):
        return reason
    is_too_rich = any(seat.cash > _MOST_CASH for seat in setup.position.seats)
    return f"the network does not know a player with more than {_MOST_CASH:,} in cash" if is_too_rich else ""


def _other_strategy(setup: Setup) -> str:
    for seat in setup.position.seats:
        if seat.strategy and seat.strategy != Expert():
            return f"the network knows only play by experts, and {seat.name} plays as {seat.strategy.name}"
    return ""


def _by_network(setup: Setup, look_ahead: bool, announce: bool) -> np.ndarray:
    """The network cannot tell which trade is about to be made, and so judges better once a few turns are played."""
    from ..simulated.games.driver import Match, prepare  # numba is slow to import, and exact work never needs it
    from ..simulated.games.engine.games import PLAY_OUT
    from ..simulated.games.network.scenes import Judge

    judge, verdicts = Judge(setup.game), []
    if not look_ahead:
        if setup.position.stage != "roll":
            raise InputError('the network alone judges only the stage "roll". Change the stage, or look ahead.')
        return judge.of_position(setup.position)
    prepare(setup.strategies, announce)
    with closing(Match(Fixtures(replace(setup, max_rounds=_ROUNDS_AHEAD), 0, _SAMPLES, setup.strategies))) as match:
        for sample in range(_SAMPLES):
            match.begin(sample)
            match.advance(PLAY_OUT)
            verdicts.append(judge.of_table(match.table, match.table.play.seat))
    return np.mean(verdicts, axis=0)


def _by_rollouts(trials: Trials, games: int, reason: str) -> pd.Series:
    setup, winners = trials.setup, trials.winners(NO_OPENING, games)
    capped, *chances = np.bincount(winners + 1, minlength=len(setup.names) + 1) / games
    source = f"come from {games:,} rollouts, since {reason}. Each is good to ±{Z_95 / 2 / games**0.5:.1%} or better."
    warn(f"these chances {source}")
    method = f"These chances {source} {trials.method(winners)} {trades_allowed(setup.game)}"
    if capped:
        method += f" Nobody had won {capped * games:,.0f} of the games after {setup.max_rounds:,} rounds."
    strategy = setup.players_in_words.removeprefix("everyone as ")
    return _labelled(np.array(chances), setup, strategy=strategy, method=method, seed=trials.seed)


def _labelled(chances: np.ndarray, setup: Setup, **attrs: object) -> pd.Series:
    result = pd.Series(chances, pd.Index(setup.names, name="player"), name="chance")
    result.attrs |= attrs
    return result
