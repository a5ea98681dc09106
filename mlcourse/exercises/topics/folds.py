"""K-fold cross-validation."""

from typing import Any

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import drawn, signs
from mlcourse.exercises.topics.kfold import KFOLD
from mlcourse.exercises.topics.stand_in import neighbours_model


def fold_scores(model: Any, X: np.ndarray, y: np.ndarray, folds: Any) -> list[float]:
    """Fit on each fold's training rows, and score on its validation rows."""
    scores = []
    for fold in range(len(folds)):
        train, val = folds[fold]
        model.fit(X[train], y[train])
        predicted, labels = model.predict(X[val]), y[val]
        accuracy = np.mean(predicted == labels)
        scores.append(accuracy)
    return scores


def fold_cases() -> list[tuple[Any, ...]]:
    """Rows on a line, spaced so that no two neighbours are equally near."""
    X = 2.0 ** np.arange(9).reshape(-1, 1)
    y = np.array([1, -1, -1, 1, 1, 1, -1, 1, -1])
    thirds = [(np.delete(np.arange(9), v), v) for v in np.arange(9).reshape(3, 3).T]
    halves = [(np.array([2, 3]), np.array([0, 1])), (np.array([0, 1]), np.array([2, 3]))]
    return [
        (neighbours_model(1), X[:4], y[:4], halves),
        (neighbours_model(1), X, y, thirds),
        (neighbours_model(3), X, y, thirds),
        (neighbours_model(3), X, np.array([1, 1, -1, 1, -1, -1, 1, -1, 1]), thirds),
        *drawn(lambda rng: (neighbours_model(1), X, signs(rng, 9), thirds), 2),
    ]


def fold_scores_extremes() -> list[tuple]:
    """Return folds of one row each, and ten uneven folds of a longer table."""
    rng = np.random.default_rng(0)
    cases = []
    for n, k in [(7, 7), (103, 10)]:
        parts = np.array_split(rng.permutation(n), k)
        folds = [(np.delete(np.arange(n), val), val) for val in parts]
        cases.append((neighbours_model(3), 1000 * rng.normal(size=(n, 3)), signs(rng, n), folds))
    return cases


SEEN = "Which rows has the model seen when it is scored?"
FIT, SCORE = "X[train], y[train]", "X[val]), y[val]"
EXERCISES = [
    Prediction(
        "fold_counts",
        (5, 4, 1),
        "Sketch the five folds as five strips of 23 boxes, and follow row 0 down them.",
        {
            (4, 4, 1): "5 does not divide 23, and no row is dropped. Who takes the leftovers?",
            (4.6, 4, 1): "A fold holds a whole number of rows, so the folds differ a little.",
            (7, 4, 1): "The leftover rows are spread out, one to a fold.",
            (5, 1, 4): "The small part of each fold validates, and the large part trains.",
            (5, 5, 1): "In the fold where a row validates, it is kept out of training.",
            (5, 1, 1): "The training parts overlap: only the validation parts do not.",
            (18, 4, 1): "That is the size of the first training part.",
        },
    ),
    KFOLD,
    Exercise(
        "fold_scores",
        fold_scores,
        fold_cases,
        "For each fold, note which rows go to fit and which go to score.",
        [
            Edit("The model is fitted on all rows, validation rows included.", SEEN, {FIT: "X, y"}),
            Edit(
                "The model is fitted on the first fold only, then reused.",
                SEEN,
                {FIT: "X[folds[0][0]], y[folds[0][0]]"},
            ),
            Edit(
                "Every fold is scored with the last fold's fit.",
                SEEN,
                {FIT: "X[folds[-1][0]], y[folds[-1][0]]"},
            ),
            Edit("The model is fitted on the validation rows.", SEEN, {FIT: "X[val], y[val]"}),
            Edit("The model is scored on its training rows.", SEEN, {SCORE: "X[train]), y[train]"}),
            Edit(
                "The model is scored on all rows, training rows included.", SEEN, {SCORE: "X), y"}
            ),
            Edit(
                "The two parts have swapped jobs.",
                "Which comes first in a pair?",
                {"train, val =": "val, train ="},
            ),
            Edit(
                "The mean is returned.",
                "The exercise asks for one score a fold.",
                {"return scores": "return np.mean(scores)"},
            ),
        ],
        steps=("fold", "train", "val", "predicted", "labels", "accuracy"),
        extremes=fold_scores_extremes,
    ),
]
