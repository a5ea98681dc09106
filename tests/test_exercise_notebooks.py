"""The exercises, their solutions and the checks stay in step.

A student works in the files under book/exercises, so nothing here reads those.
"""

import re
import subprocess
from functools import cache
from pathlib import Path

import nbformat
import pytest

from mlcourse.exercises import check, exercise_names
from mlcourse.teaching import list_tasks
from mlcourse.teaching.sheets.course import course_sheet
from mlcourse.teaching.tasks import tags

ROOT = Path(__file__).parents[1]
FOUND = sorted(ROOT.glob("book/solutions/*.ipynb"))
NAMES = [path.name for path in FOUND if re.fullmatch(r"\d\d_\w+", path.stem)]
#: These have no chapter. tests/exercises/practicals runs their tasks.
PRACTICAL_SHEETS = ["build_it.ipynb", "audit_it.ipynb"]
COURSE = exercise_names()


@cache
def notebook(folder, name):
    solutions = nbformat.read(ROOT / "book/solutions" / name, 4)
    return solutions if folder == "solutions" else course_sheet(solutions, name)


def tasks(folder, name):
    """Yield each checked task's name, text and code, and the answer that the code defines."""
    cells, space = notebook(folder, name).cells, {}
    exec(cells[1].source, space)
    for task in list_tasks(notebook(folder, name)):
        above = cells[: cells.index(task.call)]
        assert {"starter", "answer"} & set(tags(above[-1])), task.name
        text = [cell.source for cell in above if cell.source.startswith("## ")][-1]
        exec(above[-1].source, space)
        yield task.name, text, above[-1].source, space[task.answer]


def in_git(folder, name):
    try:
        command = ["git", "show", f":./book/{folder}/{name}"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return nbformat.reads(done.stdout.decode("utf-8"), 4)


@pytest.mark.parametrize("name", NAMES + PRACTICAL_SHEETS)
def test_git_holds_the_exercises_that_the_solutions_generate(name):
    solutions = in_git("solutions", name)
    if solutions is None:
        pytest.skip("git does not hold these solutions")
    remedy = "Run `make exercises`, and add the result to git."
    assert in_git("exercises", name) == course_sheet(solutions, name), remedy


@pytest.mark.parametrize("name", NAMES)
def test_tasks_rise_from_predicting_to_investigating(name):
    text = "\n".join(cell.source for cell in notebook("exercises", name).cells)
    kinds = re.findall(r"(?m)^## \d\. (.+?):", text)
    assert 3 <= len(kinds) <= 6
    assert list(dict.fromkeys(kinds)) == [
        "Predict the output",
        "Write it",
        "Find the bug",
        "Investigate",
    ]


def test_every_check_has_one_task():
    used = [task for name in NAMES for task, *_ in tasks("solutions", name)]
    for name in PRACTICAL_SHEETS:
        used += [task.name for task in list_tasks(notebook("solutions", name))]
    assert sorted(used) == sorted(COURSE)
    assert len(used) >= 25


@pytest.mark.parametrize("name", NAMES)
def test_every_solution_passes(name):
    for task, _, _, answer in tasks("solutions", name):
        assert check(task, answer).passed, check(task, answer).message


@pytest.mark.parametrize("name", NAMES)
def test_no_starter_passes_and_each_planted_bug_is_named(name):
    for task, text, _, answer in tasks("exercises", name):
        feedback = check(task, answer)
        assert not feedback.passed, task
        if "Find the bug" in text:
            assert "Cause" in feedback.details, feedback.message
        else:
            assert "not attempted" in feedback.message.lower()


@pytest.mark.parametrize("name", NAMES + PRACTICAL_SHEETS)
def test_the_site_does_not_show_the_feedback_on_a_starter(name):
    calls = [task.call for task in list_tasks(notebook("exercises", name))]
    assert calls
    assert all("remove-output" in tags(cell) for cell in calls)


@pytest.mark.parametrize("name", NAMES)
def test_the_right_prediction_is_what_the_code_prints(name, capsys):
    task, text, *_ = next(tasks("exercises", name))
    exec(re.search(r"(?s)```python\n(.*?)```", text)[1], {})
    assert check(task, capsys.readouterr().out).passed
