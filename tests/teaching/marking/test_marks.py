"""``marks.csv`` is read however Excel saved it, and only ever gains rows."""

import os

import pytest

from mlcourse.teaching.marking.marks import MarksFile, TeachersMark
from mlcourse.teaching.marking.spreadsheets import as_csv

STUDENTS = ["Zoë Ørsted", "Łukasz", "007", "=Bo"]
ESSAY = "4. Explain"
HEADER = ["student", "task", "mark", "comment"]
COMMENT = 'Très bien; "clear",\nand short'


def opened(tmp_path, content, students=STUDENTS):
    path = tmp_path / "marks.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return MarksFile(path, students, ["hinge", ESSAY])


def as_excel_saves(separator, decimal, encoding, above=""):
    """Excel drops leading zeros, and writes a ? for each letter that the encoding lacks."""
    rows = [
        HEADER,
        ["Zoë Ørsted", ESSAY, f"1{decimal}5", COMMENT],
        ["Łukasz", ESSAY, "2", ""],
        ["", "", "", ""],
        ["7", ESSAY, "0", ""],
        ["'=Bo", ESSAY, "", ""],
    ]
    return (above + as_csv(rows, separator)).encode(encoding, errors="replace")


SAVED = [
    as_excel_saves(",", ".", "utf-8-sig"),
    as_excel_saves(",", ",", "utf-8"),
    as_excel_saves(",", ".", "cp1252"),
    as_excel_saves(";", ",", "cp1252"),
    as_excel_saves(";", ",", "utf-8-sig", above="sep=;\r\n"),
    as_excel_saves("\t", ".", "utf-16", above="Week 2\r\n\r\n"),
    as_excel_saves(",", ".", "utf-8-sig").rstrip(),
]


@pytest.mark.parametrize("content", SAVED, ids=range(len(SAVED)))
def test_every_way_of_saving_gives_the_same_marks(tmp_path, content):
    teachers = opened(tmp_path, content)
    assert [teachers.of(student, ESSAY) for student in STUDENTS] == [
        TeachersMark(1.5, COMMENT),
        TeachersMark(2),
        TeachersMark(0),
        TeachersMark(None),
    ]
    assert teachers.with_rows_for([ESSAY]) is None


@pytest.mark.parametrize("content", SAVED, ids=range(len(SAVED)))
def test_a_late_student_gets_a_row_after_the_teachers_own(tmp_path, content):
    everybody = [*STUDENTS, "Иван"]
    before = opened(tmp_path, content, everybody)
    longer = before.with_rows_for([ESSAY])
    assert content in longer
    after = opened(tmp_path, longer, everybody)
    assert after.marks == {**before.marks, ("Иван", ESSAY): TeachersMark()}
    assert after.with_rows_for([ESSAY]) is None


def test_columns_may_be_moved_added_and_capitalised(tmp_path):
    content = "Comment,Tutor,Mark,Task,Student\nGood,Jo,3,TOTAL, łukasz\n"
    teachers = opened(tmp_path, content, ["Łukasz"])
    assert teachers.of("Łukasz", "total") == TeachersMark(3, "Good")
    assert teachers.with_rows_for([ESSAY]).decode().endswith(",,,4. Explain,Łukasz\r\n")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Zoe Ørsted,hinge,1,", 'no student of this run. Did you mean "Zoë Ørsted"'),
        ("007,hinges,1,", 'no task of this run. Did you mean "hinge"'),
        ("007,hinge,01. Mai,", 'Row 2 .* has the mark "01. Mai"'),
        ("007,hinge,-1,", "from 0 up"),
        ("007,hinge,nan,", "from 0 up"),
        ("007,hinge,1,5", "a cell too many"),
        ("007,hinge,1,good, but short", "a cell too many"),
        ('007,hinge,1,"good\nŁukasz,hinge,1,', "stray quotation mark"),
        ("007,hinge,1,\n007,hinge,0,", "Row 3 .* an earlier row gives 1"),
    ],
)
def test_a_mark_that_could_go_astray_is_refused(tmp_path, rows, message):
    with pytest.raises(ValueError, match=message):
        opened(tmp_path, f"student,task,mark,comment\n{rows}\n")


def test_names_that_an_encoding_has_made_alike_are_refused(tmp_path):
    with pytest.raises(ValueError, match="more than one student"):
        opened(tmp_path, "student,task,mark,comment\n????,hinge,1,\n", ["Иван", "Олег"])


def test_rows_that_excel_left_in_one_column_are_refused(tmp_path):
    with pytest.raises(ValueError, match="Text to Columns"):
        opened(tmp_path, "student,task,mark,comment;\n007,hinge,,;1\n")


def test_marks_that_were_saved_as_a_workbook_are_not_passed_over(tmp_path):
    path = opened(tmp_path, SAVED[0]).path
    path.with_suffix(".xlsx").touch()
    os.utime(path, (0, 0))
    with pytest.raises(ValueError, match="marks.xlsx is newer"):
        MarksFile(path, STUDENTS, [ESSAY])
