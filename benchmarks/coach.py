"""The network's errors against long rollouts, beside simpler judges, and the master's strength and speed."""

from contextlib import closing
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd

import monopoly_core as mc
from monopoly_core.simulated.games.driver import Stepper, prepare
from monopoly_core.simulated.games.engine.table import Table
from monopoly_core.simulated.games.network.loading import EDITIONS
from monopoly_core.simulated.games.players.expert.mind import Mind
from monopoly_core.simulated.games.players.expert.prospects import weigh_everyone
from monopoly_core.simulated.games.players.master.entrant import Master
from monopoly_core.simulated.games.setup import make_setup
from monopoly_core.simulated.runtime.linking import Callback, finder
from tuning.scores import MAX_ROUNDS, Scorer, Trial

from .best_play import SEED, SHIPPED, UNSEEN
from .positions import SOURCES, Position
from .timing import best_time, best_times, report

POSITIONS, ROLLOUTS = 250, 2000  # from each source; for each position
_JUDGES = {"evaluate": True, "the network alone": False}
_table_at, _mind_at = finder(Table), finder(Mind)


@Callback
def _weigh(table: int, mind: int, a: int, b: int, c: int, d: int) -> int:
    weigh_everyone(_table_at(table), _mind_at(mind))
    return 0


def baselines(game: mc.Game, position: Position) -> dict[str, np.ndarray]:
    """Chances in proportion to net worth, to its fourth power, and to the weights of the expert's prospects."""
    setup = make_setup(game, None, "expert", 1, position, "cycle", {})
    prepare(setup.strategies)
    with closing(Stepper(setup, SEED)) as stepper:
        stepper.start()
        mind, worths = stepper.table.chairs[0].own, np.array(stepper.worths, float)
        _weigh(stepper.table.address, mind, 0, 0, 0, 0)
        prospects = np.array(Mind.from_address(mind).weights[: len(worths)])
    weights = {"net worth": worths, "net worth⁴": worths**4, "the expert's prospects": prospects}
    return {name: each / each.sum() for name, each in weights.items()}


def rolled_out(game: mc.Game, position: Position, strategy: str, games: int, seed: int) -> dict[str, np.ndarray]:
    """Each player's share of the decided games, and the variance of that estimate."""
    played = mc.play(game, None, games, seed, strategy, position=position, max_rounds=MAX_ROUNDS, progress=False)
    wins = np.bincount(played.games["winner"].dropna().astype(int), minlength=len(position["players"]))
    shares = wins / wins.sum() if wins.any() else wins * np.nan
    return {"truth": shares, "noise": shares * (1 - shares) / max(wins.sum() - 1, 1)}


def forecasts(positions: int, strategy: str, games: int) -> pd.DataFrame:
    """A row for each player in each position. Every other position is on the US board."""
    rng, rows = np.random.default_rng(SEED), []
    editions = cycle([mc.load(name) for other in EDITIONS[1:] for name in (EDITIONS[0], other)])
    for source, make in SOURCES.items():
        for game, players in zip(editions, rng.integers(2, 7, positions).tolist(), strict=False):
            position = make(game, players, rng)
            judged = {name: mc.evaluate(game, position, look_ahead=ahead).to_numpy() for name, ahead in _JUDGES.items()}
            judged |= baselines(game, position)
            truth = rolled_out(game, position, strategy, games, int(rng.integers(10**9)))
            facts = {"source": source, "board": game.name, "players": f"{len(position['players'])} players"}
            rows.append(pd.DataFrame(judged | truth | facts))
    return pd.concat(rows).dropna()


def error(rows: pd.DataFrame, judge: str = "evaluate") -> str:
    return f"{100 * ((rows[judge] - rows['truth']) ** 2).mean() ** 0.5:.1f} points"


def accuracy() -> None:
    rows = forecasts(POSITIONS, "expert", ROLLOUTS)
    noise = f"the rollouts' own is {100 * rows['noise'].mean() ** 0.5:.1f}"
    report(f"evaluate's error, in {len(rows):,} forecasts", error(rows), noise, "5 points")
    for judge in _JUDGES:
        misses = 100 * (rows[judge] - rows["truth"]).abs()
        report(
            f"  19 in 20 of the errors of {judge}",
            f"within {misses.quantile(0.95):.1f}",
            f"at worst {misses.max():.0f}",
        )
    for judge in ("the network alone", "net worth", "net worth⁴", "the expert's prospects"):
        report(f"  by {judge}", error(rows, judge))
    for kind in ("source", "players", "board"):
        for name, some in rows.groupby(kind):
            report(f"  {name}", error(some), f"{error(some, 'the network alone')} by the network alone")
    for tenth, some in rows.groupby((10 * rows["evaluate"]).astype(int).clip(upper=9).to_numpy()):
        gap = 100 * (some["truth"] - some["evaluate"])
        name = f"  forecasts from {tenth}0%, of which there are {len(some):,}"
        report(name, f"{gap.mean():+.1f} ± {1.96 * gap.sem():.1f}", "points to the truth", "2 points")
    report("  if masters play on", error(forecasts(POSITIONS // 10, "master", ROLLOUTS // 2)))


def strength() -> None:
    opponents = {"expert": mc.Expert()} | {name: mc.Strategy.named(name) for name in SHIPPED} | UNSEEN
    for players, target in ((4, "30%"), (2, "55% of those decided")):
        scores = Scorer()([Trial(Master(), each, players, 20_000, SEED) for each in opponents.values()])
        for name, score in zip(opponents, scores, strict=True):
            figure, decided = f"wins {score.of_all / players:.1%}", f"{score.of_decided / players:.1%} of those decided"
            report(f"master against {players - 1} × {name}", figure, decided, target * (name == "expert"))
    pair = mc.play(mc.load("us"), 2, 20_000, SEED, "master", max_rounds=MAX_ROUNDS, progress=False)
    report("two masters finish", f"{pair.games['winner'].notna().mean():.2%}", f"within {MAX_ROUNDS} rounds", "97%")


def speed() -> None:
    game, sizes = mc.load("us"), {"balanced": 20_000, "master": 1_000}
    runs = {name: partial(mc.play, game, 4, n, SEED, name, workers=1, progress=False) for name, n in sizes.items()}
    rates = {name: runs[name]().games["turns"].sum() / took for name, took in best_times(runs, 5, 1).items()}
    ratio = f"1/{rates['balanced'] / rates['master']:.0f} of balanced"
    report("four masters", f"{rates['master'] / 1e6:.3f} M turns/s", ratio, "1/50")
    position = SOURCES["random deals"](game, 4, np.random.default_rng(SEED))
    seconds = best_time(partial(mc.evaluate, game, position))
    rollouts = best_time(partial(rolled_out, game, position, "expert", ROLLOUTS, SEED), 3)
    report("evaluate", f"{1000 * seconds:.1f} ms", f"1/{rollouts / seconds:.0f} of {ROLLOUTS:,} rollouts", "a few ms")


def main() -> None:
    speed()
    accuracy()
    strength()
