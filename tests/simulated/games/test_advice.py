"""Advice, against positions whose answer is known."""

import json

import numpy as np
import pytest
from paths import BOARDS

import monopoly_core as mc
from monopoly_core.simulated.games.advice.limits import price_limit

THREE = BOARDS / "trade.toml"
SWAP = {"Hat": ["Kentucky Avenue"], "Boot": ["New York Avenue"]}
STREET = {"group": "g", "price": 100, "house_cost": 100, "rent": [0, 900, 900, 900, 900, 900]}


def two(hat, boot, **more):
    return {"players": [{"name": "Hat"} | hat, {"name": "Boot"} | boot]} | more


def test_declining_means_declining(us):
    judged = mc.judge_trade(us, THREE, SWAP, seed=1, limits=False)
    assert list(judged.index) == ["Hat", "Boot", "Iron"]
    assert judged.loc["Hat", "without"] < 0.08
    assert judged.loc["Hat", "with"] == pytest.approx(0.33, abs=0.02)
    assert judged.loc["Iron", "high"] < 0 < judged.loc[["Hat", "Boot"], "low"].min()
    assert (judged["high"] - judged["difference"]).max() <= 0.01
    naive = mc.judge_trade(us, THREE, SWAP, seed=1, games=4000, later_trades="all", limits=False)
    assert naive.loc["Hat", "without"] == pytest.approx(0.35, abs=0.03)


def test_each_side_is_what_play_gives_for_that_position(us):
    before = two({"cash": 700, "owns": [16, 18]}, {"cash": 900, "owns": {19: "mortgaged", 5: 0}})
    after = two({"cash": 700 - 300 - 10, "owns": {16: 0, 18: 0, 19: "mortgaged"}}, {"cash": 1200, "owns": [5]})
    rules = {"seed": 1, "games": 3000, "end_after_rounds": 40}
    judged = mc.judge_trade(us, before, {"Hat": 300, "Boot": "orange"}, later_trades="none", limits=False, **rules)
    without, with_it = (
        mc.play(us, position=each, trading=False, **rules).win_rates["rate"] for each in (before, after)
    )
    assert list(judged["without"]) == list(without[:2])
    # In the trade's own turn, the mortgage can be lifted with no second interest.
    assert list(judged["with"]) == pytest.approx(list(with_it[:2]), abs=0.02)
    assert judged["difference"].sum() == pytest.approx(0)


def test_with_two_players_one_sides_limit_is_the_others(us):
    position = two({"cash": 1500, "owns": [16, 18]}, {"cash": 1500, "owns": [19, 21, 23, 24]})
    deal = {"Hat": [], "Boot": "New York Avenue"}
    limits = mc.judge_trade(us, position, deal, seed=1, games=6000, end_after_rounds=60)
    assert limits.loc["Hat", "limit"] == -limits.loc["Boot", "limit"]
    for price, sign in ((limits.loc["Hat", "limit_low"] - 100, 1), (limits.loc["Hat", "limit_high"] + 100, -1)):
        again = mc.judge_trade(us, position, deal | {"Hat": int(price)}, seed=2, limits=False, end_after_rounds=60)
        assert sign * again.loc["Hat", "difference"] > 0


def test_a_limits_interval_covers_the_true_price():
    covered = []
    for seed in range(200):
        mine, theirs = np.random.default_rng(seed).random((2, 4000))

        def gains(price, games, mine=mine, theirs=theirs):
            return (mine[:games] < 0.6 * np.exp(-price / 900)).astype(int) - (theirs[:games] < 0.3)

        _, low, high = price_limit(gains, -300, 2000, 4000)
        covered.append(low <= 900 * np.log(2) <= high and high - low < 600)
    assert np.mean(covered) >= 0.92
    assert price_limit(lambda price, games: np.ones(games), 0, 9, 1000) == (np.inf,) * 3


