"""The formula of each measure.

Every row has a weight, which says how many times it counts. For a plain score, each weight is 1.
For an interval, ``weights`` holds many sets of weights, and the result has one score for each set.
Where there is a positive class, ``real`` marks its rows, and ``flagged`` marks the rows that the
model gave that class.
"""

import numpy as np


def accuracy(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the share of the rows that are predicted correctly."""
    return _ratio(weights @ (y == predicted), weights.sum(axis=-1))


def balanced_accuracy(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the mean of the classes' recalls."""
    recalls = []
    for label in np.unique(y):
        rows = y == label
        recalls.append(accuracy(y[rows], predicted[rows], weights[..., rows]))
    return np.mean(recalls, axis=0)


def recall(real: np.ndarray, flagged: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the share of the positive rows that are flagged."""
    return _ratio(weights @ (real & flagged), weights @ real)


def specificity(real: np.ndarray, flagged: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the share of the negative rows that are not flagged."""
    return recall(~real, ~flagged, weights)


def precision(real: np.ndarray, flagged: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the share of the flagged rows that are positive."""
    return _ratio(weights @ (real & flagged), weights @ flagged)


def f1(real: np.ndarray, flagged: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the harmonic mean of recall and precision."""
    found = weights @ (real & flagged)
    return _ratio(2 * found, weights @ real + weights @ flagged)


def cost_per_row(
    real: np.ndarray, flagged: np.ndarray, weights: np.ndarray, miss_cost: float
) -> np.ndarray:
    """Return the mean cost of a row, where a false alarm costs 1."""
    misses = weights @ (real & ~flagged)
    false_alarms = weights @ (flagged & ~real)
    return _ratio(miss_cost * misses + false_alarms, weights.sum(axis=-1))


def roc_area(real: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the share of the positive-negative pairs in which the positive row scores higher.

    A tie counts as half.
    """
    order = np.argsort(scores)
    real, scores, weights = real[order], scores[order], weights[..., order]

    # Entry i is the weight of the negative rows among the i lowest scores.
    negatives_so_far = np.insert(np.cumsum(weights * ~real, axis=-1), 0, 0, axis=-1)
    below = negatives_so_far[..., np.searchsorted(scores, scores[real], side="left")]
    below_or_tied = negatives_so_far[..., np.searchsorted(scores, scores[real], side="right")]

    positives = weights[..., real]
    wins = np.sum(positives * (below + below_or_tied) / 2, axis=-1)
    pairs = positives.sum(axis=-1) * negatives_so_far[..., -1]
    return _ratio(wins, pairs)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Divide. A share of no rows at all is NaN."""
    with np.errstate(invalid="ignore"):
        return part / whole
