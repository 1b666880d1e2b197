"""Checkpoints, Ctrl-C and progress."""

import errno
import io
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from waiting import jobs_done, wait_until

import monopoly_core as mc
from monopoly_core.files import writing
from monopoly_core.simulated.runtime import jobs

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def start(*words):
    """The command in a process of its own, saving after every job."""
    script = "from monopoly_core.simulated.runtime import jobs; jobs._SECONDS_BETWEEN_SAVES = 0\n"
    script += "import monopoly_core.__main__"
    return subprocess.Popen(
        [sys.executable, "-c", script, *map(str, words)],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@posix_only
def test_a_killed_run_resumes_to_the_same_answer(us, tmp_path):
    path = tmp_path / "run.json"
    with start("simulate", "--rolls", "1e9", "--decks", "cycle", "--workers", 1, "--checkpoint", path) as process:
        wait_until(lambda: jobs_done(path) >= 2, "a checkpoint")
        process.kill()
    killed_at = jobs_done(path)
    resumed = mc.simulate(us, 1e9, decks="cycle", checkpoint=path)
    whole = mc.simulate(us, 1e9, resumed.seed, "cycle")
    assert killed_at < jobs_done(path)
    assert resumed.landings.equals(whole.landings)
    assert resumed.stderr.equals(whole.stderr)


@posix_only
@pytest.mark.parametrize("extra", [[], ["--game-length", "1e13"]], ids=["many games", "one endless game"])
def test_ctrl_c_stops_a_run(us, tmp_path, extra):
    mc.simulate(us, 1)  # compiled before the process starts
    path = tmp_path / "run.json"
    with start("simulate", "--rolls", "1e13", "--checkpoint", path, *extra) as process:
        try:
            wait_until(lambda: jobs_done(path) >= (0 if extra else 1), "the run to start")
            time.sleep(2 if extra else 0)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130  # left alone, it would run for hours
        finally:
            process.kill()
        assert process.stderr.read().strip() == "Stopped. The same command resumes."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, r"another seed \(1, not 2\)"),
        ({"rolls": 2000}, "another number of rolls"),
        ({"decks": "cycle"}, "another deck mode"),
        ({"game_length": 10}, "another game_length"),
        ({"warm_up": 9999}, "another warm_up"),
        ({"game": mc.load("us", jail_turns=3)}, "another board or rule"),
    ],
)
def test_a_mismatched_checkpoint_is_refused_and_kept(us, tmp_path, change, message):
    arguments = {"game": us, "rolls": 1000, "seed": 1, "checkpoint": tmp_path / "run.json"}
    mc.simulate(**arguments)
    before = (tmp_path / "run.json").read_bytes()
    with pytest.raises(mc.InputError, match=message):
        mc.simulate(**arguments | change)
    assert (tmp_path / "run.json").read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:200], lambda text: text.replace('"laps": ', '"laps": 1'), lambda _: "", lambda _: "[1]"],
)
def test_a_damaged_checkpoint_is_refused(us, tmp_path, damage):
    path = tmp_path / "run.json"
    mc.simulate(us, 1000, 1, checkpoint=path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(mc.InputError, match="damaged"):
        mc.simulate(us, 1000, 1, checkpoint=path)


def test_a_checkpoint_that_cannot_be_written_is_refused_at_the_start(us, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(mc.InputError, match="cannot be written"):
        mc.simulate(us, 1e13, checkpoint=tmp_path / "file" / "run.json")


def test_progress(us, capsys, monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BEFORE_PROGRESS", 0)
    mc.simulate(us, 1e7, progress=False)
    assert not capsys.readouterr().err
    mc.simulate(us, 1e7, progress=True)
    assert "10.0M/10.0M" in capsys.readouterr().err


def test_the_command(us, command, tmp_path):
    (tmp_path / "order.toml").write_text('Chance = ["go to jail"]')
    result = command("simulate", "--rolls", "1e4", "--seed", 2, "--decks", "order.toml", "--format", "csv")
    expected = mc.simulate(us, 1e4, 2, {"chance": ["Go to Jail"]})
    assert pd.read_csv(io.StringIO(result.stdout), index_col="square")["rests"].to_dict() == expected.counts.to_dict()
    assert f"{expected.laps:,} laps" in result.stderr
    assert "railroad" in command("simulate", "--rolls", "1e4", "--report", "groups").output
    assert "Did you mean 'cycle'?" in command("simulate", "--decks", "cylce").output


def refusing_replace(monkeypatch, refusals):
    """`refusals` says of each call in turn whether the system refuses it, as Windows does while a file is open."""
    replace, refusals = os.replace, iter(refusals)

    def fickle(source, target):
        if str(target).endswith(".json") and next(refusals, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fickle)
    monkeypatch.setattr(writing, "_SECONDS_BETWEEN_TRIES", (0, 0))


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_save_that_is_refused_once_is_tried_again(us, tmp_path, monkeypatch):
    refusing_replace(monkeypatch, [True, False, True])
    mc.simulate(us, 10**5, 1, checkpoint=tmp_path / "run.json")
    assert jobs_done(tmp_path / "run.json") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]


def test_a_save_that_keeps_failing_does_not_lose_the_run(us, tmp_path, monkeypatch):
    refusing_replace(monkeypatch, [False] + [True] * 99)
    with pytest.warns(UserWarning, match="cannot be written.*The run is not affected"):
        run = mc.simulate(us, 10**5, 1, checkpoint=tmp_path / "run.json")
    assert run.counts.equals(mc.simulate(us, 10**5, 1).counts)
