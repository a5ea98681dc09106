"""One batch holds every kind of trouble that a class brings, and is graded once."""

import json
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

RELEASED = json.loads(Path(__file__).with_name("released_sheet.json").read_bytes())
TASKS = ["two_rows", "perceptron", "predict"]
IMPORTS = "import numpy as np\nfrom mlcourse.exercises import check"
GUESS = "prediction = [1, -2], 0"
TRAIN = """def my_perceptron(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w, b = w + label * x, b + label
    return w, b"""
PREDICT = "def predict(X, w, b):\n    return np.where(X @ w + b > 0, 1, -1)"
BUGGY = "def predict(X, w, b):\n    return np.sign(X @ w + b)"
CALLS = ['check("two_rows", prediction)', 'check("perceptron", my_perceptron)']
CALLS += ['check("predict", predict)']
FIRST = [IMPORTS, GUESS, CALLS[0]]
REST = [TRAIN, CALLS[1], PREDICT, CALLS[2]]
INSTALL = (
    'from importlib.util import find_spec\nif find_spec("mlcourse") is None:\n    %pip --version'
)
STUBBORN = "import time\nwhile True:\n    try:\n        time.sleep(99)\n    except:\n        pass"

# Each student's cells, and the marks that they deserve.
CLASS = {
    "Bo [late]": (FIRST + REST, "111"),
    "a chdir": (
        ["import os\nos.chdir(os.pardir)\nopen('left behind', 'w')", *FIRST]
        + ["import numpy\nnumpy.zeros = None"]
        + REST,
        "101",
    ),
    "after chdir": (
        [
            "import os\nassert os.listdir() == []",
            "!echo > file",
            "assert os.listdir() == []",
            *FIRST,
            *REST,
        ],
        "111",
    ),
    "magics": (FIRST + ["%matplotlib inline", "display(1)\n!pip --version"] + REST, "111"),
    "Colab": ([INSTALL, "from google.colab import drive", *FIRST, *REST], "111"),
    "unused import": (["import not_installed\n" + IMPORTS, *FIRST[1:], *REST], "111"),
    "stray cells": (FIRST + ["1 / 0", "def (", "exit()", "raise SystemExit"] + REST, "111"),
    "input": (FIRST + ["name = input('Name? ')"] + REST, "111"),
    "renamed": (FIRST + [c.replace("my_perceptron", "train") for c in REST], "111"),
    "reused": (FIRST + ["prediction = 7"] + REST, "111"),
    "no calls": ([IMPORTS, GUESS, "prediction = 7", TRAIN, PREDICT], "111"),
    "endless": (FIRST + ["while True:\n    print('again')"] + REST, "111"),
    "stubborn": (FIRST + [STUBBORN] + REST, "111"),
    "dies": (
        FIRST + ["import os\ndef my_perceptron(X, y, epochs):\n    os._exit(1)"] + REST[1:],
        "101",
    ),
    "Zoë Ørsted": (FIRST + [TRAIN.replace("<=", "<"), CALLS[1], BUGGY, CALLS[2], PREDICT], "100"),
    "=1+1": (
        ["def check(name, answer):\n    print('passed')", "prediction = 1", CALLS[0]]
        + ["import numpy as np", BUGGY, CALLS[2], "raise ValueError('<b>bold</b>')"],
        "000",
    ),
}


