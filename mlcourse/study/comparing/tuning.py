"""The grid search of chapter 6: choose a model's setting, and its threshold, on some folds."""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import Pipeline

from mlcourse.study.comparing.models import Candidate, can_rank
from mlcourse.study.comparing.preparation import PreparedFold, preparation, prepare_fold
from mlcourse.study.comparing.running import steady_fitting
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.folds import INNER_FOLDS, make_folds
from mlcourse.study.splitting.sample import Sample


def has_a_choice(candidate: Candidate, goal: Goal) -> bool:
    """Whether there is anything to tune."""
    return len(candidate.versions) > 1 or goal.tunes_threshold


def tune(candidate: Candidate, folds: list[PreparedFold], goal: Goal) -> BaseEstimator:
    """Return the unfitted version of the model that does best on the folds."""
    versions = candidate.versions
    if not folds:
        return versions[len(versions) // 2]
    if goal.tunes_threshold and all(can_rank(version) for version in versions):
        return _tune_with_threshold(versions, folds, goal)

    mean_gains = []
    for version in versions:
        gains = [gain_on_fold(version, fold, goal) for fold in folds]
        mean_gains.append(np.mean(gains))
    return versions[np.argmax(mean_gains)]


def gain_on_fold(model: BaseEstimator, fold: PreparedFold, goal: Goal) -> float:
    """Train on one side of the fold, and score on the other. Higher is better."""
    fitted = clone(model).fit(fold.X_train, fold.y_train)
    return goal.gain(fold.y_val, goal.answers(fitted, fold.X_val))


def inner_folds_of(sample: Sample, goal: Goal) -> list[PreparedFold]:
    """Return the folds on which to tune a model that will be trained on these rows."""
    return [prepare_fold(sample, fold) for fold in make_folds(sample, INNER_FOLDS, goal)]


def tuned_pipeline(candidate: Candidate, training: Sample, goal: Goal) -> Pipeline:
    """Return the preparation and the candidate's best version, as one unfitted pipeline."""
    folds = inner_folds_of(training, goal) if has_a_choice(candidate, goal) else []
    with steady_fitting():
        winner = tune(candidate, folds, goal)
    return Pipeline([("prepare", preparation(training.features)), ("model", winner)])


def _tune_with_threshold(
    versions: list[BaseEstimator], folds: list[PreparedFold], goal: Goal
) -> FixedThresholdClassifier:
    """Judge each version at its own best threshold, on all the validation rows together."""
    y = np.concatenate([fold.y_val for fold in folds])
    gains, thresholds = [], []
    for version in versions:
        ranks = []
        for fold in folds:
            fitted = clone(version).fit(fold.X_train, fold.y_train)
            ranks.append(goal.ranks(fitted, fold.X_val))
        gain, threshold = best_threshold(y, np.concatenate(ranks), goal)
        gains.append(gain)
        thresholds.append(threshold)

    best = np.argmax(gains)
    has_activations = hasattr(versions[best], "decision_function")
    return FixedThresholdClassifier(
        versions[best],
        threshold=thresholds[best],
        pos_label=goal.positive,
        response_method="decision_function" if has_activations else "predict_proba",
    )


def best_threshold(y: np.ndarray, ranks: np.ndarray, goal: Goal) -> tuple[float, float]:
    """Return the best gain from flagging the rows at or above a threshold, and the threshold.

    Flagging everybody and nobody are both tried, so a model that gives every row one score counts
    as a constant answer. (TunedThresholdClassifierCV would raise an error.)
    """
    thresholds = [-np.inf, *np.quantile(ranks, np.linspace(0, 1, 201)), np.inf]
    negative = 1 - goal.positive
    gains = []
    for threshold in thresholds:
        predicted = np.where(ranks >= threshold, goal.positive, negative)
        gains.append(round(goal.gain(y, predicted), 12))

    tied = np.flatnonzero(np.array(gains) == max(gains))
    middle = tied[len(tied) // 2]
    return max(gains), float(thresholds[middle])
