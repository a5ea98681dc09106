from itertools import product

import numpy as np
import pytest
from scipy import stats

from mlcourse.evaluation.baseline import against_baseline
from mlcourse.evaluation.measures import ACCURACY, BALANCED_ACCURACY, F1, ROC_AUC, mean_cost

pytestmark = pytest.mark.filterwarnings("error")
Y = np.arange(120) % 2


@pytest.mark.parametrize("measure", [ACCURACY, BALANCED_ACCURACY, F1, ROC_AUC, mean_cost(2)])
@pytest.mark.parametrize("groups", [None, np.arange(120) // 4])
def test_right_answers_win_wrong_ones_lose_and_the_constant_does_neither(measure, groups):
    ones = np.ones_like(Y)
    verdicts = [against_baseline(measure, Y, each, ones, 1, groups) for each in (Y, 1 - Y, ones)]
    assert verdicts == ["better", "worse", "cannot tell"]


@pytest.mark.parametrize("measure", [ACCURACY, BALANCED_ACCURACY, F1, ROC_AUC, mean_cost(2)])
def test_three_perfect_groups_prove_nothing_however_large(measure):
    groups = np.where(Y == 1, 2, np.arange(120) // 60)
    assert against_baseline(measure, Y, Y, np.ones_like(Y), 1, groups) == "cannot tell"


@pytest.mark.parametrize("measure", [BALANCED_ACCURACY, F1, ROC_AUC])
@pytest.mark.parametrize(("n_positive", "n_negative"), [(1, 4), (3, 3), (4, 20)])
def test_flagging_at_random_seldom_wins_at_any_rate(measure, n_positive, n_negative):
    y = np.arange(n_positive + n_negative) < n_positive
    rates, chance_of_a_win = np.linspace(0.01, 0.99, 99), 0
    for found, alarms in product(range(n_positive + 1), range(n_negative + 1)):
        flagged = np.append(np.arange(n_positive) < found, np.arange(n_negative) < alarms)
        if against_baseline(measure, y, flagged, np.ones_like(y), True) == "better":
            chance_of_found = stats.binom.pmf(found, n_positive, rates)
            chance_of_a_win += chance_of_found * stats.binom.pmf(alarms, n_negative, rates)
    assert np.max(chance_of_a_win) < 0.03


def test_the_constant_may_be_a_class_that_the_rows_lack():
    y = np.array(["a", "b"] * 20)
    assert against_baseline(ACCURACY, y, y, ["c"] * 40) == "better"


def test_a_second_model_is_no_baseline():
    with pytest.raises(ValueError, match="use mcnemar_test"):
        against_baseline(ACCURACY, Y, Y, 1 - Y)


@pytest.mark.parametrize(("accuracy", "least", "most"), [(0.5, 0, 0.04), (0.8, 0.85, 1)])
def test_in_ten_groups_luck_seldom_wins_and_skill_mostly_does(accuracy, least, most):
    rng, groups = np.random.default_rng(0), np.arange(120) // 12
    wins = []
    for _ in range(200):
        y = rng.integers(2, size=120)
        answers = np.where(rng.random(120) < accuracy, y, 1 - y)
        wins.append(against_baseline(ACCURACY, y, answers, 0 * y, groups=groups) == "better")
    assert least <= np.mean(wins) <= most
