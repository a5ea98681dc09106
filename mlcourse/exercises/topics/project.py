"""Preparing a real table: text columns, gaps and a baseline."""

from typing import Any

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import drawn, signs
from mlcourse.exercises.topics.leakage import FUTURE


def fill_gaps(X_train: np.ndarray, X_test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fill the gaps in both parts with the medians of the training columns."""
    medians = np.nanmedian(X_train, axis=0)
    train = np.where(np.isnan(X_train), medians, X_train)
    test = np.where(np.isnan(X_test), medians, X_test)
    return train, test


def baseline(y_train: np.ndarray, y_test: np.ndarray) -> float:
    """Score the commonest training label as a guess for every test row."""
    guess = commonest(y_train)
    right, rows = np.sum(y_test == guess), len(y_test)
    return right / rows


def commonest(labels: np.ndarray) -> Any:
    """Return the label that occurs most often."""
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


def fill_gaps_extremes() -> list[tuple]:
    """Return no gap at all, a column of one value, huge and tiny values, and a long table."""
    rng = np.random.default_rng(0)
    long = rng.exponential(size=(700, 3))
    long[rng.random(long.shape) < [0.01, 0.3, 0.9]] = np.nan
    return [
        (np.array([[1.0], [2]]), np.array([[3.0]])),
        (np.array([[np.nan, -999], [7, -1], [np.nan, 4]]), np.full((1, 2), np.nan)),
        (np.array([[1e12, 1e-4], [np.nan, np.nan], [4e12, 2e-4]]), np.array([[np.nan, 5e-4]])),
        (long[:500], long[500:]),
    ]


def baseline_extremes() -> list[tuple]:
    """Return a single class in either part, and a long table with a majority of one."""
    rng = np.random.default_rng(0)
    narrow = np.repeat([-1, 1], [600, 601])
    return [
        (np.array([1, 1]), np.array([1, -1, -1])),
        (np.array([-1, -1]), np.array([1])),
        (narrow, signs(rng, 701)),
        (-narrow, signs(rng, 701)),
    ]


GAP = np.nan
EXERCISES = [
    Prediction(
        "one_hot",
        (4, 6),
        "Count the distinct values in each text column, and remember the column of numbers.",
        {
            (4, 3): "A text column becomes one column for each of its distinct values.",
            (4, 5): "That counts the new columns. The column of numbers is passed through too.",
            (4, 4): "By default OneHotEncoder keeps a column for every value, and drops none.",
            (4, 8): "The text columns are replaced by their encodings, not kept beside them.",
            (4, 9): "A value that is repeated shares its column, and numbers are not encoded.",
            (4, 7): "Each text column is encoded alone: their combinations are not.",
            (6, 4): "A shape gives the rows first.",
        },
    ),
    Exercise(
        "fill_gaps",
        fill_gaps,
        [
            (np.array([[1], [2], [9], [GAP]]), np.array([[GAP], [20]])),
            (np.array([[1, GAP], [3, 40], [8, 10]]), np.array([[GAP, 70], [9, GAP], [7, 90]])),
            (np.array([[0, -2], [GAP, 0], [3, GAP], [5, -7]]), np.array([[0, GAP], [-1, 0]])),
            (
                np.array([[9, 1], [GAP, 8], [1, 2], [GAP, 4], [2, GAP]]),
                np.array([[GAP, GAP], [6, 5]]),
            ),
        ],
        "Print the value that each column's gaps get, and compare them with the steps.",
        [
            Edit(
                "The test rows help to set the medians, which is a leak.",
                FUTURE,
                {"X_train, axis": "np.vstack([X_train, X_test]), axis"},
            ),
            Edit(
                "The test rows are filled with their own medians.",
                "How would you fill a gap in a single new row?",
                {"medians, X_test": "np.nanmedian(X_test, axis=0), X_test"},
            ),
            Edit(
                "Rows with any gap are left out of every column's median.",
                "Such a row still has good values in its other columns.",
                {"X_train, axis": "X_train[~np.isnan(X_train).any(axis=1)], axis"},
            ),
            Edit(
                "The gaps get the mean.",
                "One extreme value moves a mean a long way.",
                {"nanmedian": "nanmean"},
            ),
            Edit(
                "The gaps get 0.",
                "Is 0 a plausible value in every column?",
                {"np.nanmedian(X_train, axis=0)": "0"},
            ),
            Edit(
                "Real zeros are overwritten too.",
                "A zero is a value, not a gap.",
                {
                    f"np.isnan({part})": f"np.nan_to_num({part}) == 0"
                    for part in ("X_train", "X_test")
                },
            ),
            Edit(
                "All the columns share one value.", "Read about axis in np.median.", {"=0": "=None"}
            ),
            Edit(
                "A column with a gap gets NaN as its median.",
                "NumPy has versions of its summaries that skip NaN.",
                {"nanmedian": "median"},
            ),
            Edit(
                "No gap is filled.",
                "NaN equals nothing, not even itself. How do you look for it? And do the filled "
                "values reach the arrays that you return?",
                {"train, test": "X_train, X_test"},
            ),
            Edit(
                "The gaps in the test rows are not filled.",
                "A model cannot predict from a gap either.",
                {"train, test": "train, X_test"},
            ),
        ],
        returns=("train", "test"),
        steps=("medians", "train", "test"),
        extremes=fill_gaps_extremes,
    ),
    Exercise(
        "baseline",
        baseline,
        [
            (np.array([1, 1, -1]), np.array([1, -1, -1, -1])),
            (np.array([1, -1, -1, -1]), np.array([-1, -1, 1])),
            (np.array([-1, 1, -1, 1, -1]), np.array([1, 1, 1, 1, -1])),
            (np.array([1, 1, 1, 1, 1, -1]), np.array([1, -1, -1])),
            *drawn(lambda rng: (signs(rng, 7), signs(rng, 5)), 24),
        ],
        "A baseline is a model too: it learns from one part and is scored on the other.",
        [
            Mistake(
                "The commonest label is taken from the test rows, so the baseline peeks.",
                FUTURE,
                lambda train, test: np.mean(test == commonest(test)),
            ),
            Mistake(
                "The test labels are counted along with the training labels.",
                FUTURE,
                lambda train, test: np.mean(test == commonest(np.r_[train, test])),
            ),
            Mistake(
                "The guess is the commonest label's position, 0 or 1, instead of the label.",
                "Use the position to look something up.",
                lambda train, test: np.mean(test == (commonest(train) == 1)),
            ),
            Mistake(
                "The baseline is scored on the training rows.",
                "It should face the same rows as the models that it is compared with.",
                lambda train, test: np.mean(train == commonest(train)),
            ),
            Mistake(
                "The guess is always +1, whatever the training labels are.",
                "Compare the labels' counts, not their values.",
                lambda train, test: np.mean(test == 1),
            ),
            Mistake(
                "The label is returned, not its accuracy.",
                "One step remains.",
                lambda train, test: commonest(train),
            ),
        ],
        steps=("guess", "right", "rows"),
        extremes=baseline_extremes,
    ),
]
