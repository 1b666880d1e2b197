"""Boards as CSV files, workbooks, JSON records and DataFrames."""

import json
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from paths import BOARDS
from spreadsheets import through_libreoffice
from strategies import games

import monopoly_core as mc
from monopoly_core.files.entries import square_entry
from monopoly_core.files.tables.amounts import Amounts

pytestmark = pytest.mark.filterwarnings("error::monopoly_core.inputs.ResultWarning")

RENTS = [50, 200, 600, 1400, 1700, 2000]
STREET = {"name": "Große Straße", "group": "blue", "price": 1200, "house_cost": 200, "rent": RENTS}
SQUARES = [{"name": "Go"}, STREET, {"name": "Station", "group": "rail", "price": 200, "rent": [25, 50]}]
SMALL = mc.make_game(SQUARES, name="board")
SIX = "Name,Colour,Price,House price,Rent,1 House,2 Houses,3 Houses,4 Houses,Hotel"


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="board.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return mc.load(tmp_path / name, **options)

    return loaded


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (
            "name,group,price,house_cost,rent\nGo,,,,\n"
            'Große Straße,blue,1200,200,"50, 200, 600, 1400, 1700, 2000"\nStation,rail,200,,25/50',
            "utf-8",
        ),
        (
            f'My board,,\n\n{SIX}\nGo,-,$0,,0,,,,,\n,,,,,,,,,\nGroße Straße,blue,"$1,200",$200,$50,200,600,"1,400",'
            '"$1,700.00","2,000"\nStation,rail,£200,n/a,25,50,0,0,0,0\n',
            "utf-8-sig",
        ),
        (
            "sep=;\r\nNr.;FELD;Farbe;Preis (€);Hauspreis;Miete;# Notiz\r\n3;Station;rail;200,00 €;;25 50;x\r\n"
            "1;Go;;0;;;\r\n2;Große Straße;blue;1\u00a0200 €;200,-;50 € 200 € 600 € 1.400 € 1.700 € 2.000 €;\r\n",
            "cp1252",
        ),
        (
            "\tname\tgroup\tprice\tHouse Cost\trent1\trent2\trent3\trent4\trent5\trent6\n0\tGo\n"
            "1\tGroße Straße\tblue\t1200.0\t200.0\t50\t200\t600\t1400\t1700\t2000\n2\tStation\trail\t200.0\t\t25\t50\n",
            "utf-16",
        ),
    ],
    ids=["plain", "six rents and a title", "German and sorted", "from pandas"],
)
def test_the_same_board_as_people_save_it(load, content, encoding):
    warnings.filterwarnings("ignore", ".*read as Windows-1252")
    assert load(content, encoding=encoding) == SMALL


@pytest.mark.parametrize(
    "form",
    [
        lambda frame: frame,
        lambda frame: frame.rename(columns=str.upper).set_index("NAME"),
        lambda frame: frame.to_dict("records"),
        lambda frame: frame.itertuples(),
        lambda frame: frame.iterrows(),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.assign(price=[0, "$1,200", "£200"]).astype(object).fillna("").to_dict("records"),
        lambda frame: [{"name": "Go", "price": 0}, STREET | {"rent": np.array(RENTS)}, SQUARES[2]],
    ],
)
def test_a_dataframe_or_its_rows(form):
    assert mc.make_game(form(pd.DataFrame(SQUARES)), name="board") == SMALL


def test_json_records_alone_or_in_a_document(load, us):
    assert load(pd.DataFrame(SQUARES).to_json(orient="records"), "board.json") == SMALL
    document = {"squares": SQUARES, "rules": {"dice": "1d2"}, "name": "Mine"}
    assert load(json.dumps(document), "board.json") == mc.vary(SMALL, dice="1d2", name="Mine")


