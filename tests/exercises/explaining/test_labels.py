"""What is said of a wrong pandas result goes by its labels, as the verdict does."""

import numpy as np
import pandas as pd
import pytest

from mlcourse.exercises import Exercise, NotYet

rng = np.random.default_rng(0)
CASES = [(pd.Series(rng.normal(size=3 * n), list("bca") * n),) for n in range(2, 8)]


def means(column, sort=True):
    return column.groupby(level=0, sort=sort).mean()


def notice(answer, solution=means, **settings):
    with pytest.raises(NotYet) as fault:
        Exercise("means", solution, CASES, hint="", **settings).judge(answer)
    return fault.value.details.get("Notice", "")


def test_right_values_under_wrong_labels_are_named():
    assert "wrong labels" in notice(lambda column: means(column).set_axis(list("cba")))


@pytest.mark.parametrize("expected_is_sorted", [True, False])
def test_a_rule_is_found_whatever_the_order_of_the_labels(expected_is_sorted):
    said = notice(
        lambda column: 2 * means(column, not expected_is_sorted),
        solution=lambda column: means(column, expected_is_sorted),
    )
    assert "is 2 times the expected one" in said


def test_a_miss_of_a_strict_tolerance_is_not_given_a_false_rule():
    assert "On every case" not in notice(lambda column: means(column) * (1 + 1e-7), tolerance=1e-9)
