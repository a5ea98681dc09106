"""Does a model beat the baseline, which gives every test row the same answer?"""

from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from mlcourse.evaluation.intervals import Interval
from mlcourse.evaluation.mcnemar import compare_rows
from mlcourse.evaluation.measures import (
    ACCURACY,
    BALANCED_ACCURACY,
    ROC_AUC,
    Measure,
    resample_labels,
)

BaselineVerdict = Literal["better", "worse", "cannot tell"]

#: With fewer groups, a useless model wins in all of them too often: one time in 16 with four.
FEWEST_GROUPS = 5


def against_baseline(
    measure: Measure,
    y: ArrayLike,
    answers: ArrayLike,
    constant_answers: ArrayLike,
    positive: Any = None,
    groups: ArrayLike | None = None,
) -> BaselineVerdict:
    """Say how the answers compare with a constant answer on the same rows.

    The verdict is "cannot tell" unless a 95% interval for the difference leaves out zero.

    >>> y = [0, 1] * 20
    >>> against_baseline(ACCURACY, y, y, [0] * 40)
    'better'
    """
    if len(np.unique(constant_answers)) != 1:
        raise ValueError(
            "A baseline gives every row the same answer, and constant_answers holds several. "
            "To compare two models, use mcnemar_test."
        )
    lead = lead_interval(measure, y, answers, constant_answers, positive, groups)
    rounding = 1e-12
    if lead.low > rounding:
        return "better"
    if lead.high < -rounding:
        return "worse"
    return "cannot tell"


def lead_interval(
    measure: Measure,
    y: ArrayLike,
    answers: ArrayLike,
    constant_answers: ArrayLike,
    positive: Any,
    groups: ArrayLike | None,
) -> Interval:
    """Return a 95% interval for how much better the answers are than the constant."""
    if measure == ACCURACY:
        model_right, constant_right = np.equal(y, answers), np.equal(y, constant_answers)
        test = compare_rows(model_right, constant_right)
        if groups is None:
            return Interval(test.low, test.high)
        low, high = _mean_by_groups(1.0 * model_right - constant_right, np.asarray(groups))
        return Interval(min(low, test.low), max(high, test.high))

    if measure not in (BALANCED_ACCURACY, ROC_AUC):
        return _resampled_lead(measure, y, answers, constant_answers, positive, groups)

    # In these two, a constant has the same score on any rows. Only the model's score is unsure.
    baseline = measure.score(y, constant_answers, positive)
    low, high = measure.interval(y, answers, positive, groups)
    lead = Interval(low - baseline, high - baseline)
    if measure == ROC_AUC:
        return lead
    resampled = _resampled_lead(measure, y, answers, constant_answers, positive, groups)
    return Interval(min(lead.low, resampled.low), max(lead.high, resampled.high))


def _mean_by_groups(leads: np.ndarray, groups: np.ndarray) -> Interval:
    """Return Student's interval for the mean of each row's lead, with the groups as the evidence.

    The standard error is the jackknife's: it sees how far the mean moves without each group.
    """
    group = pd.factorize(groups)[0]
    sums, sizes = np.bincount(group, weights=leads), np.bincount(group)
    worth = sizes.sum() ** 2 / np.sum(sizes**2)  # Uneven groups are worth fewer equal ones.
    if round(worth) < FEWEST_GROUPS:
        return Interval(-1.0, 1.0)

    without_each = (leads.sum() - sums) / (len(leads) - sizes)
    variance = (len(sizes) - 1) * np.mean((without_each - leads.mean()) ** 2)
    variance = max(variance, leads.var() / len(leads))  # A few groups can agree by luck.
    # The test may lack the rare group in which the model fails. This allows for half of one.
    unseen_group = np.sqrt(np.mean(leads**2)) / (2 * worth)
    margin = stats.t.isf(0.025, worth - 1) * np.sqrt(variance) + unseen_group
    return Interval(max(leads.mean() - margin, -1.0), min(leads.mean() + margin, 1.0))


def _resampled_lead(
    measure: Measure,
    y: ArrayLike,
    answers: ArrayLike,
    constant_answers: ArrayLike,
    positive: Any,
    groups: ArrayLike | None,
) -> Interval:
    """Score the answers and the constant on the same resamples, and take the difference."""
    constant = measure.rows(y, constant_answers, positive).answers[0]

    def lead(y: np.ndarray, answers: np.ndarray, weights: np.ndarray) -> np.ndarray:
        model = measure.formula(y, answers, weights)
        baseline = measure.formula(y, np.full(len(y), constant), weights)
        return model - baseline if measure.higher_is_better else baseline - model

    group = None if groups is None else np.asarray(groups)
    resamples = resample_labels(lead, measure.rows(y, answers, positive), group)
    return resamples.cautious_interval()  # A win is a claim, so it must be the surer.
