"""Laps, rewards on moves, comparisons, sweeps and export."""

import csv
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import monopoly_core as mc
from monopoly_core import plot


def test_lap_odds_by_hand():
    game = mc.make_game(range(3), dice="1d2")
    assert list(mc.lap_odds(game, exact=True)) == [0, F(1, 2), F(3, 4)]
    assert list(mc.lap_odds(game, 2, exact=True)) == [F(5, 8), F(11, 16), F(21, 32)]


def test_a_long_throw_skips_a_lap():
    game = mc.make_game(range(3), dice=[[7]])
    assert [list(mc.lap_odds(game, lap)) for lap in (1, 2, 3, 5)] == [[0, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1]]


def test_a_lap_that_never_ends():
    game = mc.make_game(["Go", "A", "B", {"name": "C", "by": -2}, {"name": "D", "by": -3}, "E"], dice="1d2")
    assert list(mc.lap_odds(game, exact=True)) == [0, 1, 1, 0, 0, 0]
    assert not mc.lap_odds(game, 2).any()


@pytest.mark.slow
@pytest.mark.parametrize("lap", [1, 2])
def test_lap_odds_agree_with_the_simulator(lap):
    game, number = mc.load("uk", jail_turns=3), 1500
    logs = [mc.trace(game, 100, seed=seed) for seed in range(number)]
    rested = pd.Series([square for log in logs for square in set(log["rest"][log["laps"].cumsum() == lap - 1])])
    exact = mc.lap_odds(game, lap)
    seen = rested.value_counts().reindex(exact.index, fill_value=0) / number
    assert (abs(seen - exact) <= 4.5 * np.sqrt(exact * (1 - exact) / number)).all()


def test_merged_lap_odds_count_a_lap_once(us):
    apart, merged = mc.lap_odds(us), mc.lap_odds(us, merge_jail=True)
    assert apart["In Jail"] < merged["Jail"] < apart["In Jail"] + apart["Jail"]


def test_distance_has_the_variance_of_the_dice_even_when_throws_share_a_square():
    distance = mc.rewards(mc.make_game(range(3), doubles=False), "distance", exact=True)
    assert list(distance.long_run()) == [7, F(35, 6), F(35, 6)]
    assert list(distance.over(6)) == [42, 35]


def test_rolls_in_a_turn_are_geometric_without_a_limit():
    rolls = mc.rewards(mc.make_game(range(5)), "rolls", per="turn", exact=True)
    assert list(rolls.over(1)) == [F(6, 5), F(6, 25)]


def test_payoffs_on_landings_are_visits(us):
    payoff = mc.rewards(us, {"Go To Jail": 10}, per="turn", paid_on="landing").long_run()["mean"]
    assert payoff == pytest.approx(10 * mc.visits(us)["Go To Jail"])
    assert mc.rewards(us, "jailings", "turn").long_run()["mean"] == pytest.approx(mc.visits(us)["In Jail"])


def test_the_long_run_variance_is_the_growth_of_the_variance(us):
    laps = mc.rewards(us, "laps", per="turn")
    assert laps.over(401)["variance"] - laps.over(400)["variance"] == pytest.approx(laps.long_run()["variance"])


def test_compare_matches_boards_of_one_size_by_position(us):
    uk = mc.load("uk")
    row = mc.compare(us, uk).loc["Boardwalk"]
    assert (row["counterpart"], row["UK"]) == ("Mayfair", mc.odds(uk)["Mayfair"])
    assert row["difference"] == row["UK"] - row["US"]


def test_compare_other_boards_and_measures(us):
    assert list(mc.compare(us, mc.vary(us, jail_turns=3), mc.laps)) == ["first", "second", "difference"]
    table = mc.compare(us, mc.load("pocket"))
    assert list(table.dropna().index) == ["Go", "Jail", "Go To Jail", "In Jail"]


def test_a_sweep_over_editions_takes_each_with_its_own_rules(us):
    table = mc.sweep(us, mc.rolls_per_turn, edition=["uk", "pocket"], jail_turns=[1, 3])
    expected = [mc.rolls_per_turn(mc.load(name, jail_turns=turns)) for name in ("uk", "pocket") for turns in (1, 3)]
    assert (list(table["edition"]), list(table["value"])) == (["uk", "uk", "pocket", "pocket"], expected)
    with pytest.raises(mc.InputError, match="Did you mean 'bliven'"):
        mc.sweep(us, edition=["us", "blivn"])


