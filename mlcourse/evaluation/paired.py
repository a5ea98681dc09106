"""The result of comparing two models that were scored on the same folds, or the same rows."""

from typing import Literal, NamedTuple

Verdict = Literal["A is better", "B is better", "cannot tell"]


class PairedResult(NamedTuple):
    """What `corrected_t_test` or `mcnemar_test` found.

    Attributes
    ----------
    difference : float
        A's mean score, or accuracy, minus B's.
    low, high : float
        The ends of a confidence interval for the true difference.
    p_value : float
        Roughly how often two equally good models would differ by this much, either way.
    verdict : str
        "A is better" or "B is better" if ``p_value < 1 - confidence``, or else "cannot tell".
    """

    difference: float
    low: float
    high: float
    p_value: float
    verdict: Verdict
