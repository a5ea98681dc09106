"""Leakage, and rare classes."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import drawn, signs


def balanced_accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Average, over the classes, the share of a class's rows that are predicted right."""
    shares = []
    for label in (-1, 1):
        rows = np.sum(y_true == label)
        right = np.sum((y_true == label) & (y_pred == label))
        share = right / rows
        shares.append(share)
    return np.mean(shares)


def scale(X_train: np.ndarray, X_test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Standardise both parts by the training rows' means and standard deviations."""
    means = X_train.mean(axis=0)
    deviations = X_train.std(axis=0)
    train = (X_train - means) / deviations
    test = (X_test - means) / deviations
    return train, test


def balanced_accuracy_extremes() -> list[tuple]:
    """Return no right answer, no wrong one, and a long table with three positive rows."""
    rng = np.random.default_rng(0)
    rare = np.where(np.arange(2000) % 900 == 7, 1, -1)
    return [
        (np.array([1, -1]), np.array([-1, 1])),
        (np.array([1, -1]), np.array([1, -1])),
        (rare, signs(rng, 2000)),
        (-rare, np.ones(2000, dtype=int)),
    ]


def scale_extremes() -> list[tuple]:
    """Return a single test row far from the rest, and a long table in mixed units."""
    rng = np.random.default_rng(0)
    units = np.array([0.01, 1, 1e9])
    return [
        (np.array([[0.0, 1], [4, 2]]), np.array([[1e6, -1e6]])),
        (units * rng.normal(3, 1, (600, 3)), units * rng.normal(3, 1, (200, 3))),
    ]


FUTURE = "Which rows would you have on the day that the model is trained?"
MEAN, BOTH = "np.mean(shares)", "np.vstack([X_train, X_test])"
BY_PREDICTION = {"np.sum(y_true == label)": "np.sum(y_pred == label)"}
EXERCISES = [
    Prediction(
        "rare_class",
        (0.95, 0.5),
        "Work out the share that is right within each class, then over all the rows.",
        {
            (0.95, 0.95): "Balanced accuracy gives each class the same weight, however rare.",
            (0.5, 0.5): "Plain accuracy counts rows, and nearly all of them are in one class.",
            (0.95, 0): "The rare class scores 0, but the common class counts too.",
            (0.95, 0.475): "Within the common class, how many rows are predicted right?",
            (0.05, 0.5): "That is the share of mistakes.",
            (95, 50): "Those are percentages. The code prints shares.",
        },
    ),
    Exercise(
        "balanced_accuracy",
        balanced_accuracy,
        [
            (np.array([-1, -1, -1, 1]), np.array([-1, -1, 1, 1])),
            (np.array([-1, -1, -1, 1]), np.array([-1, -1, -1, -1])),
            (np.array([1, -1, 1, 1, -1, 1, 1]), np.array([1, 1, -1, 1, -1, 1, 1])),
            *drawn(lambda rng: (signs(rng, 7), signs(rng, 7))),
        ],
        "Take the rows of one true class at a time.",
        [
            Mistake(
                "This is plain accuracy, in which the common class outweighs the rare one.",
                "Each class should get a score of its own first.",
                lambda true, pred: np.mean(true == pred),
            ),
            Edit(
                "The rows are grouped by their predicted label, which measures precision.",
                "Which labels say what class a row really belongs to?",
                BY_PREDICTION,
                BY_PREDICTION | {MEAN: "np.nanmean(shares)"},
                BY_PREDICTION | {MEAN: "np.nansum(shares) / 2"},
            ),
            Edit(
                "Each class's right rows are divided by the number of all the rows.",
                "A class's share is a share of that class.",
                {"np.sum(y_true == label)": "len(y_true)"},
            ),
            Edit(
                "A class that is never predicted is left out.",
                "Which array says what classes there are?",
                {"(-1, 1)": "np.unique(y_pred)"},
            ),
            Edit(
                "Only one of the two shares is halved.",
                "Check your brackets.",
                {MEAN: "shares[0] + shares[1] / 2"},
                {MEAN: "shares[1] + shares[0] / 2"},
            ),
            Edit(
                "Only the +1 class is scored.",
                "Always predicting +1 would then be perfect.",
                {MEAN: "shares[1]"},
            ),
            Edit(
                "The -1 class always scores 0, as when the labels are taken to be 0 and 1.",
                "Which two labels does this course use?",
                {MEAN: "shares[1] / 2"},
            ),
            Edit(
                "The two classes' scores are added, not averaged.",
                "What should a perfect model get?",
                {MEAN: "sum(shares)"},
            ),
        ],
        steps=("label", "rows", "right", "share"),
        extremes=balanced_accuracy_extremes,
    ),
    Exercise(
        "scale",
        scale,
        [
            (np.array([[0.0], [4]]), np.array([[6.0], [12]])),
            (np.array([[1.0, 10], [3, 40], [8, 20]]), np.array([[2.0, 70], [9, 30]])),
            (np.array([[1.0, -2, 5], [4, 0, 5], [0, 7, 8]]), np.array([[2.0, 1, 0], [3, -5, 9]])),
        ],
        "Print each column's mean and standard deviation, and compare them with the steps.",
        [
            Edit(
                "The scaling is fitted before the split: the test rows help to set the mean "
                "and the standard deviation.",
                FUTURE,
                {"X_train.mean": f"{BOTH}.mean", "X_train.std": f"{BOTH}.std"},
            ),
            Edit(
                "The test rows are scaled by their own mean and standard deviation.",
                "Should equal measurements in the two parts get equal scaled values?",
                {"(X_test - means) / deviations": "(X_test - X_test.mean(0)) / X_test.std(0)"},
            ),
            Edit(
                "The scaling is fitted on the test rows.",
                FUTURE,
                {"X_train.mean": "X_test.mean", "X_train.std": "X_test.std"},
            ),
            Edit(
                "The test rows still help to set the mean.",
                FUTURE,
                {"X_train.mean": f"{BOTH}.mean"},
            ),
            Edit(
                "The test rows still help to set the standard deviation.",
                FUTURE,
                {"X_train.std": f"{BOTH}.std"},
            ),
            Edit(
                "The test rows are not scaled.",
                "The model expects one set of units.",
                {"train, test": "train, X_test"},
            ),
            Edit(
                "All the columns share one scaling.",
                "Read about axis in np.mean.",
                {"mean(axis=0": "mean(axis=None", "std(axis=0": "std(axis=None"},
            ),
            Edit(
                "All the columns share one divisor.",
                "Read about axis in np.std.",
                {"std(axis=0": "std(axis=None"},
            ),
            Edit(
                "The standard deviation divides by n - 1, as pandas does.",
                "The exercise asks for NumPy's default.",
                {"std(axis=0": "std(axis=0, ddof=1"},
            ),
            Edit("The divisor is the variance.", "What are its units?", {".std": ".var"}),
        ],
        returns=("train", "test"),
        steps=("means", "deviations", "train", "test"),
        extremes=scale_extremes,
    ),
]
