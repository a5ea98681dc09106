"""The cases and the mistakes that the perceptron, its average and Pegasos have in common.

The three solutions spell their loop alike, so that one edit applies to them all.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlcourse.exercises.mistakes import Edit, Function
from mlcourse.exercises.topics.cases import HUGE, TINY, drawn, quarters, signs

Weights = tuple[np.ndarray, float]

# Halves and quarters are exact in floating point, so no order of adding can break a tie.
ROWS = np.array([[1.5, 2], [2.5, -1], [-0.5, 1.25], [3, 0.75], [-2, -1.5], [0.25, -2.5]])
WIDE = np.array([[1, -2.5, 0.25], [0.5, 1, 3], [-1.75, 2, 1], [2, 0.25, -1], [1.25, -1, 2.5]])
CASES = [
    (np.array([[1.0, 2], [2, 1]]), np.array([1, -1]), 1),
    (np.array([[1.0, 1], [-1, 0]]), np.array([1, -1]), 1),  # row 1 lands on the line
    (np.array([[1.0, 1], [-1, 0], [0.5, -3]]), np.array([-1, 1, 1]), 1),
    (np.array([[2, 1], [-1, -2], [0.5, 1.5]]), np.array([1, -1, 1]), 2),
    (np.array([[1.0, 0], [0, 0]]), np.array([1, -1]), 4),  # epoch 2 moves only the bias
    (ROWS[:3], np.array([1, -1, -1]), 2),
    (ROWS[:4], np.array([-1, 1, -1, 1]), 6),
    (WIDE, np.array([-1, 1, 1, -1, 1]), 3),
    (ROWS, np.array([1, -1, -1, 1, 1, -1]), 5),
    (ROWS, np.array([-1, 1, 1, 1, -1, -1]), 12),
    (ROWS[:2] / 4, np.array([1, -1]), 12),  # separated long before the margins reach 1
    *drawn(lambda rng: (quarters(rng, 5, 3), signs(rng, 5), 3)),
]


def long_runs() -> list[tuple]:
    """Return a single row, a single class, tiny features, and many epochs, features and rows."""
    rng = np.random.default_rng(0)
    return [
        (ROWS[:1], np.array([-1]), 2),
        (ROWS, np.ones(6, dtype=int), 2),
        (np.array([[1.0], [-1], [2]]) * TINY, np.array([1, -1, 1]), 2),  # only just right
        (ROWS * TINY, signs(rng, 6), 3),
        (np.array([[1.0], [2], [3.25]]), np.array([1, -1, 1]), 130),
        (np.array([[3.0], [2.75]]), np.array([1, -1]), 130),  # separable, but slow to learn
        (quarters(rng, 4, 40) / 4, signs(rng, 4), 2),
        (quarters(rng, 260, 2), signs(rng, 260), 2),
    ]


def extremes() -> list[tuple]:
    """Return the long runs, and one with huge features."""
    return [(ROWS * HUGE, np.array([1, -1, -1, 1, 1, -1]), 3), *long_runs()]


def row_by_row(X: np.ndarray, y: np.ndarray, epochs: int) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Cut a run short after each row of its first epoch, and then after each later epoch."""
    for row in range(len(y)):
        yield f"epoch 1, row {row}", (X[: row + 1], y[: row + 1], 1)
    for epoch in range(2, epochs + 1):
        yield f"epoch {epoch}", (X, y, epoch)


def starts_at_random(learner: Function) -> bool:
    """Train on one row of zeros. It cannot move w, so w comes back as it started."""
    w = np.array(learner(np.zeros((1, 4)), np.array([1]), 1)[0])
    return len(set(w)) == 4 and bool(np.all((abs(w) > 1e-9) & (abs(w) < 1e3) & (w != w.round())))


# With this change, `w is before` says that the row has caused no update.
NOTE_UPDATES = {"x, label =": "before = w\nx, label ="}

