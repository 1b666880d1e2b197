"""Marks are a record: late papers, edits, old sheets, interruptions, and a class from the second release.

No kernel starts for most of these. A paper's score is written in it, and a stand-in for the marking reads it.
"""

import errno
import io
import itertools
import os
import re
import shutil
import zipfile
from pathlib import Path
from random import Random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from papers import (
    GRADE,
    GRADE_LATE,
    UPDATE,
    cell_of,
    edit_marks,
    files,
    hand_in,
    marks,
    notebook_of,
    solved,
    write_roster,
)
from paths import TESTS
from spreadsheets import through_libreoffice

from monopoly_core.course.marks import read_marks
from monopoly_core.course.record import Record
from monopoly_core.course.roster import Student

pytest.importorskip("nbgrader", reason="grading needs the extra named grading")
pytestmark = pytest.mark.usefixtures("seeded_secrets")

from monopoly_core.course import deliveries, grading  # noqa: E402
from monopoly_core.course.papers import Marked  # noqa: E402
from monopoly_core.files import writing  # noqa: E402

SHEET = Path("ps/marks.csv")
SMALL_SET = ["assign", "roster.csv", "00", "--problems", "2", "--out"]


@pytest.fixture
def set_class(command, monkeypatch):
    def read_score(key, cells, limits):
        written = re.search(r"score (\d+)", " ".join(cell.source for cell in cells))
        return Marked(scores={"check-1": int(written[1]) if written else 0})

    def assign(*ids):
        write_roster(*ids)
        assert command(*SMALL_SET, "ps").exit_code == 0

    monkeypatch.setattr(grading, "mark", read_score)
    return assign


def worth(student, score, folder="ps", proof=""):
    paper = notebook_of(student, folder=folder)
    cell_of(paper, "answer-1").source = f"# score {score}"
    cell_of(paper, "proof-3").source = proof or cell_of(paper, "proof-3").source
    return nbformat.writes(paper)


def column(name):
    return [row[name] for row in marks().values()]


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


class Model:
    """What the marks must be: the best paper or the chosen one, and the last value that was typed into each cell."""

    def __init__(self, students):
        self.scores, self.typed = {each: {} for each in students}, {each: {} for each in students}

    def row(self, student):
        scores, typed = self.scores[student], self.typed[student]
        score = scores[typed["paper_chosen"]] if typed.get("paper_chosen") else max(scores.values(), default=0)
        total = int(typed.get("override") or score) + int(typed.get("hand_3") or 0)
        entered = {name: typed.get(name, "") for name in ("hand_3", "override", "comment", "paper_chosen")}
        return {"score": str(score), "total": str(total)} | entered


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_folders_edits_old_sheets_and_interruptions_gives_the_models_marks(
    command, set_class, monkeypatch, seed
):
    students, draw, fresh = ["007", "7", "ann"], Random(seed), itertools.count(100)
    set_class(*students)
    model, folders, copies, replace = Model(students), {}, [], writing._replace

    def new_folder():
        name = f"late-{len(folders)}"
        folders[name] = {}
        for student in draw.sample(students, draw.randint(1, 3)):
            score = next(fresh) * draw.choice([1, 7]) * 10 + len(folders) % 10
            blank = nbformat.writes(notebook_of(student))
            file, content, score = draw.choice(
                [("a.ipynb", worth(student, score), score)] * 3 + [("a.ipynb", blank, None), ("a.pdf", "%PDF", None)]
            )
            hand_in(content, f"{student}/{file}", name)
            folders[name] |= {student: {f"{name}/{student}/{file}": score}} if score else {}
        return name

    def edit(is_current):
        student, name = draw.choice(students), draw.choice(["hand_3", "override", "score", "comment", "paper_chosen"])
        value = str(next(fresh))
        if name == "paper_chosen" and not is_current:
            return
        if name == "paper_chosen":
            value = draw.choice(["", *model.scores[student]])
        elif is_current and name != "score":
            value = draw.choice([value, "", "1"])
        edit_marks({student: {name: value}})
        model.typed[student]["override" if name == "score" else name] = value

    def interrupted(words):
        left, error = (
            itertools.count(draw.randint(0, 9), -1),
            draw.choice([KeyboardInterrupt(), OSError(errno.ENOSPC, "full")]),
        )

        def failing(draft, path):
            in_a_thread = path.parent.name == "record" and isinstance(error, KeyboardInterrupt)
            if next(left) <= 0:
                raise OSError(errno.ENOSPC, "full") if in_a_thread else error
            replace(draft, path)

        with monkeypatch.context() as patch:
            patch.setattr(writing, "_replace", failing)
            return command(*words).output

    command(*UPDATE)
    for _ in range(25):
        before = {student: model.row(student) for student in students}
        copies.append(SHEET.read_bytes())
        if is_old := draw.random() < 0.35:
            SHEET.write_bytes(draw.choice(copies))
        if draw.random() < 0.7:
            edit(is_current=not is_old)
            copies.append(SHEET.read_bytes())
        folder = draw.choice([None, None, "new", *list(folders)[:1], *list(folders)[-1:]])
        folder = new_folder() if folder == "new" or not folders else folder
        for student, scores in folders.get(folder, {}).items():
            model.scores[student] |= scores
        words = ["grade", "ps", *["--submissions", folder] * bool(folder)]
        said = "".join(interrupted(words) for _ in range(draw.choice([0, 0, 1, 2])))
        done = command(*words)
        assert done.exit_code == 0, done.output
        said += done.output
        for student, row in marks().items():
            now, was = model.row(student), before[student]
            assert {name: row[name] for name in now} == now, said
            assert int(now["total"]) >= int(was["total"]) or f"\n{student}: the total falls" in said
            for name in set(now) - {"score", "total"}:
                assert now[name] == was[name] or re.search(rf"\n{student}: .*{name}", said)
    settled = files("ps")
    for folder in folders:
        command("grade", "ps", "--submissions", folder)
    assert files("ps") == settled


