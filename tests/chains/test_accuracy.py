"""Floats keep their relative accuracy, however small the chances are."""

import math
import random
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monopoly_core as mc
from monopoly_core.exact import real_decks

pytestmark = pytest.mark.filterwarnings("error")


def assert_nine_digits(floats, exact):
    floats, exact = np.ravel(floats).astype(float), np.ravel(exact).astype(float)
    np.testing.assert_allclose(floats, exact, rtol=1e-9, atol=0)


def stiff_rows(generator, size, links):
    """Each row has a few chances from 1e-21 to 1e-1, and one that takes the rest."""
    rows = np.full((size, size), F(0))
    for row in rows:
        rest, *others = generator.sample(range(size), generator.randint(1, min(size, links)))
        for state in others:
            row[state] = F(generator.randint(1, 9), 10 ** generator.choice([1, *range(2, 22)])) / 10
        row[rest] = 1 - row.sum()
    return rows


def both(rows):
    return mc.Chain(rows.astype(float)), mc.Chain(rows, exact=True)


def outcome(question, chain):
    try:
        return question(chain)
    except mc.InputError as error:
        assert "never reach" in str(error)  # noqa: PT017
        return -1


@pytest.mark.slow
@settings(max_examples=100)
@given(st.integers(0, 10**9), st.integers(3, 9))
def test_floats_agree_with_fractions_over_twenty_orders_of_magnitude(seed, size):
    generator = random.Random(seed)
    floats, exact = both(stiff_rows(generator, size, 5))
    first, second, third = generator.sample(range(size), 3)
    gains = {state: generator.choice([0, 1, 1, 7, 0.1]) for state in range(size)}
    stakes = {state: generator.choice([-2, -1, 0, 1, 2]) for state in range(size)}
    questions = [
        lambda chain: chain.long_run(),
        lambda chain: chain.stationary(),
        lambda chain: chain.distribution(25),
        lambda chain: chain.hitting_times([first, second]),
        lambda chain: chain.hitting_time(third),
        lambda chain: chain.hitting_distribution(first, 6),
        lambda chain: chain.return_time(first),
        lambda chain: chain.return_distribution([first, third], 6),
        lambda chain: chain.hit_before(first, second, start=third),
        lambda chain: chain.watched_on([first, second, third]).matrix,
    ]
    for reward in (gains, stakes, lambda before, after: after - before):
        questions += [
            lambda chain, reward=reward: chain.rewards(reward).long_run(),
            lambda chain, reward=reward: chain.rewards(reward).over(12),
            lambda chain, reward=reward: chain.rewards(reward).until(first),
        ]
    for question in questions:
        assert_nine_digits(outcome(question, floats), outcome(question, exact))


@pytest.mark.parametrize("seed", range(2))
def test_a_chain_large_enough_to_be_solved_in_blocks(seed):
    rows = stiff_rows(random.Random(seed), 150, 4) * F(1, 2)
    rows[range(150), np.roll(range(150), 1)] += F(1, 10**20)
    rows[range(150), range(150)] += F(1, 2) - F(1, 10**20)
    floats, exact = both(rows)
    assert_nine_digits(floats.long_run(), exact.long_run())
    assert_nine_digits(floats.hitting_times(77), exact.hitting_times(77))


def walk(top, up=0.1, down=0.9):
    return mc.Chain.from_function(lambda n: [(min(n + 1, top), up), (max(n - 1, 0), down)], 0)


def test_a_walk_against_the_wind():
    # From n, one step up takes (9^(n+1) - 1) / 0.8 on average.
    assert sum(F(9 ** (n + 1) - 1) * F(10, 8) for n in range(18)) == 211070580886404990
    assert_nine_digits(walk(18).hitting_time(18), 211070580886404990)


def test_shares_that_peak_in_the_middle_of_such_a_span():
    def step(n):
        return [(max(n - 1, 0), 0.1), (n + 1, 0.9)] if n < 500 else [(n - 1, 0.9), (min(n + 1, 999), 0.1)]

    assert_nine_digits(mc.Chain.from_function(step, 0).long_run()[500:700], 4 / 9 * (1 / 9) ** np.arange(200))


@pytest.mark.parametrize("up", [0.1, 0.9])
def test_shares_that_span_more_than_floats_do(up):
    shares = walk(900, up, 1 - up).long_run().to_numpy()[:: 1 if up < 0.5 else -1]
    assert_nine_digits(shares[:300], 8 / 9 * (1 / 9) ** np.arange(300))
    assert shares.min() >= 0


