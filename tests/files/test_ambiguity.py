"""What could mean two things is refused, and nothing is written under the name of another format."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import monopoly_core as mc
from monopoly_core import exercises, plot


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "board.toml").write_bytes(text.encode())
        return mc.load(tmp_path / "board.toml")

    return load


def short_line(keys):
    return f'extends = "us"\n[change]\n"Short Line" = {{ {keys} }}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "us"\n[bank]\nsalary = 2.000', "salary: .*2.000 is ambiguous: it could mean 2000 or 2"),
        ('extends = "us"\n[bank]\nsalary = "2,500"', "could mean 2500 or 2.5"),
        ('extends = "us"\n[bank]\nsalary = 2,000', "Write thousands with no separator"),
        ('extends = "us"\n[bank]\nsalary = 2.000.000', "Write thousands with no separator"),
        (short_line("price = 4.000"), "price: .*4.000 is ambiguous"),
        (short_line("rent = [250, 500, 1.000, 2.000]"), "rent: .*1.000 is ambiguous"),
        (short_line("rent = [250, 500, 750, 1,200]"), "line 3: 1,200 is ambiguous.*Write 1200 for one"),
        (short_line("rent = [250,500,1,200]"), "1,200 is ambiguous"),
        (short_line("rent = [1,200]"), "1,200 is ambiguous"),
        (short_line("rent = [250, 500, 1,000, 2,000]"), "Write thousands with no separator"),
        (short_line("rent = [250, 500, 750, 1, 200]"), "5 rents, .* for a group of 4"),
        ('extends = "us"\n[decks]\nchest = [{ repairs = [40, 1,150] }]', "no comma in 1200"),
    ],
)
def test_amounts_that_could_be_thousands(load, text, message):
    with pytest.raises(mc.InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    "keys", ["rent = [25,50,100,200]", "rent = [25, 50, 100,200]", "price = 200.0", "price = 2e2", "price = 200.00"]
)
def test_amounts_that_mean_one_thing(load, us, keys):
    assert load(short_line(keys) + " # not rent = [1,200]").squares == us.squares


@pytest.mark.parametrize("rents", ["[400,300,200,100]", "[10, 90,160,150]"])
def test_rents_that_really_fall(load, rents):
    assert str(list(load(short_line(f"rent = {rents}")).squares[35].deed.rent)) == rents.replace(" ", "").replace(
        ",", ", "
    )


def test_spare_rents_are_kept_when_a_railroad_goes(us):
    fewer = mc.vary(us, change={"Short Line": {"price": False, "group": False}})
    assert list(mc.income(fewer)["B&O Railroad"].index) == ["own1", "own2", "own3"]


@pytest.mark.slow
def test_other_files_refuse_the_same_numbers_and_keep_true_decimals(command, tmp_path):
    (tmp_path / "now.toml").write_text("players = [{ cash = 1.500 }, { cash = 5 }]")
    assert "1.500 is ambiguous" in command("play", "--position", "now.toml").output
    (tmp_path / "mine.toml").write_text("bid = 1.500")
    (tmp_path / "same.toml").write_text('name = "mine"\nbid = 1.5')
    words = ["play", "--games", 50, "--seed", 1, "--strategy"]
    assert command(*words, "mine.toml").stdout == command(*words, "same.toml").stdout


FRAME = pd.DataFrame({"name": ["Go", "Elm", "Oak", "Fir"], "group": list("abab"), "price": [1, 2, 3, 4]})
WEATHER = pd.DataFrame([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"], ["sun", "rain"])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda us: mc.vary(us, decks={"chance": FRAME}), "not a DataFrame"),
        (lambda us: mc.make_game({"Go", "Elm", "Oak"}), "a set has no order"),
        (lambda us: mc.deck_odds(us, {"chance": {"Go to Jail", "Dividend"}}), "a set has no order"),
        (lambda us: mc.Chain(WEATHER, ["rain", "sun"]), "in another order"),
        (lambda us: mc.odds(us, after=1, start={"Go": 1, 0: 1}), "'Go' is given twice"),
        (lambda us: mc.sweep(us, **{"jail_turns": [1], "Jail turns": [3]}), "given twice"),
        (lambda us: mc.jail_policy(mc.load("euler84")), "no stay in jail to choose.*jail_ends_turn=True"),
        (lambda us: mc.export(mc.odds(us), "odds.tex", digits=-1), "digits: -1 is too small"),
        (lambda us: mc.export(mc.odds(us), None), "expected the name of a file"),
        (lambda us: mc.save(us, ""), "names nothing"),
        (lambda us: mc.save(us, "."), "names a folder"),
        (lambda us: mc.simulate(us, 10, checkpoint=""), "checkpoint: '' names nothing"),
        (lambda us: mc.simulate(us, 10**5000), "too large"),
        (lambda us: mc.simulate(us, 10, game_length=5, warm_up=5), "Leave out warm_up"),
        (lambda us: mc.rewards(us, {"Go": 10**400}), "too large for floats"),
        (lambda us: mc.Chain(WEATHER).rewards({"sun": 1e200}), "too large for floats"),
        (lambda us: mc.Strategy(bid=10**400), "expected a number from 0"),
        (lambda us: mc.compare(us, us, repr), "must give numbers"),
        (lambda us: plot.board(us, mc.landings(us)), "one value for each square"),
        (lambda us: plot.boards(us, mc.odds(us)), "a row for each board"),
        (lambda us: plot.ranking(us, mc.landings(us)), "one column of a table"),
        (lambda us: plot.lines([1, 2]), "Series or DataFrame"),
        (lambda us: plot.columns(FRAME), "only numbers"),
        (lambda us: plot.spectrum([1, 0.5]), "named sets"),
        (lambda us: plot.net_worth(us), "replay of one game"),
        (lambda us: plot.matrix(WEATHER, WEATHER), "the title must be text"),
    ],
)
def test_mistakes_name_their_cause(us, tmp_path, monkeypatch, mistake, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(mc.InputError, match=message):
        mistake(us)
    assert not list(tmp_path.iterdir())


def test_the_advice_for_a_dataframe_works():
    assert mc.make_game(FRAME.to_dict("records")).labels == ("Go", "Elm", "Oak", "Fir")


def test_a_chain_is_drawn_as_its_matrix():
    assert np.array_equal(plot.matrix(mc.Chain(WEATHER), "title").axes[0].images[0].get_array(), WEATHER)


def test_a_huge_answer_is_only_wrong(monkeypatch):
    replies = []
    monkeypatch.setattr(exercises, "say", lambda *parts: replies.append(parts[0]))
    exercises.check(10**400, exercises.fingerprint(1), "hint")
    assert replies == ["Not yet. Hint: hint"]


@pytest.mark.parametrize("name", ["x.ods", "x.CSV", "x.json", "x.yaml", "x.png", "x.ipynb"])
def test_a_board_is_not_saved_under_the_name_of_another_format(us, tmp_path, name):
    with pytest.raises(mc.InputError, match=r"saved as TOML.*End the name with \.toml"):
        mc.save(us, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["x.TOML", "x.txt", "x", "x.v2"])
def test_a_name_that_promises_no_other_format_will_do(us, tmp_path, name):
    mc.save(us, tmp_path / name)
    assert mc.load(tmp_path / name) == us


@pytest.mark.parametrize("name", ["run.csv", "run.pkl", "run.npz", "run.toml"])
def test_nor_is_a_checkpoint(us, tmp_path, name):
    with pytest.raises(mc.InputError, match="saved as JSON"):
        mc.simulate(us, 10, checkpoint=tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run 03 -p jail_turns 1 -p Jail-Turns 3", "jail_turns is given twice, as 1 and as 3"),
        ("run 03 -f a.yaml -f b.yaml", "-f is given twice"),
        ("odds --dice 2d4 --dice=2d6", "--dice is given twice, as 2d4 and as 2d6"),
        ("simulate --seed 1 --seed 2", "--seed is given twice"),
        ("play --auctions --no-auctions", "--auctions is given twice"),
    ],
)
def test_an_option_with_two_values(command, words, message):
    result = command(*words.split())
    assert result.exit_code == 2
    assert message in result.output


def test_an_option_repeated_with_one_value_or_meant_to_be_repeated(command):
    assert command("odds", "--dice", "2d4", "--dice", "2d4").output == command("odds", "--dice", "2d4").output
    command("handouts", "--variant", 1, "--variant", 2, "--out", "ps")
    assert sorted(path.name for path in Path("ps").glob("*.ipynb")) == ["problem_set_1.ipynb", "problem_set_2.ipynb"]
