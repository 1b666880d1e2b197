"""`monopoly-lab run` and `init`, on small notebooks of the tests' own."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from monopoly_core.files.bundled import NOTEBOOKS

PARAMETERS = 'edition = "us"\njail_turns = None\nrolls = 10\nloud = True\nshare = 0.5\npair = None'


def write_notebook(path, source="print(repr((edition, jail_turns, rolls, loud, share)))"):
    cells = [new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]}), new_code_cell(source)]
    nbformat.write(new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}), path)
    return path


def printed(path):
    return nbformat.read(path, 4).cells[-1].outputs[0].text.strip()


def test_values_mean_what_the_user_meant(command, tmp_path):
    (tmp_path / "params.yaml").write_text("Rolls: 1e6\r\njail-turns: 2\r\nshare: 1\r\n", encoding="utf-16")
    notebook = write_notebook(tmp_path / "a.ipynb")
    result = command("run", notebook, "-f", "params.yaml", "-p", "loud", "false", "-p", "jail_turns", "3")
    assert result.exit_code == 0
    assert printed(tmp_path / "build/a.ipynb") == "('us', 3, 1000000, False, 1.0)"
    assert "1000000" in (tmp_path / "build/a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-p", "jail_turn", "3"], "unknown parameter 'jail_turn'. Did you mean 'jail_turns'?"),
        (["-p", "rolls", "many"], "parameter rolls: expected a whole number"),
        (["-p", "rolls", "0"], "too small"),
        (["-p", "dice", "2x6"], "cannot read '2x6' as dice"),
        (["-p", "edition", "blivn"], "Did you mean 'bliven'?"),
        (["-p", "edition", "euler84", "-p", "jail_turns", "3"], "needs jail_turns = 1"),
        (["01", "-p", "rolls", "5"], "unknown parameter 'rolls'"),
        (["99"], "unknown notebook '99'"),
        (["0_"], "could be any of"),
        (["-f", "missing.yaml"], "missing.yaml: no such file"),
        (["01", "--out", NOTEBOOKS], "would overwrite"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(command, tmp_path, words, message):
    result = command("run", *words)
    assert result.exit_code == 2
    assert message in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "message"),
    [("rolls: 5\nrolls: 6", "given twice"), ("rolls = 5", "one parameter a line"), ("rolls: [5", "not valid YAML")],
)
def test_a_bad_parameter_file(command, tmp_path, content, message):
    (tmp_path / "params.yaml").write_text(content)
    assert message in command("run", "-f", "params.yaml").output


def test_a_failing_cell_names_its_cause_and_keeps_earlier_results(command, tmp_path):
    command("run", write_notebook(tmp_path / "b.ipynb", "print('an earlier result')"))
    good, bad = write_notebook(tmp_path / "a.ipynb"), write_notebook(tmp_path / "b.ipynb", "1 / 0")
    result = command("run", good, bad)
    assert result.exit_code == 1
    assert "b.ipynb failed in cell [2]. ZeroDivisionError" in result.output
    assert printed(tmp_path / "build/a.ipynb")
    assert printed(tmp_path / "build/b.ipynb") == "an earlier result"


def test_the_users_own_kernel_does_not_take_over(command, tmp_path, monkeypatch):
    for name in ("python3", "monopoly-lab"):
        (tmp_path / "kernels" / name).mkdir(parents=True)
        spec = {"argv": ["no-such-python"], "display_name": name, "language": "python"}
        (tmp_path / "kernels" / name / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    command("run", write_notebook(tmp_path / "a.ipynb", "import sys; print(sys.executable)"))
    assert printed(tmp_path / "build/a.ipynb") == sys.executable


def test_a_second_refresh_changes_no_byte(tmp_path):
    copy = tmp_path / "01_dice_only.ipynb"
    copy.write_bytes((NOTEBOOKS / copy.name).read_bytes())
    versions = []
    for _ in range(2):
        subprocess.run([sys.executable, "-m", "monopoly_core.publishing.runner.refresh", copy], check=True)
        versions.append(copy.read_bytes())
    assert versions[0] == versions[1]


def test_init_overwrites_nothing(command, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/01_dice_only.ipynb").write_text("my edits")
    assert "kept" in command("init", "mine").output
    assert (tmp_path / "mine/01_dice_only.ipynb").read_text() == "my edits"
    name = "02_jail_and_cards.ipynb"
    assert (tmp_path / "mine" / name).read_bytes() == (NOTEBOOKS / name).read_bytes()


def test_init_on_a_full_disk_leaves_nothing_half_written(command, tmp_path, monkeypatch):
    def fill_up(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        assert "Make room on the disk" in command("init", "mine").output
    assert not list((tmp_path / "mine").iterdir())


def test_init_completes_a_notebook_that_was_cut_short(command, tmp_path):
    content = (NOTEBOOKS / "01_dice_only.ipynb").read_bytes()
    (tmp_path / "01_dice_only.ipynb").write_bytes(content[:4096])
    command("init", ".")
    assert (tmp_path / "01_dice_only.ipynb").read_bytes() == content


def test_a_name_that_the_console_cannot_show(tmp_path):
    words, environment = [sys.executable, "-m", "monopoly_core", "init", "東京"], {"PYTHONIOENCODING": "cp1252"}
    subprocess.run(words, cwd=tmp_path, env=os.environ | environment, check=True, capture_output=True)
    assert (tmp_path / "東京/README.md").exists()


@pytest.mark.parametrize(
    ("words", "seen"), [(["-p", "pair", "(3, (4, 'a'))"], "[3, [4, 'a']]"), (["-f", "pair.yaml"], "[3, 4.5]")]
)
def test_a_sequence_arrives_as_a_list(command, tmp_path, words, seen):
    (tmp_path / "pair.yaml").write_text("pair: [3, 4.5]")
    command("run", write_notebook(tmp_path / "a.ipynb", "print(repr(pair))"), *words)
    assert printed(tmp_path / "build/a.ipynb") == seen


@pytest.mark.parametrize(("value", "message"), [("{1: 2}", "cannot be passed"), ("1,200", "one number or several")])
def test_a_value_that_would_arrive_as_something_else(command, tmp_path, value, message):
    assert message in command("run", write_notebook(tmp_path / "a.ipynb"), "-p", "pair", value).output


MEET = """
import pathlib, time
pathlib.Path("{0}").touch()
for _ in range(1200):
    if not pathlib.Path("{1}").exists():
        time.sleep(0.1)
