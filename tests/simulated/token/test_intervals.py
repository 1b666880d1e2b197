"""Every 95% interval covers 95% of the time, or comes with a warning that says what to do."""

import re
import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats
from strategies import games

import monopoly_core as mc
from monopoly_core.simulated.games.intervals import (
    difference_of_medians,
    mean_interval,
    median_interval,
    rate_intervals,
)
from monopoly_core.simulated.token.forecast import Forecast

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SLOW = mc.make_game(range(200), dice=[[0, 1]])


def with_a_trap(blanks):
    """One card in so many leads to a pit, from which every throw leads back to it."""
    ring = ["Go", "Elm", {"name": "Chance", "deck": "d"}, "Oak", *({"name": n, "to": "Go"} for n in (21, 22))]
    pit = ["Pit", *({"name": n, "back_to": "Pit"} for n in (31, 32))]
    return mc.make_game([*ring, *pit], decks={"d": [{"to": "Pit"}, {"copies": blanks}]}, dice="1d2")


def assert_covers(hits):
    """`hits` has a row for each independent run."""
    by_run = np.reshape(hits, (len(hits), -1)).mean(axis=1)
    assert by_run.mean() >= 0.95 - 3.5 * by_run.std() / np.sqrt(len(by_run))


def covered(run, truth):
    return (abs(run.odds - truth) <= 1.96 * run.stderr + 1e-15)[truth > 0]


def advised_warm_up(game, **options):
    with pytest.warns(UserWarning, match="remembers its start.*More rolls will not help") as caught:
        mc.simulate(game, seed=0, **options)
    return int(re.search(r"warm_up=(\d+)", str(caught[0].message))[1])


@pytest.mark.parametrize(
    "game",
    [SLOW, mc.make_game(range(150), dice=[[-1, 0, 1]]), with_a_trap(99), with_a_trap(998)],
    ids=["slow", "backward and forward", "trap", "rare trap"],
)
def test_a_start_that_is_not_forgotten_is_warned_of_and_the_advice_works(game):
    warm_up, truth = advised_warm_up(game), mc.odds(game)
    assert_covers([covered(mc.simulate(game, seed=seed, warm_up=warm_up), truth) for seed in range(8)])


def test_a_token_that_only_circles_gets_advice_too():
    game = mc.make_game(range(7), dice=[[1]])
    run = mc.simulate(game, 10**5, 1, warm_up=advised_warm_up(game, rolls=10**5))
    assert (abs(run.odds - 1 / 7) <= 4 * run.stderr).all()


def test_a_long_known_deck_is_warned_of_and_the_advice_works():
    cards = [{"to": "Go", "copies": 100}, {"copies": 100}]
    game = mc.make_game(["Go", "Elm", {"name": "Chance", "deck": "d"}, *"abc"], decks={"d": cards}, dice="1d3")
    warm_up, truth = advised_warm_up(game, decks={}), mc.deck_odds(game)
    assert_covers([covered(mc.simulate(game, seed=seed, decks={}, warm_up=warm_up), truth) for seed in range(30)])


@pytest.mark.parametrize("decks", ["replace", {}], ids=["replace", "known order"])
def test_the_us_board_needs_no_warning(us, decks):
    truth = mc.odds(us) if decks else mc.deck_odds(us)
    assert_covers([covered(mc.simulate(us, seed=seed, decks=decks), truth) for seed in range(100)])


@pytest.mark.parametrize(("size", "dice"), list(product([20, 60, 120, 400], ["1d2", "2d6", [[-1, 1, 2]]])), ids=str)
def test_boards_near_the_line_cover_or_warn(size, dice):
    game = mc.make_game(range(size), dice=dice, doubles=False)
    runs = []
    for seed in range(25):
        with warnings.catch_warnings(record=True, action="always") as caught:
            hits = covered(mc.simulate(game, 3e5, seed), mc.odds(game))
        runs.append(hits | bool(caught))
    assert_covers(runs)


@pytest.mark.parametrize("rolls", [2_000, 20_000, 40_000, 400_000])
def test_a_rare_trap_in_short_games_is_covered_or_warned_of(rolls):
    game = with_a_trap(299)
    truth, runs, warned = mc.odds_history(game, 20).loc[1:].mean(), [], 0
    for seed in range(150):
        run = mc.simulate(game, rolls, seed, game_length=20)
        with warnings.catch_warnings(record=True, action="always") as caught:
            runs.append(covered(run, truth)["Pit"] or bool(caught))
        warned += bool(caught)
        assert all("'Pit'" in str(each.message) and "Use more rolls" in str(each.message) for each in caught)
    assert_covers(runs)
    assert warned == {2_000: 150, 400_000: 0}.get(rolls, warned)


