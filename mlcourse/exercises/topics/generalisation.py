"""Would more data help: capacity, bias and variance, and a point on a learning curve."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, TINY, drawn


def bias_and_variance(predictions: np.ndarray, best: np.ndarray) -> tuple[float, float]:
    """Return how often the models' vote is wrong, and how often a model departs from the vote."""
    totals = predictions.sum(axis=0)
    vote = np.sign(totals)
    bias = np.mean(vote != best)
    variance = np.mean(predictions != vote)
    return bias, variance


def learning_point(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, n: int
) -> tuple[float, float]:
    """Return the training and validation errors of a cut learned from the first n rows."""
    x_used, y_used = x[:n], y[:n]
    cut = (x_used[y_used == 1].mean() + x_used[y_used == -1].mean()) / 2
    training = np.mean(np.where(x_used > cut, 1, -1) != y_used)
    validation = np.mean(np.where(x_val > cut, 1, -1) != y_val)
    return training, validation


def some_votes(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw the predictions of an odd number of models, and the best answers."""
    rows = rng.integers(4, 9)
    return rng.choice([-1, 1], (rng.choice([3, 5, 7]), rows)), rng.choice([-1, 1], rows)


def some_rows(rng: np.random.Generator) -> tuple:
    """Draw two overlapping classes on one feature. Any two neighbouring rows hold both."""
    y, y_val = np.resize([-1, 1], rng.integers(8, 14)), rng.choice([-1, 1], 7)
    x, x_val = ((labels + 1.5 * rng.normal(size=len(labels))).round(3) for labels in (y, y_val))
    return x, y, x_val, y_val, int(rng.integers(2, 8))


def bias_and_variance_extremes() -> list[tuple]:
    """Return a single model, a single point, many models, and many points."""
    rng = np.random.default_rng(0)
    shapes = [(1, 5), (5, 1), (301, 4), (3, 700)]
    return [(rng.choice([-1, 1], shape), rng.choice([-1, 1], shape[1])) for shape in shapes]


def learning_point_extremes() -> list[tuple]:
    """Return huge and tiny features, and a long table that is used in part and whole."""
    rng = np.random.default_rng(0)
    y, y_val = np.resize([-1, 1], 700), rng.choice([-1, 1], 300)
    x, x_val = y + 1.5 * rng.normal(size=700), y_val + 1.5 * rng.normal(size=300)
    return [
        (HUGE * x[:6], y[:6], HUGE * x_val[:6], y_val[:6], 4),
        (TINY * x[:9], y[:9], TINY * x_val[:9], y_val[:9], 7),
        (x, y, x_val, y_val, 401),
        (x, y, x_val, y_val, 700),
    ]


EXERCISES = [
    Prediction(
        "coin_tosses",
        (1.0, 0.75, 0.5),
        "Write out all the labellings of three rows, and cross out those that change twice.",
        {
            (0.5, 0.25, 0.125): "Those are the labellings that never change. One change fits too.",
            (0.5, 0.5, 0.375): "Those change exactly once. Labels that never change fit too.",
            (0.5, 0.375, 0.25): "That is half of them. A cut can face either way.",
            (4, 6, 8): "Those count the labellings that fit. Divide by the number of all of them.",
            (100, 75, 50): "Those are percentages. The code prints shares.",
        },
    ),
    Exercise(
        "bias_and_variance",
        bias_and_variance,
        [
            (np.array([[1, 1], [1, -1], [-1, -1]]), np.array([1, 1])),
            (np.array([[1, -1, 1], [1, -1, 1], [1, 1, 1]]), np.array([-1, -1, -1])),
            *drawn(some_votes, 24),
        ],
        "Print the vote. It should have one entry for each column of predictions.",
        [
            Edit(
                "The bias counts each model's errors, not the vote's.",
                "Whose answer is compared with the best one?",
                {"vote != best": "predictions != best"},
            ),
            Edit(
                "The variance compares each model with the best answer, not with the vote.",
                "Models that all give the same wrong answer do not vary. What does yours say?",
                {"predictions != vote": "predictions != best"},
            ),
            Edit(
                "The variance is the statistician's: the mean squared distance from the mean.",
                "Here it is a share of predictions. Of which ones?",
                {"np.mean(predictions != vote)": "np.mean(np.var(predictions, axis=0))"},
                {"np.mean(predictions != vote)": "np.var(predictions)"},
            ),
            Edit(
                "The variance is the share of rows on which any model departs from the vote.",
                "Should one dissenter in seven count as much as three?",
                {"np.mean(predictions != vote)": "np.mean((predictions != vote).any(axis=0))"},
            ),
            Edit(
                "The vote is left as a total or a mean, and never turned into a label.",
                "Which two values can a vote have?",
                {"np.sign(totals)": "totals"},
                {"np.sign(totals)": "totals / len(predictions)"},
            ),
            Edit(
                "Agreements are counted, not disagreements.",
                "What should both numbers be for perfect models?",
                {"vote != best": "vote == best", "predictions != vote": "predictions == vote"},
            ),
            Edit(
                "The results are counts, not shares.",
                "Out of how many?",
                {"np.mean(vote": "np.sum(vote", "np.mean(predictions": "np.sum(predictions"},
            ),
        ],
        returns=("bias", "variance"),
        steps=("totals", "vote", "bias", "variance"),
        extremes=bias_and_variance_extremes,
    ),
    Exercise(
        "learning_point",
        learning_point,
        [
            (np.array([0.0, 2, 3]), np.array([-1, 1, -1]), np.array([1.5]), np.array([1]), 2),
            # A row of each set lies exactly on the cut: of class -1, and then of class +1.
            (np.array([-1.0, 1, 2]), np.array([-1, -1, 1]), np.array([1.0]), np.array([-1]), 3),
            (np.array([0.0, 1, 3]), np.array([-1, 1, 1]), np.array([1.0]), np.array([1]), 3),
            *drawn(some_rows, 24),
        ],
        "Which rows does the model learn from, and on which is each error measured?",
        [
            Mistake(
                "All the rows are used for training, whatever n is.",
                "What should change as n grows?",
                lambda x, y, x_val, y_val, n: learning_point(x, y, x_val, y_val, len(x)),
            ),
            Edit(
                "The training error is measured on all the rows, not only on the first n.",
                "Which rows are this model's training rows?",
                {"(x_used > cut, 1, -1) != y_used": "(x > cut, 1, -1) != y"},
            ),
            Edit(
                "The cut is learned from all the rows, whatever n is.",
                "What should change as n grows?",
                {"x_used[y_used == 1]": "x[y == 1]", "x_used[y_used == -1]": "x[y == -1]"},
            ),
            Edit(
                "A row exactly on the cut gets +1.",
                "Reread which rows get +1.",
                {"x_used > cut": "x_used >= cut", "x_val > cut": "x_val >= cut"},
            ),
            Edit(
                "A row exactly on the cut counts as wrong whatever its label, as when np.sign "
                "gives it 0.",
                "Reread which rows get -1.",
                {
                    "np.where(x_used > cut, 1, -1)": "np.sign(x_used - cut)",
                    "np.where(x_val > cut, 1, -1)": "np.sign(x_val - cut)",
                },
            ),
            Edit(
                "Only the first n validation rows are scored.",
                "Every point of a learning curve is judged on the same rows.",
                {"(x_val > cut, 1, -1) != y_val": "(x_val[:n] > cut, 1, -1) != y_val[:n]"},
            ),
            Edit(
                "Accuracies are returned, not errors.",
                "What should a perfect model get?",
                {"!= y_used": "== y_used", "!= y_val": "== y_val"},
            ),
        ],
        returns=("training", "validation"),
        steps=("x_used", "y_used", "cut", "training", "validation"),
        extremes=learning_point_extremes,
    ),
]
