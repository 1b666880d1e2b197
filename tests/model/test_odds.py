"""Matrices, odds and rates against calculations by hand."""

from fractions import Fraction as F

import numpy as np
import pytest

import monopoly_core as mc


def test_dice_odds_form_a_triangle(us):
    assert mc.dice_odds(us, exact=True).to_dict() == {k: F(6 - abs(k - 7), 36) for k in range(2, 13)}


def test_repeated_faces_weight_a_die():
    game = mc.make_game(["A", "B", "C"], dice=[[0, 0, 0, 2]])
    assert mc.dice_odds(game, exact=True).to_dict() == {0: F(3, 4), 1: 0, 2: F(1, 4)}


def test_dice_matrix_is_circulant(us):
    matrix = mc.dice_matrix(us).to_numpy()
    assert matrix.shape == (40, 40)
    assert matrix[35, 2] == pytest.approx(1 / 6)
    assert np.array_equal(matrix, np.roll(matrix, (1, 1), axis=(0, 1)))


def test_non_dice_matrix_follows_a_second_draw(us):
    row = mc.non_dice_matrix(us, exact=True).loc["Chance (36)"]
    assert (row["Go"], row["Reading Railroad"], row["Community Chest (33)"]) == (F(17, 256), F(3, 16), F(14, 256))


def test_move_matrix_is_the_chain_without_doubles(us):
    stationary = np.linalg.matrix_power(mc.move_matrix(us).to_numpy(), 4096)[0]
    assert stationary == pytest.approx(mc.odds(mc.vary(us, doubles=False), merge_jail=True).to_numpy())


@pytest.mark.parametrize(("jail_turns", "per_roll", "per_turn"), [(1, 118, 40), (2, 119, 41), (3, 120, 42)])
def test_state_counts(jail_turns, per_roll, per_turn):
    game = mc.load("us", jail_turns=jail_turns)
    assert (len(mc.build_chain(game)), len(mc.build_chain(game, per="turn"))) == (per_roll, per_turn)


def test_series_are_in_board_order_with_unique_labels(us):
    odds = mc.odds(us)
    assert odds.index.is_unique
    assert list(odds.index[[0, 7, 10, 40]]) == ["Go", "Chance (7)", "Jail", "In Jail"]
    assert mc.odds(us, merge_jail=True)["Jail"] == pytest.approx(odds["Jail"] + odds["In Jail"])


def test_odds_after_one_roll(us):
    first = mc.odds(us, after=1, exact=True)
    assert first["Vermont Avenue"] == F(5, 36)
    assert first["In Jail"] == F(1, 36) / 16 + F(6, 36) / 16
    assert mc.odds(us, after=0)["Go"] == 1


def test_odds_after_one_turn_with_doubles():
    # Square 4 after a whole turn: 1-3 or 3-1. A double 2, or two double 1s, would roll again.
    assert mc.odds(mc.make_game(range(100)), per="turn", after=1)["4"] == pytest.approx(2 / 36)


def test_odds_from_another_start(us):
    assert mc.odds(us, after=1, start="free parking", exact=True)["In Jail"] == F(3, 36) + F(1, 36) / 16
    mixed = mc.odds(us, after=1, start={"Go": 0.5, 20: 0.5})
    assert mixed.to_numpy() == pytest.approx((mc.odds(us, after=1) + mc.odds(us, after=1, start=20)).to_numpy() / 2)


def test_very_many_steps_reach_the_long_run(us):
    assert mc.odds(us, after=1e15).to_numpy() == pytest.approx(mc.odds(us).to_numpy(), abs=1e-12)


def test_history_holds_each_step(us):
    history = mc.odds_history(us, 3, per="turn")
    assert history.loc[3].to_numpy() == pytest.approx(mc.odds(us, per="turn", after=3).to_numpy())


def test_landings_by_cause(us):
    landings = mc.landings(us, per="roll", exact=True)
    with_two_doubles = mc.build_chain(us, exact=True).long_run().xs(2, level="doubles").sum()
    assert landings.loc["In Jail", "third_doubles"] == with_two_doubles / 6
    assert landings.loc["In Jail", "square"] == landings.loc["Go To Jail", "dice"]
    assert landings["dice"].sum() + landings["third_doubles"].sum() == 1
    assert landings.loc["Boardwalk", "card"] == mc.group_totals(us, landings).loc["chance"].sum() / 16


def test_a_missed_try_is_a_rest_but_no_landing():
    game = mc.load("us", jail_turns=3)
    jailings = mc.visits(game, per="roll", exact=True)["In Jail"]
    assert mc.odds(game, exact=True)["In Jail"] == jailings * (1 + F(5, 6) + F(25, 36))


def test_laps_on_a_bare_board():
    game = mc.make_game(range(40))
    assert mc.laps(game, per="roll", exact=True) == F(7, 40)
    assert mc.rolls_per_turn(game, exact=True) == F(6, 5)
    assert mc.laps(game, exact=True) == F(7, 40) * F(6, 5)


def test_a_throw_longer_than_the_board_makes_several_laps():
    assert mc.laps(mc.make_game(range(3), dice=[[7]]), exact=True) == F(7, 3)


def test_group_totals(us):
    odds = mc.odds(us)
    assert mc.group_totals(us, odds)["dark blue"] == pytest.approx(odds["Park Place"] + odds["Boardwalk"])


def test_a_turn_that_never_ends_is_refused():
    game = mc.make_game(range(5), dice=[[1], [1]])
    assert mc.odds(game).to_numpy() == pytest.approx([0.2] * 5)
    with pytest.raises(mc.InputError, match="never end"):
        mc.odds(game, per="turn")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"per": "turns"}, "Did you mean 'turn'"),
        ({"after": -1}, "after: -1 is too small"),
        ({"after": 1.5}, "whole number"),
        ({"start": "Bordwalk"}, "Did you mean 'Boardwalk'"),
        ({"start": "Go To Jail"}, "no token rests"),
        ({"start": {"Go": 0.5}}, "add up to 1"),
    ],
)
def test_bad_arguments(us, arguments, message):
    with pytest.raises(mc.InputError, match=message):
        mc.odds(us, **arguments)


def test_a_name_in_place_of_a_game_is_refused():
    with pytest.raises(mc.InputError, match="expected a game"):
        mc.odds("us")
