"""Measure what a suspicion does to the score, with a quick model on the training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import combine_pvalues
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_selection import f_classif

from mlcourse.study.splitting.folds import Fold
from mlcourse.study.splitting.sample import Sample

#: A trial takes no more rows than this, so that it is quick on any table.
TRIAL_ROWS = 2000
#: A class of fewer rows counts for less, since its score is mostly luck.
FULL_CLASS = 20


@dataclass(frozen=True)
class Fall:
    """The quick model's score on the study's folds, and on stricter ones."""

    before: float
    after: float
    standard_error: float

    @property
    def is_clear(self) -> bool:
        """Whether the fall is large enough to matter, and too large for luck."""
        fall = self.before - self.after
        doubles_the_errors = fall >= max(1 - self.before, 0.02)
        return (fall >= 0.05 or doubles_the_errors) and fall >= 3 * self.standard_error


def forest_fall(sample: Sample, usual: list[Fold], strict: list[Fold]) -> Fall:
    """Score the same rows on two sets of folds."""
    return paired_fall(is_right(sample, usual), is_right(sample, strict), sample.y)


def paired_fall(right_before: np.ndarray, right_after: np.ndarray, y: np.ndarray) -> Fall:
    """Compare two scores of the same rows."""
    weights = row_weights(y)
    before, after = weights @ right_before, weights @ right_after
    deviations = right_before - right_after - (before - after)
    return Fall(before, after, float(np.linalg.norm(weights * deviations)))


def is_right(sample: Sample, folds: list[Fold]) -> np.ndarray:
    """Return 1 for each row that a small forest gets right when the row is held out, else 0.

    The forest learns its rows by heart, so it profits from any leak as much as a model can.
    """
    X = as_matrix(sample.features)
    right = np.zeros(len(sample))
    for train, val in folds:
        if len(train) == 0:
            continue
        forest = ExtraTreesClassifier(30, random_state=0).fit(X[train], sample.y[train])
        class_sizes = np.bincount(sample.y[train])[forest.classes_]
        chances = forest.predict_proba(X[val]) / np.maximum(class_sizes, FULL_CLASS)
        right[val] = forest.classes_[chances.argmax(axis=1)] == sample.y[val]
    return right


def row_weights(y: np.ndarray) -> np.ndarray:
    """Let the classes count equally, so that a rare one cannot hide. The weights add up to 1."""
    weights = 1 / np.maximum(np.bincount(y)[y], FULL_CLASS)
    return weights / weights.sum()


def as_matrix(features: pd.DataFrame) -> np.ndarray:
    """Replace each value by its place among the column's values. Trees need no more."""
    places = [pd.factorize(column, sort=True)[0] for _, column in features.items()]
    return np.column_stack(places).astype(np.float32)


def parts_differ(sample: Sample, parts: np.ndarray) -> bool:
    """Whether the rows of one class differ at all from part to part. If not, no trial is needed."""
    places = pd.DataFrame(as_matrix(sample.features), dtype=float)
    within_class = places - places.groupby(sample.y).transform("mean")
    varying = within_class.loc[:, within_class.std() > 0]
    if varying.empty:
        return False
    cells = parts * (sample.y.max() + 1) + sample.y
    with np.errstate(all="ignore"):  # A feature may be constant within each part.
        _, p_values = f_classif(varying, cells)
        together = combine_pvalues(np.nan_to_num(p_values)).pvalue
    return bool(together < 0.02 or p_values.min() * len(p_values) < 0.02)


def trial_rows(units: np.ndarray) -> np.ndarray:
    """Return the positions of some whole units, cut short if they are huge."""
    if len(units) <= TRIAL_ROWS:
        return np.arange(len(units))
    place_in_unit = pd.Series(units).groupby(units).cumcount().to_numpy()
    fair_share = max(TRIAL_ROWS // 20, TRIAL_ROWS // len(np.unique(units)))
    rows = np.flatnonzero(place_in_unit < fair_share)
    unit_by_unit = rows[np.argsort(pd.factorize(units[rows])[0], kind="stable")]
    return np.sort(unit_by_unit[:TRIAL_ROWS])
