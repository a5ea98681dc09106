"""Turn any model's scores into probabilities, without changing one of its predictions.

With two classes this is chapter 15's sigmoid, fitted to the scores (Platt scaling). With more, all
the scores are multiplied by one number before the softmax (temperature scaling). A sigmoid for each
class could change which class comes first; one number cannot.

Saved models name this module and its class, so both keep their names.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit, softmax
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import FixedThresholdClassifier

from mlcourse.study.comparing.preparation import prepare_fold
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.folds import OUTER_FOLDS, make_folds
from mlcourse.study.splitting.sample import Sample

#: A model's own probabilities are kept this far from 0 and 1, where the logit is infinite.
NEVER_SURE = 1e-6
#: The slope stays above zero, so that a higher score always means a higher probability.
LEAST_SLOPE = 1e-6


@dataclass(frozen=True)
class Calibration:
    """The curve from a model's scores to probabilities."""

    slope: float
    intercept: float
    positive: int
    #: With two classes, the probability from which the model answers the positive one.
    threshold: float | None

    def probabilities(self, model: BaseEstimator, X: np.ndarray, n_classes: int) -> np.ndarray:
        """Return a column for each class, for the fitted model that this curve was made for."""
        scores = class_scores(model, X, n_classes, self.positive)
        predicted = model.predict(X)
        if self.threshold is None:
            return _predicted_first(softmax(self.slope * scores, axis=1), predicted)

        chance = expit(self.slope * scores[:, self.positive] + self.intercept)
        # A row that lies on the threshold, to within rounding, goes where predict puts it.
        flagged = np.maximum(chance, self.threshold)
        not_flagged = np.minimum(chance, np.nextafter(self.threshold, 0))
        chance = np.where(predicted == self.positive, flagged, not_flagged)
        columns = [1 - chance, chance] if self.positive == 1 else [chance, 1 - chance]
        return np.column_stack(columns)


def calibrate(
    model: BaseEstimator, X_train: np.ndarray, training: Sample, goal: Goal
) -> Calibration:
    """Fit the curve for a model that was trained on these rows, encoded as ``X_train``.

    A model is too sure of its own training rows. So the curve is fitted to the scores that copies
    of the model give to their validation rows.
    """
    n_classes = len(goal.class_names)
    held_out, labels = [], []
    for rows in make_folds(training, OUTER_FOLDS, goal):
        fold = prepare_fold(training, rows)
        copy = clone(model).fit(fold.X_train, fold.y_train)
        scores = class_scores(copy, fold.X_val, n_classes, goal.positive)
        held_out.append(scores / _size_of_scores(copy, fold.X_train))
        labels.append(fold.y_val)
    slope, intercept = _fit_curve(np.vstack(held_out), np.concatenate(labels), goal)
    slope /= _size_of_scores(model, X_train)

    threshold = None
    if goal.two_classes:
        threshold = float(expit(slope * _cut(model) + intercept))
        threshold = max(threshold, 0.0 if _cut(model) == -np.inf else np.finfo(float).tiny)
    return Calibration(slope, intercept, goal.positive, threshold)


def class_scores(model: BaseEstimator, X: np.ndarray, n_classes: int, positive: int) -> np.ndarray:
    """Return a score for each row and class. Of two classes, the negative one's is always 0."""
    if hasattr(model, "decision_function"):
        scores = model.decision_function(X)
        if n_classes == 2:
            return _against_zero(scores if positive == 1 else -scores, positive)
        if scores.shape[1:] == (len(model.classes_),):
            # A fold may have trained without a rare class. That class gets the lowest score.
            complete = np.repeat(scores.min(axis=1, keepdims=True), n_classes, axis=1)
            complete[:, model.classes_] = scores
            return complete

    shares = np.zeros((len(X), n_classes))
    if hasattr(model, "predict_proba"):
        shares[:, model.classes_] = model.predict_proba(X)
    else:
        shares[np.arange(len(X)), model.predict(X)] = 1
    shares = shares.clip(NEVER_SURE, 1 - NEVER_SURE)
    if n_classes == 2:
        return _against_zero(logit(shares[:, positive]), positive)
    return np.log(shares)


def _against_zero(scores: np.ndarray, positive: int) -> np.ndarray:
    both = np.zeros((len(scores), 2))
    both[:, positive] = scores.ravel()
    return both


def _size_of_scores(model: BaseEstimator, X_train: np.ndarray) -> float:
    """Two perceptrons can draw one line with weights of any size, so their scores need a unit."""
    if not hasattr(model, "decision_function"):
        return 1.0
    return float(np.std(model.decision_function(X_train))) or 1.0


def _cut(model: BaseEstimator) -> float:
    """Return the score from which the model answers the positive class."""
    if not isinstance(model, FixedThresholdClassifier):
        return 0.0
    if hasattr(model, "decision_function") or np.isinf(model.threshold):
        return model.threshold
    return logit(np.clip(model.threshold, NEVER_SURE, 1 - NEVER_SURE))


def _fit_curve(scores: np.ndarray, y: np.ndarray, goal: Goal) -> tuple[float, float]:
    """Return the slope and the intercept with the lowest log loss."""
    n_classes = scores.shape[1]
    # Each class keeps back one row's worth of doubt, so that a few rows never prove certainty.
    doubt = 1 / (np.bincount(y)[y] + 2)
    targets = np.repeat(doubt[:, None] / (n_classes - 1), n_classes, axis=1)
    targets[np.arange(len(y)), y] = 1 - doubt
    gets_intercept = goal.two_classes & (np.arange(n_classes) == goal.positive)

    def log_loss(curve: np.ndarray) -> float:
        slope, intercept = curve
        log_chances = log_softmax(slope * scores + intercept * gets_intercept, axis=1)
        return -np.sum(targets * log_chances) / len(y)

    best = minimize(log_loss, [1.0, 0.0], bounds=[(LEAST_SLOPE, None), (None, None)])
    return float(best.x[0]), float(best.x[1])


def _predicted_first(chances: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Give the predicted class the highest probability, also where an SVC's votes are tied."""
    rows = np.flatnonzero(chances.argmax(axis=1) != predicted)
    highest = chances[rows].argmax(axis=1)
    top = chances[rows, highest]
    chances[rows, highest] = chances[rows, predicted[rows]]
    chances[rows, predicted[rows]] = np.nextafter(top, 1)
    return chances
