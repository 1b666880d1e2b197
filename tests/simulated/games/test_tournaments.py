"""Leagues: fair seats, honest intervals, and a class's files as they really come."""

import io

import numpy as np
import pandas as pd
import pytest
from browsing import WIDTHS, assert_whole, figure_page, visit
from test_players import Gambler, Miser

import monopoly_core as mc
from monopoly_core import live, plot
from monopoly_core.simulated.games.intervals import clustered_interval

HEAD = "import monopoly_core as mc\n"
CLASS = HEAD + "class Mine(mc.Player):\n    def buys(self, view, square):\n        "
FILES = {
    "fine.py": CLASS + "print('thinking'); return True",
    "ann/player.py": CLASS + "return view.cash > 500",
    "tidy.toml": 'extends = "bold"',
    "raises.py": CLASS + "return 1 / (square != 'Boardwalk') > 0",
    "asks.py": CLASS + "return input() == 'y'",
    "hangs.py": CLASS + "while True: pass",
    "dies.py": CLASS + "import os; os._exit(1)",
    "syntax.py": HEAD + "class Mine(mc.Player)\n    pass",
    "empty.py": "",
    "two.py": HEAD + "class A(mc.Player): pass\nclass B(mc.Player): pass",
    "bad.toml": "reserv = 1",
    "notes.txt": "not a player",
    "._fine.py": "\0",
}


def test_every_entrant_plays_every_deal_from_every_seat(us):
    league = mc.tournament(us, ["balanced", "bold", "cautious", "loner", "friedman"], 3, 299, 1, max_rounds=60)
    assert set(league.table["games"]) == {300}
    for _, deal in league.games.groupby(league.games.index // 5):
        assert all(deal[f"seat {seat}"].nunique() == 5 for seat in range(3))
    assert league.table["wins"].to_dict() == league.games["winner"].value_counts().to_dict()
    assert league.table["rate"].is_monotonic_decreasing
    met = league.games[league.games.isin(["bold"]).any(axis=1) & league.games.isin(["loner"]).any(axis=1)]["winner"]
    assert league.head_to_head.loc["bold", "loner"] == (met == "bold").sum() / met.isin(["bold", "loner"]).sum()
    assert league.replay(7).ending.startswith(f"{league.games['winner'][7]} wins".replace("nan wins", "The game"))


def test_a_league_of_two_is_the_two_seatings_of_play(us):
    league = mc.tournament(us, {"gambler": Gambler(), "bold": "bold"}, games=600, seed=1)
    first, second = (
        mc.play(us, 2, 300, 1, seats).games["winner"] for seats in ([Gambler(), "bold"], ["bold", Gambler()])
    )
    assert league.table.loc["gambler", "wins"] == (first == 0).sum() + (second == 1).sum()


def test_equals_come_out_equal_and_balanced_fills_the_table(us):
    table = mc.tournament(us, ["balanced"], 4, 400, 1).table
    assert list(table.index) == ["balanced", "balanced 2", "balanced 3", "balanced 4"]
    assert table["rate"].nunique() == 1


@pytest.mark.parametrize(("rate", "alike"), [(0.25, 0), (0.25, 0.9), (0.02, 0.9), (0.6, 0.5)])
@pytest.mark.parametrize("deals", [5, 25, 250])
def test_the_intervals_cover_though_games_share_their_dice(rate, alike, deals):
    chance = np.random.default_rng(1)
    apart, together = chance.binomial(4, rate, (2000, deals)), 4 * chance.binomial(1, rate, (2000, deals))
    samples = np.where(chance.random((2000, deals)) < alike, together, apart)
    assert np.mean([low <= rate <= high for low, high in (clustered_interval(each, 4) for each in samples)]) > 0.935


def test_a_class_with_every_kind_of_bad_file(us, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match="notes.txt"):
        league = mc.tournament(us, tmp_path, games=40, seed=1, seconds=1, max_rounds=100)
    assert len(league.table) == 11
    assert list(league.table.loc[["fine", "ann", "tidy"], "forfeits"]) == [0, 0, 0]
    assert 0 < league.table.loc["raises", "forfeits"] < 40
    first = league.faults.drop_duplicates("player").set_index("player")
    problems = {
        "raises": "ZeroDivisionError on line 4",
        "asks": "EOFError",
        "syntax": "SyntaxError on line 2",
        "empty": "defines no player",
        "two": "player = A()",
        "bad": "Did you mean 'reserve'",
    }
    for name, words in problems.items():
        assert words in first["problem"][name]
    for name, words in {"hangs": "more than 1 seconds", "dies": "ended its Python process"}.items():
        faults = league.faults[(league.faults["player"] == name) & league.faults["problem"].str.contains(words)]
        assert f"{name} forfeits the game in `buys`" in str(league.replay(faults["game"].iloc[0]))
    for fault in league.faults.itertuples():
        assert league.games["winner"][fault.game] != fault.player


def test_a_player_that_is_slow_in_many_decisions_loses_too(us):
    class Slow(mc.Player):
        def builds(self, view):
            import time

            time.sleep(0.05)

    league = mc.tournament(us, [Slow(), "bold"], games=2, seed=1, seconds=0.2)
    assert list(league.table["forfeits"]) == [0, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entrants": []}, "there are 0 entrants"),
        ({"entrants": "no/such/folder"}, "no such folder"),
        ({"entrants": {"a": "blod"}}, "entrant 'a': .*Did you mean 'bold'"),
        ({"entrants": ["gone.py"]}, "no such file"),
        ({"seconds": 0}, "seconds: expected"),
        ({"players": 9}, "The limit is 8"),
        ({"games": 10**8}, "Ask for fewer"),
    ],
)
def test_bad_arguments(us, arguments, message):
    with pytest.raises(mc.InputError, match=message):
        mc.tournament(us, **{"entrants": ["bold", "loner"]} | arguments)


