"""The records of commands and exports, and `monopoly-lab repeat` on them."""

import json
import os
import shutil
from functools import partial
from pathlib import Path

import openpyxl
import pytest

import monopoly_core as mc
from monopoly_core.cli import main
from monopoly_core.files.provenance.differences import Comparison

POSITION = """
[[players]]
name = "Hat"
cash = 500
owns = ["Park Place", "Baltic Avenue"]
[[players]]
name = "Boot"
cash = 500
owns = ["Boardwalk", "Mediterranean Avenue"]
"""
PLAYER = """
import monopoly_core as mc
from limits import RESERVE

class Mine(mc.Player):
    habits = mc.Strategy.named("bold", reserve=RESERVE)
"""


@pytest.fixture
def private(tmp_path):
    """A folder of inputs, among them a board that extends another."""
    files = {
        "base.toml": 'extends = "us"\n[bank]\nsalary = 150',
        "town.toml": 'extends = "base.toml"\n[rules]\njail_turns = 3',
        "position.toml": POSITION,
        "a/mine.toml": "reserve = 0",
        "b/mine.toml": "reserve = 900",
        "class/mine.py": PLAYER,
        "class/limits.py": "RESERVE = 700",
    }
    for name, text in files.items():
        (path := tmp_path / "private" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "private"


def edited(path, change):
    record = json.loads(Path(path).read_text(encoding="utf-8"))
    change(record)
    Path(path).write_text(json.dumps(record))
    return path


def slow(words):
    return pytest.param(words, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "words",
    [
        "odds @town.toml --exact --after 3 --no-auctions --format json",
        "odds --plot @odds.svg --words @town.toml --words decimal_mark=,",
        "chance @town.toml --on orange --on Boardwalk --within 3",
        slow("simulate @town.toml --rolls 1e5 --workers 1"),
        slow("play @town.toml --games 20 --strategy @a/mine.toml --strategy @b/mine.toml --checkpoint @saved.json"),
        slow("play @town.toml --games 2 --players 2 --strategy @class/mine.py --replay 1 --plot @worth.svg"),
        slow("tournament @class bold --edition @town.toml --games 4"),
        slow("trade --position @position.toml --gives Hat 100 --gives Boot Boardwalk --games 100 --no-limits"),
        slow("report @town.toml --games 1000 --players 2 --max-rounds 50"),
        slow("balance @town.toml --players 2 --fairness 5 --other none --max-rounds 60 --save @fair.toml"),
        slow(
            "redesign @town.toml --players 2 --fairness none --other none --max-rounds 60 --offers 1 "
            "--change end_after_rounds=20,30 --out @offers"
        ),
        slow("advise @town.toml --position @position.toml --games 2000"),
        slow("evaluate @town.toml --position @position.toml --games 100"),
        slow("suggest --position @position.toml --offers 1 --games 500"),
    ],
)
def test_a_command_repeats_from_its_record_alone(command, private, words):
    result = command(
        *(word.replace("@", f"{private}{os.sep}") for word in words.split()), "--record", "run.record.json"
    )
    Path("run").write_text(result.stdout, encoding="utf-8")
    text = Path("run.record.json").read_text(encoding="utf-8")
    record = json.loads(text)
    assert record["printed"] == result.stdout.replace(f"{private}{os.sep}", "").splitlines()
    assert "private" not in text
    assert "seed" not in record["parameters"] or str(record["seed"]) in result.output
    shutil.rmtree(private)
    again = command("repeat", "run")
    assert (again.exit_code, sorted(os.listdir())) == (0, ["run", "run.record.json"]), again.output
    assert ("runs Python code" in again.output) == ("class" in words)


def test_the_record_changes_no_output_and_is_the_same_twice(command, private):
    words, records = ["odds", private / "town.toml", "--format", "csv"], set()
    for _ in range(2):
        assert command(*words, "--record", "run.json").stdout == command(*words).stdout
        records.add(Path("run.json").read_bytes())
    record = json.loads(records.pop())
    assert not records
    assert (record["parameters"]["per"], record["versions"]["monopoly-lab"]) == ("roll", mc.__version__)
    Path("copy.toml").write_text(record["files"][record["board"]], encoding="utf-8")
    assert mc.load("copy.toml") == mc.vary(mc.load("us"), name="town", salary=150, jail_turns=3)


def test_which_commands_take_a_record():
    taking = {name for name, each in main.commands.items() if "record" in (option.name for option in each.params)}
    assert taking >= {
        "odds",
        "chance",
        "simulate",
        "play",
        "tournament",
        "trade",
        "advise",
        "evaluate",
        "suggest",
        "report",
        "balance",
        "redesign",
    }
    assert not taking & {"run", "save", "repeat", "assign"}


def test_a_last_digit_edited_in_the_saved_output(command):
    printed = command("odds", "--record", "odds.txt.record.json").stdout
    share = f"{mc.odds(mc.load())['Go']:.4%}"[:-1]
    forged = f"{float(share) + 0.0001:.4f}"
    Path("odds.txt").write_text(printed, encoding="utf-16", newline="\r\n")
    assert command("repeat", "odds.txt").exit_code == 0
    Path("odds.txt").write_text(printed.replace(share, forged))
    result = command("repeat", "odds.txt")
    assert result.exit_code == 1
    assert f"Go {forged}%)\n  was {forged}\n  now {share}\nDifferent, in 1 place." in result.output


@pytest.mark.parametrize("record", ["run.json", "out/run.json"])
def test_a_written_file_is_checked_wherever_the_record_lies(tmp_path, record):
    (saved := tmp_path / "out/events.csv").parent.mkdir()
    saved.write_text("rent,7")
    written, folder = {"out/events.csv": "rent,6"}, (tmp_path / record).parent
    (comparison := Comparison()).files(written, folder, written)
    assert [(each.was, each.now) for each in comparison.differences] == [("7", "6")]
    saved.unlink()
    (comparison := Comparison()).files(written, folder, written)
    assert (comparison.differences, "not beside the record" in comparison.notes[0]) == ([], True)


def test_a_changed_package_and_its_versions(command, monkeypatch):
    command("odds", "--record", "run.json")
    edited("run.json", lambda record: record["versions"].update(numpy="1.0"))
    result = command("repeat", "run.json")
    assert (result.exit_code, "numpy was 1.0, now" in result.output) == (0, True)
    monkeypatch.setattr("monopoly_core.model.odds.odds", lambda game, *_, **__: mc.odds(game, "turn"))
    result = command("repeat", "run.json")
    assert (result.exit_code, result.output.count("  was ")) == (1, 20)
    assert command("repeat", "run.json", "--all").output.count("  was ") > 35


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_that_an_editor_saved_again(command, encoding):
    command("odds", "de", "--record", "run.json")
    record = json.loads(Path("run.json").read_text(encoding="utf-8"))
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False)
    Path("run.json").write_text(text, encoding=encoding, newline="\r\n")
    assert command("repeat", "run.json").exit_code == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.clear(), "not a record of monopoly-lab"),
        (lambda record: record.update(monopoly_lab_record=2), "Upgrade monopoly-lab"),
        (lambda record: record.pop("printed"), "damaged: `printed` is missing"),
        (lambda record: record.update(files={}), "its board is missing"),
        (lambda record: record.update(kind=[]), "its kind is unknown"),
        (lambda record: record.update(name="init"), "no command 'init' to repeat"),
        (lambda record: record["parameters"].update(per=["year"]), "do not fit odds"),
        (lambda record: record["parameters"].update(gravity=1), "no option 'gravity'"),
        (lambda record: record["files"].update({"../x.toml": ""}), "leads out of its folder"),
    ],
)
def test_a_record_that_cannot_be_used(command, change, message):
    command("odds", "--record", "run.json")
    result = command("repeat", edited("run.json", change))
    assert (result.exit_code, message in result.output) == (2, True), result.output


