"""What the site's editors show for a reader's code. tests/browser runs it in the page."""

import ast

import numpy as np
import pytest

from mlcourse.exercises.page import oldest_python
from mlcourse.exercises.page.printer import MAX_PRINTED_LINES
from mlcourse.exercises.page.sheet import Sheet, Task
from mlcourse.exercises.running import watchdog

IMPORTS = "import numpy as np\nfrom no_such_package import KFold\nimport no_such_tables as pd"
RIGHT = "def predict(X, w, b):\n    return np.where(X @ w + b > 0, 1, -1)\n"


def run(code, earlier=(), answer="predict"):
    printed = []
    tasks = [Task("two_rows", "prediction", other) for other in earlier]
    tasks.append(Task("predict", answer, code))
    sheet = Sheet(IMPORTS, lambda name: None)
    feedback = sheet.check_one(tasks, len(earlier), lambda *line: printed.append(line))
    return feedback, printed


def marks(first, second):
    tasks = [Task("two_rows", "prediction", first), Task("predict", "predict", second)]
    return [verdict.passed for verdict in Sheet(IMPORTS, lambda name: None).check_all(tasks)]


def test_code_can_use_the_imports_and_earlier_tasks_even_if_those_failed():
    earlier = ["1 / 0\n" + RIGHT.replace("predict", "signs") + "print('not shown')"]
    feedback, printed = run("predict = signs", earlier)
    assert feedback.passed and printed == []


def test_an_answer_is_never_taken_from_an_earlier_run():
    assert run(RIGHT)[0].passed
    assert run(RIGHT.replace("predict", "other"))[0].summary == "Nothing is called predict."


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("prediction = 1, -2, 0", RIGHT, [True, True]),
        ("prediction = 1, -2, 0\nnp = 3", RIGHT, [True, False]),
        ("prediction = 1, -2, 0\n)", RIGHT, [False, True]),
        ("print(w)\nprediction = 1, -2, 0", RIGHT + "print(X)", [True, True]),
        ("  prediction = 1, -2, 0", RIGHT + "return", [True, True]),
        ("prediction = 1, -2, 0\nwhile True:\n    pass", RIGHT, [True, True]),
        ("", RIGHT + "prediction = 1, -2, 0", [False, True]),
    ],
)
def test_a_whole_sheet_runs_in_order_and_past_its_errors(first, second, expected, monkeypatch):
    if "while" in first:
        monkeypatch.setattr(watchdog, "MAX_SECONDS", 0.2)
    assert marks(first, second) == expected


def test_a_helper_may_stand_in_a_later_task():
    tasks = [
        Task("predict", "predict", "def predict(X, w, b):\n    return signs(X, w, b)"),
        Task("two_rows", "prediction", RIGHT.replace("predict", "signs")),
    ]
    assert Sheet(IMPORTS, print).check_all(tasks)[0].passed
    assert Sheet(IMPORTS, print).check_one(tasks, 0, print).passed
    assert not Sheet(IMPORTS, print).check_one(tasks[:1], 0, print).passed


def test_an_error_beside_a_right_answer_is_shown_and_costs_nothing():
    feedback, _ = run(RIGHT + "print(X)")
    assert feedback.passed
    assert "line 3" in feedback.details["Notice"] and "NameError" in feedback.details["Error"]


def test_an_investigation_shows_its_last_value_and_ends_at_an_error():
    feedback, printed = run("1 + 1\nnp.arange(2)", answer=None)
    assert feedback.passed and [text for _, text in printed] == [repr(np.arange(2))]
    feedback, printed = run("1 / 0\nprint('too far')", answer=None)
    assert not feedback.passed and printed == []


def test_printing_comes_with_its_line():
    assert run("print('a', 1)\n\nprint('no end', end='')")[1] == [(1, "a 1"), (3, "no end")]


def test_a_flood_of_printing_is_cut_short():
    _, printed = run("for i in range(5000):\n    print('x' * 10_000)")
    assert len(printed) == MAX_PRINTED_LINES + 1 and "Only the first" in printed[-1][1]
    assert max(len(text) for _, text in printed) < 600


@pytest.mark.parametrize("code", ["from itertools import batched", "dot = math.sumprod(w, x)"])
def test_functions_that_the_oldest_python_lacks_are_refused(code):
    with pytest.raises(oldest_python.TooNew, match="Do without"):
        oldest_python.require_old_functions(ast.parse(code).body[0])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = 1\ndef predict(X, w, b)\n    pass", ["cannot read line 2", "expected ':'"]),
        ("def f():\n    return 1 / 0\n\nf()", ["at line 2", "Line 4", "return 1 / 0", "ZeroDiv"]),
        ("import no_such_package", ["at line 1", "download the notebook"]),
        ("KFold(5)", ["at line 1", "download the notebook"]),
        ("pd.DataFrame()", ["at line 1", "download the notebook"]),
        ("input()", ["at line 1", "cannot be used here"]),
        ("raise SystemExit", ["at line 1", "SystemExit"]),
        ("def predict(X, w, b):\n    return X[99]", ["IndexError", "return X[99]", "line 2"]),
    ],
)
def test_an_error_shows_the_readers_line_and_none_of_ours(code, words):
    feedback, _ = run(code)
    assert not feedback.passed
    assert [word for word in words if word not in feedback.message] == []
    assert "sheet.py" not in feedback.message