@pytest.mark.parametrize(
    ("cell", "others", "amounts"),
    [
        ("1'200", [], [1200]),
        ("(€1.200)", [], [-1200]),
        ("−$15", [], [-15]),
        ("M200", [], [200]),
        ("$25 $50 $1,000", [], [25, 50, 1000]),
        ("[25, 50, 100, 200]", [], [25, 50, 100, 200]),
        ("100,200,300", [], [100, 200, 300]),
        ("2.000", ["1.400"], [2000]),
        ("2,000", ["$1,400"], [2000]),
        ("2.000", [], None),
        ("2.000", ["4.000"], None),
        ("1.400", ["0.600", "2.200"], None),
        ("50,100", [], None),
        ("250,500,750,1,200", [], None),
        ("1,200,300", [], None),
        ("2M", [], None),
        ("$1.50", [], None),
    ],
)
def test_an_amount_is_read_rightly_or_not_at_all(cell, others, amounts):
    reader = Amounts([cell, *others])
    if amounts:
        assert reader.several(cell) == amounts
    else:
        with pytest.raises(mc.InputError):
            reader.several(cell)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,price\nGo,\nElm,2.000\nOak,4", r"cell B3 \(price\): .*could mean 2000 or 2"),
        ("Title\nname,prise\nGo,\nElm,2\nOak,4", r"cell B2: unknown heading 'prise'. Did you mean 'price'\?.*ignore"),
        ("name,price,cost\nGo,,\nElm,2,3\nOak,4,5", "'price' and 'cost' both mean price"),
        ("name,price,rent\nGo,,\nElm,$1,200,\nOak,4,5", "row 3: it has more cells.*1,200"),
        ("name,price\nGo,\n,2\nOak,4", r"cell A3 \(name\): the square has no name"),
        ("name,price,rent\nGo,,\nElm,60,2/10/30/90/160/250\nOak,4,5", "six rents need the cost of a house"),
        (f"{SIX}\nGo\nElm,red,60,50,2,10,,90,160,250\nOak", "its rents have a gap"),
        ("no,name\n0,Go\n1,Elm\n3,Oak", "no square has the position 2"),
        ("no,name,to\n1,Go,\n2,Elm,\n3,Oak,1", "the positions count from 1"),
        ("name,type\nGo,\nElm,stret\nOak,", r"cell B3 \(type\): unknown kind of square 'stret'"),
        ("name,deck\nGo,\nLuck,chance\nOak,", "there are no cards.*extends"),
        ("Go,0\nElm,60\nOak,80", "found no row of headings"),
        ("", "found no row of headings"),
        pytest.param("name\n" + "A\n" * 900_000, "beyond the limit", id="too long"),
        pytest.param("name" + ",a" * 900_000, "beyond the limit", id="too wide"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cell(load, content, message):
    with pytest.raises(mc.InputError, match=message):
        load(content)


def test_columns_are_mapped_or_ignored_in_python_or_in_a_board_file(load):
    content = "Rue,Valeur,Notes\nGo,,a\nElm,60,b\nOak,80,c"
    expected = mc.make_game(["Go", {"name": "Elm", "price": 60}, {"name": "Oak", "price": 80}], name="board")
    assert load(content, columns={"rue": "name", "Valeur": "price", "Notes": None}) == expected
    wrapper = 'squares = "board.csv"\n[columns]\nRue = "name"\nValeur = "price"\nNotes = false\n[rules]\ndice = "1d2"'
    assert load(wrapper, "board.toml") == mc.vary(expected, dice="1d2")


def test_squares_that_only_look_special_do_not_pass_in_silence(load):
    with pytest.warns(UserWarning, match="'Chance' draws no card.*'Jail' is not the jail.*'Go To Jail' sends nobody"):
        load("name\nGo\nChance\nJail\nGo To Jail")
    with pytest.warns(UserWarning, match=r"'red\.' is a group of its own.*'Source: the box' is taken as a square"):
        load("name,group\nGo,red\nElm,red.\nOak,\n\nSource: the box")
    assert load("```\nname,deck\nGo,\nChance,none\nOak,\n# a remark\n```").labels == ("Go", "Chance", "Oak")


def test_a_home_town_board_extends_an_edition(load, us):
    rows = pd.DataFrame([square_entry(square, us.labels) for square in us.squares])
    rows = rows[["name", "group", "price", "house_cost"]].assign(rent=rows["rent"].fillna(rows["dice_rent"]))
    rows = rows.replace({"Boardwalk": "High Street", "Income Tax": "Parking Ticket", "railroad": "bus stop"})
    with pytest.warns(UserWarning, match="do what they do on the US board.*'Advance to Boardwalk'.*their new names"):
        town = load("extends,us\njail turns,3\nsalary,$400\n" + rows.to_csv(index=False))
    expected = mc.vary(us, jail_turns=3, bank={"salary": 400})
    assert list(mc.odds(town, exact=True)) == list(mc.odds(expected, exact=True))
    assert list(mc.income(town)) == list(mc.income(expected))
    assert mc.cash_flow(town).equals(mc.cash_flow(expected))
    with pytest.warns(UserWarning, match="on the US board"):
        assert mc.make_game(rows, extends=expected, name="board") == town


def test_further_sheets(tmp_path):
    path = workbook(
        tmp_path / "board.xlsx",
        Notes=[["Ask the neighbours"]],
        Board=[["Spring 2020"], ["Name", "Type"], ["Go", "corner"], ["Luck", "Chance"], ["Cell", "Jail"], [7, None]],
        Chance=[["Card", "Go to", "Go to jail", "Amount"], ["Home", "Go"], ["Caught", None, "x"], ["Fee", None, 0, -5]],
        Rules=[["Rule", "Value"], ["Dice", "1d2", "a coin"], ["doubles", False]],
        Bank=[["Starting cash", "$1,000"]],
    )
    cards = [{"text": "Home", "to": "Go"}, {"text": "Caught", "to_jail": True}, {"text": "Fee", "cash": -5}]
    squares = ["Go", {"name": "Luck", "deck": "Chance"}, {"name": "Cell", "kind": "jail"}, "7"]
    with pytest.warns(UserWarning, match="The sheet 'Notes' was not read"):
        assert mc.load(path) == mc.make_game(
            squares, decks={"Chance": cards}, bank={"starting_cash": 1000}, name="board", dice="1d2", doubles=False
        )


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Rules": [["jail turn", 3]]}, "sheet Rules: row 1: unknown setting 'jail turn'. Did you mean"),
        ({"Bank": [["salary", 2.5]]}, r"sheet Bank: row 1 \(salary\): '2.5' is not a whole amount"),
        ({"Cards": [["text", "copies"], ["Blank", "many"]]}, r"sheet Cards: cell B2 \(copies\)"),
        ({"Bank": [["salary", "=100*2"]]}, "sheet Bank: .*a formula with no result"),
        ({"Bank": [["salary", "#REF!"]]}, "sheet Bank: .*a formula with no result"),
    ],
)
def test_a_doubtful_sheet_is_refused(tmp_path, sheets, message):
    with pytest.raises(mc.InputError, match=message):
        mc.load(workbook(tmp_path / "board.xlsx", Squares=[["name"], ["A"], ["B"], ["C"]], **sheets))


