"""What `check` says when an answer is missing, broken or oddly shaped."""

import sys

import numpy as np
import pandas as pd
import pytest

from mlcourse.exercises import Exercise, add_exercise, check, exercise_names


def predict(X, w, b):
    return np.where(X @ w + b > 0, 1, -1)


def raises(*arguments):
    return 1 / 0


def quits(*arguments):
    sys.exit()


def not_written(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("name", exercise_names())
def test_no_junk_passes_or_ends_in_a_traceback(name):
    values = [None, ..., "text", [], {}, {"w": 1}, np.nan, object(), [[1, 2], [3]], [None, None]]
    values += [("a", "b"), np.zeros((2, 2, 2)), 1j, ([], [], []), [[[], []]], 10**400]
    functions = [lambda *arguments, value=value: value for value in values]
    for answer in [*values, *functions, raises, quits, not_written, lambda: 0, int]:
        feedback = check(name, answer)
        assert not feedback.passed
        assert "Traceback" not in feedback.message


@pytest.mark.parametrize("answer", [..., None, not_written, lambda X, w, b: ..., lambda *_: None])
def test_an_empty_answer_is_called_not_attempted(answer):
    assert "not attempted" in check("predict", answer).message.lower()


def test_an_error_is_shown_with_the_students_own_line():
    details = check("predict", raises).details
    assert details["Error"].startswith("ZeroDivisionError")
    assert details["Your line"].startswith("return 1 / 0")


def test_an_endless_loop_is_stopped_even_if_it_catches_errors(monkeypatch):
    monkeypatch.setattr("mlcourse.exercises.running.watchdog.MAX_SECONDS", 0.1)

    def endless(X, w, b):
        while True:
            try:
                b = b + 1
            except Exception:
                continue

    before = sys.gettrace()
    assert "still running" in check("predict", endless).summary
    assert sys.gettrace() is before


def test_a_changed_input_is_named_and_spoils_no_later_check():
    def careless(X, w, b):
        labels = predict(X, w, b)
        w *= 2
        return labels

    assert "changed its input w" in check("predict", careless).summary
    assert check("predict", predict).passed


@pytest.mark.parametrize("container", [list, tuple, iter, pd.Series, np.float32])
def test_any_container_is_accepted(container):
    assert check("predict", lambda X, w, b: container(predict(X, w, b))).passed


def test_the_smallest_failing_case_is_shown():
    details = check("predict", lambda X, w, b: -predict(X, w, b)).details
    assert details["Case"].startswith("X = [[2, 1], [0, 3]]")
    assert (details["Expected"], details["Returned"]) == ("[1, -1]", "[-1, 1]")


def test_a_mistyped_name_lists_the_names():
    message = check("Poket", predict).message
    assert 'Did you mean "pocket"?' in message
    assert all(name in message for name in exercise_names())


def test_students_text_stays_text():
    html = check("predict", lambda X, w, b: "<img src=x>")._repr_html_()
    assert "<img" not in html
    assert "&lt;img" in html


def test_printing_is_hidden(capsys):
    check("predict", lambda X, w, b: print("noise"))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("answer", [(1, -2, 0), [[1, -2], 0], "[ 1 -2] 0", "1, \N{MINUS SIGN}2, 0"])
def test_a_prediction_may_be_written_in_any_way(answer):
    assert check("two_rows", answer).passed


def test_a_teacher_may_reuse_a_name_of_the_course(own_catalogue):
    add_exercise(Exercise("hinge", lambda m: max(0, 1 - m), [(-1,), (3,)], ""))
    assert check("hinge", lambda m: (1 - m) * (m < 1)).passed
