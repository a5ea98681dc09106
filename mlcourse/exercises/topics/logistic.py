"""The sigmoid, and logistic regression."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics import training
from mlcourse.exercises.topics.training import Weights


def logistic(X: np.ndarray, y: np.ndarray, epochs: int) -> Weights:
    """Train logistic regression with a step of 1/sqrt(t)."""
    w, b = np.zeros(X.shape[1]), 0.0
    t = 0
    for epoch in range(1, epochs + 1):  # noqa: B007
        for row in range(len(y)):
            x, label = X[row], y[row]
            activation = x @ w + b
            signed_activation = label * activation
            t += 1
            step = 1 / np.sqrt(t)
            push = 1 / (1 + np.exp(signed_activation))
            w = w + step * push * label * x
            b = b + step * push * label
    return w, b


def logistic_extremes() -> list[tuple]:
    """Return an activation whose exponential overflows, and the long runs."""
    # The activation is positive and the label is -1. Then both the task's formula and the
    # chapter's take the exponential of a negative number, and work with math.exp too.
    overflowing = np.array([[40.0, 30], [50, 20]]), np.array([1, -1]), 1
    return [overflowing, *training.long_runs()]


PUSH, STEP = "1 / (1 + np.exp(signed_activation))", "1 / np.sqrt(t)"
DOUBT = "Which should push harder: a row that is confidently right, or confidently wrong?"
CLOCK = "Print t and the step at every row of two epochs."
# Every row updates here, so of the shared loop's mistakes only those about this text apply.
LOOP_TEXT = {"x @ w + b", "range(1, epochs + 1)", "epochs + 1", "(len(y))"}
TRAINING_MISTAKES = [
    Edit(
        "The push is the probability of the true label, instead of the wrong one.",
        DOUBT,
        {"exp(signed": "exp(-signed"},
    ),
    Edit(
        "The push uses the activation without the label.",
        "What should the push be for a row labelled -1 with a very negative activation?",
        {"exp(signed_activation)": "exp(activation)"},
        {"exp(signed_activation)": "exp(-activation)"},
    ),
    Edit(
        "The sigmoid has lost the brackets round its divisor.",
        "Can a probability exceed 1? Print the push.",
        {PUSH: "1 + np.exp(signed_activation)"},
        {PUSH: "1 + np.exp(-signed_activation)"},
    ),
    Edit(
        "Each row gives a full push or none, as in Pegasos.",
        "Which line has to change?",
        {PUSH: "float(signed_activation < 1)"},
    ),
    Edit(
        "Only some rows push: the test from Pegasos or the perceptron is still there.",
        "Is the log loss ever flat?",
        {PUSH: f"{PUSH} * (signed_activation < 1)"},
        {PUSH: f"{PUSH} * (signed_activation <= 0)"},
    ),
    Edit(
        "The error is the label minus the probability, which is the rule for labels 0 and 1.",
        "Our negative label is -1. How hard does such a row push when it is confidently right?",
        {PUSH: "label * (label - 1 / (1 + np.exp(-activation)))"},
    ),
    Edit(
        "The bias moves without the push.",
        "The bias is one more weight, on a feature that is always 1.",
        {"push * label\n": "label\n"},
    ),
    Edit(
        "The push is worked out again for the bias, after the weights have moved.",
        "Which weights should both parts of an update see?",
        {"b = b + ": "push = 1 / (1 + np.exp(label * (x @ w + b)))\nb = b + "},
    ),
    Edit(
        "A power of e overflows to infinity, and infinity divided by infinity is NaN.",
        "Which form of the sigmoid still works when its power of e is infinite?",
        {PUSH: "np.exp(-signed_activation) / (1 + np.exp(-signed_activation))"},
    ),
    Edit("The step stays at 1 and never decays.", CLOCK, {STEP: "1"}),
    Edit(
        "The step decays as 1/t, which is too fast.",
        "Reread the formula for the step size.",
        {STEP: "1 / t"},
    ),
    Edit("The count t starts again in every epoch.", CLOCK, {"t += 1": "t = row + 1"}),
    Edit("t counts epochs, instead of rows visited.", CLOCK, {"t += 1": "t = epoch"}),
    *training.UPDATE_MISTAKES,
    *(edit for edit in training.LOOP_MISTAKES if set(edit.ways[0]) <= LOOP_TEXT),
]
EXERCISES = [
    Prediction(
        "doubled_activation",
        (0.75, 0.9, 0.25),
        "np.exp undoes np.log, so e to the power of a is 3. What is e to the power of 2a?",
        {
            (0.75, 1.5, 0.25): "Doubling the activation does not double the probability, which "
            "can never pass 1.",
            (0.75, 0.75, 0.25): "Doubling keeps the prediction, but changes the probability.",
            (0.75, 0.86, 0.25): "Doubling a power squares the result. It does not double it.",
            (0.75, 0.9, -0.75): "A sigmoid is never negative.",
            (0.25, 0.1, 0.75): "Mind the minus sign: a positive activation gives more than half.",
        },
    ),
    Exercise(
        "logistic",
        logistic,
        training.CASES,
        "Print the signed activation, the step and the push at each row, and compare them with "
        "the steps.",
        TRAINING_MISTAKES,
        returns=("w", "b"),
        steps=("epoch", "row", "signed_activation", "step", "push", "w", "b"),
        stages=training.row_by_row,
        extremes=logistic_extremes,
    ),
]
