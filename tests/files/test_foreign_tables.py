"""Tables that were made for other programs: their headings, their gaps, and what an edition supplies."""

import json
import warnings
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import monopoly_core as mc
from monopoly_core.files.tables.headings import SQUARES, meaning

COMMON = """\
Name,Space,Color,Position,Price,PriceBuild,Rent,RentBuild1,RentBuild2,RentBuild3,RentBuild4,RentBuild5,Number
Start,Go,None,0,0,0,0,0,0,0,0,0,0
Elm,Street,Teal,1,70,40,3,15,45,120,200,300,2
Levy,Tax,None,2,90,0,90,0,0,0,0,0,0
Cell,Jail,None,3,0,0,0,0,0,0,0,0,0
Oak,Street,Teal,4,90,40,5,25,75,200,330,470,2
Arrest,GoToJail,None,5,0,0,0,0,0,0,0,0,0
"""
SNAKE = (
    "name,space,color,position,price,build_price,rent,rent_build_1,rent_build_2,rent_build_3,rent_build_4,"
    "rent_build_5,number\n" + COMMON.partition("\n")[2]
)
RAILROADS, UTILITIES, TAXES = [5, 15, 25, 35], [12, 28], [4, 38]


@pytest.fixture
def read(tmp_path):
    """Gives the game, and the text of each warning."""

    def game_and_notices(content, name="board.csv", **options):
        text = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (tmp_path / name).write_text(text, encoding=options.get("encoding", "utf-8"))
        with warnings.catch_warnings(record=True, action="always") as caught:
            return mc.load(tmp_path / name, **options), [str(each.message) for each in caught]

    return game_and_notices


@pytest.fixture
def rows(us):
    """The US board as people tabulate it: a tax stands under Price, and only railroads and taxes have a type."""
    return pd.DataFrame(
        {
            "Position": number,
            "Name": square.name,
            "Type": "Tax" if square.tax else "Railroad" if number in RAILROADS else "",
            "Color": square.group if square.deed and number not in RAILROADS else "",
            "Price": str(square.deed.price if square.deed else square.tax or ""),
            "House cost": str((square.deed and square.deed.house_cost) or ""),
            "Rent": " / ".join(map(str, square.deed.rent if square.deed else ())),
        }
        for number, square in enumerate(us.squares)
    )


def edited(rows, numbers, **cells):
    rows = rows.copy()
    rows.loc[numbers, list(cells)] = list(cells.values())
    return rows


def deeds(rows):
    return rows[rows["Rent"] != ""]


def assert_plays_as(game, edition):
    def facts(board):
        squares = [(each.kind, each.deck, each.move, each.deed, each.tax, each.tax_percent) for each in board.squares]
        groups = {members for members in board.groups.values() if board.squares[members[0]].deed}
        return squares, groups, list(mc.odds(board))

    assert facts(game) == facts(edition)


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: edited(rows, TAXES, Price=""),
        lambda rows: edited(rows, TAXES, Type=""),
        lambda rows: edited(rows, TAXES, Price="0", Rent="0"),
        lambda rows: edited(rows, RAILROADS, Rent="25"),
        lambda rows: edited(rows, RAILROADS + UTILITIES, Rent="", Type="", Color=""),
        lambda rows: edited(rows, RAILROADS, Rent="25 / 25 / 50 / 100 / 200", Color="rr"),
        lambda rows: edited(rows, UTILITIES, Rent="4"),
        lambda rows: edited(rows, UTILITIES, Rent="dice"),
        lambda rows: edited(edited(rows, UTILITIES, Type="Utility"), RAILROADS + UTILITIES, Color="white"),
        lambda rows: edited(edited(rows, [0, 10, 20], Type="Idle"), [30], Type="Jail"),
        lambda rows: edited(rows, [0, 2, 7, 10, 20, 30], Type="special", Rent="-1"),
        lambda rows: rows.replace({"Color": {"": "None"}}),
        lambda rows: rows.assign(Rent=rows["Rent"].str.partition(" ")[0]).drop(columns=["House cost", "Color"]),
        lambda rows: rows[["Name"]],
        lambda rows: rows[["Position", "Type"]].replace({"Type": {"": "other"}}),
        deeds,
        lambda rows: deeds(rows).assign(Position=rows["Position"] + 1, Name="No. " + rows["Position"].astype(str)),
        lambda rows: deeds(rows).drop(columns="Position").sort_values("Price").replace("Avenue", "Ave.", regex=True),
        lambda rows: deeds(rows).drop([3, *RAILROADS]).replace({"brown": "purple"}),
    ],
)
def test_the_edition_supplies_what_a_table_leaves_out_and_says_so(read, rows, us, change):
    game, notices = read(change(rows), extends="us")
    assert_plays_as(game, us)
    assert len(notices) == 1
    assert "US board" in notices[0]


