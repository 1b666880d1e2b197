"""Nothing that one entrant's file does by accident changes another's games."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from waiting import wait_until

import monopoly_core as mc

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PLAYER = """import os, sys, random, builtins
import numpy as np
import monopoly_core as mc
{loading}
class Mine(mc.Player):
    def buys(self, view, square):
        {playing}
        return view.cash > {reserve}
"""
CAREFUL = {
    "loading": "import _settings\nopen('memory.txt', 'w').write('300')\nrandom.seed(1)\nstate = random.getstate()",
    "playing": "print('thinking'); assert random.getstate() == state and open('given.txt').read() == 'data'",
    "reserve": "np.mean([_settings.RESERVE, int(open('memory.txt').read())]) + max(0, -1)",
}
ACCIDENTS = [
    "sys.stdout = None",
    "np.mean = lambda *_: 0",
    "mc.Player.habits = 'friedman'",
    "mc.Player.bids = lambda *_: 0",
    "builtins.max = min",
    "random.seed(2)",
    "open('memory.txt', 'w').write('0')",
    "open('given.txt', 'w').write('spoilt')",
    "os.chdir(os.sep)",
    "sys.setrecursionlimit(60)",
    "import _settings",
]


def write_player(path, loading="", playing="pass", reserve=0):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(PLAYER.format(loading=loading, playing=playing, reserve=reserve))
    return Path(path)


@pytest.fixture
def ann(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("given.txt").write_text("data")
    for student, reserve in (("ann", 500), ("bob", 0)):
        Path("class", student).mkdir(parents=True)
        Path("class", student, "_settings.py").write_text(f"RESERVE = {reserve}")
    return write_player("class/ann/player.py", **CAREFUL)


class Plain(mc.Player):
    def buys(self, view, square):
        return view.cash > 400


@pytest.mark.parametrize("when", ["loading", "playing"])
def test_no_accident_changes_anothers_games_or_this_process(us, ann, when, capsys):
    """Bob's habits are his own, so that his accidents leave his own play alone."""
    accidents = "; ".join(each for each in ACCIDENTS if when == "playing" or "bids" not in each)
    bob = write_player("class/bob/player.py", **{when: accidents})
    bob.write_text(bob.read_text() + "    habits = 'bold'\n")

    class Spender(mc.Player):
        habits = "bold"

        def buys(self, view, square):
            return view.cash > 0

    options = {"games": 60, "seed": 1, "max_rounds": 80}
    league = mc.tournament(us, "class", **options)
    assert league.games.equals(mc.tournament(us, {"ann": Plain(), "bob": Spender()}, **options).games)
    played = mc.play(us, strategy=[bob, ann, Plain()], **options)
    assert played.games.equals(mc.play(us, strategy=[Spender(), Plain(), Plain()], **options).games)
    capsys.readouterr()
    assert len(league.replay(5).log)
    assert "thinking" in capsys.readouterr().out
    assert (np.mean([1, 3]), mc.Player.habits, sorted(os.listdir())) == (2, "balanced", ["class", "given.txt"])


def test_one_file_after_another_gets_its_own_helper(us, ann):
    bob = write_player("class/bob/player.py", playing="import _settings", reserve="_settings.RESERVE + 400")
    path = sys.path[:]
    for each in (ann, bob, Plain()):
        assert mc.play(us, 2, 30, 1, [each, "bold"]).games.equals(mc.play(us, 2, 30, 1, [Plain(), "bold"]).games)
    assert (sys.path, "_settings" in sys.modules) == (path, False)


def test_a_helper_is_no_entrant_and_an_import_removes_no_student(us, tmp_path):
    (tmp_path / "tools.py").write_text("RESERVE = 1")
    write_player(tmp_path / "ann.py", "import math, tools")
    write_player(tmp_path / "bob.py", "from ann import tools")
    write_player(tmp_path / "random.py", playing="random.Random(1).random()")
    write_player(tmp_path / "cy/base.py")
    (tmp_path / "cy/mine.py").write_text("from base import Mine\nclass Better(Mine): pass")
    assert sorted(mc.tournament(us, tmp_path, games=4, seed=1).table.index) == ["ann", "bob", "cy", "random"]


