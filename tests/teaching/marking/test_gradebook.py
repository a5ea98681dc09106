"""Downloads in the forms that Moodle's grading table and Canvas's exporter write."""

import csv
import io
from pathlib import PurePosixPath

import pytest

from mlcourse.teaching.marking.gradebook import read_gradebook
from mlcourse.teaching.marking.students import sort_into_students
from mlcourse.teaching.marking.submissions import File
from mlcourse.teaching.marking.totals import Grade
from mlcourse.teaching.marking.upload import make_upload
from mlcourse.teaching.marking.work import Work
from mlcourse.teaching.running.results import Result

ENGLISH = """\
Identifier,"Full name","ID number",Department,Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Zoë O'Neil",,12,"Submitted for grading",,10.00,Yes,-,-,
"Participant 12","Bo Li",,12,"No submission",4.00,10.00,Yes,-,-,"Seen, and
agreed"
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert
Teilnehmer/in11;Zoë O'Neil;Abgegeben;;10,00;Ja;-
Teilnehmer/in12;Bo Li;Keine Abgabe;4,00;10,00;Ja;-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),"Margins, week 2 (8)",Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"O'Neil, Zoë",11,12,zo,A,5.00,,100
"Li, Bo",12,11,bo,A,3.00,4.00,46.67
"Ng, Cy",13,,cy,A,3.00,EX,60
"""
IN_MOODLE = "Zoë ONeil_11_assignsubmission_file/hw.ipynb"
IN_CANVAS = "oneilzoë_LATE_11_900_hw.ipynb"


def filled(tmp_path, text, names, assignment=None, encoding="utf-8", total=7.5, out_of=10):
    """Return the cells that the upload changes, and what the teacher is told."""
    path = tmp_path / "download.csv"
    path.write_text(text, encoding=encoding)
    students, _ = sort_into_students([File(PurePosixPath(name), io.BytesIO) for name in names])
    works = [Work(student, student.files[0], Result()) for student in students]
    grades = [Grade(work, {}, total, False, "") for work in works]
    upload = make_upload(read_gradebook(path, assignment), "hw", grades, out_of)
    before = csv.DictReader(io.StringIO(text), delimiter=";" if ";" in text else ",")
    after = csv.DictReader(io.StringIO(upload.files["upload/download.csv"].decode("utf-8-sig")))
    changes = {}
    for number, (old, new) in enumerate(zip(before, after, strict=True)):
        changes |= {(number, column): new[column] for column in old if old[column] != new[column]}
    return changes, "\n".join(upload.remarks)


@pytest.mark.parametrize(
    ("text", "encoding", "column"),
    [(ENGLISH, "utf-8-sig", "Grade"), (GERMAN, "cp1252", "Bewertung")],
    ids=["as downloaded", "in German, through Excel"],
)
def test_moodles_worksheet_changes_in_one_cell(tmp_path, text, encoding, column):
    changes, said = filled(tmp_path, text, [IN_MOODLE, "Di.ipynb"], encoding=encoding)
    assert changes == {(0, column): "7.5"}
    assert "matched to no row:\n  Di\n" in said and "left alone:\n  Bo Li" in said
    assert "not scaled" not in said


def test_a_groups_number_gives_no_stranger_a_mark(tmp_path):
    changes, said = filled(tmp_path, ENGLISH, [IN_MOODLE, "Red_12_assignsubmission_file/a.ipynb"])
    assert list(changes) == [(0, "Grade")] and "Red_12" in said


def test_blind_marking_needs_no_names(tmp_path):
    blind = (
        ENGLISH.replace('"Full name",', "").replace('"Zoë O\'Neil",', "").replace('"Bo Li",', "")
    )
    names = ["Participant_12_assignsubmission_file/hw.ipynb"]
    assert filled(tmp_path, blind, names)[0] == {(1, "Grade"): "7.5"}


def test_the_teacher_hears_of_another_maximum(tmp_path):
    said = filled(tmp_path, ENGLISH, [IN_MOODLE], total=15, out_of=20)[1]
    assert "The sheet has 20 points, but the assignment in Moodle has 10." in said
    assert "Moodle will skip their marks:\n  Zoë ONeil_11" in said


@pytest.mark.parametrize("assignment", ["margins, week 2", "Margins, week 2 (8)"])
def test_canvass_gradebook_changes_in_one_cell_and_an_excuse_stands(tmp_path, assignment):
    changes, said = filled(tmp_path, CANVAS, [IN_CANVAS, "ngcy_13_901_hw.ipynb"], assignment)
    assert changes == {(2, "Margins, week 2 (8)"): "7.5"}
    assert "left alone:\n  Li, Bo\nExcused" in said and "not scaled" not in said


def test_a_row_that_two_students_claim_is_left_alone(tmp_path):
    names = [IN_CANVAS, "ann_12_1_hw.ipynb", "bo_12_2_hw.ipynb"]
    assert list(filled(tmp_path, CANVAS, names, "Quiz")[0]) == [(2, "Quiz (7)")]


@pytest.mark.parametrize(
    ("text", "name", "assignment", "message"),
    [
        (CANVAS, IN_CANVAS, None, r'--assignment "Quiz \(7\)"'),
        (CANVAS, IN_CANVAS, "Margins", "Say which column"),
        (CANVAS, IN_MOODLE, "Quiz", "No submission belongs"),
        (ENGLISH, "Zoë.ipynb", None, "No submission belongs"),
        (ENGLISH.replace("10.00", "Pass"), IN_MOODLE, None, "grade type to Point"),
        ("student,total\nAnn,3\n", IN_MOODLE, None, "Download grading worksheet"),
    ],
    ids=range(6),
)
def test_no_column_and_no_row_is_guessed(tmp_path, text, name, assignment, message):
    with pytest.raises(ValueError, match=message):
        filled(tmp_path, text, [name], assignment)


@pytest.mark.parametrize(("total", "is_listed"), [(7.5, True), (4, False), (4.004, False)])
def test_a_correction_made_in_the_gradebook_is_not_replaced_in_silence(tmp_path, total, is_listed):
    names = [IN_MOODLE, "Bo Li_12_assignsubmission_file/hw.ipynb"]
    _, said = filled(tmp_path, GERMAN, names, total=total)
    assert said.count("becomes") == is_listed
    assert ("Bo Li_12: 4,00 becomes 7.5" in said) == is_listed
