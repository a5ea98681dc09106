"""Set up the trials for each kind of dependence. Each returns a clear fall, or else None."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from mlcourse.study.questions.neighbours import neighbours_fall
from mlcourse.study.questions.trial import Fall, forest_fall, parts_differ, trial_rows
from mlcourse.study.splitting.folds import Fold, blocks_in_order, folds_from_numbers, folds_of_units
from mlcourse.study.splitting.sample import Sample
from mlcourse.study.splitting.units import join

FOLDS = 5
#: Each class is cut into this many runs of neighbouring rows.
RUNS = 15
#: Two rows are close if no more than this share of the table lies between them.
CLOSE = 0.08
#: A feature with more values than this may be a subject's name, which a model can learn by heart.
MANY_VALUES = 20
#: A counter is one more guess at the order, after the table's own. Each guess is another chance
#: for luck, so its fall must be this many standard errors.
SURER = 3.5


def fall_by_source(training: Sample, sources: np.ndarray, column: str) -> Fall | None:
    """Keep the rows of each source together. ``column`` names them, and may be a feature."""
    sources = join(training.units, sources)
    if len(np.unique(sources)) < FOLDS:
        return None
    rows = trial_rows(sources)
    sample, sources = training.take(rows), sources[rows]
    without = replace(sample, features=sample.features.drop(columns=column, errors="ignore"))
    if fall := _by_neighbours(without, sources[:, np.newaxis] == sources):
        return fall

    # It is no leak that an unseen job cannot help, so a plain category stays out of this trial too.
    may_be_a_name = column in sample.features and sample.features[column].nunique() > MANY_VALUES
    strict = folds_of_units(sample.y, sources, FOLDS, seed=0)
    return _by_forest(sample if may_be_a_name else without, sources, strict)


def fall_by_date(training: Sample, dates: np.ndarray) -> Fall | None:
    """Keep each period together."""
    if fall := _by_closeness(training, dates):
        return fall
    periods = _runs(dates, training.units, FOLDS)
    rows = trial_rows(periods)
    return _by_forest(training.take(rows), periods[rows], folds_from_numbers(periods[rows]))


def fall_by_order(training: Sample, places: np.ndarray) -> Fall | None:
    """Keep neighbouring rows together."""
    bound_to_be_close = _is_sorted_by_a_feature(training, places)
    if not bound_to_be_close and (fall := _by_closeness(training, places)):
        return fall

    runs = np.zeros(len(training), dtype=int)
    for label in np.unique(training.y):  # Class by class, since tables are often sorted by label.
        members = training.y == label
        runs[members] = _runs(places[members], training.units[members], RUNS)
    runs = pd.Series(runs).groupby(training.units).transform("first").to_numpy()
    rows = _stretches(places)
    return _by_forest(training.take(rows), runs[rows], folds_from_numbers(runs[rows] % FOLDS))


def fall_by_counter(training: Sample, ranks: np.ndarray) -> Fall | None:
    """Keep together the rows that are neighbours by an ID, or by the index."""
    fall = fall_by_order(training, ranks)
    if fall and fall.before - fall.after >= SURER * fall.standard_error:
        return fall
    return None


def _by_closeness(training: Sample, places: np.ndarray) -> Fall | None:
    rows = _stretches(places)
    shares = rankdata(places[rows]) / len(rows)
    return _by_neighbours(training.take(rows), np.abs(shares[:, np.newaxis] - shares) <= CLOSE)


def _by_neighbours(sample: Sample, related: np.ndarray) -> Fall | None:
    if sample.features.empty:
        return None
    together = sample.units if sample.times is None else blocks_in_order(sample.times, FOLDS)
    fall = neighbours_fall(sample, together[:, np.newaxis] == together, related)
    return fall if fall.is_clear else None


def _by_forest(sample: Sample, parts: np.ndarray, strict: list[Fold]) -> Fall | None:
    if len(strict) < FOLDS or sample.features.empty or not parts_differ(sample, parts):
        return None
    if sample.times is None:
        usual = folds_of_units(sample.y, sample.units, FOLDS, seed=0)
    else:
        usual = folds_from_numbers(blocks_in_order(sample.times, FOLDS))
    fall = forest_fall(sample, usual, strict)
    return fall if fall.is_clear else None


def _stretches(places: np.ndarray) -> np.ndarray:
    """Return the rows for a trial. From a large table, take unbroken stretches of 50 rows."""
    return trial_rows(rankdata(places, method="ordinal") // 50)


def _runs(places: np.ndarray, units: np.ndarray, n_runs: int) -> np.ndarray:
    """Cut the rows into runs by their place. A unit goes with the first of its rows."""
    first_place = pd.Series(places).groupby(units).transform("min").to_numpy()
    return blocks_in_order(first_place, n_runs)


def _is_sorted_by_a_feature(training: Sample, places: np.ndarray) -> bool:
    """Whether some feature only rises, or only falls, down the rows of each class."""
    in_order = training.take(np.lexsort([places, training.y]))
    same_class = np.diff(in_order.y) == 0
    for _, column in in_order.features.items():
        steps = np.diff(column.to_numpy() if column.dtype.kind == "f" else pd.factorize(column)[0])
        rises, falls = np.any(steps[same_class] > 0), np.any(steps[same_class] < 0)
        if rises != falls:
            return True
    return False
