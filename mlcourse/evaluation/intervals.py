"""How far a test score may be from the true accuracy."""

import math
from statistics import NormalDist
from typing import NamedTuple

from mlcourse.inputs.settings import require_count, require_number


class Interval(NamedTuple):
    """The two ends of a confidence interval."""

    low: float
    high: float


def accuracy_interval(correct: int, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """Return Wilson's confidence interval for the true accuracy of one fitted model.

    It assumes independent test rows that played no part in fitting or choosing the model.

    Parameters
    ----------
    correct : int
        The number of test rows predicted correctly: a count, not a share.
    total : int
        The number of test rows.
    confidence : float, default=0.95
        About how often such an interval should contain the true accuracy.

    Examples
    --------
    >>> low, high = accuracy_interval(17, 20)
    >>> print(f"{low:.0%} to {high:.0%}")
    64% to 95%
    """
    require_count("total (the number of test rows)", total)
    require_number("confidence", confidence, above=0, below=1)
    # accuracy * total is a natural way to get the count, and may miss it by a rounding error.
    if isinstance(correct, float) and abs(correct - round(correct, 0)) < 1e-6:
        correct = round(correct)
    require_count("correct (a count of rows, not a share)", correct, at_least=0, at_most=total)

    n, p = int(total), int(correct) / int(total)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    half_width = z * math.sqrt(p * (1 - p) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    # At a score of 0 or 1, rounding would leave that end a hair away from it.
    low = centre - half_width if p > 0 else 0.0
    high = centre + half_width if p < 1 else 1.0
    return low, high
