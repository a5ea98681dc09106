"""The hinge loss, and the simplified Pegasos."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics import training
from mlcourse.exercises.topics.training import Weights


def pegasos(X: np.ndarray, y: np.ndarray, epochs: int) -> Weights:
    """Train Pegasos with a step of 1/sqrt(t) and no regularisation."""
    w, b = np.zeros(X.shape[1]), 0.0
    t = 0
    for epoch in range(1, epochs + 1):  # noqa: B007
        for row in range(len(y)):
            x, label = X[row], y[row]
            activation = x @ w + b
            signed_activation = label * activation
            t += 1
            step = 1 / np.sqrt(t)
            if signed_activation < 1:
                w = w + step * label * x
                b = b + step * label
    return w, b


# Row 1 has a margin of exactly 1. The only step before it is 1, so nothing has been rounded.
ON_THE_MARGIN = (np.array([[1.0, 1], [-2, 0]]), np.array([1, -1]), 1)
STEP = "1 / np.sqrt(t)"
CLOCK = "Print t and the step at every row of two epochs."
HALF = "Python works out a power before a division. Check the brackets in your root."
MISTAKES = [
    Edit(
        "Only mistakes cause updates, as in the perceptron.",
        "The hinge loss also charges for some rows on the right side. Which?",
        {"< 1": "<= 0"},
    ),
    Edit(
        "A signed activation of exactly 1 causes an update.",
        "What is the hinge loss there?",
        {"< 1": "<= 1"},
    ),
    Edit("The step stays at 1 and never decays.", CLOCK, {STEP: "1"}),
    Edit(
        "The step decays as 1/t, which is too fast.",
        "Reread the formula for the step size.",
        {STEP: "1 / t"},
    ),
    Edit("The step is 1/(2t).", HALF, {STEP: "0.5 / t"}),
    Edit("The step is 2/t.", HALF, {STEP: "2 / t"}),
    Edit("The step grows with t, instead of decaying.", CLOCK, {STEP: "np.sqrt(t)"}),
    Edit(
        "t multiplies the epoch's number by the row's.", CLOCK, {"t += 1": "t = epoch * (row + 1)"}
    ),
    Edit("t adds the epoch's number to the row's.", CLOCK, {"t += 1": "t = epoch + row"}),
    Edit("The count t starts again in every epoch.", CLOCK, {"t += 1": "t = row + 1"}),
    Edit("t counts epochs, instead of rows visited.", CLOCK, {"t += 1": "t = epoch"}),
    Edit(
        "t counts updates, instead of rows visited.",
        CLOCK,
        {"t = 0": "t = 1", "t += 1": "pass", "label\n": "label; t += 1\n"},
    ),
    Edit("The first row gets t = 2, instead of 1.", CLOCK, {"t = 0": "t = 1"}),
    Edit(
        "The bias moves without the step size.",
        "The bias is one more weight, on a feature that is always 1.",
        {"step * label\n": "label\n"},
    ),
    Edit(
        "The weights move without the step size.",
        "The step size multiplies both parts of the update.",
        {"step * label * x": "label * x"},
    ),
    Edit(
        "The weights start afresh in every epoch.",
        "Is the line that creates w inside the loop over epochs?",
        {"for row in": "w, b = 0 * w, 0.0\nfor row in"},
    ),
    training.STOPS_WHEN_SEPARATED,
    *training.UPDATE_MISTAKES,
    *training.LOOP_MISTAKES,
]
EXERCISES = [
    Prediction(
        "hinge",
        (0, 0.75, 3),
        "Work out the three signed activations first: the label times the activation.",
        {
            (0, 0, 2): "That charges only mistakes. The hinge charges anything short of 1.",
            (0, 0, 1): "That counts mistakes. The hinge loss measures how far a row falls short.",
            (-1, 0.75, 3): "A loss is never negative: np.maximum puts a floor under it.",
            (0, 0.75, 0): "You used the activations. The last row's label changes its sign.",
            (0, 0, 3): "The middle row is on the right side, but is it far enough from the line?",
            (2, 0.25, -2): "Those are the signed activations. One step remains.",
        },
    ),
    Exercise(
        "pegasos",
        pegasos,
        [training.CASES[0], ON_THE_MARGIN, *training.CASES[1:]],
        "Print t, the step size and the signed activation at each row, and compare them with the "
        "steps.",
        MISTAKES,
        returns=("w", "b"),
        steps=("epoch", "row", "signed_activation", "t", "step", "w", "b"),
        stages=training.row_by_row,
        extremes=training.extremes,
    ),
]
