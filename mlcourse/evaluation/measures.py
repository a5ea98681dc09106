"""The usual measures of a classifier, each with the interval that suits it."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.evaluation.bootstrap import FewRowsWarning, bootstrap_interval
from mlcourse.evaluation.intervals import accuracy_interval
from mlcourse.inputs.labels import some


def measure_interval(
    name: str, y: np.ndarray, answers: np.ndarray, positive: Any = None, groups: Any = None
) -> tuple[float, float, float]:
    """Return a measure's score, and the ends of its 95% interval.

    ``answers`` are predicted labels or, for roc_auc, scores that rank the positive class higher.
    With ``groups``, the interval is widened to cover that from resampling whole groups.

    >>> np.round(measure_interval("recall", np.ones(20), np.arange(20) < 17, positive=1), 2)
    array([0.85, 0.64, 0.95])
    """
    if name in ("accuracy", "balanced_accuracy"):  # Whole numbers are quicker to compare.
        y, answers = np.split(pd.factorize(np.append(y.astype(object), answers))[0], 2)
    elif name == "roc_auc":  # Sorted once, and not again in every resample.
        y, answers = y == positive, np.unique(answers, return_inverse=True)[1]
    else:
        y, answers = y == positive, answers == positive
    score, low, high = _estimate(name, y, answers)
    if np.isnan(score):
        lack = {"precision": "no row is predicted as", "roc_auc": "all rows or none are of"}
        message = f"There is no {name}: {lack.get(name, 'no row is of')} class {positive!r}."
        warnings.warn(message, FewRowsWarning, stacklevel=2)
    elif groups is not None or (name == "roc_auc" and answers.any()):
        with warnings.catch_warnings(record=True, action="always") as doubts:
            ends = bootstrap_interval(
                lambda y, a: _estimate(name, y, a)[0], y, answers, groups=groups, random_state=0
            )
        for doubt in doubts:
            warnings.warn(f"{name}: {doubt.message}", doubt.category, stacklevel=2)
        low, high = min(low, ends[0]), max(high, ends[1])
    return score, low, high


def _estimate(name: str, y: np.ndarray, answers: np.ndarray) -> tuple[float, float, float]:
    """Return the score, and its interval for independent rows if a formula gives one."""
    if name == "roc_auc":  # the share of pairs in which the positive row outranks the negative
        positives, negatives = np.bincount(answers, y), np.bincount(answers, ~y)  # at each rank
        wins, pairs = positives @ (negatives.cumsum() - negatives / 2), y.sum() * (~y).sum()
        return (float(wins / pairs),) * 3 if pairs else (np.nan, 0.0, 1.0)
    right = y == answers
    if name == "balanced_accuracy":
        # The classes' recalls are independent, so their margins add in squares (Newcombe, 1998).
        recalls = np.array([_share(right[y == label]) for label in np.unique(y)])
        _, below, above = np.linalg.norm(recalls - recalls[:, :1], axis=0) / len(recalls)
        score = recalls[:, 0].mean()
        return float(score), max(float(score - below), 0.0), min(float(score + above), 1.0)
    if name == "f1":  # F1 is 2s / (1 + s), where s is a share of the positive or flagged rows.
        score, low, high = (2 * s / (1 + s) for s in _share(right[y | answers]))
        return score, low, high
    return _share(right[{"accuracy": slice(None), "recall": y, "precision": answers}[name]])


def _share(right: np.ndarray) -> tuple[float, float, float]:
    if len(right) == 0:
        return np.nan, 0.0, 1.0
    return float(right.mean()), *accuracy_interval(int(right.sum()), len(right))


def positive_label(positive: Any, labels: list) -> Any:
    """Return the class to be found: the one named, the obvious one, or None among many."""
    classes = set(labels)
    if positive is None and classes in ({0, 1}, {-1, 1}):
        return max(classes)
    if (positive is None and len(classes) != 2) or positive in labels:
        return positive
    raise ValueError(
        "Recall and precision depend on which class is to be found. Pass positive= one of "
        f"{some(classes)}" + ("." if positive is None else f", not {positive!r}.")
    )


def ranking_scores(model: Any, X: Any, classes: list, positive: Any) -> np.ndarray | None:
    """Return a score a row, higher for the positive class; None if the model cannot rank."""
    methods = ["decision_function", "predict_proba"][:: 1 if len(classes) == 2 else -1]
    for method in methods:
        if hasattr(model, method) and positive in classes:
            scores = np.asarray(getattr(model, method)(X), dtype=float)
            if not np.isfinite(scores).all():
                raise ValueError(f"The model's {method} gave missing or infinite values. Refit it.")
            if len(classes) == 2 and scores.size == len(scores):
                return scores.ravel() if positive == classes[1] else -scores.ravel()
            if scores.shape[1:] == (len(classes),):
                return scores[:, classes.index(positive)]
    return None