@pytest.mark.parametrize(
    ("trade", "message"),
    [
        ({"Hat": ["New York Avenue"], "Boot": ["Kentucky Avenue"]}, "Hat: it does not own New York Avenue"),
        ({"Hat": ["Kentuky Avenue"], "Boot": []}, "Did you mean 'Kentucky Avenue'"),
        ({"Hat": [5000], "Boot": ["Boardwalk"]}, "Hat cannot raise"),
        ({"Hat": [], "Boot": [5000]}, "Boot cannot raise"),
        ({"Hat": [100], "Iron": ["Vermont Avenue"]}, "buildings must be sold first"),
        ({"Hat": ["jail card"], "Boot": [20]}, "more jail cards"),
        ({"Hat": [100], "Bot": []}, "Did you mean 'Boot'"),
        ({"Hat": [100]}, "expected two players"),
        ({"Hat": [100], "Boot": [100]}, "nothing changes hands"),
        ({"Hat": [10.5], "Boot": []}, "whole number"),
        ({"Hat": ["red", "Kentucky Avenue"], "Boot": []}, "twice"),
    ],
)
def test_an_impossible_trade(us, trade, message):
    with pytest.raises(mc.InputError, match=f"trade: .*{message}"):
        mc.judge_trade(us, THREE, trade)


def test_games_that_never_end_are_not_passed_over(us):
    position = two(
        {"cash": 1500, "owns": [1, 6, 11, 16, 21, 26, 31, 37]}, {"cash": 1500, "owns": [3, 8, 13, 18, 23, 27, 32, 39]}
    )
    with pytest.warns(UserWarning, match="reach the cap"):
        mc.judge_trade(us, position, {"Hat": 1, "Boot": []}, games=50, later_trades="none", limits=False, max_rounds=50)


def test_the_chances_of_a_last_turn_by_hand():
    # Boot's last throw of one die hits a street with a house one time in four, and only that makes Hat the richer.
    game = mc.make_game([{"name": "Go"}, {"name": "A"} | STREET, {"name": "B"} | STREET, "C", "D"], dice="1d4")
    position = two({"cash": 100, "owns": "g"}, {"cash": 1000}, stage="build")
    advice = mc.advise(game, position, seed=1, games=40_000, end_after_rounds=1)
    assert advice.index[0].startswith("build g up to")
    assert advice["chance"].iloc[0] == pytest.approx(1 / 4, abs=0.015)
    assert list(advice["verdict"].iloc[:2]) == ["too close to call"] * 2
    assert (advice.loc["do nothing", "verdict"], advice["games"].sum() <= 20_000) == ("worse", True)
    assert advice.loc["do nothing", "games"] < advice["games"].iloc[0]


def test_the_first_option_is_not_flattered():
    streets = [{"name": f"S{number}"} | STREET for number in range(8)]
    game, position = (
        mc.make_game(["Go", *streets], dice="1d8"),
        two({"cash": 100, "owns": "g"}, {"cash": 1500}, stage="build"),
    )
    firsts = [
        mc.advise(game, position, seed=seed, games=1500, end_after_rounds=1)["chance"].iloc[0] for seed in range(40)
    ]
    assert abs(np.mean(firsts) - 1 / 8) < 3 * np.std(firsts) / np.sqrt(40)


def test_jail_is_a_shelter_late_in_the_game(us):
    late = two(
        {"cash": 300, "square": "In Jail", "owns": {"green": 2}}, {"cash": 300, "owns": {"orange": 5, "pink": 5}}
    )
    assert "stay in jail" in mc.advise(us, late, seed=1, games=40_000).index[0]
    holder = two({"cash": 1500, "square": "In Jail", "jail_cards": "chest"}, {"cash": 1500})
    assert set(mc.advise(us, holder, games=300).index) == {"pay the fine", "stay in jail", "play the jail card"}


