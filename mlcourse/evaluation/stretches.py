"""Groups for test rows that follow each other in time."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata

#: A stretch is long enough to be worth this many independent rows, at least.
INDEPENDENT_ROWS = 4


def stretches_of_time(times: ArrayLike, right: ArrayLike | None = None) -> np.ndarray:
    """Cut the rows into stretches of time, and return the number of each row's stretch.

    Rows that are close in time depend on each other, as the rows of one patient do. Long stretches
    are nearly independent, so an interval can treat them as groups. Of n rows there are about √n
    stretches, and rows of one time stay together. ``right`` marks the rows that the model gets
    right. If its mistakes come in long runs, the stretches are longer and fewer.

    >>> stretches_of_time([10, 20, 30, 40, 50, 60, 60, 70, 80]).tolist()
    [0, 0, 0, 1, 1, 1, 1, 2, 2]
    """
    rows_before = rankdata(times, method="min").astype(int) - 1
    n_rows = len(rows_before)
    n_stretches = math.isqrt(n_rows)
    if right is not None:
        in_order = np.asarray(right, dtype=float)[np.argsort(rows_before, kind="stable")]
        most = int(_independent_rows(in_order) / INDEPENDENT_ROWS)
        n_stretches = max(1, min(n_stretches, most))
    return rows_before * n_stretches // n_rows


def _independent_rows(series: np.ndarray) -> float:
    """Return how many independent rows a series is worth, from how each follows the one before."""
    centred = series - series.mean()
    if not centred.any():
        return len(series)
    correlation = (centred[1:] @ centred[:-1]) / (centred @ centred)
    return len(series) * (1 - correlation) / (1 + correlation)