def test_the_command(us, command, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/=ann.py").write_text(FILES["raises.py"])
    words = ["tournament", "class", "bold", "--games", 60, "--seed", 1]
    done = command(*words, "--plot", "duels.png", "--format", "csv")
    expected = mc.tournament(us, [tmp_path / "class", "bold"], games=60, seed=1)
    assert list(pd.read_csv(io.StringIO(done.stdout))["wins"]) == list(expected.table["wins"])
    assert "\n=ann" not in done.stdout
    assert "Warning: =ann forfeits" in done.stderr
    assert "Warning: =ann forfeits" in command(*words, "--report", "games").stderr
    assert "=ann (forfeits " in plot.league(expected).axes[0].get_yticklabels()[-1].get_text()
    assert (tmp_path / "duels.png").stat().st_size
    assert str(expected.replay(3)) in command(*words, "--replay", 3).stdout
    for report, text in {"head-to-head": "bold", "games": "bold", "faults": "There is nothing to list."}.items():
        assert text in command("tournament", "bold", "loner", "--games", 4, "--report", report).stdout


def test_the_figures_show_the_league(us):
    league = mc.tournament(us, {"$a$": "bold", "b": "loner", "c": "cautious"}, games=90, seed=1, max_rounds=100)
    np.testing.assert_array_equal(
        plot.head_to_head(league).axes[0].images[0].get_array().filled(np.nan), league.head_to_head
    )
    assert list(plot.league(league).axes[0].lines[-1].get_xdata()) == list(league.table["rate"])


@pytest.mark.parametrize("width", WIDTHS)
def test_stepping_through_a_replay(us, page, tmp_path, width):
    position = {"players": [{"name": "<b>Hat", "cash": 900, "owns": {"orange": 3}}, {"name": "Boot", "cash": 700}]}
    replay = mc.play(us, None, 1, 1, [Miser(), "bold"], position=position).replay(0)
    visit(page, figure_page(tmp_path, live.replay(replay).mime_bundle()), width)
    assert page.get_by_label("New York Avenue, owned by <b>Hat, 3 houses").is_visible()
    for _ in range(2):
        page.get_by_role("button", name="Next", exact=True).click()
    page.get_by_role("button", name="Back", exact=True).click()
    assert replay.log["story"][1] in page.get_by_role("status").inner_text()
    place = us.places[list(replay.frames())[1].places[0]]
    assert page.get_by_label("<b>Hat is here").get_attribute("title").startswith(place)
    assert "<b>Hat is here" in page.locator(".ml-square.ml-moved").get_attribute("title")
    assert "<b>Hat" in page.locator(".ml-standing.ml-moved").inner_text()
    page.get_by_label("turn", exact=True).fill(str(len(replay.log)))
    assert replay.ending in page.get_by_role("status").inner_text()
    assert "out" in page.locator(".ml-legend").inner_text()
    assert_whole(page)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("    pass\ndef buys(self, view, square):\n    return False", "outside the class"),
        ("    def should_buy(self, view, square):\n        return False", "it has none. Choose from: buys"),
        ("    habit = 'bold'", "Name it `habits`"),
        ("    pass\nmc.tournament(mc.load(), [Mine(), 'bold'], games=2)", "__main__"),
    ],
)
def test_a_slip_in_a_file_does_not_pass_for_balanced(us, tmp_path, body, message):
    (tmp_path / "mine.py").write_text(f"import monopoly_core as mc\nclass Mine(mc.Player):\n{body}\n")
    (tmp_path / "Ann.py.txt").write_text("")
    with pytest.warns(UserWarning, match="left out: Ann.py.txt"):
        league = mc.tournament(us, tmp_path, games=2, seed=1)
    assert message in league.faults["problem"][0]


def test_a_file_may_name_its_players_class_and_keep_a_list_in_it(us, tmp_path):
    class Once(mc.Player):
        def __init__(self):
            self.seen = []

        def buys(self, view, square):
            self.seen.append(square.name)
            return len(self.seen) == 1

    lines = ["import monopoly_core as mc", "class A(mc.Player):", "    seen = []", "    def buys(self, view, square):"]
    lines += ["        self.seen.append(square)", "        return len(self.seen) == 1", "class B(A): habits = 'bold'"]
    (tmp_path / "two.py").write_text("\n".join([*lines, "player = A"]))
    ours, theirs = (mc.play(us, games=30, seed=1, strategy=[each, "bold"]) for each in (Once(), tmp_path / "two.py"))
    assert ours.games.equals(theirs.games)
