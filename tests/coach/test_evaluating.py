"""`evaluate` uses the network only where it applies, and says when it does not."""

import json

import numpy as np
import pytest
from paths import BOARDS

import monopoly_core as mc
from benchmarks.positions import SOURCES

THREE = BOARDS / "trade.toml"
pytestmark = pytest.mark.filterwarnings("error::monopoly_core.ResultWarning")


def table(hat, rivals=1, **more):
    others = [{"name": "Boot", "cash": 600, "owns": {"red": 3}}, *[{"cash": 100}] * 5]
    return {"players": [{"name": "Hat", "cash": 600} | hat, *others[:rivals]]} | more


def test_the_network_always_gives_the_same_answer(us):
    chances = mc.evaluate(us, THREE)
    assert list(chances.index) == ["Hat", "Boot", "Iron"]
    assert chances.sum() == pytest.approx(1)
    assert (chances.attrs["strategy"], "seed" in chances.attrs) == ("expert", False)
    assert mc.evaluate(us, table({"strategy": "expert"})).equals(mc.evaluate(us, table({})))


def test_a_turn_with_nothing_left_to_do_passes_to_the_next_player(us):
    ending, begun = mc.evaluate(us, table({}, stage="build")), mc.evaluate(us, table({}, to_move="Boot"))
    assert list(ending) == pytest.approx(list(begun), abs=0.02)


def test_it_is_close_to_long_rollouts_and_closer_for_looking_ahead(us):
    rng, errors = np.random.default_rng(1), []
    for players in [2, 3, 4, 5, 6] * 12:
        position = SOURCES["random deals"](us, players, rng)
        winners = mc.play(us, None, 600, 1, "expert", 300, position=position).games["winner"].dropna().astype(int)
        truth = np.bincount(winners, minlength=players) / len(winners)
        errors += zip(*(mc.evaluate(us, position, look_ahead=each) - truth for each in (True, False)), strict=True)
    ahead, alone = np.sqrt(np.mean(np.square(errors), axis=0))
    assert ahead < 0.05
    assert ahead < alone < 0.10


def test_a_deed_for_sale_counts(us):
    hat = {"cash": 1500, "square": "New York Avenue", "owns": ["St. James Place", "Tennessee Avenue"]}
    may_buy, has_not = (mc.evaluate(us, table(hat, stage=stage))["Hat"] for stage in ("buy", "build"))
    assert may_buy > has_not + 0.1


@pytest.mark.parametrize(
    ("edition", "position", "rules", "reason"),
    [
        ("duel", {"players": [{"cash": 600}, {"cash": 300}]}, {}, "this board"),
        ("us", table({}), {"salary": 100}, "its amounts"),
        ("us", table({}, pot=900), {"free_parking_pot": True}, "free_parking_pot changed"),
        ("us", table({}, round=9, stage="build"), {"end_after_rounds": 10}, "end_after_rounds changed"),
        ("us", table({"passed_go": False}), {"buying_on_first_lap": False}, "buying_on_first_lap changed"),
        ("us", table({}, rivals=6), {}, "at most 6 players"),
        ("us", table({"cash": 10_001}), {}, "more than 10,000 in cash"),
        ("us", table({"strategy": "cautious"}), {}, "Hat plays as cautious"),
    ],
)
def test_elsewhere_it_plays_on_and_says_so(edition, position, rules, reason):
    game = mc.load(edition)
    with pytest.warns(mc.ResultWarning, match=f"200 rollouts, since .*{reason}"):
        chances = mc.evaluate(game, position, games=200, seed=1, **rules)
    played = mc.play(game, position=position, strategy="expert", games=200, seed=1, **rules)
    assert list(chances) == list(played.win_rates["rate"][chances.index])
    assert chances.attrs["strategy"] == ("Hat as cautious, Boot as expert" if "cautious" in reason else "expert")


def test_games_that_never_end_are_counted(us):
    loners = {"players": [{"cash": 1500, "strategy": "loner"}] * 4}
    with pytest.warns(mc.ResultWarning):
        chances = mc.evaluate(us, loners, games=100, seed=1)
    assert f"Nobody had won {100 * (1 - chances.sum()):.0f} of the games" in chances.attrs["method"]


@pytest.mark.parametrize(
    ("position", "keywords", "message"),
    [
        (None, {}, "position: expected"),
        (THREE, {"seed": -1}, "seed"),
        (THREE, {"games": 0}, "games"),
        (table({}, stage="build"), {"look_ahead": False}, "only the stage"),
    ],
)
def test_bad_arguments_are_refused_even_if_no_game_is_played(us, position, keywords, message):
    with pytest.raises(mc.InputError, match=message):
        mc.evaluate(us, position, **keywords)


def test_the_command(us, command):
    rows = json.loads(command("evaluate", "--position", THREE, "--format", "json").stdout)
    assert {row["player"]: row["chance"] for row in rows} == mc.evaluate(us, THREE).to_dict()
    command("evaluate", "--position", THREE, "--record", "run.json")
    assert "The same." in command("repeat", "run.json").stdout
    printed = command("evaluate", "--position", THREE, "--no-auctions", "--games", 100, "--seed", 5).stdout
    assert all(words in printed for words in ("100 rollouts", "auctions changed", "everyone as expert", "Seed 5."))
