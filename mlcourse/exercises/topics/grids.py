"""Grid search: counting its fits, and picking the best cell."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import close_scores, drawn, eighths
from mlcourse.exercises.topics.grid_cells import GRID_CELLS


def best_cell(scores: np.ndarray, Cs: list[float], gammas: list[float]) -> tuple[float, float]:
    """Return the C and gamma with the highest mean score over the folds."""
    cell_scores = np.mean(scores, axis=2)
    best_score = cell_scores.max()
    i, j = np.argwhere(cell_scores == best_score)[0]
    return Cs[i], gammas[j]


def searched(rng: np.random.Generator) -> tuple:
    """Draw the scores of a grid, and its values in no order."""
    scores = eighths(rng, int(rng.integers(2, 4)), 3, 4)
    Cs, gammas = rng.permutation([[0.1, 1, 10], [0.25, 0.5, 2]], axis=1).tolist()
    return scores, Cs[: len(scores)], gammas


def best_cell_extremes() -> list[tuple]:
    """Return a single cell, scores of zero, and a large grid of close scores."""
    rng = np.random.default_rng(0)
    Cs, gammas = np.logspace(-6, 9, 16).tolist(), np.logspace(-12, 0, 13).tolist()
    return [
        (np.array([[[0.5, 0.75]]]), [1], [0.1]),
        (np.zeros((2, 2, 3)), [10, 1], [0.5, 0.1]),
        (close_scores(rng, 16, 13, 8), Cs, gammas),
    ]


EVERY = "Every fold should count."
FIRST_BEST = "np.argwhere(cell_scores == best_score)[0]"
EXERCISES = [
    Prediction(
        "count_fits",
        61,
        "Count the cells, then the fits for each cell, then whatever happens after the search.",
        {
            60: "That covers the search. What does GridSearchCV do once it has a winner?",
            12: "That is the number of cells. Each is cross-validated.",
            13: "Each cell is cross-validated, which takes more than one fit.",
            35: "The grid holds every combination of the values, so their numbers multiply.",
            36: "The grid holds every combination of the values, so their numbers multiply.",
            65: "The winner is refitted on all the rows together, not fold by fold.",
            72: "Only the winner is refitted.",
        },
    ),
    GRID_CELLS,
    Exercise(
        "best_cell",
        best_cell,
        [
            (np.array([[[8, 2], [6, 6]]]) / 8, [1], [0.1, 0.01]),
            (np.array([[[4, 4], [7, 5]], [[5, 7], [8, 1]]]) / 8, [1, 10], [0.5, 0.1]),
            (np.array([[[4, 4], [7, 5]], [[5, 7], [6, 6]]]) / 8, [1, 10], [0.5, 0.1]),
            (np.array([[[6, 2], [3, 3], [2, 8]], [[4, 5], [1, 2], [5, 7]]]) / 8, [2, 4], [1, 3, 9]),
            *drawn(searched, 36),
        ],
        "Reduce each cell's folds to one number first. Which axis holds the folds?",
        [
            Edit(
                "A cell is judged by its best fold, so one lucky fold wins.",
                "Which single number stands for all the folds of a cell?",
                {"np.mean": "np.max"},
            ),
            Edit("A cell is judged by its worst fold alone.", EVERY, {"np.mean": "np.min"}),
            Edit(
                "A cell is judged by its median fold.",
                "What does GridSearchCV use?",
                {"np.mean": "np.median"},
            ),
            Edit(
                "C and gamma are each chosen alone, by their averages over the other.",
                "The best value of each depends on the other.",
                {FIRST_BEST: "cell_scores.sum(1).argmax(), cell_scores.sum(0).argmax()"},
            ),
            Edit(
                "Ties go to the lowest j before the lowest i.",
                "Reread the rule.",
                {FIRST_BEST: "np.argwhere(cell_scores.T == best_score)[0][::-1]"},
            ),
            Edit(
                "A cell is judged by its first fold alone.",
                EVERY,
                {"(scores,": "(scores[..., :1],"},
            ),
            Edit(
                "The lowest score wins.", "These are accuracies, not errors.", {".max()": ".min()"}
            ),
            Edit("Of cells that tie, the last wins.", "Reread the rule for ties.", {"[0]": "[-1]"}),
            Edit(
                "Positions are returned, not values.",
                "Look them up in the lists.",
                {"Cs[i], gammas[j]": "i, j"},
            ),
        ],
        returns=("C", "gamma"),
        steps=("cell_scores", "best_score", "i", "j"),
        extremes=best_cell_extremes,
    ),
]