def test_sweep_is_tidy(us):
    table = mc.sweep(us, jail_turns=[1, 3], dice=["2D4", [[1, 2], [0, 5]]])
    assert list(table) == ["jail_turns", "dice", "square", "value"]
    assert len(table) == 4 * 41
    value = table.query("jail_turns == 3 and dice == '2d4' and square == 'Go'")["value"].item()
    assert value == mc.odds(mc.vary(us, jail_turns=3, dice="2d4"))["Go"]


def test_a_measure_that_is_a_table_gives_one_table(us):
    uk, flows = mc.load("uk"), mc.cash_flow(us)
    swept = mc.sweep(us, mc.cash_flow, jail_turns=[1, 3])
    assert list(swept) == ["jail_turns", "source", "column", "value"]
    assert swept.query("jail_turns == 1")["value"].tolist() == flows.to_numpy().ravel().tolist()
    assert len(plot.sweep(swept, show=["salary"]).axes[0].lines) == 2
    row = mc.compare(us, uk, mc.cash_flow).loc["taxes", "per lap"]
    assert row.tolist()[:2] == [flows.loc["taxes", "per lap"], mc.cash_flow(uk).loc["taxes", "per lap"]]
    assert mc.compare(us, uk, mc.landings).loc[("Boardwalk", "card"), "counterpart"] == "Mayfair"
    for measure in (mc.move_matrix, lambda game: mc.odds_history(game, 2)):
        table = mc.compare(us, uk, measure)
        assert table["difference"].tolist() == (measure(uk).to_numpy() - measure(us).to_numpy()).ravel().tolist()


@pytest.mark.parametrize(
    ("measure", "columns"),
    [
        (mc.jail_policy, ["measured jail_turns", "column"]),
        (lambda game: {"laps": mc.laps(game)}, ["index"]),
        (lambda game: mc.build_chain(game).eigenvalues(), ["index"]),
        (mc.move_matrix, ["from", "to"]),
    ],
)
def test_other_measures_put_one_number_in_a_cell(us, measure, columns):
    table = mc.sweep(us, measure, jail_turns=[1, 2])
    assert list(table) == ["jail_turns", *columns, "value"]
    assert all(map(np.isscalar, table["value"]))


def test_the_plot_of_a_sweep(us):
    table = mc.sweep(us, jail_turns=[1, 2, 3])
    (line,) = plot.sweep(table, show=["in jail"]).axes[0].lines
    assert list(line.get_ydata()) == list(table.query("square == 'In Jail'")["value"])


@pytest.mark.parametrize(
    ("rules", "message"),
    [({}, "nothing to sweep"), ({"dice": "2d6"}, "expected a list"), ({"jail_turn": [1]}, "'jail_turns'")],
)
def test_a_bad_sweep(us, rules, message):
    with pytest.raises(mc.InputError, match=message):
        mc.sweep(us, **rules)


def test_csv_reads_back(us, tmp_path):
    mc.export(mc.build_chain(us), tmp_path / "chain.csv")
    read = pd.read_csv(tmp_path / "chain.csv", index_col=[0, 1, 2], header=[0, 1, 2])
    assert np.allclose(read, mc.build_chain(us).matrix, rtol=0, atol=1e-15)


def test_exported_names_stay_text(tmp_path):
    game = mc.make_game(["=1+1", "[B&O] $5_%", "東京 <b>"], dice="1d2")
    mc.export(mc.dice_matrix(game, exact=True), tmp_path / "d.csv")
    mc.export(mc.odds(game, exact=True), tmp_path / "odds.tex")
    rows = list(csv.reader((tmp_path / "d.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[:2] == [["from", "'=1+1", "[B&O] $5_%", "東京 <b>"], ["'=1+1", "0", "1/2", "1/2"]]
    latex = (tmp_path / "odds.tex").read_text(encoding="utf-8")
    assert r"{[}B\&O] \$5\_\% & $\frac{1}{3}$ \\" in latex
    assert r"東京 \textless{}b\textgreater{}" in latex


def test_export_refuses_another_format(us, tmp_path):
    with pytest.raises(mc.InputError, match=r"\.csv, \.xlsx or \.tex"):
        mc.export(mc.odds(us), tmp_path / "odds.ods")
    assert not list(tmp_path.iterdir())
