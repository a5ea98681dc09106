"""No answer keeps `check` busy for ever, or takes all the memory."""

import builtins
import sys
import tracemalloc

import pytest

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


@pytest.fixture(autouse=True)
def python_is_left_as_it_was(monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 0.1)
    before = sys.gettrace(), builtins.input, tracemalloc.is_tracing()
    yield
    assert (sys.gettrace(), builtins.input, tracemalloc.is_tracing()) == before


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_run_is_stopped(verdict, body):
    feedback = verdict("predict", function(body))
    assert "still running" in feedback.summary
    assert "line" in feedback.details["Your line"]


@pytest.mark.parametrize("body", GROWING)
def test_a_value_that_doubles_is_stopped(verdict, monkeypatch, body):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 10)
    assert "more memory" in verdict("predict", function(body)).summary


def test_endless_recursion_is_stopped_even_if_it_catches_the_error(verdict):
    body = "try:\n    return f(X, w, b)\nexcept:\n    return f(X, w, b)"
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