def test_the_order_of_the_folders_makes_no_difference(command, set_class):
    set_class("ann", "bob")
    shutil.copytree("ps", "fresh")
    for folder, score in (("a", 1), ("b", 2), ("c", 2)):
        hand_in(worth("ann", score, proof=f"Written in {folder}."), "ann.ipynb", folder)
        hand_in("%PDF", f"bob/{folder}.pdf", folder)
    results = []
    for order in itertools.permutations("abc"):
        shutil.rmtree("ps")
        shutil.copytree("fresh", "ps")
        for folder in order:
            command("grade", "ps", "--submissions", folder)
        results.append((SHEET.read_bytes(), files("ps/feedback")))
    assert results == results[:1] * 6


def test_of_equal_scores_the_fuller_and_then_the_later_paper_counts(command, set_class):
    set_class("ann", "bob")
    names = ["hw_2026-03-04-10-00-00.ipynb", "hw_2026-03-01-10-00-00.ipynb"]
    for name, proof in zip(names, ["Second try.", "First try."], strict=True):
        hand_in(worth("ann", 1, proof=proof), f"ann/{name}")
    hand_in(worth("bob", 0, proof="Only a proof."), f"bob/{names[1]}")
    hand_in(notebook_of("bob"), f"bob/{names[0]}")
    command(*GRADE)
    assert "Second try." in Path("ps/feedback/ann.html").read_text(encoding="utf-8")
    assert "Only a proof." in Path("ps/feedback/bob.html").read_text(encoding="utf-8")


def test_the_teacher_chooses_a_paper_and_is_told_what_follows(command, set_class):
    set_class("ann")
    hand_in(worth("ann", 1), "ann.ipynb")
    command(*GRADE)
    edit_marks({"ann": {"hand_3": "2"}})
    command(*UPDATE)
    hand_in(worth("ann", 3), "ann.ipynb", "late")
    assert "late/ann.ipynb is now the paper that counts. Your hand_3" in command(*GRADE_LATE).output
    edit_marks({"ann": {"paper_chosen": "ann.ipynb"}})
    assert "paper_chosen names 2 of the papers, so the best one counts" in command(*UPDATE).output
    edit_marks({"ann": {"paper_chosen": column("papers_graded")[0].split("; ")[1].split()[0]}})
    told = command(*UPDATE).output
    assert "ann: the total falls from 5 to 3." in told
    assert "[1/1] ann: 1 of " in told


