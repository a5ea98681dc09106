"""Compare two models that were scored on the same folds."""

import warnings
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from mlcourse.evaluation.paired import PairedResult
from mlcourse.inputs.settings import require_number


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
    a = _as_scores(scores_a, "scores_a")
    b = _as_scores(scores_b, "scores_b")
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
    if low > 0:
        return PairedResult(mean, low, high, p_value, "A is better")
    if high < 0:
        return PairedResult(mean, low, high, p_value, "B is better")
    return PairedResult(mean, low, high, p_value, "cannot tell")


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
