"""A 95% interval for the area under the ROC curve.

It joins two published intervals, since neither is enough alone. Newcombe's needs only the area and
the size of each class, so it holds up on a few rows, but it assumes that the scores of both classes
are spread alike. DeLong's measures the spread, which takes more rows.
"""

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

from mlcourse.evaluation.intervals import Interval

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def area_interval(
    area: float, real: np.ndarray, scores: np.ndarray, groups: np.ndarray | None
) -> Interval:
    """Return the interval round the ``area`` of these scores. ``real`` marks the positive rows."""
    group = np.arange(len(real)) if groups is None else pd.factorize(groups)[0]
    n_positive = _effective_count(group[real])
    n_negative = _effective_count(group[~real])

    newcombe = _newcombe(area, n_positive, n_negative)
    if area in (0, 1):  # Every row then ranks alike, and there is no spread to measure.
        return newcombe
    n_rarer = min(n_positive, n_negative)
    delong = _delong(area, real, scores, group, n_rarer)

    # Newcombe's counts a whole group as one row, which is too cautious for many large groups.
    # A kind of group that n groups all missed is rarer than 3 in n, so it can do only that harm.
    unseen = 3 / n_rarer
    low = np.clip(newcombe.low, delong.low - unseen, delong.low)
    high = np.clip(newcombe.high, delong.high, delong.high + unseen)
    return Interval(float(low), float(high))


def _effective_count(group: np.ndarray) -> float:
    """Count the groups. If a few large ones hold most of the rows, the count is that much less."""
    sizes = np.bincount(group)
    return float(sizes.sum() ** 2 / np.sum(sizes**2))


def _newcombe(area: float, n_positive: float, n_negative: float) -> Interval:
    """Return the true areas that are within Z standard errors of ``area`` (Newcombe, 2006)."""
    n = (n_positive + n_negative) / 2 - 1

    def beyond_reach(true: float) -> float:
        shared_rows = n * (1 - true) / (2 - true) + n * true / (1 + true)
        variance = true * (1 - true) * (1 + shared_rows) / (n_positive * n_negative)
        return abs(true - area) - Z * np.sqrt(variance)

    # Each end lies between a point that is within reach and one that is not.
    inside = float(np.clip(area, 1e-12, 1 - 1e-12))
    low = optimize.brentq(beyond_reach, 0, inside) if area > 0 else 0.0
    high = optimize.brentq(beyond_reach, inside, 1) if area < 1 else 1.0
    return Interval(low, high)


def _delong(
    area: float, real: np.ndarray, scores: np.ndarray, group: np.ndarray, n_rarer: float
) -> Interval:
    """Return the interval from how much each group moves the area (DeLong and others, 1988).

    Adding up the rows of a group first is Obuchowski's (1997) form of it.
    """
    n_positive, n_negative = int(real.sum()), int((~real).sum())
    rank = stats.rankdata(scores)

    # A row's rank among all, less its rank in its own class, counts the other class below it.
    negatives_below = rank[real] - stats.rankdata(scores[real])
    positives_above = n_positive - (rank[~real] - stats.rankdata(scores[~real]))
    influence = np.empty(len(real))
    influence[real] = (negatives_below / n_negative - area) / n_positive
    influence[~real] = (positives_above / n_positive - area) / n_negative

    degrees_of_freedom = max(n_rarer - 1, 1)
    variance = float(np.sum(np.bincount(group, weights=influence) ** 2))
    variance *= (degrees_of_freedom + 1) / degrees_of_freedom
    reach = stats.t.ppf(0.975, degrees_of_freedom) * np.sqrt(variance)

    # On the scale of log-odds the interval stays between 0 and 1, and leans away from the ends.
    log_odds = special.logit(area)
    log_odds_reach = reach / (area * (1 - area))
    low = special.expit(log_odds - log_odds_reach)
    high = special.expit(log_odds + log_odds_reach)
    return Interval(float(low), float(high))
