"""The whole round: from the example master, through students' hands, to the grades."""

import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import mlcourse
from mlcourse.teaching import list_tasks

MASTER = Path(mlcourse.__file__).parent / "teaching/example/homework.ipynb"
RIGHT = {
    "longer_weights": "prediction = 50, 1",
    "line_margin": "def my_margin(X, y, w, b):\n    return min(y * (X @ w + b)) / (w @ w) ** 0.5",
    "count_mistakes": "def count_mistakes(X, y, w, b):\n    return sum(y * (X @ w + b) <= 0)",
}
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


@pytest.fixture(scope="module")
def homework(tmp_path_factory, command):
    out = tmp_path_factory.mktemp("homework")
    run = command("assign", MASTER, "--out", out)
    assert run.status == 0, run.err
    return out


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
    for words in ("grows tenfold", "not divided", "Double w and b", "on the line is not counted"):
        assert words in said.decode()


def test_the_key_grades_a_moodle_export_and_fails_a_memorised_table(
    homework, command, read_grades, tmp_path
):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, answers in [("Åsa", RIGHT), ("Bo", WRONG), ("Cy", {"line_margin": MEMORISED})]:
            text = nbformat.writes(worked(homework, answers))
            archive.writestr(f"{name}_1_assignsubmission_file/homework.ipynb", text)
    options = ["--sheet", homework / "student/homework.ipynb", "--out", tmp_path]
    assert "Add --key" in command("grade", tmp_path / "all.zip", *options).err
    assert command("grade", tmp_path / "all.zip", *options, "--key", homework / "key").status == 0
    rows = {name.split("_")[0]: row for name, row in read_grades(tmp_path).items()}
    assert {name: row["total"] for name, row in rows.items()} == {"Åsa": "3", "Bo": "0", "Cy": "0"}
    assert rows["Åsa"]["note"] == rows["Bo"]["note"] == ""
    assert rows["Cy"]["note"] == "line_margin: passes the sheet's cases, but not the key's."
    page = (tmp_path / "feedback" / f"{rows['Cy']['student']}.html").read_text(encoding="utf-8")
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
        (
            [(ANSWER, "answer"), (KEY.split("task")[0] + "r = RuleExercise('r', (), id)", "key")],
            "RuleExercise are code",
        ),
    ],
)
def test_a_faulty_master_is_refused_and_nothing_is_written(command, tmp_path, cells, message):
    run = command("assign", master(tmp_path, cells), "--out", tmp_path / "out")
    assert run.status == 1 and message in run.err
    assert not (tmp_path / "out").exists()


def test_data_that_the_sheet_names_goes_with_it_and_nothing_else(command, tmp_path):
    for name in ("factor.txt", "secret.txt"):
        (tmp_path / name).write_text("2")
    cells = [("factor = int(open('factor.txt').read())", ""), ("open('secret.txt')", "key")]
    cells += [(ANSWER.replace("2", "factor"), "answer"), (KEY.format("double"), "key")]
    assert command("assign", master(tmp_path, cells), "--out", tmp_path).status == 0
    given = {path.name for path in (tmp_path / "student").iterdir()}
    assert given == {"m.ipynb", "m.checks.json", "factor.txt"}
