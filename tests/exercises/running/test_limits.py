"""No answer keeps `check` busy for ever, or takes all the memory."""

import builtins
import sys
import tracemalloc

import numpy as np
import pytest

from mlcourse.exercises import Exercise, add_exercise
from mlcourse.exercises.running import watchdog

ENDLESS = {
    "one line": "while True: pass",
    "generator": "def rows():\n    while True:\n        yield 1\nreturn list(rows())",
    "silent generator": "while True: pass\nyield",
    "bare except": "while True:\n    try:\n        b += 1\n    except:\n        pass",
    "loop inside except": (
        "while True:\n    try:\n        while True: pass\n    except:\n        continue"
    ),
    "error kept": (
        "kept = []\nwhile True:\n    try:\n        while b < 9:\n            w = w * 1\n"
        "    except BaseException as error:\n        kept.append(error)"
    ),
    "finally": "try:\n    while True: pass\nfinally:\n    return [1, -1]",
    "suppress": (
        "import contextlib\nwhile True:\n    with contextlib.suppress(BaseException):\n"
        "        while True: pass"
    ),
    "recursion": "fib = lambda n: n if n < 2 else fib(n - 1) + fib(n - 2)\nreturn fib(60)",
    "comprehension": "import itertools\nreturn [n for n in itertools.count() if n < 0]",
}
GROWING = ["a = [0]\nwhile True: a += a", "a = {1: X}\nwhile True: a[1] = np.vstack([a[1], a[1]])"]


def function(body):
    return "def f(X, w, b):\n    " + body.replace("\n", "\n    ")


@pytest.fixture(autouse=True, params=["with a timer", "as in a browser"])
def python_is_left_as_it_was(monkeypatch, request):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "FOLLOW_FOR", 0.03)
    if request.param == "as in a browser":
        monkeypatch.setattr(watchdog, "timer_is_free", lambda: False)
    before = sys.gettrace(), builtins.input, tracemalloc.is_tracing(), watchdog.timer_is_free()
    yield
    after = sys.gettrace(), builtins.input, tracemalloc.is_tracing(), watchdog.timer_is_free()
    assert after == before


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_run_is_stopped(verdict, body):
    feedback = verdict("predict", function(body))
    assert "still running" in feedback.summary
    assert "line" in feedback.details["Your line"]


@pytest.mark.parametrize("body", GROWING)
def test_a_value_that_doubles_is_stopped(verdict, monkeypatch, body):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    assert "more memory" in verdict("predict", function(body)).summary


@pytest.mark.parametrize("before", [0, 300_000])
def test_endless_recursion_is_stopped_even_if_it_catches_the_error(verdict, monkeypatch, before):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    body = f"for _ in range({before} * (b is not None)): pass\n"
    body += "try:\n    return f(X, w, None)\nexcept:\n    return f(X, w, None)"
    assert "calling itself" in verdict("predict", function(body)).summary


def test_only_lines_that_repeat_count_against_the_clock(verdict, monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_SECONDS_WAITING", 0.01)
    once = "import time\ntime.sleep(0.02)\nreturn np.where(X @ w + b > 0, 1, -1)"
    assert verdict("predict", function(once)).passed
    again = "import time\nwhile True: time.sleep(0.02)"
    assert "still running" in verdict("predict", function(again)).summary


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: yield [0] * 50", "never stop"),
        ("import itertools\nreturn itertools.repeat(itertools.count(), 3)", "never stop"),
        ("return np.zeros((2000, 2000))", "too large"),
        ("return [range(10**12)]", "too large"),
        ("a = []\na.append(a)\nreturn a", "holds itself"),
        ("return np.ones((300, 300))", "shape (300, 300)"),
        ("return input('labels?')", "input()"),
    ],
)
def test_a_result_without_end_is_refused_briefly(verdict, monkeypatch, body, words):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    message = verdict("predict", function(body)).message
    assert words in message
    assert len(message) < 1500


PLAIN_LOOPS = """\
def f(X, y, epochs):
    X, w, b = X.tolist(), [0.0] * X.shape[1], 0.0
    for _ in range(epochs):
        for row, label in zip(X, y.tolist()):
            activation = b
            for j in range(len(w)):
                activation += w[j] * row[j]
            if label * activation <= 0:
                for j in range(len(w)):
                    w[j] += label * row[j]
                b += label
    return w, b"""


def test_a_right_answer_may_run_far_more_lines_than_numpy_needs(
    verdict, own_catalogue, monkeypatch
):
    def train(X, y, epochs):
        w, b = np.zeros(X.shape[1]), 0.0
        for row, label in [*zip(X, y, strict=True)] * epochs:
            if label * (w @ row + b) <= 0:
                w, b = w + label * row, b + label
        return w, b

    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    rng = np.random.default_rng(0)
    case = (rng.integers(-3, 4, (390, 20)).astype(float), rng.choice([-1, 1], 390), 25)
    add_exercise(Exercise("own", train, [case], ""))
    assert verdict("own", PLAIN_LOOPS).passed


def test_a_loop_that_gathers_memory_bit_by_bit_is_stopped(verdict, monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    body = "kept = []\nwhile True: kept.append(np.ones(1000))"
    assert "more memory" in verdict("predict", function(body)).summary


def test_only_the_beginning_of_what_the_failing_case_printed_is_shown(verdict):
    body = "for n in range(99): print(n, 'x' * 300)\nreturn 1 / 0"
    lines = verdict("predict", function(body)).details["Printed"].splitlines()
    assert lines[39:] == ["39 " + "x" * 197 + " ...", "..."]