def test_it_mortgages_in_order_to_build(us):
    position = two(
        {"cash": 300, "owns": ["orange", "railroad"]}, {"cash": 900, "square": 10, "owns": {"red": 2}}, stage="build"
    )
    best = mc.advise(us, position, seed=1, games=60_000).index[0]
    assert "mortgage" in best
    assert "build orange" in best


def test_a_deeds_worth_at_auction_by_hand():
    # Nobody lands on it, so whoever buys it for p gets richer by 100 - p.
    game = mc.make_game(["Go", "A", "B", {"name": "Far", "price": 100, "rent": 1}], dice=[[1]])
    advice = mc.advise(game, two({"cash": 500}, {"cash": 500}), seed=1, auction="Far", games=20_000, end_after_rounds=1)
    assert advice["limit"].dropna().iloc[0] == pytest.approx(100, abs=5)


def test_buying_or_declining(us):
    position = two({"cash": 900, "square": 19, "owns": [16, 18]}, {"cash": 3000, "strategy": {"bid": 9}}, stage="buy")
    advice = mc.advise(us, position, seed=1, games=20_000)
    assert advice.index[0] == "buy New York Avenue"
    assert advice["limit"].max() > 200
    with pytest.raises(mc.InputError, match="auction: the bank has no deed"):
        mc.advise(us, position, auction="St. James Place")


def test_the_commands(us, command):
    sides = ["--gives", "Hat", "Kentucky Avenue", "--gives", "Hat", 100, "--gives", "Boot", "New York Avenue"]
    words = ["trade", "--position", THREE, *sides, "--seed", 1, "--games", 500]
    expected = mc.judge_trade(us, THREE, SWAP | {"Hat": ["Kentucky Avenue", 100]}, seed=1, games=500)
    assert [row["with"] for row in json.loads(command(*words, "--format", "json").stdout)] == list(expected["with"])
    assert "no deed of its groups is traded again" in command(*words).stdout
    printed = command("advise", "--position", THREE, "--seed", 1, "--games", 2000).stdout
    assert all(option in printed for option in mc.advise(us, THREE, seed=1, games=2000).index)


def test_a_limits_interval_covers_a_gain_that_falls_in_one_step():
    """Park Row for Mill Road pays up to 100, which leaves just enough for the houses."""
    duel = mc.load("duel", trading=True, auctions=True)
    owns = {"A": ["Mill Lane", "Park Row"], "B": ["Mill Road", "Park View"]}
    position = {"players": [{"name": name, "cash": 600, "owns": deeds} for name, deeds in owns.items()]}
    judged = [mc.judge_trade(duel, position, {"A": "Park Row", "B": "Mill Road"}, seed=seed) for seed in range(40)]
    assert sum(each.loc["A", "limit_low"] <= 100 <= each.loc["A", "limit_high"] for each in judged) >= 36


def test_advice_on_a_large_board_keeps_to_its_games():
    street = {"price": 100, "rent": [5, 20, 60, 150, 300, 500], "house_cost": 50}
    game = mc.make_game(["Go", *({"name": f"S{each}", "group": f"g{each // 3}"} | street for each in range(198))])
    seats = [{"cash": 1500, "owns": [f"g{each}" for each in range(first, 66, 2)]} for first in (0, 1)]
    with pytest.warns(UserWarning, match="1,000 games can rank only 50 of the"):
        advice = mc.advise(game, {"stage": "build", "players": seats}, seed=1, games=1000, end_after_rounds=20)
    assert 2 * advice["games"].sum() <= 1000
    assert not [option for option in advice.index if "build" not in option and option != "do nothing"]


def test_each_command_says_which_trades_it_assumes(command):
    position = ["--position", BOARDS / "position.toml", "--games", 4000]
    assert "everyone" not in command("play", *position).output  # one of its players names a strategy
    for name in ("play", "advise"):
        assert "Any trade may be made" in command(name, *position).output
        assert "Nothing is traded" in command(name, *position, "--no-trading").output
