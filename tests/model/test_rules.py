"""Each rule, played out with scripted dice, and then in the exact chain against the simulator."""

import numpy as np
import pytest
from scipy import stats

import monopoly_core as mc

TO_JAIL = [(4, 6), (4, 6), (4, 6)]
MISS = (1, 2)


def play(throws, decks=None, **rules):
    return mc.trace(mc.load("us", **rules), throws=throws, decks=decks or {})


def test_three_doubles_jail_the_token_unmoved():
    log = play([(2, 2), (3, 3), (4, 4), MISS])
    assert list(log["turn"]) == [1, 1, 1, 2]
    assert log["landings"][3] == ("In Jail",)


@pytest.mark.parametrize(
    ("rules", "rest", "turn"),
    [({"doubles": False}, "Tennessee Avenue", 3), ({"doubles_limit": 0}, "Tennessee Avenue", 1)],
)
def test_three_doubles_without_the_limit(rules, rest, turn):
    assert tuple(play([(2, 2), (3, 3), (4, 4)], **rules).loc[3, ["rest", "turn"]]) == (rest, turn)


def test_go_to_jail_is_two_landings_and_no_lap():
    last = play(TO_JAIL).iloc[-1]
    assert (last["landings"], last["laps"]) == (("Go To Jail", "In Jail"), 0)


@pytest.mark.parametrize(("jail_turns", "waits"), [(1, 0), (2, 1), (3, 2)])
def test_the_stay_in_jail(jail_turns, waits):
    log = play(TO_JAIL + [MISS] * (waits + 1), jail_turns=jail_turns).iloc[3:]
    assert list(log["rest"]) == ["In Jail"] * waits + ["States Avenue"]
    assert list(log["landings"]) == [()] * waits + [("States Avenue",)]


@pytest.mark.parametrize(
    ("rules", "before", "rolls_again"),
    [
        ({"jail_turns": 1}, [], True),
        ({"jail_turns": 2}, [], False),
        ({"jail_turns": 2}, [MISS], True),
        ({"jail_turns": 3}, [MISS, MISS], False),
        ({"jail_turns": 3, "jail_doubles_roll_again": True}, [], True),
        ({"jail_turns": 3, "jail_doubles_roll_again": True, "doubles": False}, [], False),
    ],
)
def test_doubles_out_of_jail(rules, before, rolls_again):
    log = play([*TO_JAIL, *before, (5, 5), MISS], **rules)
    assert log["rest"].iloc[-2] == "Free Parking"
    assert (log["turn"].iloc[-1] == log["turn"].iloc[-2]) == rolls_again


@pytest.mark.parametrize(("jail_ends_turn", "turn"), [(True, 4), (False, 3)])
def test_being_jailed_on_doubles(jail_ends_turn, turn):
    assert play([(4, 6), (4, 6), (5, 5), MISS], jail_ends_turn=jail_ends_turn)["turn"][4] == turn


@pytest.mark.parametrize(("nearest", "rest"), [("ahead", "Pennsylvania Railroad"), ("either-way", "Reading Railroad")])
def test_nearest(nearest, rest):
    assert play([(3, 4)], {"chance": ["Nearest railroad"]}, nearest=nearest)["rest"][1] == rest


def test_nearest_either_way_goes_ahead_on_a_tie():
    squares = ["Go", {"name": "A", "group": "x"}, {"name": "Hop", "nearest": "x"}, {"name": "B", "group": "x"}, "End"]
    game = mc.make_game(squares, dice=[[2]], nearest="either-way")
    assert mc.trace(game, 1)["rest"][1] == mc.odds(game, after=1).idxmax() == "B"


@pytest.mark.parametrize(("chained", "rest", "laps"), [(True, "Go", 1), (False, "Community Chest (33)", 0)])
def test_chained_draws(chained, rest, laps):
    decks = {"chance": ["Go back three"], "chest": ["Advance to Go"]}
    last = play([(4, 6), (4, 6), (4, 5), (3, 4)], decks, chained_draws=chained).iloc[-1]
    assert (last["rest"], last["laps"]) == (rest, laps)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"jail_turns": 2, "dice": "2d3"},
        {"jail_turns": 3, "jail_doubles_roll_again": True, "dice": "2d2", "doubles_limit": 2},
        {"jail_turns": 3, "jail_doubles_roll_again": True, "dice": "2d3", "doubles_limit": 1},
        {"jail_turns": 3, "doubles": False},
        {"jail_ends_turn": False, "dice": [[1, 2], [1, 2, 5]]},
        {"doubles_limit": 0, "nearest": "either-way", "chained_draws": False, "dice": "3d2"},
    ],
    ids=str,
)
@pytest.mark.parametrize(("engine", "rolls"), [("plain", 100_000), ("compiled", 20_000_000)])
def test_the_simulator_agrees_with_the_chain(rules, engine, rolls):
    game = mc.load("us", **rules)
    run = mc.simulate(game, rolls, seed=1, engine=engine)
    alarm = stats.t.isf(1e-4 / 2 / len(game.places), run.batches - 1)
    assert (abs(run.odds - mc.odds(game)) <= alarm * run.stderr).all()
    expected = mc.landings(game, per="roll") * run.rolls
    assert (abs(run.landings - expected) <= 6 * np.sqrt(expected)).all(axis=None)
    assert run.laps == pytest.approx(mc.laps(game, per="roll") * run.rolls, abs=5 * run.laps**0.5)
    assert run.turns == pytest.approx(run.rolls / mc.rolls_per_turn(game), abs=5 * (run.rolls / 4) ** 0.5)
