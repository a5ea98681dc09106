"""Feedback says no more than the evidence shows, and the cases tell like mistakes apart."""

import inspect

import numpy as np
import pytest

from mlcourse.exercises import check
from mlcourse.exercises.explaining.near_misses import about_near_misses, near_misses
from mlcourse.exercises.mistakes import in_pairs
from mlcourse.exercises.topics import COURSE

TASKS = {task.name: task for task in COURSE}
LEARNING_POINT = """
def f(x, y, x_val, y_val, n):
    x, y = x[:n], y[:n]
    cut = (x[y == 1].mean() + x[y == -1].mean()) / 2
    return np.mean((x > cut) != (y > 0)), np.mean((x_val > cut) != (y_val > 0))"""
PRECISION = """
def f(y, activations, threshold):
    found, flags = np.sum(y[activations > threshold]), np.sum(activations > threshold)
    return {}, found / y.sum()"""
CHEAPEST = """
def f(y, a, thresholds, c):
    costs = [np.sum(a[y == 0] > t) + c * np.sum(a[y == 1] <= t) for t in thresholds]
    return """


def test_one_mistake_is_not_named_as_two(verdict):
    details = verdict("learning_point", LEARNING_POINT.replace("[:n]", "")).details
    assert details["Cause"] == "All the rows are used for training, whatever n is."


@pytest.mark.parametrize(
    ("name", "one", "other", "untrue"),
    [
        ("perceptron", "Nothing is ever learned", "weights start at one", "zeros"),
        ("pocket", "nothing is learned", "weights start at one", "zero"),
        ("pocket", "w is the last w", "stays at zero", "comes from the pocket"),
        ("averaged", "w is the last w", "bias is not divided", "is averaged"),
        ("averaged", "grows at the ends", "rows in one epoch", "rows visited"),
        ("auc", "cut at 0", "tie counts as a loss", "balanced accuracy"),
        ("brier", "rounded", "added up", "error rate"),
        ("precision_recall", "specificity", "changed places", "first value"),
    ],
)
def test_neither_cause_of_a_pair_says_what_the_other_makes_untrue(name, one, other, untrue):
    edits = [m for m in TASKS[name].mistakes if one in m.cause or other in m.cause]
    first, second, _ = next(in_pairs(TASKS[name].solution, edits, lambda *_: True))
    assert untrue not in first.cause + second.cause


def test_of_two_steps_on_one_line_only_the_changed_one_is_named(verdict):
    source = "f = lambda a, b: np.sum(b == max(a, key=list(a).count)) / len(a)"
    assert 'out "rows", y train is used' in verdict("baseline", source).details["Notice"]


def test_steps_are_named_together_only_where_one_expression_makes_them():
    together = {
        task.name
        for task in COURSE
        if getattr(task, "steps", ())
        and any('" and "' in words for _, words in near_misses(task.solution, task.steps))
    }
    assert together <= {"best_cell", "fold_scores", "kfold", "split"}  # these unpack one value


def ratio(a, b):
    return a / b


def test_no_change_is_preferred_to_another_that_fits_as_well():
    ratio.__module__ = "mlcourse.example"
    (notice,) = about_near_misses(ratio, (), lambda changed: changed(3, 7) == 1)
    assert "a is used in the place of b" in notice.text
    assert "b is used in the place of a" in notice.text


def test_precision_is_tried_where_every_flag_is_a_false_alarm(verdict):
    assert verdict("precision_recall", PRECISION.format("found / max(flags, 1)")).passed
    wrong = PRECISION.format("found / flags if found else float(flags > 0)")
    assert not verdict("precision_recall", wrong).passed
    details = verdict("precision_recall", PRECISION.format("float(found > 0)")).details
    assert "divides by the rows found" in details["Cause"]


def test_a_learning_point_is_tried_with_rows_on_the_cut(verdict):
    assert verdict("learning_point", LEARNING_POINT).passed
    source = LEARNING_POINT.replace("> cut", ">= cut")
    assert "exactly on the cut" in verdict("learning_point", source).details["Cause"]


def test_the_first_threshold_is_told_from_the_smallest(verdict):
    def details(ending):
        return verdict("cheapest_threshold", CHEAPEST + ending).details

    assert "their size decides" in details("min(zip(costs, thresholds))[1]")["Cause"]
    assert "the first item of thresholds" in details("thresholds[0]")["Notice"]


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("cheapest_threshold", "thresholds"),
        ("best_cell", "Cs"),
        ("best_cell", "gammas"),
        ("choose_k", "ks"),
    ],
)
def test_a_candidate_s_place_does_not_give_away_its_size(name, parameter):
    task = TASKS[name]
    position = list(inspect.signature(task.solution).parameters).index(parameter)
    lists = [case[position] for case in task.cases]
    for end in (0, -1):
        for extreme in (min, max):
            assert np.mean([values[end] == extreme(values) for values in lists]) < 0.85


@pytest.mark.parametrize(
    ("expression", "words", "idle"),
    [
        ("w[np.array([0, 9])]", "Print the position", "loop"),
        ("np.where(w > 99)[0][0]", "nothing to choose from", "loop"),
        ("w[:0] + w[0:]", "np.concatenate", "@"),
        ("w + np.ones(7)", "do not fit", "join"),
        ("w != np.ones(7)", "do not fit", "@"),
        ("np.arange(3) == 1 & np.arange(3) == 1", "brackets of its own", "np.where"),
        ("w > 0.5 & w", "brackets of its own", "np.where"),
        ("1 if (w > 0) & (w < 1) else -1", "whole array", "brackets"),
        ("0 <= w <= 1", "two comparisons", "np.where"),
        ("np.quantile(w, 95)", "takes shares", "yourself"),
        ("w & w", "True or False", "brackets"),
    ],
)
def test_an_error_s_hint_fits_its_line(verdict, expression, words, idle):
    hint = verdict("predict", f"def f(X, w, b):\n    return {expression}").details["Hint"]
    assert words in hint
    assert idle not in hint


def test_nan_sets_the_hint_only_if_the_case_shown_has_it():
    details = check("win_share", lambda a, b: a[a < b].mean()).details
    assert "NaN" in details["Notice"]
    assert "nan" not in details["Returned"].lower()
    assert "division by zero" not in details["Hint"]
