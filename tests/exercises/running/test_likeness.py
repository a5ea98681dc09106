"""Which results count as the expected one."""

import numpy as np
import pandas as pd
import pytest

from mlcourse.exercises import Exercise, NotYet, Prediction, RuleExercise, add_exercise
from mlcourse.exercises.catalogue import feedback_on


def feedback(expected, returned, **settings):
    return feedback_on(
        Exercise("own", lambda n: expected, [(1,)], "", **settings), lambda n: returned
    )


@pytest.mark.parametrize(
    ("expected", "returned", "tolerance", "passes"),
    [
        (4.1e-9, 0, None, False),
        (4.1e-9, -1e-7, None, False),
        (4.1e-9, 4.10001e-9, None, True),
        (0.013476, 0.0135, None, False),
        (0.013476, 0.0135, 0.01, True),
        (0.013476, 0.0137, 0.01, False),
        (1.0, 1.01, 0.01, True),
        (1000, 1001, 0.01, True),
        (10**7, 10**7 + 1, None, False),
        (0.0, 0.1 + 0.2 - 0.3, None, True),
        (0.1 + 0.2 - 0.3, 0, None, True),
        (0.1 + 0.2 - 0.3, 0, 0.01, True),
        (0.0, 1e-7, None, False),
        ([1e6, 4.1e-9], [1e6, 0], None, False),
        (np.inf, 1e308, 0.5, False),
        (np.nan, np.nan, None, True),
        (1.0, np.nan, 0.5, False),
    ],
)
def test_numbers_are_compared_relatively(expected, returned, tolerance, passes):
    assert feedback(expected, returned, tolerance=tolerance).passed == passes


@pytest.mark.parametrize("origin", [0, 1, 1e3, 1e6])
@pytest.mark.parametrize("spread", [1e-6, 1, 1e3])
def test_rounding_round_a_true_zero_passes_wherever_the_data_lie(origin, spread):
    rng = np.random.default_rng(0)
    cases = [(rng.normal(origin, spread, n),) for n in (3, 10, 100, 1000)]
    mean_residual = Exercise("own", lambda x: np.mean(x - x.mean()), cases, "")
    assert feedback_on(mean_residual, lambda x: 0)
    assert feedback_on(mean_residual, lambda x: x[::-1].mean() - x.mean())
    assert not feedback_on(mean_residual, lambda x: x.std())


SERIES = pd.Series({"a": 1.0, "b": 2.0, "c": 3.0})
TABLE = pd.DataFrame({"x": [1, 2], "y": ["p", "q"]}, index=[("a", 1), ("b", 2)])
DAYS = SERIES.set_axis(pd.to_datetime(["2020-01-01", "2020-01-02", None]))


@pytest.mark.parametrize(
    ("expected", "returned", "passes"),
    [
        (SERIES, SERIES[::-1], True),
        (SERIES, SERIES.set_axis(list("xyz")), False),
        (SERIES, SERIES.set_axis(list("cba")), False),
        (SERIES, SERIES.to_numpy(), True),
        (SERIES.to_numpy(), SERIES, True),
        (DAYS, DAYS[::-1], True),
        (TABLE, TABLE.iloc[::-1, ::-1], True),
        (TABLE, TABLE.rename(columns={"x": "z"}), False),
        (TABLE, TABLE.reset_index(drop=True), False),
        ((SERIES, 1), (SERIES[::-1], 1), True),
    ],
)
def test_a_pandas_result_is_compared_by_its_labels(expected, returned, passes):
    assert feedback(expected, returned).passed == passes


def test_the_student_is_told_of_wrong_labels_and_of_a_wrong_order():
    renamed = feedback(SERIES, SERIES.set_axis(list("xyz")))
    assert "labels ['x', 'y', 'z'], where ['a', 'b', 'c'] are expected" in renamed.details["Notice"]
    assert "another order" in feedback(SERIES, SERIES[::-1], ordered=True).details["Notice"]


def test_a_task_to_sort_must_say_that_order_counts(own_catalogue):
    with pytest.raises(ValueError, match="ordered=True"):
        add_exercise(Exercise("own", lambda s: s.sort_values(), [(SERIES,), (-SERIES,)], ""))


def test_a_prediction_has_a_tolerance():
    prediction = Prediction("own", 0.013476, "", tolerance=0.01)
    assert prediction.judge("0.0135")
    with pytest.raises(NotYet):
        prediction.judge(0.014)


@pytest.mark.parametrize("setting", [{"points": -1}, {"points": "2"}, {"points": np.nan}])
def test_senseless_points_are_refused(setting):
    for kind, arguments in [
        (Exercise, (abs, [], "")),
        (RuleExercise, ((), id)),
        (Prediction, (1, "")),
    ]:
        with pytest.raises(ValueError, match="from 0 up"):
            kind("own", *arguments, **setting)


@pytest.mark.parametrize("tolerance", [-0.1, 1, 5, "1%"])
def test_a_tolerance_that_is_no_share_is_refused(tolerance):
    with pytest.raises(ValueError, match="one per cent"):
        Prediction("own", 1, "", tolerance=tolerance)
