"""Many games: the invariants, agreement with the exact chain, published figures, and the ways to run them."""

import io
import random
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from invariants import checked_turn
from paths import BOARDS
from random_play import play_at_random, random_house_rules
from scenes import IDLE, Scene
from scipy import stats
from strategies import games, speedy_games

import monopoly_core as mc
from monopoly_core import plot
from monopoly_core.simulated.games.driver import Stepper
from monopoly_core.simulated.games.engine.codes import LANDS
from monopoly_core.simulated.games.setup import make_setup

POSITION = BOARDS / "position.toml"


def random_strategy(pick, groups):
    return mc.Strategy(
        reserve=pick([0, 0, 50, 300]),
        covers_rent=pick([False, False, True]),
        groups={group: pick([0, 0.5, 1, 1, 2]) for group in groups},
        build_to=pick([3, 4, 5, 5]),
        build_in=pick([1, 3, 5]),
        jail_turns=pick([None, 1, 2, 3]),
        stay_from=pick([None, 0, 9]),
        sells_jail_cards=pick([False, True]),
        bid=pick([0, 0.5, 1, 3]),
        offer=pick([0, 3, 10]),
        ask=pick([0, 1, 2.5]),
    )


def test_invariants_hold_after_every_turn_of_thousands_of_random_games():
    pick, ended = random.Random(1).choice, 0
    boards = [mc.load(name) for name in ("us", "uk", "us-classic", "pocket", "euler84", "collins", "bliven")]
    boards += [mc.vary(boards[0], bank={"houses": n, "hotels": 2, "salary": 50}) for n in (5, 13)]
    boards += [mc.vary(boards[0], bank={"starting_cash": 300, "salary": 0})]
    for seed in range(2500):
        game = pick(boards)
        groups = {square.group for square in game.squares if square.deed}
        strategies = [random_strategy(pick, sorted(groups)) for _ in range(pick([2, 2, 3, 4, 4, 8]))]
        rules = random_house_rules(pick, game)
        stepper = Stepper(
            make_setup(game, None, strategies, 80, None, pick(["cycle", "cycle", "replace"]), rules), seed
        )
        stepper.start()
        while stepper.goes_on:
            checked_turn(stepper)
        ended += stepper.table.play.over
    assert ended > 500


def test_invariants_hold_at_every_decision_of_random_legal_play():
    counts = play_at_random(30_000, each_table=100)
    assert min(counts.values()) > 500


@given(games())
def test_tokens_move_as_in_the_plain_simulator(game):
    game = mc.vary(game, change={0: {"price": 1, "rent": 1}})
    throws = list(mc.trace(game, 150, seed=1)["throw"])
    scene, landed = Scene({}, {}, throws=throws, game=game), []
    while scene.play.rolls < 40:
        scene.play.seat = 0
        landed += [game.places[event[2]] for event in scene.stepper.turn() if event[0] == LANDS]
    log = mc.trace(game, throws=throws[: scene.play.rolls], decks={})
    assert landed == [place for landings in log["landings"] for place in landings]


@given(speedy_games(functions=False))
def test_tokens_move_as_in_the_plain_simulator_with_the_speed_die(game):
    owners, log = dict(game.rules.ownership.owners), mc.trace(game, 150, seed=1, decks={})
    mine = [label for label, owner in owners.items() if owner == "mine"]
    theirs = {label: 0 if owner == "theirs" else owner for label, owner in owners.items() if owner != "mine"}
    scene, landed = Scene({"owns": mine, "passed_go": False}, {"owns": theirs}, game=game, throws=log["throw"]), []
    while scene.play.rolls < 40:
        scene.play.seat = 0
        landed += [game.places[event[2]] for event in scene.stepper.turn() if event[0] == LANDS]
    assert landed == [place for landings in log["landings"].iloc[: scene.play.rolls] for place in landings]


