"""Answers that are right on small, mild cases and wrong on others, and careful ones that pass."""

import pytest

from mlcourse.exercises import Exercise, check
from mlcourse.exercises.topics import COURSE

LOGISTIC = """
import math
def f(X, y, epochs):
    w, b, t = np.zeros(X.shape[1]), 0, 0
    for _ in range(epochs):
        for x, label in zip(X, y):
            t, a = t + 1, w @ x + b
            change = ((label + 1) / 2 - ({})) / t**0.5
            w, b = w + change * x, b + change
    return w, b"""
LOG_LOSS = """
def f(y, p):
    q = np.where(y == 1, p, 1 - p)
    return {}"""
MCNEMAR = """
from math import comb
def f(y, a, b):
    only_a, only_b = np.sum((a == y) & (b != y)), np.sum((a != y) & (b == y))
    n = only_a + only_b
    tail = sum({} for k in range(min(only_a, only_b) + 1))
    return only_a, only_b, min(1, 2 * tail)"""
POCKET = """
def f(X, y, max_updates):
    w, b = np.zeros(X.shape[1]), 0
    seen = [(w, b)]
    for _ in range({}):
        for i in np.flatnonzero(y * (X @ w + b) <= 0)[:1]:
            w, b = w + y[i] * X[i], b + y[i]
            seen.append((w, b))
    return min(seen, key=lambda line: np.mean((X @ line[0] + line[1] > 0) != (y > 0)).round({}))"""
AUC = """
def f(y, a):
    a = {}
    lead = a[y == 1][:, None] - a[y == 0]
    return np.mean((lead > 0) + (lead == 0) / 2)"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("logistic", LOGISTIC.format("1 / (1 + math.exp(-a))")),
        ("logistic", LOGISTIC.format("1 / (1 + np.exp(-np.clip(a, -30, 30)))")),
        ("log_loss", LOG_LOSS.format("-np.log(q.clip(1e-15, 1 - 1e-15)).mean()")),
        ("log_loss", LOG_LOSS.format("-np.log(q + 1e-8).mean()")),
        ("mcnemar", MCNEMAR.format("comb(n, k) / 2 ** int(n)")),
        ("mcnemar", MCNEMAR.format("comb(n, k) * 0.5**n")),
        ("pocket", POCKET.format("max_updates", 9)),
        ("auc", AUC.format("a")),
        ("choose_k", "f = lambda ks, _, val: ks[np.isclose(val, val.max()).argmax()]"),
        ("scale", "f = lambda a, b: [(X - a.mean(0)) / (a.std(0) + 1e-8) for X in (a, b)]"),
    ],
)
def test_the_printed_formula_and_ordinary_care_pass(verdict, name, source):
    feedback = verdict(name, source)
    assert feedback.passed, feedback.message


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("mcnemar", MCNEMAR.format("comb(n, k) / 2**n"), "NumPy integer"),
        ("log_loss", LOG_LOSS.format("-np.log(q.clip(0.01, 0.99)).mean()"), "clipped"),
        ("log_loss", LOG_LOSS.format("-np.log(q.prod()) / len(y)"), "long product"),
        ("logistic", LOGISTIC.format("np.exp(a) / (1 + np.exp(a))"), "overflows"),
        ("logistic", LOGISTIC.format("math.exp(a) / (1 + math.exp(a))"), "OverflowError"),
        ("pocket", POCKET.format("min(max_updates, 100)", 9), "max_updates = 1000"),
        ("pocket", POCKET.format("max_updates", 2), "300 rows"),
        ("auc", AUC.format("1 / (1 + np.exp(-a))"), "900"),
        ("choose_k", "f = lambda ks, _, val: ks[val.round(3).argmax()]", "Expected: 599"),
    ],
)
def test_an_answer_that_is_right_only_on_mild_cases_fails(
    verdict, name, source, words, overflow_is_an_error
):
    if overflow_is_an_error and words == "NumPy integer":
        words = "ZeroDivisionError"
    feedback = verdict(name, source)
    assert not feedback.passed
    assert "small cases" in feedback.message and words in feedback.message


def test_every_function_with_one_right_result_meets_extremes():
    assert [task.name for task in COURSE if isinstance(task, Exercise) and not task.extremes] == []


def test_a_sign_of_zero_is_not_called_plus_one(verdict):
    source = """
def f(x, y, x_val, y_val, n):
    x, y = x[:n], y[:n]
    cut = (x[y == 1].mean() + x[y == -1].mean()) / 2
    return np.mean(np.sign(x - cut) != y), np.mean(np.sign(x_val - cut) != y_val)"""
    assert "gives it 0" in verdict("learning_point", source).details["Cause"]


def test_the_steps_hold_every_number_on_the_way_to_the_result():
    steps = check("auc", lambda y, activations: 0.25).details["Steps"]
    assert "negatives = [1, 3]" in steps and "negatives below = 1" in steps and "pairs = 2" in steps
    steps = check("cost_interval", lambda y, flagged, c, resamples: (0, 0)).details["Steps"]
    assert "sorted costs = [0, 2.5, 5]" in steps and "positions = [0.05, 1.95]" in steps


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("two_rows", ([1 - 2], 0), "as a subtraction"),
        ("xor_product", [-1, 1, 1 - 1], "as a subtraction"),
        ("rare_flags", "90 990 0.0833", "Rounded to 2"),
        ("rare_flags", (90, 990, 90 / 1080), "Rounded to 2"),
        ("two_rows", ([3], 0), "Take the rows in turn"),
        ("rare_flags", "90 990 0.0733", "how many people are ill"),
    ],
)
def test_right_arithmetic_in_the_wrong_form_is_not_sent_back_to_the_start(name, answer, words):
    assert words in check(name, answer).details["Hint"]