def test_a_crash_is_charged_to_its_cause_whatever_the_number_of_cores(us, tmp_path):
    write_player(tmp_path / "calm.py")
    write_player(tmp_path / "dies.py", playing="view.random.random() > 0.0007 or os._exit(1)")
    leagues = []
    for workers in (1, 2):
        with pytest.warns(UserWarning, match="dies forfeits .* games, first game .* ended its Python process"):
            leagues.append(mc.tournament(us, tmp_path, games=1500, seed=1, max_rounds=20, workers=workers))
    assert leagues[0].games.equals(leagues[1].games)
    assert leagues[0].faults.equals(leagues[1].faults)
    assert set(leagues[0].faults["player"]) == {"dies"}
    assert (leagues[0].faults["decision"] == "buys").sum() == 3


def test_a_plain_players_process_loads_no_heavy_library(us, tmp_path):
    """Which is why thirty of them take little memory."""
    lines = ["import sys", "import monopoly_core as mc", "class Mine(mc.Player):", "    habits = 'expert'"]
    lines += ["    last_offer: mc.Offer", "    def buys(self, view: mc.View, square):"]
    lines += ["        assert not {'numpy', 'pandas', 'numba'} & set(sys.modules)"]
    (tmp_path / "light.py").write_text("\n".join([*lines, "        return view.usual('buys', square)"]))
    write_player(tmp_path / "heavy.py", "from monopoly_core import load, odds", reserve="len(odds(load()))")
    assert mc.tournament(us, tmp_path, games=2, seed=1).faults.empty


@pytest.mark.skipif(os.name != "posix", reason="only there does a process learn that its parent has gone")
def test_a_hanging_player_does_not_outlive_its_tournament(tmp_path):
    psutil = pytest.importorskip("psutil")
    noted = tmp_path / "pid"
    write_player(
        tmp_path / "class/hangs.py",
        playing=f"print(os.getpid(), file=open({str(noted)!r}, 'w'), flush=True)\n        while True: pass",
    )
    words = [sys.executable, "-m", "monopoly_core", "tournament", tmp_path / "class", "--seconds", "1000"]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(tmp_path)}) as tournament:
        wait_until(lambda: noted.exists() and noted.read_text(), "the player to hang")
        player = psutil.Process(int(noted.read_text()))
        tournament.kill()
    wait_until(lambda: not player.is_running() or player.status() == psutil.STATUS_ZOMBIE, "the player to end")


def test_a_player_reads_the_files_beside_it_and_changes_only_copies(us, ann):
    Path("data/old").mkdir(parents=True)
    for name in ("data/log.txt", "data/old/gone.txt", "class/bob/mine.txt"):
        Path(name).write_text("1")
    loading = """import shutil
for name in ('given.txt', 'data/log.txt', 'mine.txt'):
    with open(name, 'a') as file:
        file.write('2')
assert open('data/log.txt').read() == open('mine.txt').read() == '12'
os.rename('data/log.txt', 'data/new.txt')
shutil.rmtree('data/old')"""
    write_player("class/bob/player.py", loading)
    before = {path: path.is_file() and path.read_text() for path in Path().rglob("*")}
    assert mc.tournament(us, "class", games=4, seed=1, progress=False).faults.empty
    assert {path: path.is_file() and path.read_text() for path in Path().rglob("*")} == before


def test_no_way_of_changing_a_file_in_python_reaches_the_real_one(us, ann):
    changes = [
        "os.truncate('{}/a.txt', 0)",
        "os.chmod('{}/a.txt', 0o400)",
        "os.utime('{}/a.txt', (0, 0))",
        "os.rmdir('{}/empty')",
        "os.symlink('a.txt', '{}/link')",
        "os.link('given.txt', '{}/link')",
        "os.chdir('{}'); open('a.txt', 'w').close()",
    ]
    for number in range(len(changes)):
        Path(f"data{number}/empty").mkdir(parents=True)
        Path(f"data{number}/a.txt").write_text("1")
    write_player("class/bob/player.py", "\n".join(each.format(f"data{n}") for n, each in enumerate(changes)))

    def files():
        return {path: (path.lstat().st_mode, path.lstat().st_mtime_ns) for path in Path().rglob("*")}

    before = files()
    assert mc.tournament(us, "class", games=4, seed=1, progress=False).faults.empty
    assert files() == before