@pytest.mark.parametrize("rules", [{}, {"jail_turns": 2}, {"jail_turns": 3, "jail_doubles_roll_again": True}], ids=str)
def test_landings_and_rents_agree_with_the_chain(rules):
    game, owns = mc.load("us", **rules), {"orange": 3, "red": "hotel", "railroad": 0, "utility": 0, "green": 0, 1: 0}
    position, turns = {"players": [{"cash": 10**10, "owns": owns}, {"cash": 10**10}]}, 200_000
    runs = [mc.play(game, None, 1, seed, IDLE, turns, position=position, decks="replace") for seed in range(40)]
    expected = {"landings": 2 * mc.visits(game), "rents": mc.holdings_income(game, owns, "turn")}
    for name, exact in expected.items():
        measured = pd.DataFrame([getattr(run, name) / turns for run in runs])[exact.index]
        assert (abs(measured.mean() - exact) <= stats.t.isf(1e-4 / 2 / len(exact), 39) * measured.sem()).all()


def test_friedmans_games_that_never_end():
    published = mc.published("whole_games").set_index("figure")["share"]["endless"]
    capped = mc.play(mc.load("us", doubles=False), 2, 10_000, 1, "friedman", 10_000).win_rates.loc["at the cap"]
    assert capped["low"] <= published + 0.01
    assert capped["high"] >= published - 0.01


def test_going_first_helps_and_games_without_trading_drag(us):
    rates = mc.play(us, 4, 200_000, seed=1).win_rates
    assert rates["low"].iloc[0] > rates["high"].iloc[3]
    assert rates["rate"].iloc[4] < 0.05 < 0.5 < mc.play(us, 4, 1000, 1, "loner", 500).win_rates["low"].iloc[4]


def test_results(us):
    played = mc.play(us, players=3, games=500, seed=1, max_rounds=40)
    capped = played.games["winner"].isna()
    assert 0 < capped.sum() == played.win_rates.loc["at the cap", "games"] < 500
    assert set(played.games["rounds"][capped]) == {40}
    assert (played.games["survivors"] > 1).equals(capped)
    for row in played.win_rates.itertuples():
        method = "wilson" if 20 <= row.games <= 480 else "exact"
        assert (row.low, row.high) == pytest.approx(stats.binomtest(row.games, 500).proportion_ci(method=method))


def test_a_game_depends_on_its_seed_and_number_alone(us):
    many = mc.play(us, games=2500, seed=1, workers=3).games
    assert many.equals(mc.play(us, games=2500, seed=1, workers=1).games)
    assert many.head(1200).equals(mc.play(us, games=1200, seed=1).games)
    assert not many.head(50).equals(mc.play(us, games=50, seed=2).games)


def test_a_replay_is_the_same_game(us):
    played = mc.play(us, games=1100, seed=1)
    for number in (0, 7, 1099):
        replay, row = played.replay(number), played.games.loc[number]
        assert len(replay.log) == row["turns"]
        assert str(replay).endswith(f"Seat {row['winner']} wins in round {row['rounds']}.")
        assert str(replay).count("goes bankrupt") == 3
    assert list(replay.worth.iloc[0]) == [1500] * 4
    assert np.array_equal([line.get_ydata() for line in plot.net_worth(replay).axes[0].lines], replay.worth.T)


def test_a_replay_that_would_fill_the_memory_is_refused(us):
    played = mc.play(us, 2, 1, 1, IDLE, max_rounds=10**6)
    with pytest.raises(mc.InputError, match=r"2,000,000 turns.*smaller max_rounds"):
        played.replay(0)


def test_a_paired_comparison(us):
    same = mc.compare_play(us, "balanced", {}, games=500, seed=1)
    assert not same[["difference", "low", "high"]].any(axis=None)
    assert 4 * same.loc["win rate", "first"] + same.loc["at the cap", "first"] == pytest.approx(1)
    assert mc.compare_play(us, IDLE, "balanced", games=300, seed=1).loc["win rate", "low"] > 0.1
    assert mc.compare_play(us, {}, {"free_parking_pot": True}, games=2000, seed=1).loc["rounds", "low"] > 0


def test_a_strategys_keys_are_not_taken_for_rules(us):
    with pytest.raises(mc.InputError, match="reserve belongs to a strategy"):
        mc.compare_play(us, {"reserve": 0}, {"reserve": 400})


def test_who_is_winning(us):
    played = mc.play(us, games=2000, seed=1, position=POSITION)
    assert list(played.win_rates["strategy"]) == ["balanced", "cautious", ""]
    assert played.win_rates.loc["Hat", "low"] > 0.5
    assert played.replay(0).log["player"][1] == "Boot"


