"""One figure of every kind, from results that need no compilation."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd

import monopoly_core as mc
from monopoly_core import plot
from monopoly_core.plot.runs import panels

SHADED = ["board", "signed board", "boards", "animate", "small matrix", "matrix", "head_to_head", "policy"]
TITLE = "Illinois Avenue leads the streets, and the orange group is the best of all the groups"


def gallery():
    """{kind: a function that draws it, and passes on any keywords}."""
    us = mc.load("us")
    odds, history = mc.odds(us), mc.odds_history(us, 7)
    chain = mc.Chain([[0.5, 0.4, 0.1], [0.05, 0.75, 0.2], [0, 0, 1]], ["free", "in jail", "bankrupt"])
    names = ["bold", "cautious", "balanced"]
    rates = pd.Series([0.45, 0.35, 0.2], names)
    league = SimpleNamespace(
        players=3,
        table=pd.DataFrame({"rate": rates, "low": rates - 0.03, "high": rates + 0.03, "forfeits": 0, "games": 900}),
        head_to_head=pd.DataFrame([[np.nan, 0.6, 0.9], [0.4, np.nan, 0.75], [0.1, 0.25, np.nan]], names, names),
    )
    gains = pd.DataFrame({"early": [12.0, 8, 0], "middle": [5, -1, -9], "late": [3.0, -20, -14]}, names)
    some = history[["Reading Railroad", "Illinois Avenue", "Boardwalk", "In Jail"]]
    review = object.__new__(mc.Review)
    review.ending, review.chances = "bold wins in round 3.", gains.abs().div(gains.abs().sum(axis=1), axis=0)
    review.chances = review.chances.set_axis(names, axis=1).reset_index(drop=True).rename_axis("turn")
    review.moves = pd.DataFrame({"turn": [1, 2], "player": names[:2], "decision": "buying", "played": "decline Go"})
    review.throws = pd.DataFrame({"turn": [2], "player": names[2:], "luck": 0.1})
    return {
        "board": partial(plot.board, us, odds, TITLE),
        "signed board": partial(plot.board, us, (odds - 1 / 40).drop("Go")),
        "boards": partial(plot.boards, us, history, TITLE),
        "animate": partial(plot.animate, us, history.iloc[1:3], "The token spreads out"),
        "bars": partial(plot.bars, us, odds, TITLE, marks={"1/40": 1 / 40}),
        "ranking": partial(plot.ranking, us, odds, TITLE),
        "columns": partial(plot.columns, mc.dice_odds(us), TITLE),
        "lines": partial(plot.lines, some, TITLE, marks={"1/40": 1 / 40}, game=us),
        "sweep": partial(plot.sweep, mc.sweep(us, mc.odds, jail_turns=[1, 2, 3]), TITLE),
        "small matrix": partial(plot.matrix, chain, "Three states"),
        "matrix": partial(plot.matrix, mc.dice_matrix(us), TITLE),
        "spectrum": partial(plot.spectrum, {"three states": chain.eigenvalues(), "a flip": [1, -1]}, TITLE),
        "diagram": partial(plot.diagram, chain, "Three states"),
        "paths": partial(plot.paths, {"Hat": ["free", "in jail", "free"], "Boot": ["free"] * 3}, chain.states, TITLE),
        "league": partial(plot.league, league),
        "head_to_head": partial(plot.head_to_head, league),
        "policy": partial(plot.policy, gains, ("pay", "stay"), TITLE),
        "review": partial(plot.review, review),
        "panels": partial(panels, gains.abs(), dict.fromkeys(gains, ".1f"), "Three runs"),
    }
