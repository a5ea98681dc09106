"""Compare two fitted models that answered the same test rows."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from mlcourse.evaluation.intervals import Interval
from mlcourse.evaluation.paired import PairedResult, Verdict
from mlcourse.inputs.codings import require_same_coding
from mlcourse.inputs.columns import column_beside, one_per_row
from mlcourse.inputs.settings import require_number


def mcnemar_test(
    y: ArrayLike, predicted_a: ArrayLike, predicted_b: ArrayLike, *, confidence: float = 0.95
) -> PairedResult:
    """Test whether two fitted models differ in accuracy, from their answers on the same test rows.

    Only the rows that one gets right and the other wrong are evidence. If the two are equally
    good, each such row is a coin toss (McNemar, 1947), which gives the exact p-value and the
    verdict. The interval is Bonett and Price's (2012), widened to include zero when the verdict
    is "cannot tell". The rows must be independent. To compare recalls, pass the positive rows.

    Parameters
    ----------
    y, predicted_a, predicted_b : array-like of shape (n,)
        The true labels, and the labels that each model predicts.
    confidence : float, default=0.95
        The confidence level of the interval and the verdict.

    Examples
    --------
    >>> y = [0, 1] * 50
    >>> a, b = [1, 0] * 4 + y[8:], y[:80] + [1, 0] * 10  # wrong on 8 rows, and on 20 others
    >>> result = mcnemar_test(y, a, b)
    >>> print(f"{result.difference:.2f}, p = {result.p_value:.3f}: {result.verdict}")
    0.12, p = 0.036: A is better
    """
    require_number("confidence", confidence, above=0, below=1)
    labels = one_per_row("y", y)
    answers_a = column_beside(y, "y", "predicted_a", predicted_a)
    answers_b = column_beside(y, "y", "predicted_b", predicted_b)
    require_same_coding("predicted_a", labels, answers_a)
    require_same_coding("predicted_b", labels, answers_b)
    return compare_rows(answers_a == labels, answers_b == labels, confidence)


def compare_rows(
    a_right: np.ndarray, b_right: np.ndarray, confidence: float = 0.95
) -> PairedResult:
    """Do McNemar's test, given which rows each model gets right."""
    only_a = int(np.sum(a_right & ~b_right))
    only_b = int(np.sum(b_right & ~a_right))
    difference = (only_a - only_b) / len(a_right)

    one_tail = float(stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5))
    p_value = min(2 * one_tail, 1.0)
    low, high = _bonett_price(only_a, only_b, len(a_right), confidence)
    if p_value >= 1 - confidence:
        return PairedResult(difference, min(low, 0.0), max(high, 0.0), p_value, "cannot tell")
    verdict: Verdict = "A is better" if only_a > only_b else "B is better"
    return PairedResult(difference, low, high, p_value, verdict)


def _bonett_price(only_a: int, only_b: int, n: int, confidence: float) -> Interval:
    """Return the normal interval for the difference, after adding one row that each model wins."""
    share_a = (only_a + 1) / (n + 2)
    share_b = (only_b + 1) / (n + 2)
    centre = share_a - share_b
    standard_error = math.sqrt((share_a + share_b - centre**2) / (n + 2))
    reach = float(stats.norm.isf((1 - confidence) / 2)) * standard_error
    return Interval(max(centre - reach, -1.0), min(centre + reach, 1.0))
