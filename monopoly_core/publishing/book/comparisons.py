"""Every published figure, beside the same quantity computed here under that study's rules."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import monopoly_core as mc

_LAST_DIGIT = "Some last digits are not the rounded ones."


class Comparison(NamedTuple):
    """A study's figures beside ours. `cause` explains any difference that rounding to `decimals` does not."""

    source: str
    subject: str
    rules: str
    figures: pd.DataFrame
    decimals: int
    cause: str = "Unexplained."

    @property
    def largest_difference(self) -> float:
        return abs(self.figures["ours"] - self.figures["published"]).max()

    @property
    def verdict(self) -> str:
        if self.largest_difference == 0:
            return "They are equal."
        return "Rounding alone." if self.largest_difference <= 0.5 * 10.0**-self.decimals else self.cause


def comparisons() -> list[Comparison]:
    us = mc.load("us")
    return [
        each
        for study in (_bliven, _butler, _collins, _euler, _java, _whole_games, _chutes_and_ladders)
        for each in study(us)
    ]


def _figures(names: Iterable[Any], published: Iterable[float], ours: Iterable[Any]) -> pd.DataFrame:
    columns = {"published": list(published), "ours": list(ours)}
    return pd.DataFrame(columns, [str(name) for name in names], dtype=float)


def _bliven(us: mc.Game) -> Iterator[Comparison]:
    table = mc.published("bliven_top_eleven")
    for rules, game in (("`bliven`", mc.load("bliven")), ("`us`, no doubles", mc.vary(us, doubles=False))):
        ours = mc.odds(game, merge_jail=True).iloc[table["square"]]
        cause = "His four choices about the cards: see [notebook 02](notebooks/02_jail_and_cards.ipynb)."
        subject = "The top eleven" + ("" if game.name == "Bliven" else ", against the official cards")
        yield Comparison(
            "Bliven", subject, f"{rules}, jail merged", _figures(ours.index, table["probability"], ours), 4, cause
        )


def _butler(us: mc.Game) -> Iterator[Comparison]:
    constants = mc.published("butler_constants").set_index("jail_turns")
    for stay, table in mc.published("butler_per_roll").fillna(0).groupby("jail_turns"):
        game, rules = mc.vary(us, jail_turns=stay), f"`us`, `jail_turns = {stay}`"
        ours = mc.build_chain(game).long_run()
        squares = ["In Jail" if row.name == "In Jail" else us.labels[row.square] for row in table.itertuples()]
        states = list(zip(squares, table["doubles"], table["failed_tries"].astype(int), strict=True))
        names = [
            f"{square}, {tries} failed tries" if square == "In Jail" else f"{square}, {n} doubles"
            for square, n, tries in states
        ]
        yield Comparison("Butler", "States per roll", rules, _figures(names, table["probability"], ours[states]), 8)
        his, masses = constants.loc[stay], ours.groupby("doubles").sum()
        yield Comparison("Butler", "Mass by doubles", rules, _figures(masses.index, his.iloc[1:], masses), 8)
        rolls = _figures(["rolls per turn"], [his["rolls_per_turn"]], [mc.rolls_per_turn(game)])
        yield Comparison("Butler", "Rolls per turn", rules, rolls, 5)

    ours = mc.odds(us, "turn", merge_jail=True)
    by_turn = _figures(ours.index, mc.published("butler_end_of_turn")["probability"], ours)
    yield Comparison("Butler", "Squares per turn", "`us`, jail merged", by_turn, 9)

    matrix, corner = (
        mc.build_chain(us).matrix,
        mc.published("butler_matrix_corner").set_index(["square", "doubles"]).stack(),
    )
    steps = [((us.labels[i], c, 0), (us.labels[int(to[0])], int(to[2]), 0)) for i, c, to in corner.index]
    entries = [matrix.iloc[matrix.index.get_loc(start), matrix.index.get_loc(end)] for start, end in steps]
    names = [f"{i}-{c} to {to}" for i, c, to in corner.index]
    yield Comparison("Butler", "A corner of the matrix", "`us`", _figures(names, corner, entries), 5)


def _collins(us: mc.Game) -> Iterator[Comparison]:
    table = mc.published("collins_per_roll")
    for stay, edition in (("short", "us"), ("long", "collins")):
        ours = 100 * mc.odds(mc.load(edition))
        figures = _figures(ours.index, table[f"{stay}_jail_pct"], ours)
        yield Comparison("Collins", f"Percent per roll, {stay} jail", f"`{edition}`", figures, 4, _LAST_DIGIT)
    table = mc.published("collins_income")
    ours = mc.income(us)[[(us.labels[row.square], row.level) for row in table.itertuples()]]
    figures = _figures(map(", ".join, ours.index), table["dollars_per_opponent_roll"], ours)
    yield Comparison("Collins", "Income per opponent roll", "`us`", figures, 4, _LAST_DIGIT)


