"""Hyperparameters: one that does nothing, one that matters, and how to choose it."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, TINY, close_scores, drawn, eighths, signs


def neighbours(X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int) -> float:
    """Let the k rows nearest to x vote."""
    differences = X - x
    distances = np.sqrt(np.sum(differences**2, axis=1))
    nearest_rows = np.argsort(distances)[:k]
    votes = y[nearest_rows]
    return np.sign(votes.sum())


def choose_k(ks: list[int], train_scores: np.ndarray, val_scores: np.ndarray) -> int:
    """Return the first k with the best validation score."""
    best_score = val_scores.max()
    its_position = np.flatnonzero(val_scores == best_score)[0]
    return ks[its_position]


def neighbours_extremes() -> list[tuple]:
    """Return huge and tiny distances, many features, many rows, and a vote of all the rows."""
    rng = np.random.default_rng(0)
    sizes = [(7, 2, 3, HUGE**2), (7, 2, 3, TINY), (9, 60, 3, 1), (150, 2, 31, 1), (21, 2, 21, 1)]
    outvoted = HUGE * POINTS[:3], LABELS[:3], HUGE * np.array([2.0, 2]), 3  # the nearest row loses
    cases: list[tuple] = [outvoted]
    for rows, features, k, unit in sizes * 4:  # a guess would be right on half of them
        X, x = rng.normal(size=(rows, features)), rng.normal(size=features)
        cases.append((unit * X, signs(rng, rows), unit * x, k))
    return cases


def choose_k_extremes() -> list[tuple]:
    """Return a single k, scores of zero, and a long list of close scores."""
    rng = np.random.default_rng(0)
    return [
        ([7], np.array([0.9]), np.array([0.8])),
        ([5, 3], np.array([0.5, 1]), np.zeros(2)),
        (list(range(1, 601, 2)), eighths(rng, 300), np.append(close_scores(rng, 299), 0.754)),
    ]


POINTS = np.array([[3, 3], [0, 5], [-6, -1], [7, -6.5], [1, -7.5], [-4, 8], [9, 2.5]])
LABELS = np.array([1, -1, -1, 1, 1, -1, -1])
VOTE = "Turn the votes into a label."
DISTANCE = "np.sqrt(np.sum(differences**2, axis=1))"
EXERCISES = [
    Prediction(
        "half_rate",
        (3.5, -1, -1.5, 13),
        "Both runs start at zero. Compare them after one update, then after two.",
        {
            (3.5, -1, -1.5, 26): "Halving w and b moves no row across the line, so the same rows "
            "are mistakes. Smaller steps do not mean more of them.",
            (7, -2, -3, 26): "The rate multiplies every step, but changes no activation's sign.",
            (7, -2, -3, 13): "The line is the same, but the numbers that describe it are not.",
            (3.5, -1, -3, 13): "The learning rate multiplies the change to the bias too.",
            (3.5, -1, -1.5, 6.5): "The number of updates is a count, and is not multiplied.",
            (14, -4, -6, 13): "Each step is multiplied by the rate, not divided by it.",
        },
    ),
    Exercise(
        "neighbours",
        neighbours,
        [
            (POINTS[:2], LABELS[:2], np.array([0.0, 0]), 1),
            (POINTS[:3], LABELS[:3], np.array([2.0, 2]), 3),
            (np.array([[0.0, 0, 5], [1, 1, 0]]), np.array([1, -1]), np.array([0.0, 0, 1]), 1),
            *[
                (POINTS, LABELS, np.array(x), k)
                for x in ([-3, 2.25], [6.25, 1], [1, -4.25], [-5, -5.5], [4.5, 7.25], [5, -1.25])
                for k in (1, 3, 5)
            ],
            *drawn(
                lambda rng: (
                    rng.normal(size=(8, 3)).round(3),
                    signs(rng, 8),
                    rng.normal(size=3).round(3),
                    int(rng.choice([1, 3, 5])),
                ),
                48,
            ),
        ],
        "Print the distances, the rows that you pick and their labels, and compare with the steps.",
        [
            Edit(
                "Only the nearest row votes.", "How many labels reach your vote?", {"[:k]": "[:1]"}
            ),
            Mistake(
                "The first row's label is always returned, wherever x is.",
                "Print your distances. Is there one for each row, and do they differ?",
                lambda X, y, x, k: y[0],
            ),
            Edit("All the rows vote.", "Where do you use k?", {"[:k]": ""}),
            Edit("Three rows vote, whatever k is.", "Where do you use k?", {"[:k]": "[:3]"}),
            Edit(
                "The furthest rows vote.",
                "Which end of the sorted order is near?",
                {"argsort(distances)": "argsort(-distances)"},
            ),
            Edit(
                "The first k rows vote, near or not.",
                "Labels must follow the sort.",
                {"np.argsort(distances)": "np.arange(len(y))"},
            ),
            Edit(
                "The nearest row is skipped.",
                "Here x is not one of the rows of X.",
                {"[:k]": "[1 : k + 1]"},
            ),
            Edit(
                "The distance adds up absolute differences, as on a grid of streets.",
                "The exercise asks for the straight-line distance.",
                {DISTANCE: "np.abs(differences).sum(axis=1)"},
            ),
            Edit(
                "Only two features are measured.",
                "X may have any number.",
                {"X - x": "(X - x)[:, :2]"},
            ),
            Edit(
                "Differences keep their signs.",
                "Can a distance be negative?",
                {DISTANCE: "differences.sum(axis=1)"},
            ),
            Edit(
                "Differences are added while they still have their signs, so they can cancel.",
                "Check your brackets. Which comes first, the square or the sum?",
                {DISTANCE: "np.abs(differences.sum(axis=1))"},
            ),
            Edit(
                "The sum of the votes is returned.", VOTE, {"np.sign(votes.sum())": "votes.sum()"}
            ),
            Edit(
                "The mean of the votes is returned.", VOTE, {"np.sign(votes.sum())": "votes.mean()"}
            ),
        ],
        steps=("distances", "nearest_rows", "votes"),
        extremes=neighbours_extremes,
    ),
    Exercise(
        "choose_k",
        choose_k,
        [
            ([1, 5], np.array([1.0, 0.9]), np.array([0.7, 0.85])),
            ([1, 3, 9, 27], np.array([1.0, 0.95, 0.85, 0.6]), np.array([0.7, 0.8, 0.8, 0.6])),
            ([25, 15, 5], np.array([0.8, 0.85, 0.9]), np.array([0.85, 0.75, 0.8])),
            *drawn(lambda rng: (rng.permutation([1, 3, 5, 7]).tolist(), *eighths(rng, 2, 4)), 48),
        ],
        "Which scores say how each k does on rows that it has not seen?",
        [
            Mistake(
                "k is chosen by the training score, which rewards memorising.",
                "What does k = 1 score on its own training rows, whatever the data?",
                lambda ks, train, val: ks[train.argmax()],
            ),
            Mistake(
                "The position of the best k is returned, not k itself.",
                "Use the position to look something up.",
                lambda ks, train, val: val.argmax(),
            ),
            Mistake(
                "The best score is returned, not the k that earned it.",
                "What is the difference between max and argmax?",
                lambda ks, train, val: val.max(),
            ),
            Mistake(
                "Of values that tie, the last is taken.",
                "Reread the rule for ties.",
                lambda ks, train, val: ks[np.flatnonzero(val == val.max())[-1]],
            ),
            *[
                Mistake(
                    "Ties are broken by the size of k, instead of by its place in the list.",
                    "The list need not be sorted.",
                    lambda ks, train, val, pick=pick: pick(np.array(ks)[val == val.max()]),
                )
                for pick in (min, max)
            ],
            Mistake(
                "k is chosen by the difference between the two scores.",
                "A model that is bad on both sets has a small difference too.",
                lambda ks, train, val: ks[np.abs(train - val).argmin()],
            ),
            Mistake(
                "The lowest validation score wins.",
                "These are accuracies, not errors.",
                lambda ks, train, val: ks[val.argmin()],
            ),
            Mistake(
                "The training score takes part in the choice, beside the validation score.",
                "What does k = 1 score on its own training rows, whatever the data?",
                lambda ks, train, val: ks[(train + val).argmax()],
            ),
        ],
        steps=("best_score", "its_position"),
        extremes=choose_k_extremes,
    ),
]
