"""Nested cross-validation."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import close_scores, drawn, eighths


def nested_score(inner: np.ndarray, outer: np.ndarray) -> float:
    """Average the outer scores of the settings that the inner scores choose."""
    folds = np.arange(len(outer))
    winners = np.argmax(inner, axis=1)
    outer_scores = outer[folds, winners]
    return np.mean(outer_scores)


def inner_rows(
    outer_train: np.ndarray, inner_train: np.ndarray, inner_val: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Turn positions among the outer training rows into row numbers of the whole table."""
    row_at_each_position = dict(enumerate(outer_train.tolist()))
    train = np.array([row_at_each_position[position] for position in inner_train])
    val = np.array([row_at_each_position[position] for position in inner_val])
    return train, val


def nested_score_extremes() -> list[tuple]:
    """Return a single setting, scores of zero, and many folds and settings with close scores."""
    rng = np.random.default_rng(0)
    return [
        (eighths(rng, 3, 1), eighths(rng, 3, 1)),
        (np.zeros((2, 2)), np.array([[0, 1], [0.5, 1]])),
        (close_scores(rng, 30, 150), rng.random((30, 150)).round(3)),
    ]


def inner_rows_extremes() -> list[tuple]:
    """Return a single row in each part, and many rows of a huge table."""
    rng = np.random.default_rng(0)
    positions = rng.permutation(600)
    return [
        (np.array([9, 4]), np.array([1]), np.array([0])),
        (rng.choice(10**6, 600, replace=False), positions[:400], positions[400:]),
    ]


CHOICE, REPORT = "np.argmax(inner, axis=1)", "outer[folds, winners]"
EXERCISES = [
    Prediction(
        "nested_fits",
        65,
        "Count the fits in one whole search first. How many searches are there?",
        {
            60: "Each search also refits its winner, to be scored on the outer fold.",
            61: "The refit happens in every outer fold, since each has its own winner.",
            66: "cross_val_score fits no final model on all the rows. You would do that yourself.",
            13: "That is one search. The outer loop repeats it.",
            20: "Each setting is cross-validated inside each outer fold.",
            15: "Every inner fold is fitted once for each setting.",
            80: "Only the winner of each search is refitted.",
        },
    ),
    Exercise(
        "nested_score",
        nested_score,
        [
            (np.array([[7, 5], [4, 6]]) / 8, np.array([[4, 6], [7, 5]]) / 8),
            (np.array([[6, 6, 2], [3, 5, 7]]) / 8, np.array([[3, 7, 5], [8, 2, 6]]) / 8),
            (np.array([[2, 7], [6, 5], [4, 8]]) / 8, np.array([[7, 3], [5, 8], [1, 6]]) / 8),
            *drawn(lambda rng: tuple(eighths(rng, 2, 3, 4)), 24),
        ],
        "Take one outer fold, which is one row of each table, at a time.",
        [
            Edit(
                "The outer scores choose the setting, so they no longer test the choice.",
                "Which table may take part in the choice?",
                {"folds =": "inner = outer\nfolds ="},
            ),
            Edit(
                "The winners' inner scores are reported, and winning made them optimistic.",
                "Which rows played no part in the search?",
                {"outer[": "inner["},
            ),
            Edit(
                "One setting is chosen for all the outer folds together.",
                "The other folds' searches saw this fold's test rows. Let each choose alone.",
                {CHOICE: "np.argmax(inner.mean(axis=0))"},
            ),
            Edit(
                "Of settings that tie, the last wins.",
                "Reread the rule for ties.",
                {CHOICE: "-1 - np.argmax(inner[:, ::-1], axis=1)"},
            ),
            Edit("The lowest inner score wins.", "These are accuracies.", {"argmax": "argmin"}),
            Edit(
                "All the settings that tie are counted.",
                "Reread the rule for ties.",
                {REPORT: "outer[inner == inner.max(axis=1, keepdims=True)]"},
            ),
            Edit(
                "Each fold's winner is scored on all the outer folds, not only on its own.",
                "Print the shape of what you average. It should hold one score a fold.",
                {"[folds,": "[:,"},
            ),
            Mistake(
                "All the outer scores are averaged, so no setting is chosen.",
                "Each outer fold's search hands on one winner.",
                lambda inner, outer: outer.mean(),
            ),
            Edit(
                "The best outer fold is reported.", "Every fold should count.", {"np.mean": "max"}
            ),
            Edit("One score for each fold is returned.", "One step remains.", {"np.mean": ""}),
        ],
        steps=("winners", "outer_scores"),
        extremes=nested_score_extremes,
    ),
    Exercise(
        "inner_rows",
        inner_rows,
        [
            (np.array([2, 3, 4]), np.array([1, 2]), np.array([0])),
            (np.array([0, 1, 4, 5]), np.array([0, 1]), np.array([2, 3])),
            (np.array([7, 0, 5, 2, 9]), np.array([0, 2, 3]), np.array([1, 4])),
            (np.array([7, 0, 5, 2, 9]), np.array([3, 0, 2]), np.array([4, 1])),
        ],
        "Can a row that is not in outer_train appear in your result?",
        [
            Mistake(
                "Positions within outer_train are used as row numbers of the whole table, so "
                "outer test rows can leak into the search.",
                "Position 0 means the first of the outer training rows. Which row is that?",
                lambda outer, train, val: (train, val),
            ),
            Mistake(
                "The training positions become row numbers, but the validation positions do not.",
                "Both parts came from the same splitter.",
                lambda outer, train, val: (outer[train], val),
            ),
            *[
                Mistake(
                    "The rows are right, but the splitter's order is lost.",
                    "Order matters to an online learner. Look each position up as it comes.",
                    imitation,
                )
                for imitation in (
                    lambda outer, train, val: (np.delete(outer, val), outer[val]),
                    lambda outer, train, val: (np.sort(outer[train]), outer[val]),
                )
            ],
            Mistake(
                "The positions are shifted, which works only if outer_train skips no row.",
                "Try an outer fold from the middle of the table.",
                lambda outer, train, val: (train + outer[0], val + outer[0]),
            ),
        ],
        returns=("train", "val"),
        steps=("row_at_each_position", "train", "val"),
        row_numbers=True,
        extremes=inner_rows_extremes,
    ),
]
