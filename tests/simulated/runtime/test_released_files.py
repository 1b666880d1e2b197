"""Checkpoints that earlier releases wrote, in formats 1 and 2. The files in checkpoints/ must never be made again."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from paths import TESTS

import monopoly_core as mc
from monopoly_core.simulated.runtime import checkpoints

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def released(tmp_path):
    return lambda name: Path(shutil.copy(TESTS / "checkpoints" / f"{name}.json", tmp_path))


def stored_games(path):
    packed = json.loads(path.read_text())["result"]["rows"]
    return np.frombuffer(zlib.decompress(base64.b64decode(packed)), "<i4").reshape(-1, 6).tolist()


def rows(played):
    return played.games.fillna(-1).to_numpy(dtype=int).tolist()


def test_an_unfinished_simulation_goes_on_to_the_same_answer(released):
    game, path = mc.load(TESTS / "boards/pocket.toml"), released("simulate-1")
    assert json.loads(path.read_text())["done"] == 3
    resumed = mc.simulate(game, 1e7, 1, "cycle", checkpoint=path)
    assert resumed.landings.equals(mc.simulate(game, 1e7, 1, "cycle").landings)
    assert resumed.revisions == (1,)


def test_a_finished_simulation_returns_what_it_holds(released):
    path = released("simulate-1-finished")
    before = path.read_bytes()
    run = mc.simulate(mc.load("pocket"), 10**5, decks="reshuffle", checkpoint=path)
    assert run.counts.tolist() == json.loads(before)["result"]["rests"]
    assert path.read_bytes() == before


def test_unfinished_games_go_on_and_say_what_was_corrected(us, released):
    path = released("play-1")
    old, new = stored_games(path), mc.play(us, games=2000, seed=1)
    for _ in ("resumed", "and opened again when finished"):
        with pytest.warns(UserWarning, match="revision 1 of the engine.*Corrected since: a mortgage"):
            resumed = mc.play(us, games=2000, checkpoint=path)
        assert rows(resumed) == old + rows(new)[1000:]
        assert (resumed.revisions, new.revisions) == ((1, 4), (4,))

    changed = [number for number in range(1000) if old[number] != rows(new)[number]]
    assert 0 < len(changed) < 20  # the corrected rule seldom arises
    with pytest.raises(mc.InputError, match="another revision of the engine"):
        resumed.replay(changed[0])
    assert str(resumed.replay(1500)) == str(new.replay(1500))


@pytest.mark.parametrize("in_the_game", [False, True], ids=["keywords of play", "rules of the game"])
def test_finished_games_with_house_rules_return_what_they_hold(us, released, in_the_game):
    path, rules = released("play-1-finished"), {"free_parking_pot": True, "auctions": False}
    before = path.read_bytes()
    game, keywords = (mc.vary(us, **rules), {}) if in_the_game else (us, rules)
    with pytest.warns(UserWarning, match="returned as they are"):
        played = mc.play(game, 2, 500, checkpoint=path, **keywords)
    assert (rows(played), played.revisions) == (stored_games(path), (1,))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"), [({"strategy": "bold"}, "another strategy"), ({"opening_bid": 10}, "another opening_bid")]
)
def test_other_settings_are_refused(us, released, change, message):
    with pytest.raises(mc.InputError, match=message):
        mc.play(us, games=2000, checkpoint=released("play-1"), **change)
    with pytest.raises(mc.InputError, match="another kind"):
        mc.simulate(us, checkpoint=released("play-1"))


def test_a_checkpoint_of_a_later_revision_opens_and_says_so(us, tmp_path):
    path = tmp_path / "run.json"
    first = mc.simulate(us, 1000, 1, checkpoint=path)
    saved = json.loads(path.read_text())
    checkpoints.Checkpoint(path).save(saved["settings"], saved["done"], saved["result"], {99})
    with pytest.warns(UserWarning, match="revision 99.*newer release"):
        assert mc.simulate(us, 1000, 1, checkpoint=path).counts.equals(first.counts)


def test_a_simulation_of_format_2_goes_on_to_the_same_answer(released):
    game, path = mc.load("uk", speed_die=True), released("simulate-2")
    resumed = mc.simulate(game, 1e7, decks="reshuffle", checkpoint=path)
    assert resumed.landings.equals(mc.simulate(game, 1e7, 1, "reshuffle").landings)


@pytest.mark.parametrize(
    ("name", "options", "is_corrected"),
    [
        ("play-2", {"strategy": ["balanced", "bold", "cautious"], "free_parking_pot": True}, False),
        ("play-2-expert", {"strategy": ["expert", "balanced"], "max_rounds": 300}, True),
    ],
)
def test_games_of_format_2_go_on_and_only_the_experts_have_changed(us, released, name, options, is_corrected):
    path = released(name)
    old, new = stored_games(path), rows(mc.play(us, games=2000, seed=1, **options))
    with pytest.warns(UserWarning, match="revision 3 of the engine.*Corrected since: the expert"):
        resumed = mc.play(us, games=2000, checkpoint=path, **options)
    assert (rows(resumed), resumed.revisions) == (old + new[1000:], (3, 4))
    assert (old != new[:1000]) == is_corrected
