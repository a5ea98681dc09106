"""What ``mlcourse assign`` wrote in version 0.1.0 still opens, and gives the same marks.

That version made ``version_1`` from its example master, with one task more: ``ranked``, which
sorts a Series. Never write these files again. The sheet ends in .json so that nothing runs it.
"""

import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest

from mlcourse.exercises import catalogue, check
from mlcourse.teaching import list_tasks, load_checks

STORED = Path(__file__).with_name("version_1")
RIGHT = {
    "longer_weights": "prediction = 50, 1",
    "line_margin": "def my_margin(X, y, w, b):\n    return min(y * (X @ w + b)) / (w @ w) ** 0.5",
    "count_mistakes": "def count_mistakes(X, y, w, b):\n    return sum(y * (X @ w + b) <= 0)",
    "ranked": "def ranked(scores):\n    return scores.iloc[scores.to_numpy().argsort()]",
}
WRONG = {
    "longer_weights": "prediction = 50, 10",
    "line_margin": "def my_margin(X, y, w, b):\n    return min(y * (X @ w + b))",
    "ranked": "def ranked(scores):\n    return scores",
}


@pytest.fixture
def checks(monkeypatch):
    monkeypatch.setattr(catalogue, "CATALOGUE", dict(catalogue.CATALOGUE))
    load_checks(STORED / "student/homework.checks.json")


def test_the_students_checks_judge_as_they_did(checks):
    assert check("longer_weights", (50, 1)).passed
    assert "grows tenfold" in check("longer_weights", (50, 10)).details["Cause"]
    assert check("count_mistakes", lambda X, y, w, b: np.sum(y * (X @ w + b) <= 0)).passed
    undivided = check("line_margin", lambda X, y, w, b: min(y * (X @ w + b)))
    assert "not divided" in undivided.details["Cause"]
    assert not check("ranked", lambda scores: scores).passed


def test_the_key_grades_its_sheet(command, read_grades, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    sheet = (tmp_path / "student/sheet.json").rename(tmp_path / "student/homework.ipynb")
    (tmp_path / "in").mkdir()
    for student, answers in {"Ann": RIGHT, "Bo": WRONG}.items():
        notebook = nbformat.read(sheet, 4)
        for task in list_tasks(notebook):
            task.starter.source = answers.get(task.name, task.starter.source)
        nbformat.write(notebook, tmp_path / f"in/{student}.ipynb")
    options = ["--sheet", sheet, "--key", tmp_path / "key", "--out", tmp_path / "out"]
    run = command("grade", tmp_path / "in", *options, "--jobs", 1, "--no-sandbox")
    assert run.status == 0, run.err
    rows = read_grades(tmp_path / "out")
    assert [rows["Ann"][name] for name in RIGHT] == ["1"] * 4
    assert [rows["Bo"][name] for name in RIGHT] == ["0"] * 4