def test_a_sheet_that_stayed_open_invents_no_override_and_can_still_be_edited(command, set_class):
    set_class("ann")
    command(*UPDATE)
    left_open = SHEET.read_bytes()
    hand_in(worth("ann", 3), "ann.ipynb", "late")
    command(*GRADE_LATE)
    for typed, total in (("", "3"), ("2", "5"), ("1", "4")):
        SHEET.write_bytes(left_open)
        edit_marks({"ann": {"hand_3": typed}})
        assert "marks.csv is an old copy" in command(*UPDATE).output
        assert (column("override"), column("total")) == ([""], [total])
    SHEET.write_bytes(left_open)
    assert "ann: hand_3 stays 1." in command(*UPDATE).output


def test_no_edit_vanishes_and_nothing_deleted_is_lost_in_silence(command, set_class):
    set_class("ann", "bob")
    command(*UPDATE)
    edit_marks({"ann": {"total": "9", "note": "ill", "comment": "Good", "Days": "2"}})
    assert "Your 9 is now under total_by_hand, and does not count" in command(*UPDATE).output
    ann, whole = marks()["ann"], SHEET.read_bytes()
    assert (ann["total"], ann["total_by_hand"], ann["note_by_hand"]) == ("0", "9", "ill")
    SHEET.write_text("id,score\nann,0")
    assert re.search("(?s)no row for bob.*no column comment", command(*UPDATE).output)
    SHEET.unlink()
    command(*UPDATE)
    assert marks()["ann"] == ann
    SHEET.write_bytes(whole.replace(b"Days", b"Late"))
    assert "Days is now empty. It was 2." in command(*UPDATE).output
    assert ("Days" in marks()["ann"], marks()["ann"]["Late"]) == (False, "2")


def test_rows_that_cannot_be_told_apart_are_refused(command, set_class):
    set_class("007", "7", "ann")
    command(*SMALL_SET, "other")
    command("grade", "other")
    command(*UPDATE)
    edit_marks({"ann": {"row_version": marks()["7"]["row_version"]}})
    sheets = {
        SHEET.read_text(): "the id is ann, but the row_version is that of 7",
        Path("other/marks.csv").read_text(): "may be another problem set's",
        "id,score,hand_3\n7,0,2": "could be 007 or 7",
    }
    for content, message in sheets.items():
        SHEET.write_text(content)
        assert (message in command(*UPDATE).output, SHEET.read_text()) == (True, content)


def test_the_sheet_survives_libreoffice(command, set_class):
    Path("roster.csv").write_text("id,name\n007,Zoë\n7,李雷\n123456789012345678,=1+1\n1e5,-x\n", encoding="utf-8")
    command(*SMALL_SET, "ps")
    hand_in(worth("007", 2), "a.ipynb")
    command(*GRADE)
    edit_marks({"7": {"hand_3": "2.5", "comment": 'Très "bien",\nmais…'}, "1e5": {"override": "-1", "Days": "03"}})
    command(*UPDATE)
    before = files("ps")
    shutil.copy(through_libreoffice(SHEET), SHEET)
    assert SHEET.read_bytes() != before[Path("marks.csv")]
    assert not re.search(r"(?m)^(\w+:|marks.csv)", command(*UPDATE).output)
    assert files("ps") == before


@pytest.mark.parametrize("has_metadata", [True, False])
def test_a_paper_of_another_set_is_named_and_left_out(command, set_class, has_metadata):
    set_class("ann", "bob")
    command(*SMALL_SET, "last", "--title", "Week 0")
    for student in ("ann", "bob"):
        paper = nbformat.reads(worth(student, 9, "last"), 4)
        paper.metadata = paper.metadata if has_metadata else {}
        hand_in(paper, f"old-{student}.ipynb")
    hand_in(worth("bob", 1), "new.ipynb")
    command(*GRADE)
    assert column("score") == ["0", "1"]
    assert all("belongs to another problem set" + " (Week 0)" * has_metadata in each for each in column("note"))


