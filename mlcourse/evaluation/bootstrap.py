"""An interval for any measure, from drawing the test rows again with replacement."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats
from sklearn.exceptions import UndefinedMetricWarning
from sklearn.utils import check_random_state

from mlcourse.inputs.columns import one_per_row
from mlcourse.inputs.labels import check_same_rows
from mlcourse.inputs.settings import Seed, require_number, require_seed

RESAMPLES = 1000
#: With fewer rows or groups of a class than this, the interval misses too often.
ENOUGH = 30


class FewRowsWarning(UserWarning):
    """A score or its interval rests on too few rows, or groups, to be trusted."""


def bootstrap_interval(
    metric: Callable[[Any, Any], float],
    y: ArrayLike,
    predicted: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
    random_state: Seed = None,
) -> tuple[float, float]:
    """Return the percentile bootstrap interval (Efron, 1979) for one fitted model's score.

    The rows are resampled 1,000 times. A `FewRowsWarning` says when not to trust the interval:
    fewer than 30 rows (or groups) hold a class, or it ends at the most extreme score drawn.
    For accuracy, recall or precision on independent rows, `accuracy_interval` is safer.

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
    labels, answers = one_per_row("y", y), np.asarray(predicted)
    check_same_rows(y, predicted, "predicted", "y")
    rows, unit = np.arange(len(labels)), "rows" if groups is None else "groups"
    group = (
        rows if groups is None else pd.factorize(one_per_row("groups", groups, y, beside="y"))[0]
    )
    if np.ndim(metric(labels, answers)) != 0:
        raise ValueError("metric must return one number. Take an interval for each, in turn.")
    if group.max() < 1:
        raise ValueError(f"Resampling needs two {unit} at least, and there is only one.")

    def score(drawn: np.ndarray) -> float:
        chosen = np.repeat(rows, np.bincount(drawn, minlength=len(drawn))[group])
        try:
            return float(metric(labels[chosen], answers[chosen]))
        except (UndefinedMetricWarning, ValueError, ZeroDivisionError):
            return np.nan  # such as the recall of a resample that drew no positive row

    with warnings.catch_warnings(action="ignore"):
        warnings.simplefilter("error", UndefinedMetricWarning)
        scores = stats.bootstrap(
            [np.unique(group)],
            score,
            n_resamples=RESAMPLES,
            batch=10,
            method="percentile",
            random_state=check_random_state(random_state),
        ).bootstrap_distribution
    scores = scores[np.isfinite(scores)]
    if len(scores) == 0:
        raise ValueError("The metric has no value on these rows: look at metric(y, predicted).")
    low, high = np.quantile(scores, [(1 - confidence) / 2, (1 + confidence) / 2])

    fewest = pd.Series(group).groupby(labels).nunique().min()
    if answers.ndim == 1 and set(answers.tolist()) <= set(labels.tolist()):  # as precision needs
        fewest = min(fewest, pd.Series(group).groupby(answers).nunique().min())
    doubts = {
        f"the rarest class, true or predicted, is in only {fewest} of the {unit}": fewest < ENOUGH,
        f"{RESAMPLES - len(scores)} resamples had no score": len(scores) < RESAMPLES,
        "it ends at the most extreme score drawn": low == scores.min() or high == scores.max(),
    }
    if reasons := [reason for reason, holds in doubts.items() if holds]:
        warnings.warn(
            f"Do not trust this bootstrap interval: {'; '.join(reasons)}. Such intervals are often "
            f"too narrow. Test on more {unit}.",
            FewRowsWarning,
            stacklevel=2,
        )
    return float(low), float(high)