UPDATE_MISTAKES = [
    Edit(
        "The bias is forgotten: b comes back as it started.",
        "Without it the line must pass through the origin. What else should an update move?",
        {"b = b + ": "b = b + 0 * "},
    ),
    Edit(
        "The bias is updated once per feature, instead of once per update.",
        "Look at the indentation of the line that changes b.",
        {"b = b + ": "b = b + len(x) * "},
    ),
    Edit(
        "The bias moves in the wrong direction.",
        "After an update on a +1 row, should that row's activation be higher or lower?",
        {"b = b +": "b = b -"},
    ),
    Edit(
        "The bias moves the same way at every update, whatever the row's label.",
        "Which way should a row labelled -1 push it?",
        {"b = b + ": "b = b + label * "},
    ),
    Edit(
        "The row moves w the same way whatever its label.",
        "Adding a row raises its activation. Is that what a row labelled -1 needs?",
        {"label * x": "x"},
    ),
    Edit(
        "The update has the wrong sign: it moves the line further from classifying the row.",
        "Work out one row's activation before and after its update.",
        {"w = w +": "w = w -", "b = b +": "b = b -"},
        {"w = w +": "w = w -"},
    ),
    Edit(
        "An update replaces the weights, instead of being added to them.",
        "What becomes of all that the earlier rows taught? Note that =+ is not +=.",
        {"w = w +": "w =", "b = b +": "b ="},
        {"w = w +": "w ="},
    ),
    Edit(
        "An update replaces the bias, instead of being added to it.",
        "What should b be after two updates on +1 rows? Note that =+ is not +=.",
        {"b = b +": "b ="},
    ),
    Edit(
        "The weights are cut to whole numbers, as happens in an array of integers.",
        "Print w.dtype.",
        {"label * x": "label * x\nw = np.trunc(w)"},
    ),
    Edit(
        "Every update is multiplied by a learning rate that the exercise does not have.",
        "Other books scale the update. Reread how large it is here.",
        *[{"w = w + ": f"w = w + {r} * ", "b = b + ": f"b = b + {r} * "} for r in (0.1, 0.01)],
    ),
    Edit(
        "The weights start at one.",
        "Reread where the exercise says they start.",
        {"np.zeros": "np.ones"},
        {"np.zeros": "np.ones", "[1]), 0.0": "[1]), 1.0"},
    ),
    Edit(
        "The weights start at random values, as in other books, instead of at zero.",
        "Reread where the exercise says they start. Another start leads to another line.",
        {"np.zeros(X.shape[1])": "np.random.default_rng().normal(size=X.shape[1])"},
        symptom=starts_at_random,
    ),
    Edit(
        "The bias starts at one.",
        "Reread where the exercise says it starts.",
        {"[1]), 0.0": "[1]), 1.0"},
    ),
]
LOOP_MISTAKES = [
    Edit(
        "Nothing is ever learned: the weights come back as they started.",
        "The very first row has an activation of exactly 0. Does your test call that a mistake? "
        "If it does, does the update reach the variables that you return?",
        {"if signed_activation": "if False and signed_activation"},
    ),
    Edit(
        "The bias is left out of the activation.",
        "Which terms decide the side of the line that a row is on?",
        {"x @ w + b": "x @ w"},
    ),
    Edit(
        "The label multiplies the dot product, but not the bias.",
        "Check the brackets in your test.",
        {"label * activation": "label * (x @ w) + b"},
    ),
    Edit(
        "The test for an update looks at the activation alone, and ignores the label.",
        "A negative activation is just what some rows need. Which?",
        {"label * activation": "activation"},
    ),
    Edit(
        "Training stops as soon as the last row of an epoch needs no update.",
        "If you note whether an epoch had a mistake, where is that note reset?",
        NOTE_UPDATES | {"for row in": "if epoch > 1 and w is before: break\nfor row in"},
    ),
    Edit(
        "Training stops when an epoch leaves w as it was, though the bias may have moved.",
        "A line is w and b together.",
        {"for row in": "if epoch > 1 and (w == old).all(): break\nold = w\nfor row in"},
    ),
    Edit(
        "Every row causes an update, needed or not.",
        "Which rows should change nothing?",
        {"if signed_activation": "if True or signed_activation"},
    ),
    Edit(
        "The bias moves at every row, also when w does not.",
        "Look at the indentation of the line that changes b.",
        {"    b = b + ": "b = b + "},
    ),
    Edit(
        "The result is that of one epoch, however many are asked for.",
        "Is there a loop over epochs? Is the return, or the line that creates w, inside it?",
        {"range(1, epochs + 1)": "[1]"},
    ),
    Edit("One epoch too few is run.", "Count the values in your range.", {"epochs + 1": "epochs"}),
    Edit(
        "One epoch too many is run.",
        "Count the passes that your loop makes.",
        {"epochs + 1": "epochs + 2"},
    ),
    Edit("The first row is never visited.", "Rows count from 0.", {"(len(y))": "(1, len(y))"}),
    Edit(
        "The last row is never visited.",
        "A range already stops before its end.",
        {"(len(y))": "(len(y) - 1)"},
    ),
    Edit(
        "Each epoch ends at its first update.",
        "An epoch visits every row. What leaves your inner loop early?",
        {"x, label =": "if row and w is not before: break\nbefore = w\nx, label ="},
    ),
    Edit(
        "The result is that of the first row alone.",
        "How far is your return indented? Do both loops move on?",
        {"range(1, epochs + 1)": "[1]", "(len(y))": "(1)"},
    ),
    Edit(
        "All rows are judged with the weights from the start of the epoch.",
        "Each row should meet the weights that the row before it left behind.",
        {"for row in": "at_start = X @ w + b\nfor row in", "x @ w + b": "at_start[row]"},
    ),
]
STOPS_WHEN_SEPARATED = Edit(
    "Training stops as soon as every row is on its right side.",
    "Would further epochs still change the result?",
    {"for row in": "if (y * (X @ w + b) > 0).all(): break\nfor row in"},
)
