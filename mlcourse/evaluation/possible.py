"""The rows that a test set might have held. resampling.py imagines the worst and the best."""

from itertools import product

import numpy as np

from mlcourse.evaluation.resampling import Rows

#: With up to this many classes, each is tried as the answer for every other.
FEW_CLASSES = 10


def with_any_label(seen: Rows) -> Rows:
    """Pair every class with the right answer and with wrong ones, in each column of the answers."""
    classes = np.union1d(seen.y, seen.answers)
    if len(classes) == 1:
        classes = np.append(classes, _another_label(classes))
    n_columns = seen.answers[:1].size

    labels, answers = [], []
    for i, label in enumerate(classes):
        choices = classes if len(classes) <= FEW_CLASSES else classes[[i, i - 1]]
        for answer in product(choices, repeat=n_columns):
            labels.append(label)
            answers.append(answer)
    shape = (len(labels), *seen.answers.shape[1:])
    return Rows(np.array(labels, classes.dtype), np.array(answers, classes.dtype).reshape(shape))


def with_extreme_scores(seen: Rows) -> Rows:
    """Pair every class with the lowest and the highest answer seen, in each column."""
    extremes = np.union1d(seen.answers.argmin(axis=0), seen.answers.argmax(axis=0))
    classes = np.unique(seen.y)
    positions = np.tile(extremes, len(classes))
    return Rows(np.repeat(classes, len(extremes)), seen.answers[positions])


def _another_label(only: np.ndarray) -> np.ndarray:
    """Make up a second class, so that a wrong answer can be imagined."""
    if isinstance(only[0], str):
        return np.array([f"not {only[0]}"])
    return np.logical_not(only).astype(only.dtype)
