"""Dividing the rows into k folds, and the mistakes that are made in it."""

import numpy as np

from mlcourse.exercises.exercise import RuleExercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics import kfold_rules as rules
from mlcourse.exercises.topics.row_numbers import FROM_ONE


def kfold(n_samples: int, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Cut the rows into k parts, of which the first few take one leftover row each."""
    rows = np.arange(n_samples)
    size, leftover_rows = divmod(n_samples, k)
    folds, start = [], 0
    for fold in range(k):
        stop = start + size + (fold < leftover_rows)
        val = rows[start:stop]
        train = np.concatenate([rows[:start], rows[stop:]])
        folds.append((train, val))
        start = stop
    return folds


EXTRA, TRAIN = "(fold < leftover_rows)", "np.concatenate([rows[:start], rows[stop:]])"
MISTAKES = [
    Edit(*rules.EXTRA_FOLDS, {"range(k)": "range(0, n_samples, size)", EXTRA: "0"}),
    Edit(*rules.ONE_FOLD, {"start = stop": "break"}),
    Edit(*rules.VALS_OVERLAP, {"start:stop": "start : stop + 1"}),
    Edit(*rules.DROPPED, {"start:stop": "start + 1 : stop"}),
    Edit(*rules.LEFTOVERS, {EXTRA: "0"}),
    Edit(*rules.SWAPPED, {"(train, val)": "(val, train)"}),
    Edit(*rules.ALL_ALIKE, {"return folds": "return folds[:1] * k"}),
    Edit(*rules.SEEN, {TRAIN: "rows"}),
    Edit(*rules.UNTRAINED, {TRAIN: "rows[stop:]"}),
    Edit(*rules.REPEATED, {TRAIN: f"{TRAIN}.repeat(2)"}),
    Edit(*rules.ALL_TO_ONE, {EXTRA: "leftover_rows * (fold == k - 1)"}),
    Edit(*rules.UNEVEN, {EXTRA: "(leftover_rows > 0)"}),
    Edit(*FROM_ONE, {"np.arange(n_samples)": "np.arange(n_samples) + 1"}),
]
STEPS = ("size", "leftover_rows", "fold", "val", "train")
KFOLD = RuleExercise("kfold", ("n_samples", "k"), rules.kfold_rules, MISTAKES, kfold, STEPS)
