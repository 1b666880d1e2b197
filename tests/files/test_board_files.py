"""Board files as people write and save them, and the messages for those that are wrong."""

import re
from pathlib import Path

import pytest
from paths import BOARDS

import monopoly_core as mc

POCKET = (BOARDS / "pocket.toml").read_text().replace("Elm Street", "Élm’s Street")


@pytest.fixture
def load(tmp_path):
    def load(content, encoding="utf-8"):
        (tmp_path / "board.toml").write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return mc.load(tmp_path / "board.toml")

    return load


@pytest.mark.parametrize("edition", [*mc.editions(), BOARDS / "awkward.toml"], ids=lambda each: Path(each).stem)
def test_editions_save_and_load_back_equal(edition, tmp_path):
    game = mc.load(edition)
    mc.save(game, tmp_path / "saved.toml")
    assert mc.load(tmp_path / "saved.toml") == game


@pytest.mark.parametrize("edition", ["us", "us-classic", "uk", "bliven", "java"])
def test_decks_hold_sixteen_cards(edition):
    assert [len(deck.pile) for deck in mc.load(edition).decks] == [16, 16]


def test_the_classic_board_moves_like_the_modern_one_and_london_does_not(us):
    assert mc.odds(mc.load("us-classic"), exact=True).equals(mc.odds(us, exact=True))
    uk = mc.load("uk")
    assert mc.non_dice_matrix(uk).loc["Community Chest (33)", "Old Kent Road"] == 1 / 16
    back = mc.trace(uk, throws=[(4, 6), (3, 4)], decks={"chest": ["Go back to Old Kent Road"]})
    assert (back["rest"][2], back["laps"][2]) == ("Old Kent Road", 0)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("squares =", "Squares ="),
        ("[rules]", "[RULES]"),
        ("dice = ", "dice\u00a0= "),
        ("to_jail", '" To Jail "'),
        ('to = "Go"', 'to = " go  "'),
        ('to = "Go"', "to = 0"),
        ('to = "Go"', 'to = "0"'),
        ('nearest = "railroad"', 'nearest = "Railroad"'),
        ('deck = "chance"', 'deck = "Chance "'),
        ('"Oak Street", group = "brown"', '" Oak  Street", group = "Brown"'),
        ('"1d4"', '"1D4"'),
        ('"1d4"', '" d4"'),
        ('"1d4"', '[["4", 3, 2.0, 1]]'),
        ("copies = 2", 'copies = "2"'),
        ("by = -1", 'by = "−1"'),
        ("format = 1", 'format = "1"'),
        ("= true", '= "Yes"'),
        ('{ name = "Go" }', '"Go"'),
    ],
)
def test_other_spellings(load, clean, typed):
    assert clean in POCKET
    assert load(POCKET.replace(clean, typed)) == load(POCKET)


