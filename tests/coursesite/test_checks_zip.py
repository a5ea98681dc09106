"""With solutions held back, the editors' zip holds none of their source, and judges as before."""

import inspect
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

from coursesite.checks_zip import held_back_checks, zip_the_checks

from mlcourse.exercises import Prediction
from mlcourse.exercises.mistakes import singly, source_of
from mlcourse.exercises.topics import COURSE

ROOT = Path(__file__).parents[2]
FUNCTIONS = [task for task in COURSE if not isinstance(task, Prediction)]
#: Takes each answer from the real package, and then has the zip's own `check` judge it.
IN_THE_PAGE = """
import pickle, sys
for name in ("sklearn", "scipy", "pandas", "matplotlib", "numba", "nbformat"):
    sys.modules[name] = None
from mlcourse.exercises.mistakes import singly
from mlcourse.exercises.topics import COURSE
answers = {}
for task in COURSE:
    if hasattr(task, "output"):
        answers[task.name] = [task.output]
    else:
        answers[task.name] = [task.solution, next(singly(task.solution, task.mistakes)).imitation]
for name in [name for name in sys.modules if name.startswith("mlcourse")]:
    del sys.modules[name]
sys.path.insert(0, sys.argv[1])
from mlcourse import exercises
assert ".zip" in exercises.__file__
said = {name: [exercises.check(name, one) for one in given] for name, given in answers.items()}
plain = {name: [(f.passed, f.details) for f in feedback] for name, feedback in said.items()}
pickle.dump(plain, sys.stdout.buffer)
"""


def packed(tmp_path, sheets):
    pages = [f"book/solutions/{path.stem}" for path in ROOT.glob(f"book/solutions/{sheets}.ipynb")]
    held_back = held_back_checks(ROOT, pages)
    zip_the_checks(tmp_path / "mlcourse.zip", held_back)
    with zipfile.ZipFile(tmp_path / "mlcourse.zip") as archive:
        text = "\n".join(archive.read(name).decode() for name in archive.namelist())
        assert not [name for name in archive.namelist() if "practicals/" in name]
    return held_back, text


def judged(tmp_path):
    command = [sys.executable, "-c", IN_THE_PAGE, tmp_path / "mlcourse.zip"]
    return pickle.loads(subprocess.check_output(command, cwd=ROOT))


def long_lines(function):
    body = source_of(function).rpartition('"""')[2]
    return [line.strip() for line in body.splitlines() if len(line.strip()) > 40]


def test_with_every_solution_held_back_the_page_has_none_and_gives_the_same_verdicts(tmp_path):
    held_back, text = packed(tmp_path, "*_*")
    assert held_back >= {task.name for task in COURSE}
    assert [line for task in FUNCTIONS for line in long_lines(task.solution) if line in text] == []
    verdicts = judged(tmp_path)
    assert [name for name, (right, *_) in verdicts.items() if not right[0]] == []
    for task in FUNCTIONS:
        passed, details = verdicts[task.name][1]
        cause = next(singly(task.solution, task.mistakes)).cause
        assert not passed and details.get("Cause") == (None if task.name == "pocket" else cause)


def test_one_sheet_held_back_leaves_the_others_their_steps(tmp_path):
    held_back, text = packed(tmp_path, "05_*")
    in_the_zip = {task.name for task in FUNCTIONS if inspect.getsource(task.solution) in text}
    assert held_back and not held_back & in_the_zip
    assert {"perceptron", "pocket", "wilson"} <= in_the_zip
    code = "from mlcourse.exercises import exercise_names as names; print(*names())"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "mlcourse.zip")}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert {task.name for task in COURSE} <= set(said.decode().split())
