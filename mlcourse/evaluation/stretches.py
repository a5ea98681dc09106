"""Groups for test rows that follow each other in time."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata


def stretches_of_time(times: ArrayLike) -> np.ndarray:
    """Cut n rows into about √n stretches of time, and return the number of each row's stretch.

    Rows that are close in time depend on each other, as the rows of one patient do. Long stretches
    are nearly independent, so an interval can treat them as groups. More rows give both longer
    stretches and more of them. Rows of one time stay together.

    >>> stretches_of_time([10, 20, 30, 40, 50, 60, 60, 70, 80]).tolist()
    [0, 0, 0, 1, 1, 1, 1, 2, 2]
    """
    rows_before = rankdata(times, method="min").astype(int) - 1
    n_rows = len(rows_before)
    return rows_before * math.isqrt(n_rows) // n_rows