def test_what_is_no_record(command):
    command("odds", "--record", "run.json")
    Path("run.json").write_bytes(Path("run.json").read_bytes()[:500])
    Path("mine.json").write_text("[1]")
    Path("t.csv").write_text("1")
    for name, message in {
        "run.json": "damaged",
        "t.csv": "no t.csv.record.json",
        ".": "grid's",
        "x": "no such",
    }.items():
        assert message in command("repeat", name).output
    for name, message in {"mine.json": "would be replaced", "t.csv": "End the name", "t.csv/r.json": "cannot"}.items():
        result = command("odds", "--record", name)
        assert (result.stdout, message in result.output) == ("", True)


@pytest.mark.slow
def test_a_strangers_record_writes_nowhere_and_reaches_no_cluster(command, tmp_path, monkeypatch):
    monkeypatch.setattr("monopoly_core.cli.running._connect", lambda _: pytest.fail("it tried to connect"))
    command("play", "--games", 1, "--replay", 0, "--plot", "a.svg", "--record", "run.json")
    os.remove("a.svg")
    named = {"plot": tmp_path / "a.svg", "checkpoint": tmp_path / "c", "record": tmp_path / "r.json", "scheduler": "x"}
    edited("run.json", lambda record: record["parameters"].update({name: str(named[name]) for name in named}))
    assert (command("repeat", "run.json").exit_code, os.listdir()) == (0, ["run.json"])