@pytest.mark.parametrize(
    ("clean", "wrong", "message"),
    [
        ("orange = 3", "orange = 3, 19 = 1", "player 1: owns: .*building must be even"),
        ("railroad = 0", "railroad = 1", "a railroad takes no houses"),
        ("railroad = 0", "orange = 0", "two players own St. James Place"),
        ("cash = 400", "cash = -1", "cash: -1 is too small"),
        ("cash = 400", "cach = 400", "Did you mean 'cash'"),
        ("cash = 400", "", "it has no cash"),
        ('"Boardwalk"\n', '"Go To Jail"\n', "no token rests"),
        ('"In Jail"', '"Jail"', "is not in jail"),
        ('["chance"]', '["chance", "Chance"]', "2 jail cards of the deck chance, which has 1"),
        ('to_move = "Boot"', 'to_move = "Bot"', "Did you mean 'Boot'"),
        ('name = "Hat"', 'name = "boot"', "same name"),
        ("format = 1", "format = 2", "newer than this release"),
    ],
)
def test_an_impossible_position(us, tmp_path, clean, wrong, message):
    assert clean in POSITION.read_text()
    (tmp_path / "now.toml").write_text(POSITION.read_text().replace(clean, wrong))
    with pytest.raises(mc.InputError, match=rf"now\.toml: .*{message}"):
        mc.play(us, position=tmp_path / "now.toml")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategy": ["bold"]}, "one for each of 2 to 8 seats"),
        ({"players": 9}, "The limit is 8"),
        ({"players": 3, "strategy": ["bold", "bold"]}, "2 strategies for 3 players"),
        ({"players": 3, "position": POSITION}, "the position has 2 players"),
        ({"strategy": "fridman"}, "Did you mean 'friedman'"),
        ({"strategy": {"reserv": 5}}, "Did you mean 'reserve'"),
        ({"strategy": {"bid": -1}}, "bid: expected a number"),
        ({"strategy": {"groups": {"ornge": 2}}}, "Did you mean 'orange'"),
        ({"free_parking": True}, "Did you mean 'free_parking_pot'"),
        ({"game": mc.load("pocket"), "free_parking_pot": True}, "needs a square"),
        ({"game": mc.make_game(range(5))}, "has no prices"),
    ],
)
def test_bad_arguments(us, arguments, message):
    with pytest.raises(mc.InputError, match=message):
        mc.play(**{"game": us} | arguments)


def test_the_command(us, command, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "bold"\nreserve = "50"\n[groups]\nOrange = 2')
    words = ["play", "--games", 300, "--seed", 1, "--strategy", "mine.toml", "--strategy", "loner", "--no-auctions"]
    mine = mc.Strategy.named("bold", reserve=50, groups={"orange": 2})
    expected = mc.play(us, 2, 300, 1, [mine, "loner"], auctions=False)
    printed = pd.read_csv(io.StringIO(command(*words, "--format", "csv").stdout))
    assert list(printed["games"]) == list(expected.win_rates["games"])
    assert "at the cap" in command(*words).stdout
    assert len(command(*words, "--report", "games", "--format", "csv").stdout.splitlines()) == 301
    assert str(expected.replay(5)) in command(*words, "--replay", 5, "--plot", "worth.png").stdout
    assert (tmp_path / "worth.png").stat().st_size


def test_a_story_gives_each_cause_before_its_effect(us):
    runs = [mc.play(us, 4, 8, 2, seats, 120) for seats in (["expert", "cautious", "friedman", "bold"], "friedman")]
    turns = [story for played in runs for game in range(8) for story in played.replay(game).log["story"]]
    causes = {
        "goes bankrupt": "owes",
        "turns down": " offers ",
        "trades with": " offers ",
        "at auction": "declines to buy|cannot afford|goes bankrupt",
        "Nobody bids": "declines to buy|cannot afford|goes bankrupt",
        "one double too many": "a double.*a double.*a double",
    }
    for effect, cause in causes.items():
        assert (told := [story for story in turns if effect in story]), effect
        assert all(re.search(f"({cause}).*{effect}", story) for story in told), effect
    assert re.search(r"throws \d+\. Passes Go, and gets 200 from the bank in salary\. Lands on", " ".join(turns))
    assert re.search(r"Seat 3 offers Seat \d [\d,]+ for \w+ \w+", " ".join(turns))
