"""Problems that probability courses set. Each takes a few lines."""

from fractions import Fraction as F
from itertools import combinations
from math import comb

import numpy as np
import pytest

import monopoly_core as mc


def test_the_first_lap_on_a_bare_board():
    first = mc.lap_odds(mc.make_game(range(40), doubles=False))
    assert (first.idxmax(), round(first.max(), 5)) == ("7", 0.18223)
    assert (first[10:].idxmin(), round(first[10:].min(), 5)) == ("13", 0.12470)


def test_the_running_total_hits_400():
    assert mc.lap_odds(mc.make_game(range(401), doubles=False))["400"] == pytest.approx(1 / 7, abs=1e-12)


def test_expected_distance_a_turn():
    game = mc.vary(mc.make_game(range(40)), change={10: {"kind": "jail"}})
    assert mc.rewards(game, "distance", per="turn", exact=True).long_run()["mean"] == F(1799, 216)


def test_leaving_jail_by_doubles_within_three_tries():
    tries = mc.Chain.from_function(lambda n: {"out": 1} if n == "out" else {"out": F(1, 6), 0: F(5, 6)}, 0, exact=True)
    assert tries.distribution(3)["out"] == F(91, 216)


def test_leaving_jail_by_doubles_on_a_board():
    # With this rule the first roll out of jail shows, by its count of doubles, how the token left.
    game = mc.make_game([{"name": "Jail", "kind": "jail"}, "A", "B"], jail_turns=3, jail_doubles_roll_again=True)
    free = [(square, 0) for square in game.labels]
    chance = mc.build_chain(game, exact=True).hit_before(lambda state: state[1] == 1, free, start="In Jail")
    assert chance == F(91, 216)


def test_three_squares_and_then_a_slide():
    assert list(mc.odds(mc.make_game(["A", "B", "C"], dice="1d2"), exact=True)) == [F(1, 3)] * 3
    game = mc.make_game(["A", "B", "C", {"name": "Slide", "by": -2}], dice="1d2")
    assert list(mc.odds(game, exact=True)) == [F(1, 6), F(1, 2), F(1, 3), 0]


@pytest.mark.slow
def test_eight_squares_three_ways():
    game = mc.load("pocket")
    matrix = mc.move_matrix(game).to_numpy()
    by_powers = np.linalg.matrix_power(matrix, 200)[0]
    values, vectors = np.linalg.eig(matrix.T)
    by_eigenvector = vectors[:, values.real.argmax()].real
    run = mc.simulate(game, 100_000, seed=1)
    assert by_eigenvector / by_eigenvector.sum() == pytest.approx(by_powers)
    assert mc.odds(game, merge_jail=True).to_numpy() == pytest.approx(by_powers)
    assert (abs(run.odds - mc.odds(game)) <= 4 * run.stderr).all()


def test_four_squares_and_two_coins_with_payoffs():
    game = mc.make_game(["A", "B", "C", "D"], dice=[[0, 1], [0, 1]], doubles=False)
    history = mc.odds_history(game, 20, per="turn", exact=True)
    winnings = mc.rewards(game, {"B": 1, "C": 2, "D": -3}, per="turn", exact=True).over(20)["mean"]
    # After t turns the token has moved by the heads among 2t coins.
    by_hand = [[F(sum(comb(2 * t, k) for k in range(j, 2 * t + 1, 4)), 4**t) for j in range(4)] for t in range(21)]
    assert history.to_numpy().tolist() == by_hand
    assert winnings == sum(b + 2 * c - 3 * d for _, b, c, d in by_hand[1:])


def test_rolls_from_go_until_first_jailed(us):
    assert round(mc.build_chain(us).hitting_time("In Jail"), 4) == 26.2301


def test_turns_until_within_one_percent(us):
    chain = mc.build_chain(us, per="turn")
    turns = chain.mixing_time(0.01)
    powers = [np.linalg.matrix_power(chain.matrix.to_numpy(), t)[0] for t in (turns - 1, turns, 4096)]
    assert abs(powers[0] - powers[2]).sum() / 2 > 0.01 >= abs(powers[1] - powers[2]).sum() / 2


@pytest.mark.slow
def test_passes_of_go_before_boardwalk(us):
    passes = mc.rewards(us, "laps").until("Boardwalk")
    logs = (mc.trace(us, 600, seed=seed) for seed in range(500))
    sample = np.array([log["laps"].loc[: (log["rest"] == "Boardwalk").idxmax()].sum() for log in logs])
    assert abs(sample.mean() - passes["mean"]) < 4 * np.sqrt(passes["variance"] / len(sample))


@pytest.mark.slow
def test_rolls_until_every_property_is_landed_on():
    game = mc.load("pocket")
    properties = ["Elm Street", "Station", "Oak Street"]

    def rolls_needed(seed):
        landed = mc.trace(game, 150, seed=seed)["landings"].explode()
        return max((landed == name).idxmax() for name in properties)

    sample = np.array([rolls_needed(seed) for seed in range(600)])
    # The mean of a maximum, by inclusion and exclusion over the waits for the first of each subset.
    chain = mc.build_chain(game)
    exact = sum(
        -((-1) ** k) * chain.hitting_time(list(some)) for k in (1, 2, 3) for some in combinations(properties, k)
    )
    assert abs(sample.mean() - exact) < 4 * sample.std() / np.sqrt(len(sample))
