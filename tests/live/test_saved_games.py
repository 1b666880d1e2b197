"""Saving and resuming the game of `live.play`."""

import json
import random
import shutil
from pathlib import Path
from random import Random

import pytest
from paths import ROOT
from tapping import Hand

import monopoly_core as mc
from monopoly_core import live
from monopoly_core.live.playing import saved

SHOWN = ("turn", "players", "deeds", "question", "choices", "isOver")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shown(hand):
    return [hand.screen[key] for key in SHOWN]


def begun(game, taps=12, **keywords):
    return Hand(live.play(game, **{"against": "expert", "file": "a.json"} | keywords)).play(Random(1), taps)


def test_the_same_call_goes_on_and_another_call_leaves_the_game_alone(us):
    live.play(us, against="expert")
    assert not list(Path().iterdir())
    first, other = begun(us, file=None), begun(us, file=None, players=3)
    assert sorted(Path().iterdir()) == sorted([first.game.file, other.game.file])
    again = begun(us, 0, file=None)
    assert (shown(again), again.screen["notice"]) == (shown(first), f"This game is resumed from {first.game.file}.")


def test_a_game_resumed_after_every_move_is_the_same_game():
    game, taps = mc.load("uk", end_after_rounds=5, deeds_dealt=5, salary=150), Random(1)
    whole, hand = begun(game, 10_000, seed=1, name="Zoë", file="whole.json"), begun(game, 0, seed=1, name="Zoë")
    while not hand.screen["isOver"]:
        hand.at_random(taps)
        hand = Hand(live.resume("a.json"))
    assert Path("a.json").read_text() == Path("whole.json").read_text()
    assert shown(hand) == shown(whole)


def test_the_past_stays_when_an_opponent_changes(us):
    first = begun(us, 40, against=mc.Strategy(name="mine", reserve=0), seed=1)
    with pytest.raises(mc.InputError, match=r"\(mine, mine, mine\) are not all shipped players"):
        live.resume("a.json")
    again = Hand(live.resume("a.json", against=mc.Strategy(name="mine", reserve=1400)))
    assert shown(again) == shown(first)
    assert again.play(Random(2), 10).screen["turn"] > first.screen["turn"]


def test_an_opponent_remembers_the_game_and_its_whims_stay_as_they_were(us):
    class Whimsical(mc.Player):
        turns = 0

        def bids(self, view, square):
            return random.randrange(200)

        def builds(self, view):
            self.turns += 1
            assert self.turns == view.round

    first = begun(us, 30, against=Whimsical, players=2)
    assert first.screen["turn"] > 6
    assert json.loads(Path("a.json").read_text())["faults"] == []
    assert shown(begun(us, 0, against=Whimsical, players=2)) == shown(first)


def test_a_file_of_the_first_release_opens_and_plays_on():
    """It was played against masters, and must come to this point whatever they have learnt since."""
    shutil.copy(ROOT / "tests/saved_games/format-1.json", "old.json")
    hand = Hand(live.resume("old.json"))
    assert (hand.screen["turn"], hand.cash, hand.screen["question"]) == (34, [108, 4, 70], "You have moved.")
    assert hand.play(Random(1), 12).screen["turn"] > 34


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"auctions": False}, "another board or other rules"),
        ({"against": "bold"}, r"opponents \['expert', 'expert', 'expert'\], not \['bold'"),
        ({"seed": 2}, "seed 1, not 2"),
        ({"seat": 1}, "seat 0, not 1"),
    ],
)
def test_a_file_with_another_game_is_refused(us, keywords, message):
    begun(us, 1, seed=1)
    before = Path("a.json").read_bytes()
    with pytest.raises(mc.InputError, match=message):
        begun(us, **keywords)
    assert Path("a.json").read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: "", "is no saved game"),
        (lambda text: '{"marks": [1, 2]}', "is no saved game"),
        (lambda text: text[:-40], "is damaged"),
        (lambda text: text.replace('"seed": "1"', '"seed": "2"'), "checksum"),
        (lambda text: text.replace('saved game": 1', 'saved game": 2'), "Upgrade"),
    ],
)
def test_any_other_file_is_refused_and_never_overwritten(us, change, message):
    hand = begun(us, 1, seed=1)
    Path("a.json").write_text(text := change(Path("a.json").read_text()))
    with pytest.raises(mc.InputError, match=message):
        begun(us)
    assert message in hand.tap("choose", choice=0)
    assert Path("a.json").read_text() == text


def test_moves_that_lead_elsewhere_are_refused_and_the_position_goes_on(us):
    first = begun(us, 30, seed=1)
    saved.write(Path("a.json"), saved.read(Path("a.json")) | {"seed": "2"})  # as if the dice had changed
    with pytest.raises(mc.InputError, match="lead to another game"):
        live.resume("a.json")
    position = json.loads(Path("a.json").read_text())["position"]
    again = begun(us, 0, position=position, file="b.json")
    assert again.screen["round"] == first.screen["round"]


def test_of_two_tables_on_one_file_neither_undoes_the_others_moves(us):
    one, other = begun(us, 0), begun(us, 0)
    one.play(Random(1), 5)
    assert "was played on elsewhere" in other.tap("choose", choice=0)
    assert shown(other) == shown(one)


def test_a_resigned_game_stays_over_and_a_new_one_sets_it_aside(us):
    begun(us, 5).tap("resign")
    hand = begun(us, 0)
    assert hand.screen["question"].startswith("You resigned in round")
    assert hand.tap("choose", choice=0) == "The game is over."
    Path("a-1.json").write_text("mine")
    hand.tap("begin again")
    assert (hand.screen["notice"], hand.screen["turn"]) == ("The last game is kept as a-2.json.", 1)
    assert Path("a-1.json").read_text() == "mine"
    assert Hand(live.resume("a-2.json")).screen["isOver"]


def test_a_game_that_cannot_be_saved_goes_on_and_says_so(us):
    Path("taken").write_text("")
    hand = begun(us, 3, file="taken/a.json")
    assert hand.screen["notice"].startswith("The game is not saved.")
    Path("taken").unlink()
    assert hand.play(Random(1), 1).screen["notice"] == ""
    assert shown(Hand(live.resume("taken/a.json"))) == shown(hand)