def test_taxes_and_the_scale_of_rents_come_to_the_editions_amounts(read, rows):
    game, _ = read(edited(edited(rows, TAXES, Price=""), RAILROADS, Rent="25"), extends="us")
    assert mc.cash_flow(game).loc["total", "per lap"] == pytest.approx(165.51, abs=0.005)
    assert mc.holdings_income(game, ["railroad"]).sum() == pytest.approx(24.617, abs=0.0005)
    dearer, _ = read(edited(rows, RAILROADS, Rent="40"), extends="us")
    assert dearer.squares[5].deed.rent == (40, 80, 160, 320)


def test_what_a_table_says_stands(read, rows):
    own = edited(edited(rows, [1], Price="70", Rent="3 / 11 / 31 / 91 / 161 / 251"), [4], Price="150", Rent="75")
    game, notices = read(edited(own, [7], Type="none"), extends="us")
    assert (game.squares[1].deed.price, game.squares[1].deed.rent[-1]) == (70, 251)
    assert (game.squares[4].tax, game.squares[7].deck) == (150, None)
    assert "'Income Tax' has two amounts, and is taken to charge 150, not 75" in notices[0]


def test_streets_with_bare_rents_of_their_own_get_no_houses(read, rows):
    bare = rows.assign(Rent=rows["Rent"].str.partition(" ")[0]).drop(columns="House cost")
    game, _ = read(edited(bare, [1], Rent="6"), extends="us")
    assert [game.squares[number].deed.rent for number in (1, 3)] == [(6,), (4,)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: deeds(rows).assign(Position=rows["Position"] + 2), "cannot fill the gaps"),
        (lambda rows: deeds(rows).drop(columns="Position").replace("Boardwalk", "Pier"), "no place for 'Pier'"),
        (lambda rows: edited(rows, [28], Position=27), "position 27, 'Ventnor Avenue' and 'Water Works'"),
        (lambda rows: rows.rename(columns={"Name": "Libellé"}), '--column "Libellé=name"'),
        (lambda rows: rows.rename(columns={"Price": "Pirce"}), "Did you mean 'price'"),
        (lambda rows: rows.rename(columns={"Price": "Asking price"}), "Did you mean 'price'"),
        (lambda rows: rows.rename(columns={"Position": "Posistion"}), "Did you mean 'position'"),
        (lambda rows: rows[:0], "squares: there are 0"),
        (lambda rows: "Name,Space\n,Go\n,Street\n,Street", "the square has no name"),
        (lambda rows: "Property,1,Elm,60\nProperty,3,Oak,80\nStation,5,Halt,200\nGo,0,Go,", "no row of headings"),
        (lambda rows: "Street,Elm,red\nStreet,Oak,red\nStreet,Ash,red\nGo,Go,", "no row of headings"),
    ],
)
def test_the_edition_does_not_cover_up_a_mistake(read, rows, change, message):
    with pytest.raises(mc.InputError, match=message):
        read(change(rows), extends="us")


@pytest.mark.parametrize("content", [COMMON, SNAKE, COMMON.replace(",", "|")], ids=["camel", "snake", "bars"])
def test_the_commonest_headings(read, content):
    game, notices = read(content)
    assert mc.odds(game)["In Jail"] == pytest.approx(0.1692, abs=5e-5)
    elm = game.squares[1].deed
    assert (elm.price, elm.house_cost, elm.rent, game.squares[2].tax) == (70, 40, (3, 15, 45, 120, 200, 300), 90)
    assert [notice.lower() for notice in notices] == ["board.csv: ignored, as they mean nothing here: 'number'."]


