"""From the example master, through students' hands and the teacher's, to the filled gradebook."""

import csv
import io
import re
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from mlcourse.teaching import list_tasks

RIGHT = {
    "longer_weights": "prediction = 50, 1",
    "line_margin": "def my_margin(X, y, w, b):\n    return min(y * (X @ w + b)) / (w @ w) ** 0.5",
    "count_mistakes": "def count_mistakes(X, y, w, b):\n    return sum(y * (X @ w + b) <= 0)",
}
#: Half a per cent off, with the help of a module of the student's own.
NEARLY = RIGHT | {
    "line_margin": "from mine import length\n"
    "def my_margin(X, y, w, b):\n    return 1.005 * min(y * (X @ w + b)) / length(w)"
}
TOO_FAR = RIGHT | {
    "line_margin": RIGHT["line_margin"] + " * 1.02",
    "longer_weights": "prediction = 5",
}
ESSAY = "4. Explain"
WORKSHEET = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"
"Participant 11","Åsa Berg",Submitted,,10.00,Yes,-
"Participant 12","Bo Li",Submitted,,10.00,Yes,-
"Participant 13","Cy Ng",Submitted,,10.00,Yes,-
"Participant 14","Di Ro","No submission",3.00,10.00,Yes,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Margins (8),Current Score
    Points Possible,,,,,10.00,(read only)
