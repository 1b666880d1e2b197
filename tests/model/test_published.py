"""Every published figure that can be matched, at its printed precision."""

import numpy as np
import pytest
from scipy import stats

import monopoly_core as mc


def to_decimals(expected, decimals):
    return pytest.approx(np.asarray(expected), abs=0.5 * 10**-decimals, rel=0)


@pytest.mark.parametrize(("jail_turns", "states"), [(1, 118), (3, 120)])
def test_butler_per_roll(jail_turns, states):
    game = mc.load("us", jail_turns=jail_turns)
    ours = mc.build_chain(game).long_run().to_dict()
    his = mc.published("butler_per_roll").fillna(0).query("jail_turns == @jail_turns")
    keys = [
        ("In Jail" if row.name == "In Jail" else game.labels[row.square], row.doubles, row.failed_tries)
        for row in his.itertuples()
    ]
    assert len(set(keys)) == len(ours) == states
    assert [ours[key] for key in keys] == to_decimals(his.probability, 8)


def test_butler_matrix_corner(us):
    matrix = mc.build_chain(us).matrix
    for (square, doubles), row in mc.published("butler_matrix_corner").set_index(["square", "doubles"]).iterrows():
        targets = [(us.labels[int(column[0])], int(column[2]), 0) for column in row.index]
        assert matrix.loc[(us.labels[square], doubles, 0)][targets].to_numpy() == to_decimals(row, 5)


def test_butler_end_of_turn(us):
    ours = mc.odds(us, per="turn", merge_jail=True)
    assert ours.to_numpy() == to_decimals(mc.published("butler_end_of_turn").probability, 9)


@pytest.mark.parametrize("jail_turns", [1, 3])
def test_butler_constants(jail_turns):
    game = mc.load("us", jail_turns=jail_turns)
    his = mc.published("butler_constants").set_index("jail_turns").loc[jail_turns]
    assert mc.rolls_per_turn(game) == to_decimals(his.rolls_per_turn, 5)
    by_doubles = mc.build_chain(game).long_run().groupby("doubles").sum()
    assert by_doubles.to_numpy() == to_decimals(his.filter(like="doubles"), 8)
    ratio = mc.visits(game) / mc.odds(game)
    assert ratio[["Boardwalk", "Reading Railroad", "Water Works"]].to_numpy() == to_decimals(
        [his.rolls_per_turn] * 3, 5
    )


def test_bliven_top_eleven(us):
    his, game = mc.published("bliven_top_eleven"), mc.load("bliven")
    ours = mc.odds(game, merge_jail=True).nlargest(11)
    assert [game.position(label) for label in ours.index] == list(his.square)
    assert ours.to_numpy() == to_decimals(his.probability, 4)
    assert mc.odds(mc.vary(us, doubles=False), merge_jail=True)[ours.index].to_numpy() != to_decimals(
        his.probability, 4
    )


def test_bliven_vermont_avenue():
    game = mc.load("bliven")
    vermont = mc.odds_history(game, 5, per="turn")["Vermont Avenue"].loc[1:]
    ratios = [vermont.mean() * 40, vermont.mean() / mc.odds(game)["Vermont Avenue"], vermont[5] * 40]
    assert ratios == to_decimals([1.45, 1.54, 0.22], 2)


@pytest.mark.parametrize(("edition", "column"), [("us", "short_jail_pct"), ("collins", "long_jail_pct")])
def test_collins(edition, column):
    # A few of his figures are off by one in the last digit, so the bound is that digit and not half of it.
    his = mc.published("collins_per_roll")[column].to_numpy()
    assert 100 * mc.odds(mc.load(edition)).to_numpy() == pytest.approx(his, abs=1e-4, rel=0)


def test_collins_income(us):
    his = mc.published("collins_income")
    ours = mc.income(us).to_dict()
    assert len(his) == 170
    values = [ours[us.labels[row.square], row.level] for row in his.itertuples()]
    # His last digit is not always the rounded one: the stated agreement is two units of it.
    assert values == pytest.approx(list(his.dollars_per_opponent_roll), abs=2e-4, rel=0)


def test_euler_84(us):
    table = mc.published("euler84")
    for row in table.itertuples():
        odds = mc.odds(mc.load("euler84", dice=row.dice), merge_jail=True)
        assert [us.position(label) for label in odds.nlargest(3).index] == [row.first, row.second, row.third]
    assert 100 * mc.odds(mc.load("euler84"), merge_jail=True)["Jail"] == to_decimals(table.jail_pct[0], 2)
    assert 100 * mc.odds(us, merge_jail=True)["Jail"] == to_decimals(6.2195, 4)


def java_p_value(game):
    longest = mc.published("java_simulation_counts").iloc[-1]
    expected = mc.landings(game, merge_jail=True)[["dice", "card"]].sum(axis=1).to_numpy() * longest["rolls"]
    return stats.chi2.sf(((longest.filter(like="square_").to_numpy() - expected) ** 2 / expected).sum(), 40)


def test_java_counts_accept_a_chest_that_never_moves():
    assert java_p_value(mc.load("java")) > 0.001


def test_java_counts_reject_a_chest_that_moves():
    assert java_p_value(mc.load("us", doubles=False)) < 0.001


def test_forward_passes_of_go_in_the_java_model():
    assert mc.laps(mc.load("java")) == to_decimals(0.17317, 5)
