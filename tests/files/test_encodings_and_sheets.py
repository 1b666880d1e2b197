"""From a file's bytes to its text, and from a workbook or a CSV file to its cells."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import BOARDS

import monopoly_core as mc
from monopoly_core.files.encodings import decode
from monopoly_core.files.reading import read_text, read_toml
from monopoly_core.files.sheets import readings, require_result, sheets
from monopoly_core.inputs import ResultWarning

pytestmark = pytest.mark.filterwarnings("error::monopoly_core.inputs.ResultWarning")

POCKET = (BOARDS / "pocket.toml").read_text().replace("Elm Street", "Élm’s Street")
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8", name="board.toml"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


def board(names):
    return "squares = [" + ", ".join(f'"{name}"' for name in names.split(", ")) + "]"


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_unicode_and_any_line_ending_need_no_notice(saved, encoding, newline):
    assert mc.load(saved(POCKET.replace("\n", newline), encoding)) == mc.load(saved(POCKET))


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text", ["", "s1", "id\n€", 'name="🎲"', "1,東京\n2,大阪", "!!!,???,$$$", "# coding: cp1252 é"]
)
def test_unicode_that_is_short_or_unlike_prose(saved, text, encoding):
    assert read_text(saved(text, encoding)) == text


@pytest.mark.slow
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "any.txt") == text


@pytest.mark.parametrize(
    "names",
    [
        "Départ, Champs-Élysées, Rue du Cœur à créer",
        "Los, Schloßallee, Gefängnis",
        "Salida, ¿Cárcel?, Peñón nº 3",
        "Partida, Estação São João, Prisão",
        "Zürich, Málaga, Besançon, Århus",
        "Go, Genève, Málaga",
        "Þú átt afmæli, Það, Mýrargata",
        "Hyvää päivää, Ää, Jäätelö",
        "Salida, Hola¿qué?, Cárcel",
        "Lähtö, Töölö, Þingvellir",
        "Go – £200, “Old” Kent Road…, Café™ ½ € 5",
        "A, B, €",
    ],
)
def test_windows_1252_is_read_with_one_notice(saved, names):
    with pytest.warns(ResultWarning, match="board.toml is not in Unicode, and was read as Windows-1252") as notices:
        assert mc.load(saved(board(names), "cp1252")).labels == tuple(names.split(", "))
    assert len(notices) == 1


@pytest.mark.parametrize(
    ("names", "encoding", "shown"),
    [
        ("Go, José García, Jail", "mac_roman", "Windows-1252: 'JosŽ Garc’a'"),
        ("Start, Poznań, Lublin", "cp1250", "Windows-1252: 'Poznañ'"),
        ("Go, Kadıköy, Jail", "cp1254", "Windows-1252: 'Kadýköy'"),
        ("Go, Арбат, Jail", "cp1251", "Windows-1252: 'Àðáàò'"),
        ("Go, 北京, Jail", "gbk", "Windows-1252: '±±¾©'"),
        ("東京, 大阪, ゴー", "shift_jis", "Latin-1"),
    ],
)
def test_another_code_page_is_shown_as_it_was_read_and_can_be_named(saved, names, encoding, shown):
    path = saved(board(names), encoding)
    with pytest.warns(ResultWarning, match=f"read as {shown}.*save the file as UTF-8.*encoding=.*--encoding"):
        read_text(path)
    assert read_toml(path, encoding) == {"squares": names.split(", ")}


@pytest.mark.parametrize(("comment", "encoding"), [("Моя доска", "cp1251"), ("ゴー", "shift_jis"), ("5 €", "cp1252")])
def test_a_comment_in_another_encoding_does_no_harm(saved, comment, encoding):
    with pytest.warns(ResultWarning, match="not in Unicode"):
        assert mc.load(saved(f"# {comment}\n" + board("A, B, C"), encoding)).labels == ("A", "B", "C")


def test_a_file_in_two_encodings_shows_its_garbled_part():
    with pytest.warns(ResultWarning, match="'CafÃ© Bär'"):
        decode("Café,".encode() + "Bär".encode("cp1252"), "mixed.csv")


@pytest.mark.parametrize(
    ("raw", "encoding", "message"),
    [
        (b"Zo\xeb", "utf-8", "not in the encoding utf-8"),
        (b"Zoe", "western", "unknown encoding 'western'"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not a text file"),
        (b"a\0b", None, "not a text file"),
        (b"id,name\n1,Al\0\n", None, "not a text file"),
    ],
)
def test_bytes_that_cannot_be_read(raw, encoding, message):
    with pytest.raises(mc.InputError, match=message):
        decode(raw, "any.txt", encoding)


def test_a_table_gives_one_notice_and_takes_an_encoding(saved):
    path = saved("name\nGo\nPoznań\nOak", "cp1250", "board.csv")
    with pytest.warns(ResultWarning, match="Poznañ") as notices:
        mc.load(path)
    assert len(notices) == 1
    assert next(readings(path, "cp1250"))[2] == ["Poznań"]


@pytest.mark.parametrize("name", ["gradebook.xls", "unicode.txt"])
def test_text_parted_by_tabs_under_other_names(saved, name):
    path = saved('"id"\t"name"\r\n7\t"One, Zoë"\r\n', "utf-16", name)
    assert [["id", "name"], ["7", "One, Zoë"]] in readings(path)


def test_a_true_xls_is_refused_with_advice(tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504))
    with pytest.raises(mc.InputError, match=r"Save it as \.xlsx"):
        list(readings(tmp_path / "old.xls"))


def test_a_hidden_sheet_is_left_out(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Now").append(["new"])
    book["Sheet"].append(["old"])
    book["Sheet"].sheet_state = "hidden"
    book.save(tmp_path / "book.xlsx")
    with pytest.warns(ResultWarning, match="hidden sheets are not read: 'Sheet'"):
        assert sheets(tmp_path / "book.xlsx") == {"Now": [["new"]]}


def test_cells_are_read_as_shown_and_only_a_used_error_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["#DIV/0!", "=1+1", None, 12345, 2.5, 123456789012345, 123456789012345678, "#N/A"])
    book.active["D1"].number_format, book.active["E1"].number_format = "00000000", "00"
    book.active["H1"].data_type = "s"
    book.save(tmp_path / "book.xlsx")
    ((row,),) = readings(tmp_path / "book.xlsx")
    assert row == ["#DIV/0!", "=1+1", "", "00012345", "2.5", "123456789012345", "1.23456789012346E+17", "#N/A"]
    for cell in row[2:]:
        require_result(cell)
    for cell in row[:2]:
        with pytest.raises(mc.InputError, match="a formula with no result"):
            require_result(cell)
