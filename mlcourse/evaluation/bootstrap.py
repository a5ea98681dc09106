"""An interval for any metric, from resampling the test rows."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from mlcourse.evaluation import possible
from mlcourse.evaluation.resampling import Rows, resample
from mlcourse.inputs.codings import require_same_coding
from mlcourse.inputs.columns import column_beside, one_per_row
from mlcourse.inputs.labels import MAX_CLASSES, check_same_rows
from mlcourse.inputs.settings import Seed, require_number, require_seed

Metric = Callable[[Any, Any], float]


def bootstrap_interval(
    metric: Metric,
    y: ArrayLike,
    predicted: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
    random_state: Seed = None,
) -> tuple[float, float]:
    """Return a bootstrap interval for one fitted model's score, from 1,000 resamples.

    With plenty of rows it is close to the plain percentile interval (Efron, 1979). With few rows
    of a class, or few groups, that one is far too narrow, since a resample cannot hold a mistake
    that the test set lacks. So each resample here also holds one imagined row, or group: the
    worst for the score in half of them, and the best in the others. The rows get random weights,
    as in the Bayesian bootstrap (Rubin, 1981), and are repeated to match.

    For the ROC area on few positive rows, `SealedTestSet.report` gives a narrower interval.

    Parameters
    ----------
    metric : callable
        Called as ``metric(y, predicted)`` on arrays, like the functions in ``sklearn.metrics``.
    y, predicted : array-like
        The true labels, and what the metric needs for each row: a label, a score or probabilities.
    groups : array-like, optional
        A group for each row, such as the patient it came from. Whole groups are then resampled.
    confidence : float, default=0.95
        About how often such an interval should contain the true score.
    random_state : int, RandomState or None, default=None
        The seed for resampling.

    Examples
    --------
    >>> y, predicted = [0, 1] * 100, [0, 1] * 80 + [1, 0] * 20
    >>> low, high = bootstrap_interval(lambda y, p: np.mean(y == p), y, predicted, random_state=0)
    >>> print(f"{low:.1f} to {high:.1f}")
    0.7 to 0.9
    """
    if not callable(metric):
        raise TypeError(f"metric is a function such as sklearn.metrics.f1_score, not {metric!r}.")
    require_number("confidence", confidence, above=0, below=1)
    require_seed(random_state)
    seen = _as_rows(y, predicted)
    group = None if groups is None else column_beside(y, "y", "groups", groups)
    rng = check_random_state(random_state)

    # scikit-learn would warn of every resample that lacks a class.
    with warnings.catch_warnings(action="ignore"):
        imaginable = _possible_rows(metric, seen)
        if np.ndim(metric(seen.y, seen.answers)) != 0:
            raise ValueError("metric must return one number. Take an interval for each, in turn.")
        formula = partial(_score_each_resample, metric, rng)
        low, high = resample(formula, seen, imaginable, group, rng).interval(confidence)

    if np.isnan(low):
        raise ValueError("The metric has no value on these rows. Look at metric(y, predicted).")
    if low == high:
        raise ValueError(
            f"The metric is {low:g} on nearly every resample, so resampling cannot tell how sure "
            "it is. For a share use accuracy_interval, and for the ROC area SealedTestSet.report."
        )
    return low, high


def _as_rows(y: ArrayLike, predicted: ArrayLike) -> Rows:
    """Check the labels and the answers, and return them as arrays."""
    labels = one_per_row("y", y)
    check_same_rows(y, predicted, "predicted", "y")
    if len(np.unique(labels)) > MAX_CLASSES:
        raise ValueError(
            f"y has more than {MAX_CLASSES:,} distinct values, so it does not hold classes. For a "
            "measurement, use scipy.stats.bootstrap."
        )
    answers = np.asarray(predicted)
    if pd.isna(answers).any():
        raise ValueError("predicted has missing values (NaN or None). Give every row an answer.")
    if answers.dtype == object:  # Such as numbers from one of pandas' own types.
        answers = np.array(answers.tolist())
    return Rows(labels, answers)


def _possible_rows(metric: Metric, seen: Rows) -> Rows:
    """Return the rows that can be imagined. They depend on whether the answers are labels."""
    columns = seen.answers.reshape(len(seen.y), -1).T
    if len(columns) > 2 or not _are_labels(metric, seen):
        return possible.with_extreme_scores(seen)
    for column in columns:  # Two columns are two models, whose scores the metric compares.
        require_same_coding("predicted", seen.y, column)
    return possible.with_any_label(seen)


def _are_labels(metric: Metric, seen: Rows) -> bool:
    """Say whether the answers are predicted labels, in any coding, and not scores."""
    true = set(seen.y.tolist())
    strangers = set(seen.answers.ravel().tolist()) - true
    if not strangers or seen.answers.dtype.kind not in "biuf":
        return True
    if len(strangers) > len(true) or any(answer % 1 != 0 for answer in strangers):
        return False
    return not _only_ranks(metric, seen)


def _only_ranks(metric: Metric, seen: Rows) -> bool:
    """Say whether the metric, like the ROC area, uses only the order of the answers."""
    try:
        score = metric(seen.y, seen.answers)
        return bool(score != 0 and score == metric(seen.y, seen.answers + 10.5))
    except (TypeError, ValueError, IndexError):
        return False


def _score_each_resample(
    metric: Metric,
    rng: np.random.RandomState,
    y: np.ndarray,
    answers: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """Call the metric once for each set of weights, with each row repeated as its weight says."""
    # Rounding a running total passes what one row loses on to the next. With like rows side by
    # side, each kind of row then keeps its weight to within one row.
    columns = [*answers.reshape(len(y), -1).T, y]
    order = np.lexsort([pd.factorize(column, sort=True)[0] for column in columns])
    running_total = np.cumsum(weights[:, order], axis=1)
    rounded_total = np.floor(running_total + rng.random((len(weights), 1))).astype(int)
    all_repeats = np.diff(rounded_total, axis=1, prepend=0)

    scores = []
    for repeats in all_repeats:
        rows = np.repeat(order, repeats)
        try:
            scores.append(float(metric(y[rows], answers[rows])))
        except (ValueError, ZeroDivisionError):  # Such as a recall with no positive row.
            scores.append(np.nan)
    return np.array(scores)
