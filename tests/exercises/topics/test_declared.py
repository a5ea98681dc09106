"""Every mistake that an exercise declares is refused, and gets its own cause back."""

import inspect
import json
from pathlib import Path

import pytest

from mlcourse.exercises import Exercise, Prediction, check
from mlcourse.exercises.mistakes import Edit, in_pairs, singly
from mlcourse.exercises.topics import COURSE

FUNCTIONS = [task for task in COURSE if not isinstance(task, Prediction)]
PREDICTIONS = [task for task in COURSE if isinstance(task, Prediction)]


def name_of(task):
    return task.name


@pytest.mark.parametrize("task", FUNCTIONS, ids=name_of)
def test_each_declared_mistake_gets_its_own_cause(task, overflow_is_an_error):
    mistakes = list(singly(task.solution, task.mistakes))
    assert mistakes
    misjudged = []
    for mistake in mistakes:
        feedback = check(task.name, mistake.imitation)
        if overflow_is_an_error and "NumPy integer" in mistake.cause:
            assert "ZeroDivisionError" in feedback.message
        elif [feedback.details.get(k) for k in ("Cause", "Hint")] != [mistake.cause, mistake.hint]:
            misjudged.append(f"{mistake.cause}\n    got: {feedback.message[:250]}")
    assert not misjudged, "\n".join(misjudged)


@pytest.mark.parametrize("task", PREDICTIONS, ids=name_of)
def test_each_wrong_prediction_gets_its_own_reason(task):
    for guess, reason in task.wrong.items():
        assert check(task.name, guess).details["Cause"] == reason


@pytest.mark.parametrize("task", FUNCTIONS, ids=name_of)
def test_the_model_solution_passes_and_names_its_steps(task):
    assert check(task.name, task.solution).passed
    code = task.solution.__code__
    variables = {*code.co_varnames, *code.co_cellvars}
    assert task.steps
    assert set(task.steps) <= variables - set(inspect.signature(task.solution).parameters)


def test_no_hint_quotes_a_line_of_a_solution():
    texts = [getattr(task, "hint", "") for task in COURSE]
    texts += [f"{m.cause} {m.hint}" for task in FUNCTIONS for m in task.mistakes]
    said = " ".join(texts)
    codes = [inspect.getsource(task.solution) for task in FUNCTIONS]
    for path in (Path(__file__).parents[3] / "book" / "solutions").glob("*.ipynb"):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        codes += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    lines = {line.strip().removeprefix("return ") for code in codes for line in code.splitlines()}
    assert [line for line in lines if len(line) > 12 and line in said] == []


def triple(x):
    """Return x + x + x."""
    double = x + x
    return double + x


@pytest.mark.parametrize(
    "way", [{"x * x": "x"}, {"+ x": "- x"}, {"Return": ""}, {"x + x": "x + x"}]
)
def test_an_edit_that_does_not_apply_fails_loudly(way):
    task = Exercise("triple", triple, [(1,)], "", [Edit("Cause.", "Hint.", way)])
    with pytest.raises(ValueError, match="exactly once"):
        task.judge(abs)


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("perceptron", "learning rate", "target minus prediction"),
        ("perceptron", "once per feature", "One epoch too few"),
        ("averaged", "over the updates only", "the bias is not"),
        ("pocket", "bias is forgotten", "only tie"),
        ("wilson", "root is missing", "half-width is not divided"),
        ("settling_step", "one too small", "Dips below"),
    ],
)
def test_two_declared_mistakes_are_named_together(name, one, other):
    task = next(task for task in COURSE if task.name == name)
    edits = [m for m in task.mistakes if one in m.cause or other in m.cause]
    *_, both = next(in_pairs(task.solution, edits, lambda *_: True))
    cause = check(name, both).details["Cause"]
    assert one in cause
    assert other in cause