@pytest.mark.parametrize(
    ("clean", "wrong", "message"),
    [
        ("deck =", "dek =", "square 3 (Chance): unknown key 'dek'. Did you mean 'deck'?"),
        ("dice =", "dise =", "rules: unknown rule 'dise'. Did you mean 'dice'?"),
        ("[rules]", "[rule]", "unknown key 'rule'. Did you mean 'rules'?"),
        ("format = 1", "jail_turns = 3", "Put it under a line that says [rules]"),
        ("format = 1", "format = 2\nportals = 1", "2 is newer than this release reads"),
        ('to = "Go"', 'to = "Staton"', "deck chance: card 1 (Advance to Go): to: unknown square 'Staton'. Did you"),
        ('to = "Go"', "to = 8", "there is no square 8"),
        ('"Oak Street"', '"Go"', "2 squares are named 'Go'. Say which: 'Go (0)', 'Go (7)'"),
        ('deck = "chance"', 'deck = "chanse"', "unknown deck 'chanse'. Did you mean 'chance'?"),
        ('nearest = "railroad"', 'nearest = "railway"', "Did you mean 'railroad'?"),
        ("[decks]", "[decks]\nchest = []", "deck chest: it is empty"),
        (', kind = "jail"', "", 'square 6 (Go To Jail): to_jail needs a jail. Give one square kind = "jail"'),
        ('{ name = "Go" }', '{ name = "Go", kind = "jail" }', "at most one"),
        ("by = -1", "by = -1, to = 0", "it has two moves"),
        ("by = -1", "by = -1, BY = 2", "given twice"),
        ("by = -1", "by = 0", "circle: Slide -> Slide"),
        ('"Station", group', '"Station", by = 1, group', "circle: Station -> Slide -> Station"),
        ("by = -2", "by = 8", "circle: Chance -> Chance"),
        ("copies = 2", "copies = 2.5", "expected a whole number"),
        ("copies = 2", 'copies = "1.000"', "expected a whole number"),
        ("copies = 2", "copies = 1000", "The limit is 1,000"),
        ('{ name = "Go" }', '{ group = "x" }', "square 0: it has no name"),
        ('"1d4"', "1d4", "Put text in double quotes"),
        ('"1d4"', "“1d4”", "Use straight quotes"),
        ('"1d4"', '"1d0"', "die 1: it has 0 faces"),
        ('"1d4"', "[1, 2, 3]", "die 1: expected a list"),
        ('"1d4"', '"999999999d6"', "Use from 1 to 20"),
        ('"1d4"', '"20d1000"', "The limit is 2,000"),
        ('group = "brown" }', 'group = "brown", rent = 4 }', "no price"),
    ],
)
def test_mistakes_name_the_file_the_place_and_the_cause(load, clean, wrong, message):
    assert clean in POCKET
    with pytest.raises(mc.InputError, match=r"board\.toml: .*" + re.escape(message)):
        load(POCKET.replace(clean, wrong))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "there are no squares"),
        ('squares = ["A", "B"]', "Use from 3 to 1,000"),
        ('extends = "board.toml"', "circle: board.toml -> board.toml"),
        ('extends = "usa"', "Did you mean 'us'?"),
        ('extends = "us"\n[change]\nChance = { by = 1 }', "3 squares are named 'Chance'"),
        ('squares = ["1", "2", { name = "3", to = 1 }]', "both a square's name and"),
        (b"\x89PNG\0\0\0\0\0", "not a text file"),
        (b"#" * 2_000_001, "too large"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_files_that_are_no_board(load, content, message):
    with pytest.raises(mc.InputError, match=re.escape(message)):
        load(content)


def test_extends_is_relative_to_the_file(load, tmp_path):
    (tmp_path / "base.toml").write_text('extends = "collins"\n[rules]\ndice = "2d4"')
    game = load('extends = "base.toml"\n[rules]\njail_turns = 2')
    assert game.rules == mc.load("us", dice="2d4", jail_turns=2, jail_doubles_roll_again=True).rules


def test_changes(us):
    game = mc.vary(us, change={"Boardwalk": {"name": "Pier"}, 30: {"by": 1}, 7: {"deck": False}})
    moves = mc.non_dice_matrix(game)
    assert moves.loc["Chance (22)", "Pier"] == 1 / 16
    assert moves.loc["Go To Jail", "Pacific Avenue"] == moves.loc["Chance (7)", "Chance (7)"] == 1
    assert len(mc.vary(us, remove_cards={"chance": "nearest railroad"}).deck("chance").pile) == 15


def test_inherited_cards_find_their_squares_on_a_new_board(us):
    longer = mc.vary(us, squares=[us.squares[0], "New Street", *us.squares[1:]])
    assert mc.non_dice_matrix(longer).loc["Chance (8)", "Boardwalk"] == 1 / 16


def test_a_circle_of_cards_is_allowed_when_draws_do_not_chain():
    board = {"squares": ["A", {"name": "B", "deck": "d"}, "C"], "decks": {"d": [{"to": "B"}]}, "dice": [[1]]}
    assert mc.laps(mc.make_game(**board, chained_draws=False)) == pytest.approx(2 / 3)


def test_limits_are_refused_at_once():
    with pytest.raises(mc.InputError, match="states"):
        mc.make_game([{"name": "Jail", "kind": "jail"}, *range(999)], doubles_limit=6)
    with pytest.raises(mc.InputError, match="Leave out exact=True"):
        mc.odds(mc.make_game(range(1000)), exact=True)
    branching = [{"name": number, "deck": "d"} for number in range(60)] + ["End", "Also end"]
    with pytest.raises(mc.InputError, match="chained_draws = false"):
        mc.make_game(branching, decks={"d": [{"by": 1}, {"by": 2}]})


def test_many_large_dice_are_not_enumerated():
    totals = mc.dice_odds(mc.make_game(range(5), dice="10d100"), exact=True)
    assert (totals[10] * 100**10, totals[11] * 100**10, totals.sum()) == (1, 10, 1)


def test_no_caller_can_change_a_shipped_edition():
    mc.load("us").groups.pop("railroad")
    assert len(mc.load("us").groups["railroad"]) == 4
    with pytest.raises(TypeError):
        mc.Expert.ideas["jail"] = ""