print(pathlib.Path("{1}").exists())
"""


def test_notebooks_run_side_by_side_and_a_failure_loses_no_other(command, tmp_path):
    meeting = [write_notebook(tmp_path / f"{own}.ipynb", MEET.format(own, other)) for own, other in ("ab", "ba")]
    result = command("run", *meeting, write_notebook(tmp_path / "c.ipynb", "1 / 0"), "--workers", 2)
    assert result.exit_code == 1
    assert "c.ipynb failed" in result.output
    assert [printed(tmp_path / "build" / path.name) for path in meeting] == ["True", "True"]


def test_a_users_own_notebooks_keep_their_order(command, tmp_path):
    first = write_notebook(tmp_path / "a.ipynb", "open('note', 'w').write('from a')")
    command("run", first, write_notebook(tmp_path / "b.ipynb", "print(open('note').read())"))
    assert printed(tmp_path / "build/b.ipynb") == "from a"


@pytest.mark.parametrize(
    ("workers", "chosen", "threads"),
    [(2, None, "3"), (8, None, "3"), (1, None, "None"), (2, "5", "5")],
)
def test_kernels_side_by_side_share_the_cores(command, tmp_path, monkeypatch, workers, chosen, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(6), raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    if chosen:
        monkeypatch.setenv("OMP_NUM_THREADS", chosen)
    source = "import os; print(os.environ.get('OMP_NUM_THREADS'))"
    command("run", *(write_notebook(tmp_path / f"{name}.ipynb", source) for name in "ab"), "--workers", workers)
    assert {printed(tmp_path / f"build/{name}.ipynb") for name in "ab"} == {threads}
    assert os.environ.get("OMP_NUM_THREADS") == chosen


def test_side_by_side_gives_the_same_outputs(command, tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    for workers in ("1", "2"):
        assert command("run", "02", "05", "--workers", workers, "--out", workers).exit_code == 0
    alone, together = ({path.name: path.read_bytes() for path in (tmp_path / each).glob("0*")} for each in "12")
    assert len(alone) == 4
    assert alone == together


def test_a_notebook_with_no_language_imports_the_module_beside_it(command, tmp_path):
    (tmp_path / "it's {here}").mkdir()
    (tmp_path / "it's {here}/mine.py").write_text("N = 3")
    cells = [new_code_cell("k = 1", metadata={"tags": ["parameters"]}), new_code_cell("import mine; print(k * mine.N)")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "it's {here}/a.ipynb")
    command("run", "it's {here}", "-p", "k", 2)
    assert printed(tmp_path / "build/a.ipynb") == "6"


@pytest.mark.skipif(os.name != "posix", reason="sets a limit on open files")
@pytest.mark.parametrize("limit", ["-Sn 80", "-n 130"], ids=["it may be raised", "it may not"])
def test_no_more_kernels_start_than_the_limit_on_open_files_allows(tmp_path, limit):
    for number in range(6):
        write_notebook(tmp_path / f"{number}.ipynb", "import time; time.sleep(2)")
    line = f'ulimit {limit} && "{sys.executable}" -m monopoly_core run . --workers 6'
    subprocess.run(line, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert len(list(tmp_path.glob("build/*.html"))) == 6
