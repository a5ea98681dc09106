"""Split a table into training rows and test rows, or refuse a split that would mislead."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.evaluation.measures import BALANCED_ACCURACY
from mlcourse.study.goal import Goal
from mlcourse.study.reading import Table
from mlcourse.study.splitting.copies import find_copies
from mlcourse.study.splitting.folds import OUTER_FOLDS, make_folds
from mlcourse.study.splitting.sample import Sample
from mlcourse.study.splitting.sealing import name_rows, seal_at_random, seal_the_latest, shuffled
from mlcourse.study.splitting.units import join

FEWEST_FOLDS = 3


@dataclass(frozen=True)
class Split:
    """The two sides of a study, and where their rows stand among the labelled rows."""

    training: Sample
    test: Sample
    train_rows: np.ndarray
    test_rows: np.ndarray
    #: How many rows are copies of an earlier one.
    n_copies: int


def split_table(table: Table, own_test: Table | None, share: float, seed: int) -> Split:
    """Set the test rows aside. The training rows are shuffled, for learners that go in order."""
    _require_enough_groups(table, FEWEST_FOLDS + 1 if own_test is None else FEWEST_FOLDS)
    sample, n_copies = _as_sample(table)
    names = name_rows(table.row_keys)
    if own_test is not None:
        train_rows = shuffled(np.arange(len(sample)), names, seed)
        test, _ = _as_sample(own_test)
        return Split(sample.take(train_rows), test, train_rows, np.arange(len(test)), n_copies)

    if sample.times is not None:
        is_sealed = seal_the_latest(sample.times, share)
    else:
        drawn_by = names if table.group_values is None else np.asarray(table.group_values)
        is_sealed = seal_at_random(sample.y, sample.units, drawn_by, share, seed)
    train_rows = shuffled(np.flatnonzero(~is_sealed), names, seed)
    test_rows = np.flatnonzero(is_sealed)
    return Split(sample.take(train_rows), sample.take(test_rows), train_rows, test_rows, n_copies)


def _require_enough_groups(table: Table, fewest: int) -> None:
    if table.group_values is None:
        return
    n_groups = len(set(table.group_values))
    if n_groups < fewest:
        raise ValueError(
            f"To validate and test on new groups takes at least {fewest}, and "
            f"{table.group_column!r} has {n_groups}. Collect more. If the model is only for these "
            "same ones, leave groups= out."
        )


def _as_sample(table: Table) -> tuple[Sample, int]:
    """Return the table's rows with their units, and the number of copies among them."""
    copies = find_copies(table.features, table.y, table.others)
    n_copies = len(copies) - len(np.unique(copies))
    units = copies if table.groups is None else join(table.groups, copies)
    times = table.times
    if times is not None:  # A copy is as old as the row that it repeats.
        times = pd.Series(times).groupby(copies).transform("min").to_numpy()
    return Sample(table.features, table.y, units, times), n_copies


def require_fair_split(split: Split, goal: Goal) -> None:
    """Refuse a split on which the measure would not mean what it says."""
    remedy = (
        "Mend its spelling if it is a slip. Otherwise collect more rows, groups or times of it, "
        "change test_size, or merge it with a similar class."
    )
    if len(split.training) == 0:
        raise ValueError("All the rows have the same time, so none is earlier. Leave time= out.")
    if absent := _absent(split.training, goal):
        raise ValueError(
            f"The training rows have no row of {absent}, so no model can learn it. {remedy}"
        )
    absent = _absent(split.test, goal)
    if absent and (goal.measure == BALANCED_ACCURACY or len(np.unique(split.test.y)) < 2):
        raise ValueError(f"The test rows have no row of {absent}, so it cannot be scored. {remedy}")
    if len(make_folds(split.training, OUTER_FOLDS, goal)) < FEWEST_FOLDS:
        raise ValueError(
            f"Cross-validation needs {FEWEST_FOLDS} folds that each hold two classes, and the "
            "training rows do not give that many. Make test_size smaller, or collect more rows, "
            "groups or distinct times of the rarer class."
        )


def _absent(sample: Sample, goal: Goal) -> str:
    """Name the classes that these rows lack."""
    present = set(sample.y.tolist())
    absent = [name for number, name in enumerate(goal.class_names) if number not in present]
    return ", ".join(f"class {name!r}" for name in absent[:8])