@pytest.mark.parametrize(
    ("key", "headings"),
    [
        ("house_cost", "HouseCost, cost_house, housecost, COST-PER-HOUSE, PriceOfHouse, price.build, costperhouse"),
        ("rent_2", "Rent2, 2 houses, TwoHouse, rent_with_2_houses, house_2_rent, rent_2h"),
        ("rent_hotel", "Hotel, hotelRent, Rent with a hotel"),
        ("position", "#, No., spaceNumber"),
        (None, "Hotel cost, hotels, Houses, No. of houses, Two, 2, # price"),
    ],
)
def test_a_heading_in_any_case_joining_or_order(key, headings):
    assert {meaning(heading, SQUARES) for heading in headings.split(", ")} == {key}


def test_unknown_columns_are_ignored_in_one_notice(read):
    game, notices = read(
        "Name,Price,Rent,Visits,Share,Remarks\nGo,,,10,.25,\nElm,70,3,11,.27,\nOak,90,5,9,.2,busy\nAsh"
    )
    assert list(mc.odds(game)) == pytest.approx([0.25] * 4)
    assert notices == ["board.csv: Ignored, as they mean nothing here: 'Visits', 'Share', 'Remarks'."]


NAMES = ["Go", "Elm", "Oak", "Ash"]
TILES = [{"name": name} for name in NAMES]


@pytest.mark.parametrize(
    "written",
    [
        {"title": "Tiny", "tiles": TILES},
        {"title": "Tiny", "chance": [{"title": "Go home"}] * 3, "spaces": [tile | {"price": 0} for tile in TILES]},
        {"board": {"title": "Tiny", "tiles": TILES}},
        {name: {"title": name, "id": name.lower()} for name in NAMES},
    ],
)
def test_records_wrapped_in_json(read, written):
    game, notices = read(json.dumps(written), "board.json")
    assert mc.odds(game).to_dict() == pytest.approx(dict.fromkeys(NAMES, 0.25))
    assert len(notices) == 1


@pytest.mark.parametrize(
    "rents",
    [
        {"rent": {"base": 2, "houses": [10, 30, 90, 160], "hotel": 250}},
        {"rent": dict(enumerate([2, 10, 30, 90, 160, 250]))},
        {"rent": 2, "houseRents": [10, 30, 90, 160, 250]},
    ],
)
def test_rents_nested_in_json(read, rents):
    game, _ = read(json.dumps([*TILES, {"name": "Fir", "price": 60, "houseCost": 50} | rents]), "board.json")
    assert game.squares[-1].deed.rent == (2, 10, 30, 90, 160, 250)


def test_a_misspelt_key_of_a_json_board_is_refused(read):
    with pytest.raises(mc.InputError, match="Did you mean 'rules'"):
        read(json.dumps({"tiles": TILES, "rule": {"dice": "1d2"}}), "board.json")


def test_all_problems_come_in_one_message(read):
    with pytest.raises(mc.InputError) as refusal:
        read("salary,lots\nname,price,type,deck,mortage\nGo,,,,\nElm,2.5,,,1\n,60,stret,,\nOak,2.5,,,\nLuck,,,chance,")
    lines = str(refusal.value).splitlines()
    assert lines[0].endswith("there are 5 problems.")
    for part in (
        "row 1 (salary)",
        "cell E2: unknown heading",
        "cell B4 (price), cell B6 (price)",
        "C5",
        "--extends us",
    ):
        assert sum(part in line for line in lines) == 1


def test_an_error_cell_counts_only_in_a_column_that_is_used(tmp_path):
    book = openpyxl.Workbook()
    for row in [["name", "ratio"], ["Go", "#DIV/0!"], ["Elm", 1], ["Oak", 2]]:
        book.active.append(row)
    book.save(tmp_path / "board.xlsx")
    with pytest.warns(UserWarning, match="'ratio'"):
        assert mc.load(tmp_path / "board.xlsx").labels == ("Go", "Elm", "Oak")
    with pytest.raises(mc.InputError, match=r"cell B2 \(ratio\): .*formula with no result"):
        mc.load(tmp_path / "board.xlsx", columns={"ratio": "group"})


