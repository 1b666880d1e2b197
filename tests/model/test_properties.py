"""What must hold on every board, under every rule."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from strategies import games

import monopoly_core as mc


def floats(values):
    return pytest.approx(values.to_numpy(dtype=float), abs=1e-9)


@given(games())
def test_rows_add_up_to_exactly_one(game):
    chains = [mc.build_chain(game, per, exact=True).matrix for per in ("roll", "turn")]
    for matrix in (*chains, mc.move_matrix(game, exact=True)):
        assert set(matrix.sum(axis=1)) == {1}
        assert {type(value) for value in matrix.to_numpy().flat} == {Fraction}


@pytest.mark.slow
@given(games())
def test_fractions_agree_with_floats(game):
    questions = [
        lambda exact: mc.odds(game, exact=exact),
        lambda exact: mc.odds(game, "turn", exact=exact),
        lambda exact: mc.odds(game, "turn", after=3, exact=exact),
        lambda exact: mc.visits(game, exact=exact),
        lambda exact: mc.lap_odds(game, 2, exact=exact),
        lambda exact: mc.rewards(game, "distance", "turn", exact=exact).over(3),
    ]
    for question in questions:
        assert {type(value) for value in question(True)} == {Fraction}
        assert question(False).to_numpy() == floats(question(True))


@pytest.mark.slow
@given(games())
def test_rolls_and_turns_are_consistent(game):
    per_turn = mc.rolls_per_turn(game, exact=True)
    assert mc.rewards(game, "rolls", "turn", exact=True).long_run()["mean"] == per_turn
    assert mc.rewards(game, "laps", "turn", exact=True).long_run()["mean"] == mc.laps(game, exact=True)
    chain = mc.build_chain(game, exact=True)
    by_roll = chain.long_run()
    if (chain.stationary() == by_roll).all(axis=1).any():  # the token can end up in one class only
        turn_ends = by_roll.xs(0, level="doubles")
        assert list(turn_ends * per_turn) == list(mc.build_chain(game, "turn", exact=True).long_run())
        assert list(mc.visits(game, "roll", exact=True) * per_turn) == list(mc.visits(game, exact=True))


@pytest.mark.slow
@given(games())
def test_the_simulator_agrees(game):
    # Short games have an exact answer even when the chain is periodic or reducible.
    length, number = 6, 100_000
    run = mc.simulate(game, length * number, game_length=length, seed=1)
    for square in game.places:
        for counted, paid_on in ((run.counts, "rest"), (run.landings.sum(axis=1), "landing")):
            assert_close(counted[square], mc.rewards(game, {square: 1}, paid_on=paid_on).over(length), number)
    assert_close(run.laps, mc.rewards(game, "laps").over(length), number)
    turn_ends = mc.build_chain(game).rewards(lambda _, state: state[1] == 0)
    assert_close(run.turns, turn_ends.over(length), number)


def assert_close(total, each_game, games):
    """Within five standard deviations, and a few counts for events too rare to be normal."""
    assert abs(total - games * each_game["mean"]) <= 5 * np.sqrt(games * each_game["variance"]) + 3


@pytest.mark.slow
@given(games())
def test_stationary_distributions_agree_with_quantecon(quantecon, game):
    chain = mc.build_chain(game)
    theirs = quantecon.MarkovChain(chain.matrix.to_numpy())
    by_first_state = sorted(theirs.stationary_distributions, key=lambda row: (row > 0).argmax())
    assert np.array(by_first_state) == floats(chain.stationary())
    assert len(chain.classes()) == theirs.num_communication_classes


@given(games())
def test_a_saved_game_loads_back_equal(tmp_path_factory, game):
    path = tmp_path_factory.mktemp("saved") / "game.toml"
    mc.save(game, path)
    assert mc.load(path) == game
