"""The compiled simulator against the plain one, numpy's generator and the exact chains."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit, uint64
from scipy import stats
from strategies import games

import monopoly_core as mc
from monopoly_core.simulated.runtime import generator
from monopoly_core.simulated.token import plan, tapes

MODES = ["replace", "reshuffle", "cycle"]


def tallies(run):
    return run.counts.tolist(), run.landings.to_numpy().tolist(), run.dice.tolist(), run.laps, run.turns


def assert_within_noise(run, odds):
    alarm = stats.t.isf(1e-4 / 2 / len(odds), run.batches - 1)
    assert (abs(run.odds - odds) <= alarm * run.stderr + 1e-11).all()


def script_for(game, seed, length):
    random = np.random.default_rng(seed)
    throws = np.array([random.choice(die, length) for die in game.rules.dice.faces]).T.tolist()
    return throws, {deck.name: random.permutation(len(deck.pile)) for deck in game.decks}


@given(games(), st.integers(0, 1000))
def test_both_engines_agree_move_for_move(game, seed):
    throws, decks = script_for(game, seed, 25)
    for length in range(1, 26):
        script = {"throws": throws[:length], "decks": decks}
        assert tallies(mc.simulate(game, **script)) == tallies(mc.simulate(game, **script, engine="plain"))


@pytest.mark.parametrize("edition", mc.editions())
def test_both_engines_agree_over_a_long_script(edition):
    game = mc.load(edition)
    throws, decks = script_for(game, 1, 10_000)
    compiled, plain = (mc.simulate(game, throws=throws, decks=decks, engine=each) for each in ("compiled", "plain"))
    assert tallies(compiled) == tallies(plain)


@pytest.mark.parametrize("decks", MODES)
def test_both_engines_deal_alike(decks):
    # Every roll draws, and the cards never send the token away, so the landings count the cards.
    game = mc.make_game(
        [{"name": name, "deck": "d"} for name in "ABC"],
        decks={"d": [{"by": 3}, {"by": 6}, {"copies": 2}]},
        dice=[[1]],
        chained_draws=False,
    )
    for engine in ("compiled", "plain"):
        laps = [mc.simulate(game, 6, seed, decks, game_length=6, engine=engine).laps - 2 for seed in range(300)]
        # Six draws from the cards 1, 2, 0, 0: a whole deck and then two more, unless they are replaced.
        variance = 6 * 11 / 16 if decks == "replace" else 2 * 11 / 16 * 2 / 3
        assert np.mean(laps) == pytest.approx(4.5, abs=4 * np.sqrt(variance / 300))
        assert np.var(laps) == pytest.approx(variance, rel=4 * np.sqrt(2 / 300))


@pytest.mark.parametrize(("mode", "different_passes"), [(tapes.CYCLE, 1), (tapes.RESHUFFLE, 24)])
def test_real_decks_are_dealt_in_whole_passes(mode, different_passes):
    @njit
    def deal(tape, pile, mode, state):
        words = generator.take(state)
        for start in range(0, len(tape), 7):  # in pieces that do not fit the deck
            words = tapes._deal(tape, uint64(start), min(7, len(tape) - start), pile, start, mode, words)

    tape = np.zeros(40_000, np.uint16)
    deal(tape, np.arange(4, dtype=np.uint16), mode, generator.stream(1))
    passes, counts = np.unique(tape.reshape(-1, 4), axis=0, return_counts=True)
    assert (np.sort(passes) == np.arange(4)).all()
    assert len(passes) == different_passes
    assert different_passes == 1 or stats.chisquare(counts).pvalue > 0.001


def test_the_generator_is_numpys_sfc64():
    words = njit(lambda state: [generator.next_word(state) for _ in range(1000)])(generator.stream(5, 2))
    assert words == np.random.SFC64(np.random.SeedSequence(5, spawn_key=(2,))).random_raw(1000).tolist()


def test_draws_are_unbiased_where_plain_multiplication_is_not():
    # With this bound, multiplication alone would give multiples of 3 half of the time.
    bound = uint64(3 * 2**62)
    draw = njit(lambda state, n: [uint64(generator.below(state, n)) for _ in range(30_000)])
    residues = np.bincount([value % 3 for value in draw(generator.stream(1), np.uint64(bound))])
    assert stats.chisquare(residues).pvalue > 0.001


@pytest.mark.parametrize("dice", ["2d6", "3d6", "1d1000", "6d6", [[1, 1, 2] * 10, [1, 2] * 15, [1, 5] * 15]], ids=str)
def test_dice_of_every_kind_are_fair(dice):
    game = mc.load("us", dice=dice, jail_turns=3)
    run = mc.simulate(game, 5e6, seed=1)
    expected = mc.dice_odds(game) * run.rolls
    assert stats.chisquare(run.dice[expected > 0], expected[expected > 0]).pvalue > 0.001
    assert_within_noise(run, mc.odds(game))


def test_a_long_run_agrees_with_the_chain(us):
    run = mc.simulate(us, 3e8, seed=1)
    assert_within_noise(run, mc.odds(us))
    assert stats.chisquare(run.dice, mc.dice_odds(us) * run.rolls).pvalue > 0.001


@pytest.mark.parametrize(
    "game",
    [mc.make_game(range(1000)), mc.make_game(range(12), dice=[[1, 5]]), mc.make_game(range(40), dice=[[2, 4]])],
    ids=["slow to mix", "periodic", "reducible"],
)
def test_the_start_leaves_no_trace(game):
    assert_within_noise(mc.simulate(game, 1e6, seed=1), mc.odds(game))


@pytest.mark.parametrize("decks", MODES)
def test_the_number_of_workers_changes_nothing(us, decks):
    runs = [mc.simulate(us, 10_000_019, 3, decks, workers) for workers in (1, 2, 5)]
    assert tallies(runs[0]) == tallies(runs[1]) == tallies(runs[2])
    assert runs[0].stderr.equals(runs[2].stderr)
    assert runs[0].rolls == runs[0].dice.sum() == 10_000_019


@given(st.integers(1, 10**10), st.none() | st.integers(1, 10**10), st.sampled_from(plan.ENGINES))
def test_a_plan_holds_exactly_the_rolls_asked_for(us, rolls, game_length, engine):
    made = plan.make_plan(us, engine, 1, "replace", rolls, game_length, None)
    batches = [batch for job in range(made.jobs) for batch in made.batches(job)]
    assert sum(games * length + longer for games, length, longer in batches) == rolls


@pytest.mark.parametrize(
    ("decks", "rolls", "game_length"),
    [
        ("replace", 100_000, None),
        ("reshuffle", 100_000, None),
        ("cycle", 100_000, None),
        ("cycle", 4_000_000, None),
        ("order", 100_000, None),
        ("replace", 100_000, 20),
        ("cycle", 100_000, 20),
    ],
)
def test_95_percent_intervals_cover_95_percent_of_the_time(decks, rolls, game_length):
    # Small decks, drawn often, so that with "cycle" the shuffle matters more than the dice.
    cards = [{"to": 0}, {"to": 5}, {"to_jail": True}, {"copies": 2}]
    squares = [{"name": number, "deck": number in (2, 4, 7, 8) and "d"} for number in range(10)]
    game = mc.vary(
        mc.make_game([*squares, {"name": "Jail", "kind": "jail"}], decks={"d": cards}), dice="2d2", jail_turns=3
    )
    if decks == "order":
        decks, truth = {}, mc.deck_odds(game)
    elif decks == "replace":
        truth = mc.odds_history(game, game_length).loc[1:].mean() if game_length else mc.odds(game)
    elif decks == "cycle":
        orders = [order for order in permutations(range(5)) if order.index(3) < order.index(4)]
        truth = sum(mc.deck_odds(game, {"d": order}, game_length=game_length) for order in orders) / len(orders)
    else:
        truth = mc.simulate(game, 2e8, 10**6, decks).odds
    runs = [mc.simulate(game, rolls, seed, decks, 1, game_length=game_length) for seed in range(200)]
    covered = np.array([abs(run.odds - truth) <= 1.96 * run.stderr for run in runs]).mean(axis=1)
    assert covered.mean() == pytest.approx(0.95, abs=4 * covered.std() / np.sqrt(len(runs)))


@given(games())
def test_exact_odds_for_known_decks_agree_with_the_simulator(game):
    _, decks = script_for(game, 1, 1)
    assert_within_noise(mc.simulate(game, 2e6, 1, decks, game_length=5), mc.deck_odds(game, decks, game_length=5))
    # Against the average of a long game, which is within (time to forget the start) / length of the long run.
    long_game = mc.deck_odds(game, decks, game_length=20_000)
    assert mc.deck_odds(game, decks).to_numpy() == pytest.approx(long_game.to_numpy(), abs=0.005)


def test_exact_odds_for_the_us_decks_agree_with_the_simulator(us):
    _, decks = script_for(us, 1, 1)
    run = mc.simulate(us, 3e8, 1, decks)
    assert_within_noise(run, mc.deck_odds(us, decks))
    assert (abs(run.odds - mc.odds(us)) > 6 * run.stderr).any()


def test_a_chain_of_known_decks_that_is_too_large_is_refused(us):
    large = mc.vary(us, decks={name: [{"copies": 1000}] for name in ("chance", "chest")})
    with pytest.raises(mc.InputError, match="Use simulate"):
        mc.deck_odds(large)
