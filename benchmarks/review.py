"""Reviews: whether luck averages 0, how near the costs on `duel` come to the exact ones, and the time."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

import monopoly_core as mc

from .timing import report

SEED = 9_170_001
LINEUPS = {"four masters": ["master"] * 4, "a mixed table": ["expert", "balanced", "cautious", "bold"]}


def position_in(view: mc.View, stage: str) -> dict[str, Any]:
    players = [
        {"cash": each.cash, "owns": {str(square): square.built for square in each.owns}}
        | (
            {"square": view.game.in_jail, "failed_tries": each.failed_tries}
            if each.jailed
            else {"square": str(each.square)}
        )
        for each in view.players
    ]
    return {"players": players, "to_move": view.name, "stage": stage, "round": view.round}


def erratic(best: mc.Solution, costs: dict[tuple[int, str, str], float]) -> mc.Player:
    """A player that decides at random, and notes the exact cost of each decision in `costs`."""

    class Erratic(mc.Player):
        could_have: float | None = None

        def buys(self, view: mc.View, square: Any) -> bool:
            buys, exact = view.random.random() < 0.7, best.moves(position_in(view, "buy"))["cost"]
            costs[view.round, view.name, "buying"] = exact[f"buy {square}" if buys else "decline"]
            return buys

        def in_jail(self, view: mc.View) -> str:
            pays = view.cash >= view.game.bank.jail_fine and view.random.random() < 0.5
            exact = best.moves(position_in(view, "roll"))["cost"]
            costs[view.round, view.name, "jail"] = exact["pay the fine" if pays else "stay in jail"]
            return "pay" if pays else "stay"

        def builds(self, view: mc.View) -> Any:
            if not view.steps and self.could_have is None:
                return None
            exact = best.moves(position_in(view, "build"))["chance"]
            self.could_have = exact.max() if self.could_have is None else self.could_have
            if view.steps and view.random.random() < 0.5:
                return view.steps[-1]
            costs[view.round, view.name, "building"], self.could_have = self.could_have - exact["do nothing"], None
            return None

    return Erratic()


def costs_on(game: mc.Game, seeds: Sequence[int], games: int | None = None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The exact and the reviewed cost of each decision, and of each player's game. The review never sees the solver.

    A decision that the review does not list counts as costing 0.
    """
    best, decisions, totals = mc.solve(game), list[pd.DataFrame](), list[pd.DataFrame]()
    for seed in seeds:
        costs: dict[tuple[int, str, str], float] = {}
        played = mc.play(game, 2, 1, seed, erratic(best, costs), workers=1, progress=False)
        review = mc.review(played.replay(0), games=games)
        listed = review.moves.set_index(["round", "player", "decision"])["cost"]
        decisions.append(pd.DataFrame({"exact": pd.Series(costs), "review": listed.rename_axis([None] * 3)}).fillna(0))
        totals.append(
            pd.DataFrame({"exact": pd.Series(costs).groupby(level=1).sum(), "review": review.players["lost"]})
        )
    return pd.concat(decisions), pd.concat(totals).fillna(0)


def report_luck(name: str, game: mc.Game, strategies: list[str], count: int, games: int | None = None) -> None:
    played = mc.play(game, games=count, seed=SEED, strategy=strategies, max_rounds=200, workers=1, progress=False)
    tables, seconds = [], []
    for number in range(count):
        replay, started = played.replay(number), time.process_time()
        tables.append(mc.review(replay, games=games).players)
        seconds.append(time.process_time() - started)
    luck = 100 * np.array([each["luck"] for each in tables])
    for seat, its in enumerate(luck.T):
        mean = f"{its.mean():+.1f} ± {1.96 * its.std(ddof=1) / count**0.5:.1f}"
        report(f"{name}: mean luck of seat {seat}, in points", mean, f"95% interval, {count} games", "0")
    sizes = 100 * (pd.concat(tables)[["luck", "lost", "unexplained"]] ** 2).mean() ** 0.5
    report(f"{name}: root mean squares, in points", "", ", ".join(f"{part} {size:.0f}" for part, size in sizes.items()))
    report(f"{name}: the median review", f"{np.median(seconds):.1f} s", f"the longest took {max(seconds):.1f} s")


def main(count: int = 200) -> None:
    for name, strategies in LINEUPS.items():
        report_luck(name, mc.load("us"), strategies, count)
    report_luck("duel, by 200 rollouts", mc.load("duel"), ["balanced", "cautious"], count, 200)
    decisions, totals = costs_on(mc.load("duel"), range(SEED, SEED + count // 5))
    for name, costs in {"decisions": decisions, "players' totals": totals}.items():
        slope, correlation = np.polyfit(costs["exact"], costs["review"], 1)[0], costs["exact"].corr(costs["review"])
        report(
            f"duel: correlation with the exact costs, {len(costs)} {name}", f"{correlation:.3f}", f"slope {slope:.2f}"
        )
    report_luck("no auctions, by rollouts", mc.load("us", auctions=False), ["expert"] * 4, max(2, count // 40))