def assert_reads_back(game, path):
    mc.save(game, path)
    with warnings.catch_warnings(action="ignore"):
        assert mc.load(path) == game


@pytest.mark.parametrize("edition", [*mc.editions(), BOARDS / "awkward.toml"], ids=str)
def test_a_saved_workbook_reads_back_equal_and_holds_no_formula(edition, tmp_path):
    assert_reads_back(mc.load(edition), tmp_path / "saved.xlsx")
    book = openpyxl.load_workbook(tmp_path / "saved.xlsx")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


@pytest.mark.slow
@given(games())
def test_any_game_reads_back(tmp_path_factory, game):
    assert_reads_back(game, tmp_path_factory.mktemp("saved") / "saved.xlsx")


@pytest.mark.parametrize("name", ["old.xlsx", "old.csv", "old.json"])
def test_toml_that_the_first_release_saved_under_such_a_name_still_opens(us, tmp_path, name):
    mc.save(us, tmp_path / "us.toml")
    assert mc.load((tmp_path / "us.toml").rename(tmp_path / name)) == us


def test_a_game_that_a_workbook_would_change_is_not_saved(tmp_path):
    with pytest.raises(mc.InputError, match=r"Save it as \.toml"):
        mc.save(mc.make_game(["A", "B", {"name": "C", "group": "none"}]), tmp_path / "saved.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_save_edit_and_run(command, us):
    mc.save(us, "us.xlsx")
    book = openpyxl.load_workbook("us.xlsx")
    headings = [cell.value for cell in book["Squares"][1]]
    book["Squares"].cell(22, headings.index("to_jail") + 1, "yes")
    book.save("us.xlsx")
    expected = mc.odds(mc.vary(us, change={"Free Parking": {"to_jail": True}}))["In Jail"]
    assert json.loads(command("odds", "us.xlsx", "--format", "json").output)[0]["probability"] == pytest.approx(
        expected
    )
    assert command("run", "00", "-p", "edition", "us.xlsx").exit_code == 0
    assert f"{expected:.2%}" in Path("build/00_first_chain.html").read_text(encoding="utf-8")


def test_export_to_a_workbook(us, tmp_path):
    mc.export(mc.build_chain(us), tmp_path / "chain.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "chain.xlsx").active.values)
    np.testing.assert_allclose([row[3:] for row in rows[3:]], mc.build_chain(us).matrix, rtol=1e-15)
    mc.export(pd.DataFrame({"=A1": [Fraction(1, 36), np.inf, np.nan]}, ["=1+1", "#N/A", "007"]), tmp_path / "text.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "text.xlsx").active
    assert list(sheet.values) == [(None, "=A1"), ("=1+1", "1/36"), ("#N/A", "inf"), ("007", None)]
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


@pytest.mark.slow
def test_a_missing_value_is_a_blank_cell(us, tmp_path):
    played = mc.play(us, 2, 5, 1, max_rounds=50).games
    mc.export(played, tmp_path / "games.xlsx")
    winners = [row[1] for row in openpyxl.load_workbook(tmp_path / "games.xlsx").active.values][1:]
    assert winners == [None if pd.isna(each) else each for each in played["winner"]]
    assert None in winners


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["us-classic", "de"])
def test_a_workbook_survives_libreoffice(tmp_path, edition):
    game = mc.load(edition, speed_die=True, dice=[[1, 2, 2], [0, 3]])
    game = mc.vary(game, change={1: {"name": "=1+1"}, 3: {"name": "007"}, 6: {"name": "1/2"}})
    mc.save(game, tmp_path / "ours/board.xlsx")
    assert mc.load(through_libreoffice(tmp_path / "ours/board.xlsx")) == game