def test_few_games_are_warned_of_only_when_the_error_bars_are_read(us):
    run = mc.simulate(us, 30_000, 1, game_length=10_000)
    with pytest.warns(UserWarning, match="only 3 games.*2 degrees of freedom"):
        assert run.stderr.max() > 0


def test_the_command_warns_in_words(command, tmp_path):
    mc.save(SLOW, tmp_path / "slow.toml")
    words = ["simulate", "slow.toml", "--rolls", "1e6", "--seed", 1]
    advice = re.match(r"Warning: on this board .* Set warm_up=(\d+)", command(*words).stderr)
    assert not command(*words, "--warm-up", advice[1]).stderr


@given(games())
def test_the_forecast_agrees_with_the_exact_odds(game):
    forecast, history, limit = Forecast(game), mc.odds_history(game, 1010).to_numpy(), mc.odds(game).to_numpy()
    expected = np.mean([history[first + 1 : first + 991].mean(axis=0) for first in range(3, 7)], axis=0)
    assert forecast.start_bias(3, 990) == pytest.approx(expected - limit, abs=1e-10)
    assert list(forecast.possible(None)) == list(limit > 0)
    assert list(forecast.possible(2)) == list(history[1:3].sum(axis=0) > 0)


@pytest.mark.parametrize("games", [1, 2, 5, 20, 100, 1000])
def test_win_rates_cover_every_true_rate(games):
    counts = np.arange(games + 1)
    table = rate_intervals(pd.Series(counts), games)
    rates = np.concatenate([np.geomspace(1e-5, 0.5, 300), 1 - np.geomspace(1e-5, 0.5, 300)])[:, None]
    inside = (table["low"].to_numpy() <= rates) & (rates <= table["high"].to_numpy())
    coverage = (stats.binom.pmf(counts, games, rates) * inside).sum(axis=1)
    # Counts are whole numbers, so the coverage swings about 95% as the rate changes.
    assert coverage.min() > 0.93
    assert coverage.mean() > 0.95


@pytest.mark.parametrize("games", [2, 5, 30, 300])
@pytest.mark.parametrize("chance", [0.001, 0.01, 0.1, 0.5, 0.95])
@pytest.mark.parametrize("noise", [0, 0.02])
def test_paired_differences_cover_when_large_ones_are_rare(games, chance, noise):
    random = np.random.default_rng(1)
    samples = (1 - noise) * (random.random((600, games)) < chance) + random.uniform(-noise, noise, (600, games))
    bounds = np.array([mean_interval(sample, 1) for sample in samples])
    assert_covers((bounds[:, 0] <= (1 - noise) * chance) & ((1 - noise) * chance <= bounds[:, 1]))


@pytest.mark.parametrize("games", [3, 100])
def test_compare_play_covers(us, games):
    def compare(games, seed):
        return mc.compare_play(us, "balanced", "bold", players=2, max_rounds=200, games=games, seed=seed)

    truth = compare(50_000, 10**6)["difference"]
    hits = np.array([truth.between(table["low"], table["high"]) for table in map(compare, [games] * 40, range(40))])
    for measure in hits.T:
        assert_covers(measure)
    assert hits[0].all()


@pytest.mark.parametrize("games", [4, 30, 300, 3000])
def test_medians_and_their_difference_are_covered_when_some_games_never_end(games):
    chance, covered = np.random.default_rng(1), []
    true = [stats.geom.ppf(0.5 / ending, rate) for rate, ending in ((0.02, 1), (0.03, 0.8))]
    for _ in range(600):
        first = chance.geometric(0.02, games).astype(float)
        second = np.where(chance.random(games) < 0.8, chance.geometric(0.03, games), np.inf)
        (_, low, high), (*_, least, most) = median_interval(second), difference_of_medians(first, second)
        covered.append((low <= true[1] <= high, least <= true[1] - true[0] <= most))
    assert min(np.mean(covered, axis=0)) > 0.935


def test_the_median_does_not_depend_on_the_cap_and_the_mean_does(us):
    pot = {"free_parking_pot": True}
    short, long = (mc.compare_play(us, {}, pot, players=2, games=5000, seed=1, max_rounds=cap) for cap in (150, 1000))
    assert short.loc["rounds", "high"] < 0 < long.loc["rounds", "low"]
    assert short.loc["median rounds"].equals(long.loc["median rounds"])
    assert mc.play(us, 2, 5000, 1).length.loc["median rounds", "value"] == long.loc["median rounds", "first"]
    assert mc.play(us, 2, 100, 1, max_rounds=9).length["value"].tolist() == [np.inf, 1]