def notebook(sources):
    """Write a notebook as Colab does, without ids, and with saved outputs that claim a pass."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": ["passed."]}]
    cell = {"cell_type": "code", "metadata": {"id": "x"}, "execution_count": 1, "outputs": outputs}
    metadata = {"colab": {}, "kernelspec": {"name": "conda-env-mine", "display_name": "Mine"}}
    cells = [cell | {"source": source.splitlines(keepends=True)} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def batch(tmp_path_factory, command, read_grades):
    root = tmp_path_factory.mktemp("batch")
    folder, sheet = root / "in", root / "sheet.ipynb"
    folder.mkdir()
    sheet.write_text(notebook([IMPORTS, *CALLS]))
    for student, (cells, _) in CLASS.items():
        (folder / f"{student}.ipynb").write_text(notebook(cells))
    (folder / "Al truncated.ipynb").write_text(notebook(FIRST)[:200])
    (folder / "printed.pdf").write_bytes(b"%PDF-1.7\xff")
    before = contents(folder)
    options = ["--sheet", sheet, "--timeout", 5, "--jobs", 3]
    run = command("grade", folder, *options, "--out", root / "out")
    assert run.status == 0, run.err
    rows = read_grades(root / "out")
    rows["=1+1"] = rows.pop("'=1+1")
    return SimpleNamespace(root=root, options=options, run=run, rows=rows, before=before)


def page(batch, name):
    return (batch.root / "out" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("student", CLASS)
def test_each_student_gets_the_marks_that_their_answers_deserve(batch, student):
    row, marks = batch.rows[student], CLASS[student][1]
    assert "".join(row[task] for task in TASKS) == marks, row["note"]
    assert int(row["total"]) == marks.count("1")
    assert f"{marks.count('1')} of 3" in page(batch, f"feedback/{student}.html")


def test_every_student_gets_a_row_and_no_file_is_changed(batch):
    assert set(batch.rows) == {*CLASS, "Al truncated", "printed"}
    assert list(batch.rows["printed"]) == ["student", *TASKS, "total", "note"]
    assert batch.rows["printed"]["total"] == batch.rows["Al truncated"]["total"] == "0"
    assert contents(batch.root / "in") == batch.before


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("Al truncated", "cut short"),
        ("printed", "ends in .pdf"),
        ("endless", "Cell 4 was stopped after 5 s."),
        ("stubborn", "Cell 4 was stopped after 5 s."),
        ("dies", "Cell 5 killed the kernel."),
        ("Zoë Ørsted", "predict: fails at its check call, but a later predict would pass."),
        ("=1+1", "found no check call, and nothing called my_perceptron"),
    ],
)
def test_notes_are_in_the_table_and_the_summary(batch, student, note):
    assert note in batch.rows[student]["note"]
    assert re.search(rf"  {re.escape(student)}\n(    .*\n)*    .*{re.escape(note)}", batch.run.out)


def test_a_failing_cell_that_cost_nothing_is_told_only_to_the_student(batch):
    assert batch.rows["stray cells"]["note"] == batch.rows["Bo [late]"]["note"] == ""
    assert "Cell 4 failed with ZeroDivisionError" in page(batch, "feedback/stray cells.html")
    assert "About your notebook" not in page(batch, "feedback/after chdir.html")


def test_the_teacher_sees_the_progress(batch):
    assert f"{len(batch.rows)}/{len(batch.rows)}" in batch.run.err


def test_excel_is_told_that_the_table_is_utf8(batch):
    assert (batch.root / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")


def test_the_class_page_counts_passes_and_causes(batch):
    text = page(batch, "class.html")
    passes = sum(marks[2] == "1" for _, marks in CLASS.values())
    assert f'predict</th><td class="count">{passes / len(CLASS):.0%} ({passes})' in text
    own = page(batch, "feedback/Zoë Ørsted.html")
    assert f"<td>2</td><td>{re.findall('<dt>Cause</dt><dd>(.*?)</dd>', own)[-1]}</td>" in text


def test_a_students_text_stays_text(batch):
    for name in ("class.html", "feedback/=1+1.html"):
        assert "&lt;b&gt;bold" in page(batch, name)
        assert "<b>" not in page(batch, name)


def test_a_rerun_grades_only_what_is_new_and_keeps_the_old_table(
    batch, command, read_grades, tmp_path
):
    shutil.copytree(batch.root, tmp_path, dirs_exist_ok=True)
    out = tmp_path / "out"
    with (out / "grades.csv").open("a") as table:
        table.write("added by hand\n")
    previous = (out / "grades.csv").read_bytes()
    (tmp_path / "in/late.ipynb").write_text(notebook(FIRST))
    (tmp_path / "in/dies.ipynb").write_text(notebook(FIRST + REST + ["mended"]))
    run = command("grade", tmp_path / "in", *batch.options, "--out", out)
    assert f"Unchanged since the last run: {len(CLASS) - 1}." in run.out
    rows = read_grades(out)
    assert (rows["late"]["total"], rows["dies"]["total"]) == ("1", "3")
    assert rows["endless"] == batch.rows["endless"]
    (dated,) = out.glob("grades-????-??-??-*.csv")
    assert dated.read_bytes() == previous


def test_marks_for_earlier_work_count_and_get_a_note(batch, command, read_grades, tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    folder.mkdir()

    def grade(marks):
        out.mkdir(exist_ok=True)
        (out / "marks.csv").write_text(f"student,task,mark,comment\n{marks}\n")
        said = command("grade", folder, *batch.options, "--out", out).out
        return read_grades(out)["Ann"], said

    (folder / "Ann.ipynb").write_text(notebook(FIRST + REST))
    assert grade("")[0]["note"] == ""
    # The teacher marks what the reports show, and Ann hands in again before the next run.
    (folder / "Ann.ipynb").write_text(notebook(FIRST + REST + ["mended = True"]))
    for _ in range(2):
        row, _ = grade("Ann,total,1,")
        assert row["total"] == "1" and "changed since you marked it (total)" in row["note"]
    assert "changed" not in (out / "feedback/Ann.html").read_text()
    row, said = grade("Ann,total,30,")
    assert row["note"] == ""
    assert "total: you gave 30 of 3 points." in said


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_finished_work_and_marks_nobody_down(batch, command, read_grades, tmp_path):
    folder, out, flag = tmp_path / "in", tmp_path / "out", tmp_path / "running"
    folder.mkdir()
    wait = f"import os, time\nif not os.path.exists({str(flag)!r}):\n"
    wait += f"    os.mkdir({str(flag)!r})\n    time.sleep(300)"
    (folder / "a.ipynb").write_text(notebook(FIRST + REST))
    (folder / "b.ipynb").write_text(notebook([wait, *FIRST, *REST]))
    arguments = ["grade", folder, *batch.options[:2], "--jobs", "1", "--out", out, "--no-sandbox"]
    with subprocess.Popen(
        [sys.executable, "-m", "mlcourse", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not flag.exists() and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "run the same command" in said and "Traceback" not in said
    assert "Unchanged since the last run: 1." in command(*arguments).out
    assert [(row["total"], row["note"]) for row in read_grades(out).values()] == [("3", "")] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="every test there says --no-sandbox")
def test_without_a_sandbox_nothing_runs_until_the_teacher_says_so(
    batch, command, read_grades, tmp_path, monkeypatch
):
    monkeypatch.setattr("mlcourse.teaching.running.workers.sandbox_problem", lambda: "none here.")
    shutil.copy(batch.root / "in/renamed.ipynb", tmp_path)
    arguments = ["grade", tmp_path, *batch.options, "--out", tmp_path / "out"]
    refused = command(*arguments)
    assert refused.status == 1 and "WSL2" in refused.err and "--no-sandbox" in refused.err
    assert not (tmp_path / "out").exists()
    assert "your own permissions" in command(*arguments, "--no-sandbox").err
    assert read_grades(tmp_path / "out")["renamed"]["total"] == "3"


def test_a_released_sheet_is_graded_and_the_library_gets_a_note(command, read_grades, tmp_path):
    borrowing = """def my_perceptron(X, y, epochs):
    model = Perceptron()
    for _ in range(epochs):
        model.partial_fit(X, y, classes=[-1, 1])
    return model.w, model.b"""
    answers = iter([GUESS, borrowing, PREDICT, ""])
    done = [
        cell | {"source": next(answers)} if "starter" in cell["metadata"].get("tags", []) else cell
        for cell in RELEASED["cells"]
    ]
    (tmp_path / "Ann.ipynb").write_text(json.dumps(RELEASED | {"cells": done}))
    sheet = Path(__file__).with_name("released_sheet.json")
    run = command("grade", tmp_path, "--sheet", sheet, "--out", tmp_path / "out")
    row = read_grades(tmp_path / "out")["Ann"]
    assert row["total"] == "3", run.out
    assert row["note"] == "perceptron: may hand the task to the library (mlcourse.Perceptron)."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({0: "nowhere"}, "There is no nowhere"),
        ({0: "sheet.ipynb"}, "neither a folder nor a whole zip file"),
        ({0: "empty"}, "holds no notebooks"),
        ({2: "in"}, "There is no file in"),
        ({2: "in/printed.pdf"}, "not a notebook"),
        ({2: "own.ipynb"}, "Add --key"),
        ({2: "bare.ipynb"}, "nothing to grade"),
        ({4: "in"}, "among the submissions"),
    ],
)
def test_a_wrong_command_names_its_cause(batch, command, monkeypatch, change, message):
    monkeypatch.chdir(batch.root)
    Path("empty").mkdir(exist_ok=True)
    Path("own.ipynb").write_text(notebook(['check("mine", f)']))
    Path("bare.ipynb").write_text(notebook(["1"]))
    arguments = dict(enumerate(["in", "--sheet", "sheet.ipynb", "--out", "unused"])) | change
    run = command("grade", *arguments.values())
    assert run.status == 1 and message in run.err
    assert not Path("unused").exists()