"Berg, Åsa",11,,asa,A,,
"Li, Bo",12,,bo,A,,
"""


def worked(homework, answers, essay=None, plot=None):
    sheet = nbformat.read(homework / "student/homework.ipynb", 4)
    for task in list_tasks(sheet):
        task.starter.source = answers.get(task.name, task.starter.source)
    if essay:
        sheet.cells[-1].source = essay
    if plot:
        sheet.cells.append(new_code_cell(plot))
    return nbformat.writes(sheet)


def hand_in(folder, name, content):
    with zipfile.ZipFile(folder / "all.zip", "a") as archive:
        archive.writestr(name, content)


def column(path, name):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def grade(homework, command):
    def run(folder):
        options = ["--sheet", homework / "student/homework.ipynb", "--key", homework / "key"]
        options += ["--out", folder / "out", "--gradebook", folder / "download.csv"]
        return command("grade", folder / "all.zip", *options)

    return run


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, homework, grade):
    folder = tmp_path_factory.mktemp("term")
    (folder / "download.csv").write_text(WORKSHEET, encoding="utf-8-sig")
    plot = "import matplotlib.pyplot as plt\nplt.plot([0, 1])\nprint(6 * 7)"
    for name, content in {
        "Åsa Berg_11/hw.ipynb": worked(homework, NEARLY, "Room <script>for</script> noise.", plot),
        "Åsa Berg_11/mine.py": "def length(w):\n    return (w @ w) ** 0.5",
        "Åsa Berg_11/sketch.png": b"picture",
        "Bo Li_12/hw.ipynb": worked(homework, TOO_FAR),
        "Bo Li_12/blank.ipynb": worked(homework, {}),
    }.items():
        hand_in(folder, name.replace("/", "_assignsubmission_file/"), content)
    run = grade(folder)
    assert run.status == 0, run.err
    return SimpleNamespace(folder=folder, out=folder / "out", said=run.out)


@pytest.fixture
def term(first_run, tmp_path):
    shutil.copytree(first_run.folder, tmp_path, dirs_exist_ok=True)
    return tmp_path


def test_each_student_has_one_row_with_the_points_earned(first_run, read_grades):
    assert [list(row.values())[:-1] for row in read_grades(first_run.out).values()] == [
        ["Bo Li_12", "0", "0", "2", "", "2"],
        ["Åsa Berg_11", "1", "3", "2", "", "6"],
    ]
    assert column(first_run.out / "upload/download.csv", "Grade") == ["6", "2", "", "3.00"]
    assert f"{ESSAY} (4 points): 2 to mark, 1 of them blank." in first_run.said
    assert re.search(r"left alone:\n +Cy Ng\n +Di Ro\n", first_run.said)


def test_a_note_for_the_teacher_stays_off_the_students_page(first_run):
    assert "Handed in 2 notebooks. The best counts: hw.ipynb." in first_run.said
    assert "Handed in" not in (first_run.out / "feedback/Bo Li_12.html").read_text(encoding="utf-8")


def test_the_teacher_reads_every_written_answer_on_one_page(first_run):
    page = (first_run.out / "written.html").read_text(encoding="utf-8")
    assert "Room &lt;script&gt;for&lt;/script&gt; noise." in page and "<script" not in page
    assert "Nothing is written under this task in Bo Li_12" in page
    assert '<pre class="output">42</pre>' in page
    assert page.count('<img src="data:image/png;base64,') == 2  # the plot, and the sketch


def test_the_teachers_marks_reach_everything_and_outlast_a_late_submission(term, homework, grade):
    marks, out = term / "out/marks.csv", term / "out"
    assert column(marks, "student") == ["Bo Li_12", "Åsa Berg_11"]
    from_excel = (
        f"student;task;mark;comment\r\nBo Li_12;{ESSAY};;\r\n"
        f"Åsa Berg_11;{ESSAY};3,5;Très <bien>\r\n"
        "Bo Li_12;line_margin;2;Only the factor is wrong\r\n"
    ).encode("cp1252")
    marks.write_bytes(from_excel)
    hand_in(term, "Cy Ng_13_assignsubmission_file/hw.ipynb", worked(homework, TOO_FAR))
    said = grade(term).out

    assert marks.read_bytes() == from_excel + f"Cy Ng_13;{ESSAY};;\r\n".encode()
    assert column(out / "grades.csv", "total") == ["4", "2", "9.5"]
    assert column(out / "upload/download.csv", "Grade") == ["9.5", "4", "2", "3.00"]
    assert "The same answers, word for word, as Bo Li_12." in said
    with zipfile.ZipFile(out / "upload/feedback.zip") as archive:
        # Moodle cuts a name at its underscores: a name, a number, a plugin's two parts, a file.
        pages = {tuple(n.split("_", 4)[1:]): archive.read(n).decode() for n in archive.namelist()}
    assert {key[1:] for key in pages} == {("assignsubmission", "file", "feedback.html")}
    by_number = {key[0]: page for key, page in pages.items()}
    assert "9.5 of 10 points" in by_number["11"] and "Très &lt;bien&gt;" in by_number["11"]
    assert "line_margin: 2 of 3 points" in by_number["12"] and "Only the factor" in by_number["12"]
    assert "word for word" not in by_number["13"]


def test_a_total_from_the_teacher_wins(term, grade):
    with (term / "out/marks.csv").open("a") as marks:
        marks.write("Bo Li_12,total,1,A day late\n")
    grade(term)
    assert column(term / "out/upload/download.csv", "Grade")[:2] == ["6", "1"]
    assert "A day late" in (term / "out/feedback/Bo Li_12.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["grades.csv", "marks.csv", "download.csv"])
def test_a_table_that_is_open_in_excel_leaves_every_report_as_it_was(
    term, grade, monkeypatch, name
):
    open_as_usual = Path.open

    def open_as_on_windows(path, mode="r", *arguments, **options):
        if path.name == name and mode not in ("r", "rb"):
            raise PermissionError(13, "Permission denied")
        return open_as_usual(path, mode, *arguments, **options)

    hand_in(term, "Cy Ng_13_assignsubmission_file/hw.pdf", b"%PDF")
    before = contents(term / "out")
    monkeypatch.setattr(Path, "open", open_as_on_windows)
    run = grade(term)
    assert run.status == 1 and f"{name} is open in another program, such as Excel" in run.err
    assert contents(term / "out") == before


def test_canvas_gets_its_gradebook_and_a_notebook_under_each_submissions_name(
    tmp_path, homework, grade
):
    (tmp_path / "download.csv").write_text(CANVAS, encoding="utf-8")
    names = ["bergåsa_11_900_hw.ipynb", "libo_LATE_12_901_hw-1.ipynb"]
    hand_in(tmp_path, names[0], worked(homework, RIGHT))
    hand_in(tmp_path, names[1], worked(homework, {"line_margin": "raise OSError('\\n\\n![](x)')"}))
    hand_in(tmp_path, "libo_LATE_12_902_plot.png", b"picture")
    assert grade(tmp_path).status == 0
    out = tmp_path / "out"
    assert column(out / "grades.csv", "late") == ["", "yes"]
    assert column(out / "upload/download.csv", "Margins (8)") == ["10.00", "6", "0"]
    with zipfile.ZipFile(out / "upload/feedback.zip") as archive:
        assert archive.namelist() == names
        notebook = nbformat.read(io.BytesIO(archive.read(names[1])), 4)
    nbformat.validate(notebook)
    [cell] = notebook.cells
    assert "0 of 10 points" in cell.source and "\n" not in cell.source
