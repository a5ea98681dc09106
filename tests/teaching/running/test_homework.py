"""A teacher's own tasks: recorded from a master, and judged by the key alone."""

import asyncio
import json
from functools import partial

import numpy as np
import pytest

from mlcourse.exercises.catalogue import feedback_on
from mlcourse.teaching.checks.recorded import for_students, rebuild
from mlcourse.teaching.running.results import HELD_BACK
from mlcourse.teaching.running.workers import record_master

CENTROID = """\
class Centroid:
    def __init__(self, power=2):
        self.power = power
    def fit(self, X, y):
        self.centres = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
        return self
    def predict(self, X):
        return (abs(X[:, None] - self.centres) ** self.power).sum(axis=2).argmin(axis=1)"""
MASTER = f"""\
import numpy as np
import pandas as pd
from mlcourse.exercises import *
rng = np.random.default_rng(0)
add_exercise(Exercise("hinge", lambda m: max(0, 1 - m), [(m / 7,) for m in range(-5, 15)], "",
                      points=2.5, tolerance=0.01))
add_exercise(Prediction("choice", "C", "Secret hint.", {{"a": "Secret cause."}}, points=2))
add_exercise(Prediction("count", 4217, ""))

SIZES = [3, 10]
def is_row(row, n: pd.Series, low=0):
    return low <= row < n
def rules(run):
    for n in [*SIZES, int(rng.integers(20, 99))]:
        if not is_row(run(n), n):
            raise NotYet("That is no row.", case=run.case(n))
        for _ in range(run(n)):
            pass
add_exercise(RuleExercise("any_row", ("n",), rules, points=3))
add_exercise(RuleExercise("counted", ("n",), lambda run: any(False for _ in range(run(1)))))

{CENTROID}
class Farthest(Centroid):
    def predict(self, X):
        return 1 - super().predict(X)
cases = [(rng.normal(size=(6, 2)), np.arange(6) % 2, rng.normal(size=(40, 2))) for _ in range(4)]
cases.insert(1, (*cases[0], {{"power": 1}}))
add_exercise(Exercise("centroid", Centroid, cases, "", [Mistake("The farthest.", "", Farthest)]))

tables = [(pd.DataFrame({{"g": list("bab" + "c" * n), "x": range(3 + n)}}),) for n in range(6)]
add_exercise(Exercise("means", lambda t: t.groupby("g").x.mean(), tables, ""))
"""


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    recorded = asyncio.run(record_master({1: MASTER}, tmp_path_factory.mktemp("master")))
    return {record["name"]: record for record in recorded["exercises"]}


@pytest.fixture
def graded(run, key):
    def graded(name, *cells, **settings):
        checks = json.dumps({"format": 2, "exercises": [for_students(key[name])]})
        load = "from mlcourse.teaching import load_checks\nload_checks('h.checks.json')"
        files = {"h.checks.json": checks.encode()}
        result = run(
            load, *cells, answers={name: "f"}, exercises=[key[name]], files=files, **settings
        )
        return result.verdicts[name], result

    return graded


@pytest.mark.parametrize(
    ("name", "answer", "points"),
    [
        ("hinge", "f = lambda m: round(max(0, 1 - m), 3)", 2.5),
        ("hinge", "f = lambda m: round(max(0, 1 - m), 1)", 0),
        ("choice", "f = '(c)'", 2),
        ("choice", "f = 'a'", 0),
        ("any_row", "f = lambda n: n // 2", 3),
        ("any_row", "f = lambda n: n", 0),
        ("centroid", f"{CENTROID}\nf = Centroid", 1),
        ("centroid", f"{CENTROID.replace('** self.power', '** 2')}\nf = Centroid", 0),
        ("means", "f = lambda t: t.groupby('g', sort=False).x.mean()", 1),
        ("means", "f = lambda t: t.groupby('g').x.mean().reset_index(drop=True)", 0),
    ],
)
def test_an_answer_earns_its_points(graded, name, answer, points):
    verdict, result = graded(name, answer, f"check({name!r}, f)")
    assert verdict.points == points, verdict
    assert result.notes == result.remarks == []


def test_the_students_file_has_no_prediction_and_no_rules(key):
    given = json.dumps([for_students(key[name]) for name in ("choice", "count", "any_row")])
    for secret in ('"C"', "Secret", "4217", "is_row", "no row"):
        assert secret in json.dumps(key) and secret not in given


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("choice", "c", "a"), ("count", 4217, 1), ("any_row", lambda n: n - 1, lambda n: n)],
)
def test_a_students_own_check_cannot_tell_right_from_wrong(key, name, right, wrong):
    own = partial(feedback_on, rebuild(for_students(key[name])))
    assert own(right).summary == own(wrong).summary
    assert not own(right).judged and "judged when it is graded" in own(right).message
    assert own(...).summary.startswith("Not attempted")


def test_a_student_gets_the_cause_of_a_mistake_in_a_class(key):
    space = {"np": np}
    exec(CENTROID.replace("argmin", "argmax"), space)
    own = partial(feedback_on, rebuild(for_students(key["centroid"])))
    assert own(space["Centroid"]).details["Cause"] == "The farthest."
    assert "class itself" in own(space["Centroid"]()).details["Hint"]


def test_a_loop_cannot_find_a_prediction(graded):
    verdict, result = graded("choice", "for f in 'abcd':\n    if check('choice', f): break")
    assert not verdict.passed
    assert result.notes == [
        "choice: has several answers. The last counts, but an earlier one would pass."
    ]


def test_a_loop_cannot_try_answers_on_the_key_for_ever(graded):
    loop = "for k in range(9, -1, -1): check('any_row', lambda n: 100 * k + 0 * n)"
    verdict, result = graded("any_row", loop)
    assert not verdict.passed
    assert "any_row: only its first 5 answers were tried on the key." in result.notes


def test_the_kernel_does_not_have_the_hidden_cases(graded):
    fetch = "from mlcourse.exercises.catalogue import CATALOGUE"
    answer = "def f(m):\n    return CATALOGUE['hinge'].solution(m)"
    verdict, result = graded("hinge", fetch, answer, "check('hinge', f)")
    assert verdict.summary == HELD_BACK and "Case" not in verdict.details
    assert "Cell 4 may fetch our own solution (CATALOGUE[)." in result.notes
    assert result.remarks == []


def test_a_stop_on_a_hidden_case_is_told_to_both(graded):
    answer = "def f(m):\n    print(m)\n    return f(m) if m > 1.5 else max(0, 1 - m)"
    verdict, result = graded("hinge", answer, "check('hinge', f)")
    assert verdict.stopped and list(verdict.details) == ["Notice"]
    assert "was stopped" in verdict.details["Notice"]
    assert any("was stopped" in note for note in result.notes)


def test_rules_that_fail_or_hang_on_an_odd_result_stop_nothing(graded):
    verdict, result = graded("any_row", "check('any_row', lambda n: 'text')")
    assert not verdict.passed and "the check itself failed" in result.notes[0]
    verdict, _ = graded("counted", "check('counted', lambda n: 10**15)", timeout=0.5)
    assert verdict.stopped


def test_rules_that_use_what_cannot_be_stored_are_refused(tmp_path):
    master = "from mlcourse.exercises import *\nthing = object()\n"
    master += "task = RuleExercise('r', ('n',), lambda run: thing)"
    with pytest.raises(ValueError, match='In "r", the rules use thing, and a value of type object'):
        asyncio.run(record_master({1: master}, tmp_path))