SHORT = ["Start", "Chance", "Just Visiting", "Illinois Ave.", "Go To Jail", *(f"Lane {n}" for n in range(23))]


def test_a_board_of_another_size_borrows_the_cards_that_fit(read, us):
    prices = ["240" if name == "Illinois Ave." else "" for name in SHORT]
    game, notices = read(pd.DataFrame({"name": SHORT, "price": prices}), extends="us")
    moves = {card.text: card.move.target for card in game.deck("chance").cards if card.move}
    assert moves == {"Advance to Go": 0, "Advance to Illinois Avenue": 3, "Go back three": -3, "Go to Jail": 0}
    assert (len(game.deck("chance").pile), game.deck("chest"), game.jail) == (10, us.deck("chest"), 2)
    left_out = (
        "'Advance to St. Charles Place', 'Advance to Reading Railroad', 'Advance to Boardwalk', 'Nearest railroad'"
    )
    assert f"{left_out}, 'Nearest utility' of the US board do not fit" in notices[0]


def test_a_board_file_of_another_size_does_too_but_its_own_cards_must_fit(read):
    board = 'extends = "us"\nsquares = ["Go", { name = "Luck", deck = "chest" }, "Elm", "Oak"]\n'
    game, notices = read(board, "board.toml")
    assert len(game.deck("chest").pile) == 15
    assert "'Go to Jail'" in notices[0]
    with pytest.raises(mc.InputError, match="unknown square 'Ash'"):
        read(board + '[decks]\nchest = [{ to = "Ash" }]', "board.toml")


@pytest.mark.parametrize(
    ("name", "content"), [("b.csv", "name\nStart\nPoznań\nŁódź"), ("b.toml", 'squares = ["Start", "Poznań", "Łódź"]')]
)
def test_an_encoding_can_be_given(read, name, content):
    game, notices = read(content, name, encoding="cp1250")
    assert (game.labels, notices) == (("Start", "Poznań", "Łódź"), [])


@pytest.fixture
def theirs(command, rows):
    """The options that read theirs.csv, in the command's folder."""
    table = deeds(rows).rename(columns={"Name": "Ulica"}).replace("Boardwalk", "Poznań")
    table.to_csv("theirs.csv", index=False, encoding="cp1250")
    return ["--extends", "us", "--column", "Ulica=name", "--encoding", "cp1250"]


def test_the_command_reads_such_a_table_and_saves_it(command, theirs, us):
    odds = json.loads(command("odds", "theirs.csv", *theirs, "--format", "json").stdout)
    assert {row["square"]: row["probability"] for row in odds}["Poznań"] == pytest.approx(mc.odds(us)["Boardwalk"])
    assert command("save", "theirs.csv", "mine.toml", *theirs).exit_code == 0
    assert mc.load("mine.toml") == mc.vary(us, name="theirs", change={39: {"name": "Poznań"}})
    assert "--overwrite" in command("save", "uk", "mine.toml").output
    assert "give each heading once" in command("odds", "theirs.csv", "--column", "Ulica").output


@pytest.mark.slow
def test_a_notebook_runs_on_such_a_table(command, theirs):
    assert command("run", "00", "-p", "edition", "theirs.csv", *theirs).exit_code == 0
    assert mc.load("build/theirs.toml").labels[39] == "Poznań"
    assert "theirs.toml" in Path("build/00_first_chain.ipynb").read_text(encoding="utf-8")
    assert "need one board" in command("run", "00", "--extends", "us").output


@pytest.mark.parametrize("name", ["odds", "chance", "simulate", "play", "tournament", "trade", "advise", "slides"])
def test_every_command_that_takes_a_board_has_the_options(command, name):
    assert {"--extends", "--column", "--encoding"} <= set(command(name, "--help").output.split())
