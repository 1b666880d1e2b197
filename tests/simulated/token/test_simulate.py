import numpy as np
import pytest
from scipy import stats

import monopoly_core as mc


def test_scripted_dice_give_every_tally(us):
    run = mc.simulate(us, throws=[(3, 4), (1, 1), (2, 3)], decks={"chance": ["Advance to Boardwalk"]})
    assert run.counts[run.counts > 0].to_dict() == {"Mediterranean Avenue": 1, "Oriental Avenue": 1, "Boardwalk": 1}
    assert (run.landings.loc["Chance (7)", "dice"], run.landings.loc["Boardwalk", "card"]) == (1, 1)
    assert run.groups[run.groups > 0].to_dict() == {"brown": 1, "light blue": 1, "chance": 1, "dark blue": 1}
    assert run.dice[run.dice > 0].to_dict() == {2: 1, 5: 1, 7: 1}
    assert (run.rolls, run.turns, run.laps) == (3, 2, 1)


@pytest.mark.parametrize("rolls", [1, 127, 1001, "1e4", 2e4])
def test_exactly_the_rolls_asked_for(us, rolls):
    run = mc.simulate(us, rolls, seed=1)
    assert run.counts.sum() == run.dice.sum() == run.rolls == float(rolls)


def test_a_seed_repeats_a_run(us):
    unseeded = mc.simulate(us, 2000)
    assert mc.simulate(us, 2000, seed=unseeded.seed).counts.equals(unseeded.counts)
    assert not mc.simulate(us, 2000, seed=1).counts.equals(mc.simulate(us, 2000, seed=2).counts)


def test_short_games_start_from_go(us):
    run = mc.simulate(us, 60_000, game_length=3, seed=1)
    expected = mc.odds_history(us, 3).loc[1:].mean()
    assert run.games == 20_000
    assert (abs(run.odds - expected) <= 5 * np.sqrt(expected / run.rolls)).all()


def test_the_last_short_game_is_cut_to_fit(us):
    run = mc.simulate(us, 25, game_length=10, seed=1)
    assert (run.games, run.rolls) == (3, 25)


def test_dice_are_fair(us):
    run = mc.simulate(us, 100_000, seed=1)
    assert stats.chisquare(run.dice, mc.dice_odds(us) * run.rolls).pvalue > 0.001


def test_the_check_catches_a_wrong_rule(us):
    run = mc.simulate(mc.vary(us, doubles_limit=4), 300_000, seed=1)
    assert abs(run.odds - mc.odds(us))["In Jail"] > 5 * run.stderr["In Jail"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rolls": 0}, "rolls: 0 is too small"),
        ({"rolls": 1.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"decks": "cylce"}, "Did you mean 'cycle'"),
        ({"decks": {"chanse": []}}, "Did you mean 'chance'"),
        ({"decks": {"chance": ["Go to Jail", "Go to Jail"]}}, "more often than the deck holds"),
        ({"throws": [(1, 7)]}, r"throw 1: the dice 2d6 cannot show \(1, 7\)"),
        ({"throws": [7]}, "expected a list"),
        ({"throws": [(1, 2)], "rolls": 5}, "Leave out rolls"),
    ],
)
def test_bad_arguments(us, arguments, message):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate(us, **arguments)