def test_a_time_beyond_floats_is_refused_and_not_called_infinite():
    with pytest.raises(mc.InputError, match="Use exact=True"):
        walk(400).hitting_time(400)


@pytest.mark.parametrize("exit_chance", [1e-14, 1e-17, 1e-200])
def test_two_equal_exits(exit_chance):
    chain = mc.Chain([[1 - 2 * exit_chance, exit_chance, exit_chance], [0, 1, 0], [0, 0, 1]])
    assert_nine_digits(chain.hit_before(1, 2), 0.5)
    assert_nine_digits(chain.long_run(), [0, 0.5, 0.5])


@pytest.mark.parametrize("rate", [1e-14, 1e-19])
def test_two_groups_that_seldom_exchange(rate):
    chain = mc.Chain([[0.5, 0.5, 0, 0], [0.5, 0.5, rate, 0], [0, 0, 0.5, 0.5], [3 * rate, 0, 0.5, 0.5]])
    assert_nine_digits(chain.long_run(), [3 / 8, 3 / 8, 1 / 8, 1 / 8])
    # The groups exchange at the rates r/2 and 3r/2, and the distance starts at 1/4.
    assert chain.mixing_time(0.125) == pytest.approx(math.log(2) / (2 * rate), rel=1e-9)


@pytest.fixture
def sticky():
    """The dice seldom move the token, and by 4 or 5 squares hardly ever. One card in 1,000 leads past the slide."""
    squares = ["Go", "Elm", {"name": "Chance", "deck": "d"}, {"name": "Slide", "to": "Go"}, "Far"]
    deck = [{"to": "Far"}, {"to": "Go", "copies": 999}]
    game = mc.make_game([*squares, *"abcdefghijklmnopqrst"], decks={"d": deck}, dice=[[0] * 999 + [1]] * 5)
    return mc.vary(game, doubles_limit=0)


@pytest.mark.parametrize(
    "question",
    [
        lambda game, exact: mc.odds(game, "turn", exact=exact),
        lambda game, exact: mc.visits(game, exact=exact),
        lambda game, exact: mc.lap_odds(game, 2, exact=exact),
        lambda game, exact: mc.rewards(game, "distance", "turn", exact=exact).long_run(),
        lambda game, exact: mc.rewards(game, "laps", exact=exact).until("t"),
    ],
)
def test_a_board_with_tiny_chances(sticky, question):
    assert_nine_digits(question(sticky, False), question(sticky, True))


def test_a_variance_lost_in_rounding_is_not_passed_off_as_known():
    laps = mc.rewards(mc.make_game(range(300), dice=[[7]]), "laps")
    with pytest.warns(UserWarning, match="variance uncertain by about"):
        assert laps.long_run()["variance"] == 0


def test_a_reward_that_is_large_beside_its_spread_needs_no_fractions(us):
    chain = mc.Chain(np.random.default_rng(0).dirichlet(np.ones(200), 200))
    large, small = (chain.rewards(lambda _, state, base=base: base + state % 2) for base in (10**6, 0))
    assert_nine_digits(large.long_run(), small.long_run().add([10**6, 0, 0]))
    assert_nine_digits(large.over(500)["variance"], small.over(500)["variance"])
    assert_nine_digits(mc.rewards(us, "rolls").over(1000), [1000, 0])
    assert_nine_digits(mc.rewards(mc.vary(us, doubles=False), "rolls", "turn").over(1000), [1000, 0])


def test_a_long_total_keeps_its_variance():
    distance = mc.rewards(mc.make_game(range(5), doubles=False), "distance")
    assert_nine_digits(distance.over(20_000), [7 * 20_000, F(35, 6) * 20_000])


def test_known_decks_on_a_board_with_tiny_chances(monkeypatch):
    back = [{"name": number, "back_to": "Go"} for number in range(11, 16)]
    game = mc.make_game(["Go", *back, "Last"], dice=[[0] * 999 + [1]] * 5 + [[1]])
    assert mc.odds(game)["Last"] < 1e-14
    assert_nine_digits(mc.deck_odds(game), mc.odds(game, exact=True))
    monkeypatch.setattr(real_decks, "_MOST_ELIMINATED", 0)
    with pytest.warns(UserWarning, match="'Last' is below 1e-10, which is lost in this solver's rounding"):
        assert mc.deck_odds(game)["Last"] == 0
