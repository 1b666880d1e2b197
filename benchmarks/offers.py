"""How quickly `evaluate` and `suggest_trades` answer, and how well the suggested offers stand up."""

import time
import warnings
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

import monopoly_core as mc
from monopoly_core.model.estate import Estate

from .timing import best_time, report

POSITIONS = 40
SEED = 7_000_000  # and the numbers after it, which no training uses
GAME = mc.load("us")
RUN: dict[str, Any] = {"workers": 2, "progress": False}


def random_position(seed: int) -> dict[str, Any]:
    """Three to six players hold nearly all the deeds. In most positions one of them has built on a group."""
    random, groups = np.random.default_rng(seed), Estate(GAME).sets
    players = [
        {"name": f"Player {seat}", "cash": int(random.integers(100, 1200)), "square": int(random.choice([0, 10, 20]))}
        for seat in range(random.integers(3, 7))
    ]
    owns: list[dict[int, int]] = [{} for _ in players]
    built = random.choice(["light blue", "pink", "orange", "dark blue", "none"])
    for group, squares in groups.items():
        if group == built:
            owns[random.integers(len(players))] |= dict.fromkeys(squares, int(random.integers(1, 4)))
            continue
        for square in squares:
            if random.random() < 0.95:
                owns[random.integers(len(players))][square] = 0
    return {"players": [player | {"owns": deeds} for player, deeds in zip(players, owns, strict=True)]}


def both_gain(position: dict[str, Any], trade: dict[str, list[Any]], pays: int, seed: int) -> bool:
    cash = max(pays, 0), max(-pays, 0)
    priced = {
        name: [*(each for each in gifts if isinstance(each, str)), amount]
        for (name, gifts), amount in zip(trade.items(), cash, strict=True)
    }
    judged = mc.judge_trade(GAME, position, priced, seed=seed, limits=False, **RUN)
    return bool((judged.loc[list(trade), "difference"] > 0).all())


def is_in_cash(position: dict[str, Any], offer: pd.Series) -> bool:
    """Whether the price can be paid with no mortgage."""
    return all(each["cash"] >= 0 for each in after(position, offer)["players"])


def after(position: dict[str, Any], offer: pd.Series) -> dict[str, Any]:
    players = {each["name"]: each | {"owns": dict(each["owns"])} for each in position["players"]}
    for giver, taker in permutations(offer["trade"]):
        for gift in offer["trade"][giver]:
            if isinstance(gift, str):
                players[taker]["owns"][GAME.position(gift)] = players[giver]["owns"].pop(GAME.position(gift))
            else:
                players[giver]["cash"] -= gift
                players[taker]["cash"] += gift
    return {"players": list(players.values())}


def changes(position: dict[str, Any], offer: pd.Series, seed: int) -> pd.DataFrame:
    """What a trade does for its two sides by the network alone, as on the kitchen table's page, and by rollouts."""
    was, now = (mc.evaluate(GAME, each, look_ahead=False) for each in (position, after(position, offer)))
    options = {"strategy": "expert", "later_trades": "all", "games": 2000, "limits": False, "max_rounds": 300}
    judged = mc.judge_trade(GAME, position, offer["trade"], seed=seed, **options | RUN)
    return pd.DataFrame({"network": now - was, "rollouts": judged["difference"]}).loc[list(offer["trade"])]


def trial(seed: int) -> dict[str, Any]:
    position, started = random_position(seed), time.perf_counter()
    offers = mc.suggest_trades(GAME, position, seed=seed, **RUN)
    seconds, other_seed = time.perf_counter() - started, seed + POSITIONS
    wide = mc.suggest_trades(GAME, position, seed=seed, offers=12, **RUN)
    holds = {
        column: sum(both_gain(position, row["trade"], row[column], other_seed) for _, row in offers.iterrows())
        for column in ("pays", "least", "most")
    }
    best, widest = (max(each["difference"], default=0) for each in (offers, wide))
    return holds | {
        "seconds": seconds,
        "tried": offers.attrs["tried"],
        "confirmed": len(offers),
        "missed": widest - best,
        "changes": [changes(position, row, other_seed) for _, row in offers.iterrows() if is_in_cash(position, row)],
    }


def main() -> None:
    position = random_position(SEED)
    for stage in ("roll", "build"):
        seconds = best_time(partial(mc.evaluate, GAME, position | {"stage": stage}, progress=False))
        report(f"evaluate, at the stage {stage}", f"{seconds * 1000:.1f} ms", target="a few ms")
    mc.judge_trade(GAME, position, {"Player 0": 1, "Player 1": 0}, games=2, limits=False, **RUN)  # compiles
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", mc.ResultWarning)  # many games from some of these positions never end
        trials = pd.DataFrame(map(trial, range(SEED, SEED + POSITIONS)))
    judged = pd.concat(trials.pop("changes").sum())
    seconds, total = trials["seconds"], trials.sum()

    def share(name: str, part: float, whole: float) -> None:
        report(name, f"{part / whole:.0%}", f"{part:.0f} of {whole:.0f}")

    report("suggest_trades, on two cores", f"{seconds.median():.1f} s", f"the slowest: {seconds.max():.1f} s", "10 s")
    share("positions with an offer", (trials["confirmed"] > 0).sum(), POSITIONS)
    share("screened offers that are confirmed", total["confirmed"], total["tried"])
    share("listed offers that suit both on another seed", total["pays"], total["confirmed"])
    share("ends of their ranges that do", total["least"] + total["most"], 2 * total["confirmed"])
    share("positions where offers=12 finds 2 points more", (trials["missed"] > 0.02).sum(), POSITIONS)
    error, large = judged["network"] - judged["rollouts"], judged[judged["rollouts"].abs() > 0.05]
    report("the network alone on these offers errs by", f"{100 * (error**2).mean() ** 0.5:.1f} points")
    share("its sign is right, where experts change by 5 points", (large.prod(axis=1) > 0).sum(), len(large))
