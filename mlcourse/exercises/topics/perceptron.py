"""The perceptron: one update, the training loop, and predicting."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, drawn, quarters, signs
from mlcourse.exercises.topics.textbooks import OTHER_RULES
from mlcourse.exercises.topics.training import (
    CASES,
    LOOP_MISTAKES,
    UPDATE_MISTAKES,
    WIDE,
    Weights,
    extremes,
    row_by_row,
)


def perceptron(X: np.ndarray, y: np.ndarray, epochs: int) -> Weights:
    """Train the perceptron."""
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(1, epochs + 1):  # noqa: B007
        for row in range(len(y)):
            x, label = X[row], y[row]
            activation = x @ w + b
            signed_activation = label * activation
            if signed_activation <= 0:
                w = w + label * x
                b = b + label
    return w, b


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Label each row by its side of the line."""
    activations = X @ w + b
    labels = np.where(activations > 0, 1, -1)
    return labels


def predict_extremes() -> list[tuple]:
    """Return a single row, huge activations, and many features and rows."""
    rng = np.random.default_rng(0)
    return [
        (np.array([[2.0, 1]]), np.array([1.0, -3]), 0.5),
        (np.array([[HUGE + 1], [HUGE], [-HUGE]]), np.array([HUGE]), -(HUGE**2)),
        (quarters(rng, 8, 100), quarters(rng, 100), 0.25),
        (quarters(rng, 1200, 2), np.array([1.0, -0.5]), 0.25),
    ]


EXERCISES = [
    Prediction(
        "two_rows",
        (1, -2, 0),
        "Take the rows in turn. Work out the activation, then decide whether it is a mistake.",
        {
            (0, 0, 0): "An activation of exactly 0 counts as a mistake, so learning does start.",
            (2, 1, 1): "That is the state after the first row. Is the second on its right side?",
            (3, 4, 2): "You added both rows as they are. Each is first multiplied by its label.",
            (3, 4, 0): "The label multiplies the row too, and not only the change to the bias.",
            (1, -2, 1): "The bias changes at every update, and not only at the first.",
            (1, -2, 2): "The bias changes by the label, which may be negative.",
            (-1, -3, -1): "You skipped the first row. An activation of 0 counts as a mistake.",
        },
    ),
    Exercise(
        "perceptron",
        perceptron,
        CASES,
        "Print w and b after each row, and compare them with the steps.",
        [*UPDATE_MISTAKES, *LOOP_MISTAKES, *OTHER_RULES],
        returns=("w", "b"),
        steps=("epoch", "row", "activation", "signed_activation", "w", "b"),
        stages=row_by_row,
        extremes=extremes,
    ),
    Exercise(
        "predict",
        predict,
        [
            (np.array([[2.0, 1], [0, 3]]), np.array([1.0, -1]), 0.0),
            (np.array([[1.0, 2], [3, 1]]), np.array([1.0, -1]), 1.0),
            (WIDE, np.array([1.0, 0.5, -1]), 2.0),
            (np.array([[0.5], [-0.5], [2.0**-50], [-(2.0**-50)]]), np.array([1.0]), 0.0),
            *drawn(lambda rng: (rng.integers(-4, 5, (6, 2)) / 4, signs(rng, 2) / 2, -0.25)),
            *drawn(lambda rng: (rng.integers(-8, 9, (6, 2)) / 2, signs(rng, 2) * 1.0, 1.5)),
        ],
        "Reread which label goes with which sign of the activation.",
        [
            Edit(
                "A row exactly on the line gets 0, which is not a label.",
                "How many different values can your function return?",
                {"np.where(activations > 0, 1, -1)": "np.sign(activations)"},
            ),
            Edit(
                "A row exactly on the line gets +1.",
                "Reread what the exercise says about an activation of 0.",
                {"> 0": ">= 0"},
            ),
            Edit(
                "The labels come out as 0 and 1, or False and True.",
                "Which two labels does this course use?",
                {"1, -1": "1, 0"},
            ),
            Edit(
                "A small positive activation gets -1, as if it were rounded or shifted first.",
                "Above zero means by any amount. Compare the activation just as it is.",
                *[{"> 0": test} for test in ("> 2.0**-50", "> 0.5", ">= 0.5", ">= 1", "> 1")],
            ),
            Edit("The bias is left out.", "Is every parameter used?", {"w + b": "w"}),
            Edit("The bias is subtracted.", "Reread the activation.", {"w + b": "w - b"}),
            Edit(
                "The activations are returned, not the labels.",
                "One step remains.",
                {"return labels": "return activations"},
            ),
        ],
        steps=("activations", "labels"),
        extremes=predict_extremes,
    ),
]
