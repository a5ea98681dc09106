"""A teacher's exercises."""

import inspect
import random

import numpy as np
import pytest

from mlcourse.exercises import (
    Exercise,
    Mistake,
    NotYet,
    Prediction,
    RuleExercise,
    add_exercise,
    check,
)
from mlcourse.exercises.mistakes import Edit

pytestmark = pytest.mark.usefixtures("own_catalogue")
CASES = [("a b",), ("b a b",), ("c",)]


@pytest.mark.parametrize(
    ("solution", "wrong"),
    [
        (str.upper, str.lower),
        (lambda s: s.split(), lambda s: s),
        (lambda s: set(s.split()), lambda s: s.split()),
        (lambda s: {w: s.count(w) / 3 for w in s.split()}, lambda s: dict.fromkeys(s.split(), 1)),
        (lambda s: {"n": len(s), "rows": np.arange(2)}, lambda s: {"n": len(s), "rows": 2}),
        (lambda s: (s[0], [[1], [2, len(s)]]), lambda s: (s[0], [[1, 2], [len(s)]])),
        (lambda s: 10**7 + len(s), lambda s: 10**7),
        (lambda s: np.full((110, 110), len(s)), lambda s: np.ones((110, 110)) * len(s) + 1),
    ],
)
def test_a_result_may_be_text_a_dictionary_a_set_or_ragged(solution, wrong):
    add_exercise(Exercise("own", solution, CASES, "Think."))
    assert check("own", solution).passed
    assert not check("own", wrong).passed


@pytest.mark.parametrize(
    ("exercise", "words"),
    [
        (Exercise("own", lambda s: s + 1, CASES, ""), "stops with TypeError"),
        (Exercise("own", lambda s: print(s), CASES, ""), "returns None"),
        (Exercise("own", lambda s: object(), CASES, ""), "called twice"),
        (Exercise("own", lambda s: random.random(), CASES, ""), "RuleExercise"),
        (Exercise("own", len, ["a", "b"], ""), "each a tuple"),
        (Exercise("own", len, CASES, "", returns=("a", "b")), "one part for each name"),
        (Exercise("own", len, CASES, "", steps=("a",)), "plain def"),
        (Prediction("own", "yes", ""), "must be a number"),
    ],
)
def test_an_exercise_that_nobody_could_pass_is_refused_when_it_is_added(exercise, words):
    with pytest.raises(ValueError, match=words):
        add_exercise(exercise)
    assert "No exercise" in check("own", len).summary


def test_rules_that_refuse_their_own_solution_are_refused():
    def rules(run):
        raise NotYet("Never.")

    with pytest.raises(ValueError, match="refuse its solution"):
        add_exercise(RuleExercise("own", ("s",), rules, solution=len))


def test_an_exercise_of_recorded_results_is_never_asked_for_another_case():
    cases, asked = [(np.arange(n), 2, "decoy") for n in (2, 3, 4)], set()

    def recorded(results):
        def look_up(*arguments):
            asked.add((len(arguments[0]), *arguments[1:]))
            return results[len(arguments[0])]

        look_up.__signature__ = inspect.signature(lambda X, epochs, name: 0)
        return look_up

    mistakes = [Mistake("Once.", "Again.", recorded({2: 1, 3: 3, 4: 6}))]
    add_exercise(Exercise("own", recorded({2: 2, 3: 6, 4: 12}), cases, "Think.", mistakes))
    assert check("own", lambda X, epochs, name: X.sum() * epochs).passed
    assert check("own", lambda X, epochs, name: X.sum()).details["Cause"] == "Once."
    details = check("own", lambda X, epochs, name: X.max() ** 3).details
    assert details["Hint"] == "Think."
    assert not {"Steps", "Notice"} & set(details)
    assert asked == {(n, 2, "decoy") for n in (2, 3, 4)}


def test_a_teacher_names_the_steps():
    def spread(values):
        mean = sum(values) / len(values)
        squares = []
        for value in values:
            squares.append((value - mean) ** 2)
        return sum(squares)

    add_exercise(Exercise("own", spread, [([1, 4],)], "", steps=("mean", "value", "squares")))
    assert check("own", sum).details["Steps"].splitlines() == [
        "mean = 2.5",
        "squares = []",
        "value 1: squares = [2.25]",
        "value 4: squares = [2.25, 2.25]",
    ]


def test_a_module_is_not_taken_for_a_variable(verdict):
    source = "from scipy import stats\ndef f(X, w, b):\n    return stats.norm.cdf(X @ w + b)"
    assert "stats" not in verdict("predict", source).details.get("Notice", "")


def test_each_of_two_hints_follows_its_own_cause():
    def line(x):
        return 2 * x + 1

    mistakes = [
        Edit("The slope is wrong.", "Reread its size.", {"2 *": "3 *"}),
        Edit("The offset is wrong.", "Which sign has it?", {"+ 1": "- 1"}),
    ]
    add_exercise(Exercise("own", line, [(1,), (5,), (7,)], "", mistakes))
    assert check("own", lambda x: 3 * x - 1).details["Hint"] == (
        "(1) The slope is wrong. Reread its size. (2) The offset is wrong. Which sign has it?"
    )


def test_extreme_cases_are_tried_only_once_the_others_are_right():
    add_exercise(Exercise("own", lambda n: 2**n, [(1,), (3,)], "", extremes=[(70,)]))
    assert check("own", lambda n: 2**n).summary == "Right on all 3 cases."
    assert check("own", lambda n: 2 * n).details["Case"] == "n = 3"
    details = check("own", lambda n: np.int64(2) ** n).details
    assert details["Case"] == "n = 70" and "right on all 2 small cases" in details["Notice"]
