"""Absorption, reversal, sampling and rounded matrices, against closed forms and QuantEcon."""

from fractions import Fraction as F
from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import monopoly_core as mc
from monopoly_core import plot


def ruin(goal, up, exact=True):
    def step(cash):
        return {cash: 1} if cash in (0, goal) else {cash + 1: up, cash - 1: 1 - up}

    return mc.Chain.from_function(step, goal // 2, exact=exact)


def ehrenfest(balls, exact=True):
    return mc.Chain.from_function(lambda k: {k - 1: F(k, balls), k + 1: 1 - F(k, balls)}, 2, exact=exact)


def random_matrix(seed, density):
    generator = np.random.default_rng(seed)
    size = generator.integers(2, 12)
    weights = generator.integers(1, 9, (size, size)) * (generator.random((size, size)) < density)
    weights += np.diag(~weights.any(axis=1))
    return weights / weights.sum(axis=1, keepdims=True)


def test_numbers_come_in_order_and_the_start_stays():
    chain = ruin(4, F(1, 2))
    assert list(chain.states) == [0, 1, 2, 3, 4]
    assert list(chain.distribution(1)) == [0, F(1, 2), 0, F(1, 2), 0]
    assert list(mc.Chain.from_function(lambda n: {(n - 1) % 3: 1}, 2, states=[2]).states) == [2, 1, 0]
    assert list(mc.Chain.from_function(lambda name: {"A": 1}, "B").states) == ["B", "A"]


def test_the_fair_gambler():
    chain, inner = ruin(6, F(1, 2)), range(1, 6)
    assert chain.fundamental().to_dict() == {j: {i: F(min(i, j) * (6 - max(i, j)), 3) for i in inner} for j in inner}
    assert chain.absorption().to_dict() == {0: {i: 1 - F(i, 6) for i in inner}, 6: {i: F(i, 6) for i in inner}}


@pytest.mark.parametrize("exact", [True, False])
def test_a_gambler_against_long_odds(exact):
    wins = ruin(40, F(1, 10), exact).absorption()[40]
    assert list(wins) == pytest.approx([F(9**cash - 1, 9**40 - 1) for cash in range(1, 40)], rel=1e-9, abs=0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_absorption_against_quantecons_classes_and_a_high_power(quantecon, seed):
    matrix = random_matrix(seed, 0.18)
    chain, ends = mc.Chain(matrix), sorted(map(list, quantecon.MarkovChain(matrix).recurrent_classes))
    passing = [state for state in range(len(matrix)) if not any(state in end for end in ends)]
    absorption, late = chain.absorption(), np.linalg.matrix_power(matrix, 2**16)[passing]
    assert list(absorption.index) == list(chain.fundamental().columns) == passing
    assert list(absorption.columns) == [end[0] if len(end) == 1 else tuple(end) for end in ends]
    np.testing.assert_allclose(absorption, np.column_stack([late[:, end].sum(axis=1) for end in ends]), atol=1e-9)
    inverse = np.linalg.inv(np.eye(len(passing)) - matrix[np.ix_(passing, passing)])
    np.testing.assert_allclose(chain.fundamental(), inverse, atol=1e-9)


@pytest.mark.parametrize("exact", [True, False])
def test_the_ehrenfest_urn_is_reversible(exact):
    chain = ehrenfest(30, exact)
    assert list(chain.long_run()) == pytest.approx([F(comb(30, k), 2**30) for k in range(31)], rel=1e-12)
    assert chain.is_reversible() is True
    np.testing.assert_allclose(chain.reversed().matrix.astype(float), chain.matrix.astype(float), rtol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_the_reversed_chain_against_quantecon(quantecon, seed):
    matrix = random_matrix(seed, 1)
    (pi,) = quantecon.MarkovChain(matrix).stationary_distributions
    np.testing.assert_allclose(mc.Chain(matrix).reversed().matrix, np.diag(1 / pi) @ matrix.T @ np.diag(pi))
    assert mc.Chain(matrix).is_reversible() == (len(matrix) == 2)


def test_what_is_not_reversible(us):
    drift = [np.roll([0, 0.5 + 1e-7, 0.5 - 1e-7], shift) for shift in range(3)]
    assert not any(chain.is_reversible() for chain in (mc.build_chain(us), mc.Chain(drift), ruin(4, F(1, 2))))
    twice = mc.build_chain(us).reversed().reversed().matrix
    pd.testing.assert_frame_equal(twice, mc.build_chain(us).matrix)
    with pytest.raises(mc.InputError, match="state 1 is transient"):
        ruin(4, F(1, 2)).reversed()


def test_a_sample_follows_the_matrix_and_its_seed(us):
    matrix = random_matrix(3, 0.6)
    path = mc.Chain(matrix, start=1).sample(50_000, seed=1).to_numpy()
    counts = np.zeros_like(matrix)
    np.add.at(counts, (path[:-1], path[1:]), 1)
    expected = counts.sum(axis=1, keepdims=True) * matrix
    assert (path[0], len(path), counts[matrix == 0].sum()) == (1, 50_001, 0)
    assert stats.chisquare(counts[expected > 0], expected[expected > 0], ddof=len(matrix) - 1).pvalue > 1e-4
    chain = mc.build_chain(us, exact=True)
    assert list(chain.sample(9, seed=2)) == list(mc.build_chain(us).sample(9, seed=2)) != list(chain.sample(9, seed=3))
    assert chain.sample(0, start="Boardwalk")[0] == ("Boardwalk", 0, 0)


@pytest.mark.parametrize("rounded", [np.full((3, 3), 0.333333), np.full((3, 3), 1 / 3, np.float32), [[0.3] * 3] * 3])
def test_a_rounded_matrix_is_refused_with_a_way_out(rounded):
    with pytest.raises(mc.InputError, match="pass normalise=True"):
        mc.Chain(rounded)
    assert list(mc.Chain(rounded, normalise=True).long_run()) == pytest.approx([1 / 3] * 3, abs=1e-15)
    assert list(mc.Chain(rounded, normalise=True, exact=True).long_run()) == [F(1, 3)] * 3


@pytest.mark.parametrize("normalise", [False, True])
@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[0.9, 0.5], [0.1, 0.5]], "looks transposed"),
        ([[0.9, 0.15], [0.1, 0.85]], "looks transposed"),
        ([[0.333, 0.5], [0.666, 0.5]], "looks transposed"),
        ([[0.9, 0.1], [0, 0]], "state 1 adds up to 0"),
        ([[np.nan, 1], [0, 1]], "adds up to nan"),
    ],
)
def test_a_mistake_is_not_taken_for_rounding(matrix, message, normalise):
    with pytest.raises(mc.InputError, match=message):
        mc.Chain(matrix, normalise=normalise)


def test_small_chains_are_drawn_with_their_numbers(us):
    chain = mc.Chain([[F(1, 3), F(2, 3)], [1, 0]], ["$a$", "b"], exact=True)
    assert [text.get_text() for text in plot.matrix(chain).axes[0].texts] == ["1/3", "2/3", "1", "0"]
    assert [text.get_text() for text in plot.diagram(chain).axes[0].texts] == ["$a$", "b", "1/3", "2/3", "1"]
    assert "$a$ to b, 2/3" in plot.diagram(chain).alt
    with pytest.raises(mc.InputError, match=r"Use plot\.matrix"):
        plot.diagram(mc.build_chain(us))
