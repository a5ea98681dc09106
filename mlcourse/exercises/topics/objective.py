"""The number that Pegasos minimises."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics.cases import HUGE, drawn, eighths, quarters, signs
from mlcourse.exercises.topics.training import ROWS, WIDE


def objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, alpha: float) -> float:
    """Add the penalty to the mean hinge loss."""
    signed_activations = y * (X @ w + b)
    losses = np.maximum(0, 1 - signed_activations)
    mean_loss = np.mean(losses)
    squared_length = w @ w + b**2
    penalty = alpha / 2 * squared_length
    return penalty + mean_loss


def objective_extremes() -> list[tuple]:
    """Return a tiny penalty with no loss, huge losses, and many features and rows."""
    rng = np.random.default_rng(0)
    return [
        (np.array([[3.0, 0]]), np.array([1]), np.array([1.0, 0]), 0.5, 1e-8),
        (ROWS * HUGE, signs(rng, 6), np.array([0.5, 2]), -1.5, 1000.0),
        (quarters(rng, 4, 100), signs(rng, 4), quarters(rng, 100), 0.5, 0.01),
        (quarters(rng, 1200, 2), signs(rng, 1200), np.array([0.5, 2]), 0.5, 0.01),
    ]


MEAN = "np.mean(losses)"
EXERCISES = [
    Exercise(
        "objective",
        objective,
        [
            (np.array([[3.0, 0], [1, 0]]), np.array([1, -1]), np.array([1.0, 0]), 0.0, 0.0),
            (WIDE, np.array([-1, 1, 1, -1, 1]), np.array([-1, 0.5, 0.25]), 0.5, 0.1),
            (ROWS, np.array([1, -1, -1, 1, 1, -1]), np.array([0.5, 2]), -1.5, 2.0),
            *drawn(lambda rng: (ROWS, signs(rng, 6), eighths(rng, 2), rng.choice([-2, 0.25]), 0.5)),
        ],
        "Print the penalty and each row's loss, and compare them with the steps.",
        [
            Edit(
                "The floor at zero is applied to the mean, so rows far on the right side "
                "cancel the losses of other rows.",
                "Write down each row's loss. Can one be negative?",
                {MEAN: "max(0, np.mean(1 - signed_activations))"},
            ),
            Edit(
                "Some rows get a negative loss.",
                "What is the least a row can cost?",
                {"maximum(0,": "maximum(-np.inf,"},
            ),
            Edit(
                "The losses are summed, not averaged.",
                "Should more rows cost more?",
                {MEAN: "np.sum(losses)"},
            ),
            Edit(
                "Only the largest loss counts.",
                "np.max is not np.maximum.",
                {MEAN: "np.max(losses)"},
            ),
            Edit(
                "Rows without a loss are left out of the mean.",
                "What is n?",
                {MEAN: "np.sum(losses) / max(1, np.count_nonzero(losses))"},
            ),
            Edit(
                "No row is charged more than 1.",
                "Does the formula have a ceiling?",
                {MEAN: "np.mean(losses.clip(max=1))"},
            ),
            Edit(
                "The labels are ignored.", "What makes an activation a signed one?", {"y * (": "("}
            ),
            Edit(
                "Only mistakes are charged for.", "Where does the hinge reach zero?", {"1 - ": "-"}
            ),
            Edit(
                "The bias is left out of the penalty.",
                "Here it is one more weight.",
                {" + b**2": ""},
            ),
            Edit(
                "The penalty is twice too large.",
                "Reread the penalty's formula.",
                {"alpha / 2": "alpha"},
            ),
            Edit(
                "The penalty uses the length, not its square.",
                "Reread the penalty's formula.",
                {"* squared_length": "* np.sqrt(squared_length)"},
                {"w @ w": "np.sqrt(w @ w)"},
            ),
            Edit("The penalty is left out.", "The formula has two terms.", {"penalty + ": ""}),
        ],
        steps=("signed_activations", "losses", "mean_loss", "squared_length", "penalty"),
        extremes=objective_extremes,
    ),
]
