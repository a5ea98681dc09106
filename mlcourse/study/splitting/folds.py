"""Folds that keep each unit together, or put the past before the future."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.model_selection import StratifiedKFold

from mlcourse.study.goal import Goal
from mlcourse.study.splitting.sample import Sample
from mlcourse.study.splitting.units import describe_units, has_repeats

OUTER_FOLDS = 5
INNER_FOLDS = 3


class Fold(NamedTuple):
    """The positions of the rows to train on, and of those to validate on."""

    train: np.ndarray
    val: np.ndarray


def make_folds(sample: Sample, k: int, goal: Goal) -> list[Fold]:
    """Return ``k`` folds, less any that lack the classes to train a model or to score it."""
    if sample.times is not None:
        folds = folds_in_time(sample.times, k)
    elif has_repeats(sample.units):
        folds = folds_of_units(sample.y, sample.units, k, goal.seed)
    else:
        folds = stratified_folds(sample.y, k, goal.seed)

    usable = []
    for fold in folds:
        can_train = len(np.unique(sample.y[fold.train])) >= 2
        if can_train and goal.can_score(sample.y[fold.val]):
            usable.append(fold)
    return usable


def stratified_folds(y: np.ndarray, k: int, seed: int) -> list[Fold]:
    """Give each fold its share of every class."""
    k = min(k, np.bincount(y).max())
    if k < 2:
        return []
    splitter = StratifiedKFold(k, shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # A class may have fewer than k rows.
        return [Fold(train, val) for train, val in splitter.split(y, y)]


def folds_of_units(y: np.ndarray, units: np.ndarray, k: int, seed: int) -> list[Fold]:
    """Deal whole units to the folds like cards: kind by kind, and the largest first.

    scikit-learn's StratifiedGroupKFold does this job too, but takes minutes on many small units.
    """
    in_order_met = describe_units(units, y).loc[list(dict.fromkeys(units))]
    pack = in_order_met.sample(frac=1, random_state=seed)
    pack = pack.sort_values(["kind", "size"], ascending=[True, False])
    pack["fold"] = np.arange(len(pack)) % k
    return folds_from_numbers(pack["fold"].loc[units].to_numpy())


def folds_from_numbers(numbers: np.ndarray) -> list[Fold]:
    """Return the folds in which the rows with one number are validated together."""
    folds = []
    for number in np.unique(numbers):
        folds.append(Fold(np.flatnonzero(numbers != number), np.flatnonzero(numbers == number)))
    return folds


def folds_in_time(times: np.ndarray, k: int) -> list[Fold]:
    """Train on all the past and validate on the next block, as TimeSeriesSplit does."""
    block = blocks_in_order(times, k + 1)
    folds = []
    for number in range(1, k + 1):
        folds.append(Fold(np.flatnonzero(block < number), np.flatnonzero(block == number)))
    return folds


def blocks_in_order(values: np.ndarray, n_blocks: int) -> np.ndarray:
    """Cut the rows into equal blocks, from the lowest value up. Equal values share a block."""
    lower_rows = rankdata(values, method="min") - 1
    return lower_rows * n_blocks // len(values)
