"""Class lists, as spreadsheets and course sites save them."""

import zipfile

import openpyxl
import pytest

import monopoly_core as mc
from monopoly_core.course.roster import Student, read_roster

CLASS = [Student("007", "Zoë One"), Student("12", "Al Two")]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)
,,,,,Manual Posting
    Points Possible,,,,,10
Zoë One,007,a1,z,A,
Al Two,12,a2,al,A,
"Student, Test",99,,abc,A,
"""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("```\nid,name\n007,Zoë One\n--,--\n12,Al Two\n```", "utf-8"),
        (
            "sep=;\r\nMaths, May;;\r\n\r\nNAME; Student No. ;\r\nZoë One;007;\r\n;;\r\nAl  Two;12.0;\r\n",
            "cp1252",
        ),
        (CANVAS, "utf-8-sig"),
        ('"First name",Surname,"ID number","Email address"\nZoë,One,007,z@x\nAl,Two,12,a@x', "utf-8"),
        ("First name,Last name,ID number,Email address\nZoë,One,,007\nAl,Two,,12", "utf-8"),
        ('"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"One"\t"Zoë"\t"z"\t"007"\nTwo\tAl\ta\t12', "utf-16"),
        ("OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#007,One,Zoë,#\n#12,Two,Al,#", "utf-8"),
        ('Student ID,Full name\n="007",Zoë One\n\'12,Al Two\n12,Al Two\nTotal,2', "utf-8"),
    ],
    ids=["plain", "Excel", "Canvas", "Moodle", "Moodle with no numbers", "Blackboard", "Brightspace", "guarded"],
)
def test_the_same_class(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "roster.csv")[0] == CLASS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Spring term"], [], [None, "Name", "Student ID"], [None, "Zoë One", "007"], [None, "Al Two", 12.0]):
        sheet.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx") == (CLASS, "the column Student ID")


def test_a_bare_list_and_a_chosen_column(tmp_path):
    (tmp_path / "bare.txt").write_text("s1\ns2\n")
    assert read_roster(tmp_path / "bare.txt")[0] == [Student("s1"), Student("s2")]
    (tmp_path / "canvas.csv").write_text(CANVAS, encoding="utf-8")
    assert [each.id for each in read_roster(tmp_path / "canvas.csv", "sis login id")[0]] == ["z", "al"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no column of ids"),
        ("Name,Seat\nAl,3", "--id-column"),
        ("id,name\n", "lists 0 students"),
        ("id,name\nab,Al\nAB,Bo", "row 3: the id AB is that of another student"),
        ("id,name\n1,Al\n,Bo", "row 3: id needs an id"),
        ("name,id\nTwo, Al,12", "row 2: it has more cells"),
        ("id\n1.23457E+11", "has rounded the id"),
    ],
)
def test_a_roster_that_would_lose_a_student_is_refused(tmp_path, text, message):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(mc.InputError, match=message):
        read_roster(tmp_path / "roster.csv")


def test_a_workbook_that_is_damaged_or_unpacks_too_large(tmp_path):
    for size, message in ((10, "not a readable workbook"), (60_000_000, "unpacks to more than")):
        with zipfile.ZipFile(tmp_path / "roster.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/workbook.xml", b" " * size)
        with pytest.raises(mc.InputError, match=message):
            read_roster(tmp_path / "roster.xlsx")


def test_any_id_gets_a_folder_of_its_own():
    folders = [Student(each).folder for each in ("a.b@c.edu", "../up", "a/b", "a:b", "..", "CON", "nul.txt", ".hidden")]
    assert folders[0] == "a.b@c.edu"
    assert len(set(folders)) == len(folders)
    assert all(each.replace("-", "").isalnum() and len(each) > 5 for each in folders[1:])
