"""The chain class on chains whose answers are known by hand."""

import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import monopoly_core as mc

WEATHER = mc.Chain([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"], exact=True)
CYCLE = mc.Chain(np.roll(np.eye(3), 1, axis=1))


def ruin(start=1, exact=True):
    """A fair gambler who stops at 0 or at 4."""

    def step(cash):
        return {cash: 1} if cash in (0, 4) else {cash - 1: 0.5, cash + 1: 0.5}

    return mc.Chain.from_function(step, start, states=range(5), exact=exact)


def test_the_class_stays_small():
    assert len([name for name in dir(WEATHER) if not name.startswith("_")]) <= 26


def test_distributions():
    assert list(WEATHER.distribution(2)) == [F(86, 100), F(14, 100)]
    assert list(WEATHER.distribution(1, start={"sun": 0.5, "rain": 0.5})) == [F(7, 10), F(3, 10)]
    assert list(WEATHER.long_run()) == [F(5, 6), F(1, 6)]
    assert WEATHER.eigenvalues() == pytest.approx([1, 0.4])


def test_a_dataframe_is_read_by_its_labels():
    frame = pd.DataFrame({"rain": [0.1, 0.5], "sun": [0.9, 0.5]}, index=["sun", "rain"])
    assert mc.Chain(frame, exact=True).matrix.equals(WEATHER.matrix)


def test_distance_and_mixing():
    assert list(WEATHER.distance(2)) == [F(1, 6) * F(2, 5) ** t for t in range(3)]
    assert (WEATHER.mixing_time(0.01), WEATHER.mixing_time(0.01, worst_start=True)) == (4, 5)


def test_a_slow_chain_mixes_at_the_exact_step():
    chain = mc.Chain([[1 - 1e-6, 1e-6], [1e-6, 1 - 1e-6]])
    assert chain.mixing_time(0.25) == math.ceil(math.log(0.5) / math.log(1 - 2e-6))


def test_a_periodic_chain():
    assert (CYCLE.period(), CYCLE.mixing_time()) == (3, math.inf)
    assert list(CYCLE.long_run()) == pytest.approx([1 / 3] * 3)
    assert list(CYCLE.distribution(10**12)) == [0, 1, 0]
    assert list(CYCLE.rewards({0: 3}).long_run()) == pytest.approx([1, 0, 2])


def test_a_reducible_chain_depends_on_its_start():
    assert list(ruin().long_run()) == [F(3, 4), 0, 0, 0, F(1, 4)]
    assert list(ruin().long_run(start=3)) == [F(1, 4), 0, 0, 0, F(3, 4)]
    assert ruin().classes().to_numpy().tolist() == [[(0,), True, 1], [(1, 2, 3), False, 2], [(4,), True, 1]]
    assert len(ruin().stationary()) == 2
    assert ruin(exact=False).mixing_time(0.1, worst_start=True) == 8  # from 2, half is absorbed every two steps


def test_hitting():
    assert list(ruin().hitting_times([0, 4])) == [0, 3, 4, 3, 0]
    assert (ruin().hitting_time(4), ruin().hit_before(4, 0)) == (math.inf, F(1, 4))
    assert list(ruin().hitting_distribution(0, 3)) == [0, F(1, 2), 0, F(1, 8)]
    assert ruin().hit_before(3, 4, start=2) == F(2, 3)


def test_returning():
    assert WEATHER.return_time("rain") == 6
    assert list(WEATHER.return_distribution("rain", 3)) == [0, F(1, 2), F(1, 20), F(9, 200)]
    assert ruin().return_time(2) == math.inf


def test_return_times_are_one_over_pi_for_a_square_of_several_states(us):
    assert mc.build_chain(us, exact=True).return_time("Boardwalk") == 1 / mc.odds(us, exact=True)["Boardwalk"]


def test_long_run_rewards():
    # For two states, the variance is π(1 - π)(1 + λ)/(1 - λ).
    assert list(WEATHER.rewards({"rain": 1}).long_run()) == [F(1, 6), F(5, 36) * F(7, 3), F(5, 36)]
    assert ruin().rewards({4: 1}).long_run()["variance"] == math.inf


def test_rewards_over_some_steps():
    # Rain on 0, 1 or 2 of two days has the chances 0.81, 0.14 and 0.05.
    assert list(WEATHER.rewards({"rain": 1}).over(2)) == [F(24, 100), F(34, 100) - F(24, 100) ** 2]


def test_rewards_until_an_event():
    gain = ruin().rewards(lambda before, after: after - before)
    assert list(gain.until([0, 4])) == [0, 3]
    assert list(WEATHER.rewards(lambda *_: 1).until("rain")) == [10, 90]
    with pytest.raises(mc.InputError, match="may never reach"):
        gain.until(4)


def test_watching_some_states():
    assert ruin().watched_on([0, 2, 4]).matrix.loc[2].tolist() == [F(1, 4), F(1, 2), F(1, 4)]
    assert ruin().watched_on([0, 2, 4]).distribution(0).tolist() == [F(1, 2), F(1, 2), 0]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: mc.Chain([[0.5, 0.4], [0, 1]]), "adds up to 0.9"),
        (lambda: mc.Chain([[1.5, -0.5], [0, 1]]), "negative"),
        (lambda: mc.Chain([[math.nan, 1], [0, 1]]), "adds up to nan"),
        (lambda: mc.Chain([[1, 0]]), "must be square"),
        (lambda: mc.Chain([[1], [0, 1]]), "differ in length"),
        (lambda: mc.Chain([["a"]]), "numbers only"),
        (lambda: mc.Chain(np.eye(2), ["a", "a"]), "different states"),
        (lambda: mc.Chain(np.full((3, 3), 1 / 3), exact=True), "as Fractions"),
        (lambda: mc.Chain.from_function(lambda n: {n + 1: 1}, 0), "limit"),
        (lambda: mc.Chain.from_function(lambda n: n + 1, 0), "expected {state: chance}"),
        (lambda: WEATHER.hitting_time("rian"), "Did you mean 'rain'"),
        (lambda: WEATHER.hit_before("sun", ["sun", "rain"]), "in both sets"),
        (lambda: WEATHER.distribution(10**6), "steps in exact fractions"),
        (lambda: WEATHER.mixing_time(5), "tolerance"),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(mc.InputError, match=message):
        mistake()


@pytest.mark.parametrize("start", [[0.25, 0.75], np.array([0.25, 0.75]), np.array([[0.25, 0.75]])])
def test_a_start_may_list_a_chance_for_each_state(start):
    chain = mc.Chain([[0.5, 0.5], [0.2, 0.8]])
    assert list(chain.distribution(1, start=start)) == pytest.approx([0.275, 0.725])
    assert list(mc.Chain(chain.matrix, start=start, exact=True).distribution(1)) == [F(11, 40), F(29, 40)]
    with pytest.raises(mc.InputError, match="give 2 chances"):
        chain.long_run(start=[1])
