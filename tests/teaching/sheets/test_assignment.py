"""``mlcourse assign`` gives students all that they need, and nothing that is private."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import mlcourse
from mlcourse.teaching import list_tasks

MASTER = Path(mlcourse.__file__).parent / "teaching/example/homework.ipynb"
WRONG = {
    "longer_weights": "prediction = 50, 10",
    "line_margin": "def my_margin(X, y, w, b):\n    return min(y * (X @ w + b))",
}
MEMORISED = """import json
from mlcourse.teaching.checks.stored import decode
saved = json.load(open("homework.checks.json"))["exercises"][1]
table = dict(zip(map(repr, decode(saved["cases"])), decode(saved["results"])))
def my_margin(*case):
    return table.get(repr(case), 0.5)"""


def worked(homework, answers):
    sheet = nbformat.read(homework / "student/homework.ipynb", 4)
    for task in list_tasks(sheet):
        task.starter.source = answers.get(task.name, task.starter.source)
    return sheet


def test_students_get_no_solution_and_no_imitation(homework):
    files = sorted((homework / "student").iterdir())
    assert [path.name for path in files] == ["homework.checks.json", "homework.ipynb"]
    given = "".join(path.read_text(encoding="utf-8") for path in files)
    for secret in (
        "signed.min()",
        "np.min(",
        "<= 0",
        "undivided",
        "= 50, 1",
        "default_rng",
        "seldom",
    ):
        assert secret in MASTER.read_text(encoding="utf-8") and secret not in given


def test_students_get_causes_and_hints_without_the_key_or_the_extra(homework):
    cells = [cell.source for cell in worked(homework, WRONG).cells if cell.cell_type == "code"]
    lines = [f"print({code})" if code.startswith("check(") else code for code in cells]
    program = "\n".join(["import sys; sys.modules['nbformat'] = None", *lines])
    said = subprocess.check_output([sys.executable, "-c", program], cwd=homework / "student")
    for words in ("not divided", "Double w and b", "on the line is not counted"):
        assert words in said.decode()
    assert "grows tenfold" not in said.decode()  # A prediction is judged only in grading.


def test_the_key_fails_a_memorised_table(homework, command, read_grades, tmp_path):
    nbformat.write(worked(homework, {"line_margin": MEMORISED}), tmp_path / "Cy.ipynb")
    options = ["--sheet", homework / "student/homework.ipynb", "--out", tmp_path / "out"]
    assert "Add --key" in command("grade", tmp_path, *options).err
    assert command("grade", tmp_path, *options, "--key", homework / "key").status == 0
    row = read_grades(tmp_path / "out")["Cy"]
    assert row["total"] == "0"
    assert "line_margin: passes the sheet's cases, but not the key's." in row["note"]
    page = (tmp_path / "out/feedback/Cy.html").read_text(encoding="utf-8")
    assert "Case" not in page.split("line_margin: not passed")[1].split("</section>")[0]


def test_a_sheet_that_holds_work_is_not_replaced(homework, command, tmp_path):
    (tmp_path / "student").mkdir()
    nbformat.write(worked(homework, WRONG), tmp_path / "student/homework.ipynb")
    assert "somebody's work" in command("assign", MASTER, "--out", tmp_path).err


ANSWER = "def double(x):\n    return 2 * x"
KEY = "from mlcourse.exercises import *\ntask = Exercise('double', {}, [(1,), (2,)], 'Twice.')"


def master(folder, cells):
    cells = [*cells, ("from mlcourse.exercises import check\ncheck('double', double)", "")]
    made = [new_code_cell(source, metadata={"tags": tags.split()}) for source, tags in cells]
    nbformat.write(new_notebook(cells=made), folder / "m.ipynb")
    return folder / "m.ipynb"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([(ANSWER, "answer"), (KEY.format("double"), "")], "Cell 2 of the master defines"),
        ([(ANSWER, ""), (KEY.format("double"), "key")], "Cell 1 of the master defines"),
        ([(ANSWER, ""), (KEY.format("lambda x: x + x"), "key")], "already passes double"),
        ([(ANSWER, "answer"), (KEY.format("abs"), "key")], "Your own answer does not pass"),
        ([(ANSWER, "answer")], "in a cell tagged key"),
        ([("1 / 0", "key")], "Cell 1 of the master failed. ZeroDivisionError"),
        ([(ANSWER, "answer points=2"), (KEY.format("double"), "key")], "only 0 would count"),
    ],
)
def test_a_faulty_master_is_refused_and_nothing_is_written(command, tmp_path, cells, message):
    run = command("assign", master(tmp_path, cells), "--out", tmp_path / "out")
    assert run.status == 1 and message in run.err
    assert not (tmp_path / "out").exists()


READS_FILES = """\
%matplotlib inline
from pathlib import Path
import utils