def _euler(us: mc.Game) -> Iterator[Comparison]:
    table = mc.published("euler84")
    for edition, subject in (("euler84", "Percent in Jail"), ("us", "Percent in Jail, against the official rules")):
        figures = _figures(["Jail"], table["jail_pct"][:1], [100 * mc.odds(mc.load(edition), merge_jail=True)["Jail"]])
        cause = "Probably a token jailed on doubles keeps its streak and rolls on."
        yield Comparison("Euler 84", subject, f"`{edition}`, jail merged", figures, 2, cause)
    for row in table.itertuples():
        leaders = mc.odds(mc.load("euler84", dice=row.dice), merge_jail=True).nlargest(3).index
        figures = _figures(["first", "second", "third"], [row.first, row.second, row.third], map(us.position, leaders))
        yield Comparison("Euler 84", "The top three squares", f"`euler84`, {row.dice}", figures, 0)


def _java(us: mc.Game) -> Iterator[Comparison]:
    runs, java = mc.published("java_simulation_counts"), mc.load("java")
    longest = runs.iloc[-1]
    counted = longest.filter(like="square_") / longest["rolls"]
    noise = f"Sampling noise, of about {np.sqrt(counted.mean() / longest['rolls']):.0e} a square."
    chest = "Its Community Chest never moved the token: see [notebook 04](notebooks/04_simulation_cross_check.ipynb)."
    for subject, rules, game, cause in (
        ("Landings a turn", "`java`", java, noise),
        ("Landings a turn, against a Chest that moves", "`us`, no doubles", mc.vary(us, doubles=False), chest),
    ):
        ours = mc.landings(game, merge_jail=True)[["dice", "card"]].sum(axis=1)
        yield Comparison("Java study", subject, rules, _figures(ours.index, counted, ours), 6, cause)
    laps = _figures(["laps a turn"], [longest["laps"] / longest["rolls"]], [mc.laps(java)])
    yield Comparison("Java study", "Laps a turn", "`java`", laps, 5, "Open: we found no way of counting that gives it.")
    fair = mc.dice_odds(java)
    dice = _figures(fair.index, longest.filter(like="total_") / longest["rolls"], fair)
    yield Comparison("Java study", "Dice totals", "2d6", dice, 6, "Beyond sampling noise; perhaps its random numbers.")
    sums = mc.published("java_four_player_sums").set_index("group")["landings"]
    added = mc.group_totals(us, runs[:4].filter(like="square_").sum().set_axis(us.labels))[sums.index]
    yield Comparison(
        "Java study",
        "Two sums of four games",
        "Its own counts",
        _figures(sums.index, sums, added),
        0,
        "Slips of addition.",
    )


def _whole_games(us: mc.Game) -> Iterator[Comparison]:
    shares = mc.published("whole_games").set_index("figure")["share"]

    def rates(game: mc.Game, players: int, strategy: str, rounds: int) -> pd.Series:
        return mc.play(game, players, 20_000, 1, strategy, rounds, progress=False).win_rates["rate"]

    endless = _figures(["endless"], [shares["endless"]], rates(mc.vary(us, doubles=False), 2, "friedman", 10_000)[-1:])
    rules, cause = "`us`, no doubles, `friedman`", "Both are simulated. Theirs is quoted as ±0.01, and ours is ±0.005."
    yield Comparison("Friedman and others", "Two-player games that never end", rules, endless, 2, cause)
    seats, cause = shares.filter(like="seat"), "Its players and ours follow different strategies."
    wins = _figures(seats.index, seats, rates(us, 4, "balanced", 1000)[:4])
    yield Comparison("landlord-sim", "Wins by seat, with trading", "`us`, `balanced`", wins, 3, cause)
    capped = _figures(["500 rounds"], [shares["500 rounds without trading"]], rates(us, 4, "loner", 500)[-1:])
    yield Comparison("landlord-sim", "Games that reach 500 rounds, without trading", "`us`, `loner`", capped, 2, cause)


def _chutes_and_ladders(us: mc.Game) -> Iterator[Comparison]:
    jumps = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
    jumps |= {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}

    def turn(square: int) -> list[tuple[int, float]]:
        return [(jumps.get(each, each) if each <= 100 else square, 1 / 6) for each in range(square + 1, square + 7)]

    ours = mc.Chain.from_function(turn, 0).hitting_time(100)
    figures = _figures(["mean turns"], mc.published("chutes_and_ladders")["mean_turns"], [ours])
    yield Comparison("Althoen, King and Schilling", "Chutes and Ladders", "1d6, an exact finish", figures, 4)
