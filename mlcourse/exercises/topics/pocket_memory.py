"""Remembering the best weights seen so far."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, close_scores, drawn, eighths, quarters


def best_weights(moves: np.ndarray, errors: list[float]) -> np.ndarray:
    """Add up the moves, and keep the weights that have the first lowest error."""
    w = np.zeros(moves.shape[1])
    pocket, lowest_error = w, np.inf
    for move in range(len(moves)):
        w = w + moves[move]
        error = errors[move]
        if error < lowest_error:
            pocket, lowest_error = w, error
    return pocket


def move_by_move(moves: np.ndarray, errors: list[float]) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Cut a run short after each move."""
    for move in range(len(moves)):
        yield f"move {move}", (moves[: move + 1], errors[: move + 1])


def best_weights_extremes() -> list[tuple]:
    """Return a single move, the worst and the best errors, huge moves, and a long run."""
    rng = np.random.default_rng(0)
    return [
        (np.array([[1.0, 2]]), [0.5]),
        (quarters(rng, 3, 2), [1.0, 1.0, 1.0]),
        (quarters(rng, 3, 2) * HUGE, [0.25, 0.0, 0.0]),
        (quarters(rng, 260, 2), [*close_scores(rng, 257).tolist(), 0.7499, 0.75, 0.7499]),
    ]


EXERCISES = [
    Prediction(
        "pocket_trace",
        (2, 0.2),
        "Go through the list with a finger, and note each time that the if is true.",
        {
            (4, 0.2): "A later error that only ties does not replace the pocket: the test is <.",
            (5, 0.3): "That is where the run stopped, which is what a plain perceptron returns.",
            (3, 0.2): "The error is right, but enumerate counts from 0.",
            (1, 0.35): "That is the first improvement. The loop goes on after it.",
            (0, 0.5): "The pocket is replaced whenever a lower error comes along.",
        },
    ),
    Exercise(
        "best_weights",
        best_weights,
        [
            (np.array([[1.0, 2], [3, -1]]), [0.25, 0.5]),
            (np.array([[1.0, 0], [0.5, 2], [-1, 1]]), [0.5, 0.25, 0.25]),
            (np.array([[1.0, 0, 2], [0, 2, 1], [-3, 1, 1], [1, 1, 4]]), [0.5, 0.75, 0.125, 0.25]),
            *drawn(
                lambda rng: (rng.integers(-8, 9, (5, 2)) / 2, (eighths(rng, 5) - 0.25).tolist())
            ),
        ],
        "Print the weights and the pocket after each move, and compare them with the steps.",
        [
            Edit(
                "The last weights are returned. That happens when the pocket holds a reference to "
                "the current array instead of a copy, or is refilled at every move.",
                "Print the pocket after every move. Does it change only when it should?",
                {"return pocket": "return w"},
            ),
            Edit("Of equal errors, the last wins.", "Reread the rule for ties.", {" < ": " <= "}),
            Edit(
                "The highest error wins.",
                "Which way should the comparison point?",
                {"errors[move]": "-errors[move]"},
            ),
            Edit(
                "The weights from before the best move are returned.",
                "Does errors[t] describe the weights before move t, or after it?",
                {"= w, error": "= w - moves[move], error"},
            ),
            Edit(
                "The best move is returned, not the weights.",
                "The moves add up.",
                {"w + moves[move]": "moves[move]"},
            ),
        ],
        steps=("move", "w", "error", "pocket", "lowest_error"),
        stages=move_by_move,
        extremes=best_weights_extremes,
    ),
]