DATA, part = Path("data"), "test"
one = int((DATA / "train.csv").read_text())
zero = int(open(f"data/{part}.csv").read())
Path("made.txt").write_text("by the sheet")
Path("made.txt").read_text()
# The task tells students to read offset.txt."""
USES_FILES = """\
def double(x):
    return utils.twice(x) * one + zero + offset
offset = int(open("offset" + ".txt").read())"""
FILES = {"data/train.csv": "1", "data/test.csv": "0", "offset.txt": "0"}
FILES |= {"utils.py": "def twice(x):\n    return x + x"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def test_files_go_with_the_sheet_however_it_names_them_and_the_grader_supplies_them(
    command, read_grades, tmp_path
):
    write(tmp_path, FILES | {"secret.txt": "", "data/held_back.csv": ""})
    cells = [(READS_FILES, ""), ("open('secret.txt')", "key"), (USES_FILES, "answer")]
    path = master(tmp_path, [*cells, (KEY.format("double"), "key")])
    run = command("assign", path, "--out", tmp_path / "hw")
    assert run.status == 0, run.err
    student = tmp_path / "hw/student"
    given = {path.relative_to(student).as_posix() for path in student.rglob("*.*")}
    assert given == {"m.ipynb", "m.checks.json", *FILES}

    write(student, {"added_later.txt": ""})
    sheet = nbformat.read(student / "m.ipynb", 4)
    list_tasks(sheet)[0].starter.source = "assert open('added_later.txt')\n" + USES_FILES
    write(tmp_path, {"in/Ann.ipynb": nbformat.writes(sheet)})
    options = ["--sheet", student / "m.ipynb", "--key", tmp_path / "hw/key"]
    command("grade", tmp_path / "in", *options, "--out", tmp_path / "out")
    assert read_grades(tmp_path / "out")["Ann"]["total"] == "1"
    assert "failed" not in (tmp_path / "out/feedback/Ann.html").read_text(encoding="utf-8")

    (student / "utils.py").unlink()
    run = command("grade", tmp_path / "in", *options, "--out", tmp_path / "out")
    assert "Students got utils.py with the sheet" in run.err


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([("from solutions import double", "answer")], "No module named 'solutions'"),
        ([("from solutions import double", "")], "The sheet uses solutions.py"),
        ([("open('../outside.txt')", ""), (ANSWER, "answer")], "In the students' folder, cell 1"),
        ([("open('{folder}/solutions.py')", "answer"), (ANSWER, "answer")], "only your computer"),
    ],
)
def test_a_folder_that_would_fail_or_leak_is_refused(command, tmp_path, cells, message):
    folder = tmp_path / "week"
    write(tmp_path, {"outside.txt": "", "week/solutions.py": ANSWER})
    cells = [(source.format(folder=folder.as_posix()), tags) for source, tags in cells]
    path = master(folder, [*cells, (KEY.format("double"), "key")])
    run = command("assign", path, "--out", tmp_path / "out")
    assert run.status == 1 and message in run.err
    assert not (tmp_path / "out").exists()