def test_zips_as_course_sites_deliver_them(command, set_class, monkeypatch):
    monkeypatch.setattr(deliveries, "_LARGEST_UNPACKED", (10**6, 10**5, 10**5))
    set_class("ann", "bob", "cy", "di", "ed")
    download = {
        "Ann A_501_assignsubmission_file_/hw.ipynb": worth("ann", 1),
        "__MACOSX/._hw.ipynb": "\0",
        "b_bob_9_hw.zip": zipped({"../../hw/hw.ipynb": "", "hw\\hw.ipynb": worth("bob", 2), "data.csv": "1"}),
        "c_cy_9_hw.zip": zipped({"hw.ipynb": " " * 10**6}),
        "d_di_9_hw.zip": zipped({"hw.ipynb": worth("di", 2)})[:200],
        "e_ed_9_hw.zip": zipped({"scan.pdf": "%PDF"}),
        "whose.pdf": "%PDF",
    }
    Path("all.zip").write_bytes(zipped(download))
    assert "name no student: all.zip/whose.pdf" in command("grade", "ps", "--submissions", "all.zip").output
    assert column("score") == ["1", "2", "0", "0", "0"]
    for note, words in zip(
        column("note")[2:], ["unpacks to more than", "cannot be opened", "scan.pdf is"], strict=True
    ):
        assert words in note
    assert sorted(os.listdir()) == ["all.zip", "ps", "roster.csv"]


def test_after_grading_the_questions_stay_and_an_answer_can_be_corrected(command):
    def write_own(question, answer):
        cells = [
            new_markdown_cell(question),
            new_code_cell(f"from monopoly_core.exercises import exercise\nx = {answer}\nexercise(x)"),
        ]
        nbformat.write(new_notebook(cells=cells), "mine.ipynb")

    write_roster("ann", "bob")
    write_own("What is 6 × 7?", 41)
    words = ["assign", "roster.csv", "mine.ipynb", "--out", "ps", "--overwrite"]
    command(*words)
    hand_in(solved("ann"), "a.ipynb")
    hand_in(nbformat.writes(solved("bob")).replace("x = 41", "x = 42"), "b.ipynb")
    command(*GRADE)
    write_own("What is 6 × 8?", 48)
    before = files("ps")
    assert "has been graded, and these are other questions" in command(*words).output
    assert files("ps") == before
    write_own("What is 6 × 7?", 42)
    assert command(*words).exit_code == 0
    assert "ann: the score falls from 1 to 0." in command(*UPDATE).output
    assert column("score") == ["0", "1"]


def test_a_feedback_page_that_the_teacher_changed_stays(command, set_class):
    set_class("ann")
    command(*UPDATE)
    Path("ps/feedback/ann.html").write_text("my own words")
    assert "stays as it is" in command(*UPDATE).output
    assert Path("ps/feedback/ann.html").read_text() == "my own words"


def test_a_class_of_the_second_release_goes_on_in_mid_term(command):
    """classes/class-1.zip was written by that release, and must never be made again. Ann's hand_4 was typed last."""
    shutil.unpack_archive(TESTS / "classes/class-1.zip")
    before, old_sheet = marks(), SHEET.read_bytes()
    notebooks = {path: content for path, content in files("ps").items() if path.suffix == ".ipynb"}
    with Path("roster.csv").open("a") as roster:
        roster.write("di,Student Di\n")
    assert command("assign", "roster.csv", "00", "--problems", "3", "--out", "ps").exit_code == 0
    assert notebooks.items() < files("ps").items()
    for student in ("bob", "di"):
        hand_in(solved(student), f"{student}.ipynb", "late")
    for words in (GRADE_LATE, GRADE, UPDATE):
        assert "falls" not in command(*words).output
        assert column("total") == ["6.5", "4", "4", "3", "4"]
        for student in ("007", "cy"):
            assert before[student].items() < marks()[student].items()
        assert (marks()["ann"]["Late days"], marks()["ann"]["note"]) == ("2", "")
        SHEET.write_bytes(old_sheet)
    assert "Très bien" in Path("ps/feedback/007.html").read_text(encoding="utf-8")


def test_our_headings_are_known_when_retyped_as_words(tmp_path):
    student = Student("a1", "Ann")
    (tmp_path / "marks.csv").write_text("ID,Score,Hand 9,Late Days\na1,3,2.5,1\n")
    rows = read_marks(tmp_path / "marks.csv", {student: Record(student)})
    assert rows == {student: {"id": "a1", "score": "3", "hand_9": "2.5", "Late Days": "1"}}


def test_a_paper_under_anothers_name_is_pointed_out_even_if_it_does_not_count(command, set_class):
    set_class("ann", "eve")
    hand_in(worth("ann", 3), "ann.ipynb")
    command(*GRADE)
    hand_in(worth("eve", 1), "ann.ipynb", "late")
    assert "late/ann.ipynb counts as a paper of ann, by its name, but was made for eve" in command(*GRADE_LATE).output
    assert "late/ann.ipynb was made for another student" in column("note")[0]
