"""The compile cache, and both engines with no compiler at all."""

import os
import subprocess
import sys

import pytest

import monopoly_core as mc
from monopoly_core.simulated.games.engine import games, ledger, state
from monopoly_core.simulated.runtime.compiling import fingerprint

SMALL_ENGINE = """
from constants import FACTOR
from monopoly_core.simulated.runtime.compiling import EntryPoint

@EntryPoint
def scaled(number):
    return FACTOR * number
"""
FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
"""


def python(script, folder, **environment):
    done = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def start(tmp_path):
    """Starts a small engine in a new process. Gives its answer, whether it came from the cache, and any warning."""
    (tmp_path / "engine.py").write_text(SMALL_ENGINE)
    (tmp_path / "constants.py").write_text("FACTOR = 6")

    def start(before=""):
        script = f"{before}\nimport engine; print(engine.scaled(7))"
        done = python(script, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"), NUMBA_DEBUG_CACHE="1")
        return int(done.stdout.split()[-1]), "data loaded" in done.stdout, done.stderr

    return start


def zeroed_in_the_middle(content):
    return content[:300] + bytes(600) + content[900:]


@pytest.mark.parametrize(
    ("files", "damage"),
    [("*.nbi", lambda content: content[:40]), ("*.nb?", lambda content: b""), ("*.nbc", zeroed_in_the_middle)],
    ids=["index cut short", "all empty", "machine code overwritten"],
)
def test_a_damaged_cache_heals_itself(start, tmp_path, files, damage):
    assert start() == (42, False, "")
    for path in tmp_path.rglob(files):
        path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [(42, False, ""), (42, True, "")]


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_costs_only_time(start):
    answer, _, warning = start(before=FULL_DISK)
    assert answer == 42
    assert "could not be saved" in warning
    assert [start(), start()] == [(42, False, ""), (42, True, "")]


def test_a_constant_from_another_file_renews_the_cache_and_clears_out_the_old_code(start, tmp_path):
    start()
    (tmp_path / "constants.py").write_text("FACTOR = 5")
    assert start() == (35, False, "")
    assert len(list(tmp_path.rglob("*.nbc"))) == 1


@pytest.mark.parametrize(
    ("used", "written"),
    [("FACTOR", "{}.0"), ("constants.FACTOR", "{}"), ("FACTOR[0]", "__import__('numpy').array([{}])")],
    ids=["a float", "through its module", "an array"],
)
def test_so_does_any_other_kind_of_constant(start, tmp_path, used, written):
    engine = SMALL_ENGINE.replace("FACTOR * number", f"int({used} * number)")
    imports = "import constants" if "." in used else "from constants import FACTOR"
    (tmp_path / "engine.py").write_text(engine.replace("from constants import FACTOR", imports))
    for factor in (6, 5):
        (tmp_path / "constants.py").write_text(f"FACTOR = {written.format(factor)}")
        assert start()[0] == 7 * factor


@pytest.mark.parametrize(
    ("module", "name", "value"), [(games, "NOBODY", -2), (ledger, "HOTEL", 6), (state, "PLACES", 7)]
)
def test_the_engines_key_holds_the_constants_that_it_imports(monkeypatch, module, name, value):
    before = fingerprint(games._next_turn.py_func)
    monkeypatch.setattr(module, name, value)
    assert fingerprint(games._next_turn.py_func) != before


RESULTS = """
import monopoly_core as mc
us = mc.load("us", jail_turns=3)
modes = ("replace", "reshuffle", "cycle")
results = [mc.simulate(us, 700, 1, decks, game_length=40).counts.tolist() for decks in modes]
results.append(mc.simulate(mc.load("pocket", dice="7d6"), 3, 1).counts.tolist())
played = mc.play(us, 4, 4, 1, ["balanced", "bold", "cautious", "friedman"], 150, free_parking_pot=True, progress=False)
results += [played.games.fillna(-1).to_numpy().tolist(), played.rents.tolist(), str(played.replay(0))]

class Eager(mc.Player):
    def interrupts(self, view): return True
    def bids(self, view, square): return view.raisable / 4
    def builds(self, view): return view.random.choice([None, *view.steps[:1]])

results.append(str(mc.play(mc.load("us", speed_die=True), 2, 1, 1, [Eager(), "bold"], 30, progress=False).replay(0)))
"""


def test_both_engines_give_the_same_results_with_no_compiler(tmp_path):
    compiled = {}
    exec(RESULTS, compiled)
    interpreted = python(f"{RESULTS}print(ascii(results))", tmp_path, NUMBA_DISABLE_JIT="1")
    assert (interpreted.stdout.strip(), interpreted.stderr) == (ascii(compiled["results"]), "")


def test_seeded_results_change_only_with_the_revision(us):
    """If this fails, add a correction to that engine's ENGINE, and then a line here for the new revision."""
    modes = ("replace", "reshuffle", "cycle")
    runs = [mc.simulate(us, 10**5, 1, decks, game_length=length) for decks in modes for length in (None, 40)]
    assert [run.laps for run in runs] == {(1,): [17399, 16218, 17361, 16287, 17310, 16220]}[runs[0].revisions]
    played = [mc.play(us, 3, 3000, 1, strategy, 200) for strategy in ("balanced", "bold", "cautious", "friedman")]
    assert [each.games["turns"].sum() for each in played] == {(4,): [421565, 373002, 631627, 1236569]}[
        played[0].revisions
    ]
