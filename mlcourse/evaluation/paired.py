"""Compare two models that were scored on the same folds, or on the same test rows."""

import warnings
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from mlcourse.inputs.columns import as_predictions, one_per_row
from mlcourse.inputs.settings import require_number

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


def corrected_t_test(
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    k: int | None = None,
    val_share: float | None = None,
    confidence: float = 0.95,
) -> PairedResult:
    """Test whether two models differ, from their scores on the same folds or random splits.

    Folds share training rows, so their scores are not independent, and the ordinary paired
    t-test raises too many false alarms. Nadeau and Bengio (2003) widen its standard error from
    ``s * sqrt(1/J)`` to ``s * sqrt(1/J + validation rows / training rows)``, where ``s`` is
    the standard deviation of the ``J`` differences. Bouckaert and Frank (2004) apply this to
    repeated K-fold cross-validation, where that ratio is ``1 / (k - 1)``. It is an
    approximation: the rate of false alarms can be above or below ``1 - confidence``.

    Parameters
    ----------
    scores_a, scores_b : array-like
        One score a split, from the same splits in the same order. Higher must mean better.
    k : int, optional
        For K folds (``KFold``, ``StratifiedKFold``, repeated or not): the folds in one repeat.
    val_share : float, optional
        For random splits (``ShuffleSplit``, or ``train_test_split`` in a loop), in place of ``k``:
        the share of the rows that each validates on. Their number is no ``k``: passing it as one
        makes the interval too narrow, and the scores alone cannot show that slip.
    confidence : float, default=0.95
        The confidence level of the interval and the verdict.

    Returns
    -------
    PairedResult
        If the difference is the same on every fold, there is no measure of the noise: the interval
        is unbounded, ``p_value`` is 1, the verdict is "cannot tell", and a lead gets a warning.

    Examples
    --------
    >>> a = [0.90, 0.85, 0.80, 0.95, 0.85]
    >>> b = [0.85, 0.85, 0.70, 0.85, 0.90]
    >>> result = corrected_t_test(a, b, k=5)
    >>> print(f"{result.difference:.2f} ({result.low:.2f} to {result.high:.2f}): {result.verdict}")
    0.04 (-0.08 to 0.16): cannot tell
    """
    a, b = _as_scores(scores_a, "scores_a"), _as_scores(scores_b, "scores_b")
    if len(a) != len(b):
        raise ValueError(
            f"scores_a has {len(a)} scores and scores_b has {len(b)}. Score both models on the "
            "same folds: give both the same splitter, with a fixed random_state."
        )
    ratio = _validation_to_training(len(a), k, val_share)
    require_number("confidence", confidence, above=0, below=1)
    differences = a - b
    mean = float(differences.mean())

    # 0.90 - 0.85 and 0.85 - 0.80 differ in their last bits, and that is not spread.
    rounding = 1e-12 * np.abs([a, b]).max()
    if np.ptp(differences) <= rounding:
        if abs(mean) > rounding:
            warnings.warn(
                f"The scores differ by {mean:.3g} on every fold, so the test has no measure of "
                "the noise and cannot tell. Report the difference itself, or score both models "
                "on more folds, for example with RepeatedStratifiedKFold.",
                stacklevel=2,
            )
        return PairedResult(mean, -np.inf, np.inf, 1.0, "cannot tell")

    standard_error = differences.std(ddof=1) * np.sqrt(1 / len(a) + ratio)
    degrees_of_freedom = len(a) - 1
    reach = float(stats.t.isf((1 - confidence) / 2, degrees_of_freedom) * standard_error)
    p_value = float(2 * stats.t.sf(abs(mean) / standard_error, degrees_of_freedom))
    low, high = mean - reach, mean + reach
    verdict: Verdict = "A is better" if low > 0 else "B is better" if high < 0 else "cannot tell"
    return PairedResult(mean, low, high, p_value, verdict)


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
    given = {"predicted_a": predicted_a, "predicted_b": predicted_b}
    answers = {name: one_per_row(name, given[name], y, beside="y") for name in given}
    true, said = set(labels.tolist()), {x for each in answers.values() for x in each.tolist()}
    # On the rows of one class, the other class is a wrong answer and no sign of another coding.
    classes = list(said) if true < said and len(said) == 2 else []
    a, b = (as_predictions(name, answers[name], labels, classes) == labels for name in given)
    only_a, only_b, n = int(np.sum(a & ~b)), int(np.sum(b & ~a)), len(labels)
    p_value = min(1.0, float(2 * stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5)))

    p_a, p_b = (only_a + 1) / (n + 2), (only_b + 1) / (n + 2)
    standard_error = np.sqrt((p_a + p_b - (p_a - p_b) ** 2) / (n + 2))
    reach = float(stats.norm.isf((1 - confidence) / 2) * standard_error)
    low, high = max(p_a - p_b - reach, -1.0), min(p_a - p_b + reach, 1.0)
    verdict: Verdict = "A is better" if only_a > only_b else "B is better"
    if p_value >= 1 - confidence:
        low, high, verdict = min(low, 0.0), max(high, 0.0), "cannot tell"
    return PairedResult((only_a - only_b) / n, low, high, p_value, verdict)


def _as_scores(scores: ArrayLike, name: str) -> NDArray[np.float64]:
    expected = f"{name} must be a flat list of numbers, one a fold, as cross_val_score returns"
    try:
        array = np.asarray(scores, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{expected}; {error}.") from None
    if array.ndim != 1:
        raise ValueError(f"{expected}; got shape {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError(
            f"{name} has a missing or infinite score, which usually means that a fit failed. "
            'Pass error_score="raise" to cross_val_score to see why.'
        )
    return array


def _validation_to_training(n_scores: int, k: int | None, val_share: float | None) -> float:
    """Return how many rows a split validates on, for each row that it trains on."""
    which = (
        "For K folds, repeated or not, pass every fold's score, and the folds in one repeat as k. "
        "For random splits (ShuffleSplit), leave k out and pass the share of the rows that each "
        "validates on, such as val_share=0.2."
    )
    if (k is None) == (val_share is None):
        raise ValueError(f"Give either k or val_share. {which}")
    if n_scores < 2:
        raise ValueError(
            f"The test needs the scores of two splits or more, and got {n_scores}. To compare two "
            "fitted models on one test set, use mcnemar_test."
        )
    if val_share is not None:
        require_number("val_share", val_share, above=0, below=1)
        return val_share / (1 - val_share)
    if not isinstance(k, Integral) or k < 2:
        raise ValueError(f"k must be a whole number of at least 2, not {k!r}. {which}")
    if n_scores % k:
        raise ValueError(f"{n_scores} scores cannot be whole repeats of k={k} folds. {which}")
    return 1 / (int(k) - 1)
