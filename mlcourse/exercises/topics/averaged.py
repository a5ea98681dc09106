"""The averaged perceptron."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics.textbooks import OTHER_RULES
from mlcourse.exercises.topics.training import (
    CASES,
    LOOP_MISTAKES,
    NOTE_UPDATES,
    UPDATE_MISTAKES,
    Weights,
    extremes,
    row_by_row,
)


def averaged(X: np.ndarray, y: np.ndarray, epochs: int) -> Weights:
    """Train the averaged perceptron."""
    w, b = np.zeros(X.shape[1]), 0.0
    total_w, total_b, count = 0 * w, np.float64(0), 0
    for epoch in range(1, epochs + 1):  # noqa: B007
        for row in range(len(y)):
            x, label = X[row], y[row]
            activation = x @ w + b
            signed_activation = label * activation
            if signed_activation <= 0:
                w = w + label * x
                b = b + label
            total_w, total_b = total_w + w, total_b + b
            count += 1
    mean_w, mean_b = total_w / count, total_b / count
    return mean_w, mean_b


ADD, TALLY, DIVIDE = "total_w, total_b = ", "count += 1", "mean_w, mean_b ="


def only_if(test: str, *statements: str) -> dict[str, str]:
    """Make these statements of the solution depend on a test."""
    return {statement: f"if {test}: {statement}" for statement in statements}


def divided_by(number: str) -> dict[str, str]:
    """Divide the totals by another number."""
    return {DIVIDE: f"count = {number}\n{DIVIDE}"}


def without_last_run(first: int, recount: bool) -> dict[str, str]:
    """Leave out the final weights, whose survival count starts at `first`."""
    run = f"run = run + 1 if w is before else {first}\n"
    drop = "total_w, total_b = total_w - run * w, total_b - run * b\n" + "count -= run\n" * recount
    skip = "" if first else "if w is before: "
    return NOTE_UPDATES | {
        "for epoch in": "run = 0\nfor epoch in",
        ADD: run + skip + ADD,
        TALLY: skip + TALLY + " + 0",
        DIVIDE: drop + "count = max(count, 1)\n" + DIVIDE,
    }


COUNT = "How many sets of weights go into your total, and what do you divide it by?"
MISTAKES = [
    Edit(
        "The average is taken over the updates only, instead of over every row visited.",
        "Weights that survive many rows should count many times. When do you add to the total?",
        NOTE_UPDATES | only_if("w is not before", ADD, TALLY),
    ),
    Edit(
        "The last weights are returned, not their average.",
        "Which variables do you return? If you keep a list, does it hold copies?",
        {"return mean_w, mean_b": "return w, b"},
    ),
    Edit(
        "w is the last w, not an average. A list that holds the same array many times, "
        "instead of copies, does this.",
        "w += ... changes the array in place, under every name that refers to it.",
        {"total_w / count": "w"},
    ),
    Edit(
        "b is the last b: the bias is not averaged.",
        "Treat b as one more weight.",
        {"total_b / count": "b"},
    ),
    Edit(
        "The total of the bias is not divided.",
        "Treat b as one more weight.",
        {"total_b / count": "total_b"},
    ),
    Edit(
        "The average is taken over the ends of epochs, instead of over every row visited.",
        "Which loop holds the line that adds to the total?",
        only_if("row == len(y) - 1", ADD, TALLY),
    ),
    Edit(
        "The total grows at the ends of epochs only, and not at every row.",
        "Which loop holds the line that adds to the total?",
        only_if("row == len(y) - 1", ADD),
    ),
    Edit(
        "The weights are added to the total before each row's update, instead of after it.",
        "Does the last update ever reach your average?",
        {
            "x, label =": "old_w, old_b = w, b\nx, label =",
            "total_w + w, total_b + b": "total_w + old_w, total_b + old_b",
        },
    ),
    Edit(
        "Training stops after an epoch without a mistake.",
        "The weights stop moving then. Does their average?",
        {"for row in": "if epoch > 1 and w is start: break\nstart = w\nfor row in"},
    ),
    Edit(
        "Only the last epoch is averaged.",
        "Is the total set back to zero inside a loop?",
        only_if("epoch == epochs", ADD, TALLY),
    ),
    Edit(
        "The total grows on updates only, and not at every row.",
        COUNT,
        NOTE_UPDATES | only_if("w is not before", ADD),
    ),
    Edit(
        "Rows that cause an update are left out of the total, as when each set of weights has a "
        "survival count that starts at 0.",
        "Every row visited should add the weights once, also the row that made them.",
        NOTE_UPDATES | only_if("w is before", ADD),
        NOTE_UPDATES | only_if("w is before", ADD, TALLY),
        NOTE_UPDATES | only_if("w is before", ADD, TALLY) | divided_by("max(count, 1)"),
    ),
    Edit(
        "The final weights are left out of the total, as when weights are averaged by survival "
        "counts and stored only once a mistake replaces them.",
        "No mistake ends the last run. What must happen after the loops?",
        without_last_run(first=1, recount=True),
        without_last_run(first=1, recount=False),
        without_last_run(first=0, recount=True),
    ),
    Edit(
        "The total is divided by one too many, as if the starting zeros were in the average. "
        "The shortcut in some books, whose counter starts at 1, does this.",
        COUNT,
        divided_by("count + 1"),
    ),
    Edit("The total is divided by one too few.", COUNT, divided_by("count - 1")),
    Edit(
        "The weights of all the features are averaged into one number.",
        "Read about axis in the help for np.mean.",
        {"total_w / count": "np.mean(total_w) / count"},
    ),
    Edit("The total of the weights is returned, not their mean.", COUNT, divided_by("1")),
    Edit("The total is divided by the number of rows in one epoch.", COUNT, divided_by("len(y)")),
    Edit("The total is divided by the number of epochs.", COUNT, divided_by("epochs")),
    Edit(
        "The total is divided by the number of updates.",
        COUNT,
        NOTE_UPDATES | only_if("w is not before", TALLY),
    ),
]
EXERCISES = [
    Exercise(
        "averaged",
        averaged,
        CASES,
        "Print w, b and your totals after each row, and compare them with the steps.",
        [*MISTAKES, *UPDATE_MISTAKES, *LOOP_MISTAKES, *OTHER_RULES],
        returns=("w", "b"),
        steps=(
            "epoch",
            "row",
            "signed_activation",
            "w",
            "b",
            "total_w",
            "total_b",
            "count",
            "mean_w",
            "mean_b",
        ),
        stages=row_by_row,
        extremes=extremes,
    ),
]