@pytest.mark.parametrize("name", ["t.csv", "t.tex", "t.xlsx"])
def test_an_exported_call_repeats_and_an_edit_is_caught(command, us, name):
    mc.export(partial(mc.sweep, mc.vary(us, dice="2d4"), jail_turns=[1, 3], doubles=(True, False)), name, record=True)
    assert command("repeat", name).exit_code == command("repeat", f"{name}.record.json").exit_code == 0
    if name == "t.xlsx":
        book = openpyxl.load_workbook(name)
        book.active["E3"] = 0.5
        book.save(name)
    else:
        Path(name).write_text(Path(name).read_text().replace("0.02", "0.07", 1))
    result = command("repeat", name)
    assert (result.exit_code, "in 1 place" in result.output) == (1, True)


@pytest.mark.slow
def test_an_export_keeps_the_seed_that_was_drawn(command, us):
    mc.export(partial(mc.play, us, 2, 30, starting_cash={2: [900, 1000]}), "a.csv", part="games", record=True)
    seed = json.loads(Path("a.csv.record.json").read_text())["seed"]
    mc.export(mc.play(us, 2, 30, seed, starting_cash=[900, 1000]).games, "b.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert command("repeat", "a.csv").exit_code == 0


def test_exports_that_cannot_be_repeated(command, us):
    mc.export(mc.odds(us), "t.csv", record={"game": us, "seed": 7})
    record = json.loads(Path("t.csv.record.json").read_text())
    assert (record["seed"], "Boardwalk" in record["files"]["us.toml"]) == (7, True)
    assert "exported as a finished table" in command("repeat", "t.csv").output
    with pytest.warns(mc.ResultWarning, match="cannot hold a Python function"):
        mc.export(partial(mc.sweep, us, lambda game: 1, jail_turns=[1]), "t.csv", record=True)
    assert command("repeat", "t.csv").exit_code == 2
    with pytest.warns(mc.ResultWarning, match="record of an earlier table"):
        mc.export(mc.odds(us), "t.csv")
    mc.export(partial(mc.odds, us), "t.csv", record=True)
    edited("t.csv.record.json", lambda record: record.update(name="save"))
    assert "no function 'save'" in command("repeat", "t.csv").output


@pytest.mark.parametrize(
    ("was", "now", "differences"),
    [
        ("0.30000000000000004", "0.3", []),
        ("off by 2.2e-16", "off by  -1.1e-16", []),
        ("<Thing at 0x7f01>", "<Thing at 0x7fab>", []),
        ("Su\u0308dbahnhof 1", "S\u00fcdbahnhof 1", []),
        ("3.95%", "3.96%", [("3.95", "3.96")]),
        ("1000000000001", "1000000000002", [("1000000000001", "1000000000002")]),
        ("1e-9 and 2", "2e-9 and -2", [("1e-9", "2e-9"), ("2", "-2")]),
        ("1.5", "nan", [("1.5", "nan")]),
        ("a 1\nb 2\nc 3", "a 1\nc 3", [("b 2", "")]),
    ],
)
def test_what_counts_as_a_difference(was, now, differences):
    comparison = Comparison()
    comparison.texts("here", was, now)
    assert [each[1:] for each in comparison.differences] == differences
