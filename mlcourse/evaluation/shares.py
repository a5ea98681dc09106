"""95% intervals from a formula, for the measures that are shares of independent rows."""

import numpy as np
from scipy import stats

from mlcourse.evaluation.intervals import Interval, accuracy_interval


def share_interval(right: np.ndarray) -> Interval:
    """Return an interval for the chance that an entry of ``right`` is True.

    It is Wilson's, but for one weak spot. With only one or two rows on one side, Wilson's interval
    stops too far from 0 or 1, and its coverage can fall to 84%. That end is then replaced by the
    exact one-sided limit, much as Brown, Cai and DasGupta (2001) advise.

    >>> np.round(share_interval(np.arange(20) < 17), 2).tolist()
    [0.64, 0.95]
    """
    if len(right) == 0:
        return Interval(0.0, 1.0)
    hits = int(right.sum())
    misses = len(right) - hits
    low, high = accuracy_interval(hits, len(right))
    if hits in (1, 2):
        low = float(stats.beta.ppf(0.05, hits, misses + 1))
    if misses in (1, 2):
        high = float(stats.beta.ppf(0.95, hits + 1, misses))
    return Interval(low, high)


def accuracy(y: np.ndarray, predicted: np.ndarray) -> Interval:
    """Accuracy is a share of all the rows."""
    return share_interval(y == predicted)


def recall(real: np.ndarray, flagged: np.ndarray) -> Interval:
    """Recall is a share of the positive rows."""
    return share_interval(flagged[real])


def specificity(real: np.ndarray, flagged: np.ndarray) -> Interval:
    """Specificity is a share of the negative rows."""
    return share_interval(~flagged[~real])


def precision(real: np.ndarray, flagged: np.ndarray) -> Interval:
    """Precision is a share of the flagged rows."""
    return share_interval(real[flagged])


def f1(real: np.ndarray, flagged: np.ndarray) -> Interval:
    """F1 is 2s / (1 + s). Of the rows that are positive or flagged, s is the share that is both."""
    both = real & flagged
    low, high = share_interval(both[real | flagged])
    return Interval(2 * low / (1 + low), 2 * high / (1 + high))


def balanced_accuracy(y: np.ndarray, predicted: np.ndarray) -> Interval:
    """Balanced accuracy is the mean of several shares, one for each class."""
    classes, sizes = np.unique(y, return_counts=True)
    recalls, intervals = [], []
    for label in classes:
        found = predicted[y == label] == label
        recalls.append(found.mean())
        intervals.append(share_interval(found))
    joined = interval_of_mean(recalls, intervals)
    if len(classes) <= 2:
        return joined

    # Joining many small classes gives too narrow an interval. So treat the mean as one share too,
    # of as many rows as would make it equally unsure.
    n_rows = round(len(classes) ** 2 / np.sum(1 / sizes))
    hits = round(n_rows * float(np.mean(recalls)))
    as_one = share_interval(np.arange(n_rows) < hits)
    return Interval(min(joined.low, as_one.low), max(joined.high, as_one.high))


def interval_of_mean(scores: list[float], intervals: list[Interval]) -> Interval:
    """Join the intervals of independent scores. Their margins add in squares (Newcombe, 1998)."""
    lows, highs = np.transpose(intervals)
    below = np.linalg.norm(scores - lows) / len(scores)
    above = np.linalg.norm(highs - scores) / len(scores)
    mean = np.mean(scores)
    return Interval(float(mean - below), float(mean + above))
