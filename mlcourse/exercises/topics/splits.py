"""Training, validation and test sets."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import close_scores, drawn, eighths
from mlcourse.exercises.topics.split import SPLIT


def final_score(val_scores: np.ndarray, test_scores: np.ndarray) -> float:
    """Choose by the validation scores, and report the winner's test score."""
    best_validation_score = val_scores.max()
    winner = np.flatnonzero(val_scores == best_validation_score)[0]
    return test_scores[winner]


def final_score_extremes() -> list[tuple]:
    """Return a single model, scores of zero, and many models with close scores."""
    rng = np.random.default_rng(0)
    return [
        (np.array([0.8]), np.array([0.7])),
        (np.zeros(2), np.array([0.25, 0.5])),
        (np.array([0.5, 1]), np.array([1.0, 0])),
        (np.append(close_scores(rng, 299), 0.754), rng.random(300).round(4)),
    ]


EXERCISES = [
    Prediction(
        "two_cuts",
        (128, 32, 40),
        "How many rows does the second call receive?",
        {
            (120, 40, 40): "The second test_size is a share of the rows that it is given.",
            (60, 20, 20): "There are 200 rows, and the second cut sees only some of them.",
            (64, 16, 20): "Those are percentages. The code prints numbers of rows.",
            (128, 40, 32): "The sizes are right, but which part was cut off first?",
            (160, 32, 40): "The validation rows are taken out of the training rows.",
        },
    ),
    SPLIT,
    Exercise(
        "final_score",
        final_score,
        [
            (np.array([0.8, 0.7]), np.array([0.75, 0.9])),
            (np.array([0.6, 0.85, 0.85]), np.array([0.9, 0.7, 0.8])),
            (np.array([0.8, 0.8, 0.8]), np.array([0.7, 0.9, 0.6])),
            (np.array([0.7, 0.65, 0.9, 0.8]), np.array([0.6, 0.95, 0.85, 0.5])),
            *drawn(lambda rng: tuple(eighths(rng, 2, 4)), 48),
        ],
        "Two steps: one set of scores chooses the model, and the other reports on it.",
        [
            Mistake(
                "The model is chosen on the test set, so the reported score flatters it.",
                "Which scores may take part in the choice?",
                lambda val, test: test.max(),
            ),
            Mistake(
                "The winner's validation score is reported, and winning made it optimistic.",
                "Which rows played no part in the choice?",
                lambda val, test: val.max(),
            ),
            Mistake(
                "The test scores take part in the choice, beside the validation scores.",
                "Which scores may take part in the choice?",
                lambda val, test: test[(val + test).argmax()],
            ),
            Mistake(
                "The test scores break ties, so they take part in the choice.",
                "Reread the rule for ties.",
                lambda val, test: test[val == val.max()].max(),
            ),
            Mistake(
                "The two sets have swapped jobs.",
                "Which set chooses, and which reports?",
                lambda val, test: val[test.argmax()],
            ),
            Mistake(
                "Of models that tie on validation, the last is taken.",
                "Reread the rule for ties. The test set must not break them.",
                lambda val, test: test[val == val.max()][-1],
            ),
            Mistake(
                "The winner's position is returned, not its score.",
                "Use the position to look something up.",
                lambda val, test: val.argmax(),
            ),
        ],
        steps=("best_validation_score", "winner"),
        extremes=final_score_extremes,
    ),
]
