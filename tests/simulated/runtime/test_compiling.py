"""The compile cache, and both engines with no compiler at all."""

import os
import subprocess
import sys
from importlib import import_module, invalidate_caches
from itertools import product

import numba
import numpy as np
import pytest

import monopoly_core as mc
from monopoly_core.simulated.games.engine import games, ledger, state
from monopoly_core.simulated.runtime.compiling import fingerprint
from monopoly_core.simulated.runtime.generator import high_product, stream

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
def start(tmp_path, monkeypatch, capsys):
    """Imports a small engine afresh, and runs it. Gives its answer, and whether its code came from the cache."""
    (tmp_path / "engine.py").write_text(SMALL_ENGINE)
    (tmp_path / "constants.py").write_text("FACTOR = 6")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for name, value in {"CACHE_DIR": str(tmp_path / "cache"), "DEBUG_CACHE": 1}.items():
        monkeypatch.setattr(numba.config, name, value)

    def start():
        invalidate_caches()
        try:
            return import_module("engine").scaled(7), "data loaded" in capsys.readouterr().out
        finally:
            del sys.modules["engine"], sys.modules["constants"]

    return start


def in_a_new_process(folder, before=""):
    done = python(f"{before}\nimport engine; print(engine.scaled(7))", folder, NUMBA_CACHE_DIR=str(folder / "cache"))
    return int(done.stdout), done.stderr


def test_one_process_finds_what_another_compiled(start, tmp_path):
    assert in_a_new_process(tmp_path) == (42, "")
    assert start() == (42, True)


@pytest.mark.parametrize(("files", "kept"), [("*.nbi", 40), ("*.nbc", 300), ("*.nb?", 0)])
def test_a_cache_that_was_cut_short_heals_itself(start, tmp_path, files, kept):
    assert start() == (42, False)
    for path in tmp_path.rglob(files):
        path.write_bytes(path.read_bytes()[:kept])
    with pytest.warns(mc.ResultWarning, match="could not be saved or read back"):
        assert start() == (42, False)
    assert [start(), start()] == [(42, False), (42, True)]


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_costs_only_time(start, tmp_path):
    answer, warning = in_a_new_process(tmp_path, before=FULL_DISK)
    assert answer == 42
    assert "could not be saved" in warning
    assert [start(), start()] == [(42, False), (42, True)]


def test_so_does_having_no_folder_to_write_in(start, tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refuse)
    assert [start(), start()] == [(42, False), (42, False)]


def test_a_constant_from_another_file_renews_the_cache_and_clears_out_the_old_code(start, tmp_path):
    start()
    (tmp_path / "constants.py").write_text("FACTOR = 5")
    assert start() == (35, False)
    assert len(list(tmp_path.rglob("*.nbc"))) == 1


def test_so_does_an_edited_function_in_another_file(start, tmp_path):
    (tmp_path / "engine.py").write_text(SMALL_ENGINE.replace("FACTOR *", "factor() *").replace("FACTOR", "factor"))
    for factor in (6, 10):
        (tmp_path / "constants.py").write_text(f"import numba\n@numba.njit\ndef factor(): return {factor}")
        assert start() == (7 * factor, False)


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
    ("module", "name", "value"), [(games, "NOBODY", -2), (ledger, "MOST_EVENTS", 6), (state, "PLACES", 7)]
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


def test_the_high_product_is_exact():
    words = [0, 1, 2**32 - 1, 2**32, 2**63, 2**64 - 1, *stream(1).tolist()]
    for left, right in product(words, repeat=2):
        assert high_product(np.uint64(left), np.uint64(right)) == left * right >> 64


def test_seeded_results_change_only_with_the_revision(us):
    """If this fails, add a correction to that engine's ENGINE, and then a line here for the new revision."""
    modes = ("replace", "reshuffle", "cycle")
    runs = [mc.simulate(us, 10**5, 1, decks, game_length=length) for decks in modes for length in (None, 40)]
    assert [run.laps for run in runs] == {(1,): [17399, 16218, 17361, 16287, 17310, 16220]}[runs[0].revisions]
    played = [mc.play(us, 3, 3000, 1, strategy, 200) for strategy in ("balanced", "bold", "cautious", "friedman")]
    assert [each.games["turns"].sum() for each in played] == {(4,): [421565, 373002, 631627, 1236569]}[
        played[0].revisions
    ]
    masters = mc.play(us, 4, 200, 1, "master", 300)
    assert masters.games["turns"].sum() == {(4,): 25991}[masters.revisions]
