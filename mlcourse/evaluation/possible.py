"""The rows that a test set might have held. resampling.py imagines the worst and the best."""

from itertools import product

import numpy as np

from mlcourse.evaluation.resampling import Rows

#: With up to this many possible answers, each is tried for every class.
FEW = 10


def with_any_label(seen: Rows) -> Rows:
    """Pair every class with the right answer and with wrong ones, in each column of the answers."""
    classes = np.union1d(seen.y, seen.answers)
    if len(classes) == 1:
        classes = np.append(classes, _another_label(classes))
    n_columns = seen.answers[:1].size

    labels, answers = [], []
    for i, label in enumerate(classes):
        right_and_one_wrong = classes[[i, i - 1]]
        choices = classes if len(classes) <= FEW else right_and_one_wrong
        for answer in product(choices, repeat=n_columns):
            labels.append(label)
            answers.append(answer)
    answers_like_seen = _like(seen.answers, answers).reshape(-1, *seen.answers.shape[1:])
    return Rows(_like(seen.y, labels), answers_like_seen)


def with_extreme_scores(seen: Rows) -> Rows:
    """Pair every class with the lowest and the highest answer seen, in each column.

    If the answers take only a few values, each of those is tried.
    """
    classes = np.unique(seen.y)
    columns = seen.answers.reshape(len(seen.y), -1)
    _, distinct = np.unique(columns, axis=0, return_index=True)
    extremes = np.array([columns.argmin(axis=0), columns.argmax(axis=0)])

    labels: list = []
    positions: list[int] = []
    for i, label in enumerate(classes):
        if len(distinct) <= FEW:
            choices = distinct
        elif columns.shape[1] == len(classes) > FEW:  # Probabilities: its own column is enough.
            choices = extremes[:, i]
        else:
            choices = np.unique(extremes)
        labels.extend([label] * len(choices))
        positions.extend(choices)
    return Rows(_like(seen.y, labels), seen.answers[positions])


def _like(original: np.ndarray, values: list) -> np.ndarray:
    """Return the values in the original's type, so that True does not turn into 1, for example."""
    if original.dtype.kind == "U":  # Its type would cut longer text short.
        return np.array(values, dtype=str)
    return np.array(values).astype(original.dtype)


def _another_label(only: np.ndarray) -> np.ndarray:
    """Make up a second class, so that a wrong answer can be imagined."""
    if isinstance(only[0], str):
        return np.array([f"not {only[0]}"])
    return np.logical_not(only).astype(only.dtype)
