"""Two measures of probabilities."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics.cases import drawn, signs


def log_loss(y: np.ndarray, p: np.ndarray) -> float:
    """Return the mean log loss, where p is the probability of +1."""
    given_to_true_label = np.where(y == 1, p, 1 - p)
    losses = -np.log(given_to_true_label)
    return float(np.mean(losses))


def brier(y: np.ndarray, p: np.ndarray) -> float:
    """Return the Brier score, where p is the probability of +1."""
    outcomes = np.where(y == 1, 1, 0)
    squares = (p - outcomes) ** 2
    return np.mean(squares)


def extremes() -> list[tuple]:
    """Return confident forecasts that are wrong, and a table too long for a product."""
    rng = np.random.default_rng(0)
    y, p = signs(rng, 3000), rng.integers(1, 20, 3000) / 20
    y[0], p[0] = 1, 1e-6  # among so many rows, adding 1e-8 before the logarithm does no harm
    return [
        (np.array([1]), np.array([0.0005])),
        (np.array([-1, -1]), np.array([0.9995, 0.5])),
        (y, p),
    ]


FORECASTS = [
    (np.array([1, -1]), np.array([0.5, 0.25])),
    *drawn(lambda rng: (signs(rng, 5), rng.integers(1, 20, 5) / 20)),
]
SUMMED = Edit("The rows are added up, not averaged.", "Should more rows raise it?", {"mean": "sum"})
GIVEN = "np.where(y == 1, p, 1 - p)"
EXERCISES = [
    Exercise(
        "log_loss",
        log_loss,
        FORECASTS,
        "For each row, write down the probability that was given to its own label.",
        [
            Edit("The minus sign is missing.", "Can a loss be negative?", {"-np.log": "np.log"}),
            Edit(
                "Every row is scored as if its label were +1.",
                "What probability did the model give to -1?",
                {GIVEN: "p"},
            ),
            Edit(
                "The rows labelled -1 add nothing.",
                "What should a confident +1 cost on such a row?",
                {"1 - p": "1"},
            ),
            Edit(
                "Each row is scored on the probability of the wrong label.",
                "Which label is p the probability of?",
                {"y == 1": "y != 1"},
            ),
            Edit(
                "This is the formula for labels 0 and 1, used on labels -1 and +1.",
                "What do its two factors become when the label is -1?",
                {GIVEN: "p**y * (1 - p) ** (1 - y)"},
            ),
            Edit(
                "The logarithm is not the natural one.",
                "Which of NumPy's logarithms undoes np.exp?",
                {"np.log": "np.log2"},
                {"np.log": "np.log10"},
            ),
            Edit(
                "The probabilities are averaged before the logarithm is taken.",
                "Each row has a loss of its own. Which comes first?",
                {"log(given_to_true_label)": "log(given_to_true_label.mean())"},
            ),
            Edit(
                "The probabilities are clipped, so a confident mistake costs too little.",
                "Should a wrong 99.95% cost the same as a wrong 99%?",
                *[{GIVEN: f"{GIVEN}.clip({low}, 1 - {low})"} for low in (0.01, 1e-3, 1e-4, 1e-5)],
            ),
            Edit(
                "The probabilities are multiplied first, and a long product is rounded to 0.",
                "The logarithm of a product is the sum of the logarithms.",
                {"np.mean(losses)": "-np.log(np.prod(given_to_true_label)) / len(y)"},
            ),
            SUMMED,
        ],
        steps=("given_to_true_label", "losses"),
        extremes=extremes,
    ),
    Exercise(
        "brier",
        brier,
        FORECASTS,
        "Work out by hand what a perfect forecast should score on a row of each class.",
        [
            Edit(
                "The probability is compared with the label, which is -1 for a negative row.",
                "What does a perfect forecast score on such a row?",
                {"np.where(y == 1, 1, 0)": "y"},
            ),
            Edit(
                "The probability is stretched to run from -1 to +1, doubling every difference.",
                "Which of the two should be converted?",
                {"** 2": "** 2 * 4"},
            ),
            Edit(
                "The outcome is 1 for the negative rows.",
                "Which label is p the probability of?",
                {"y == 1": "y != 1"},
            ),
            Edit(
                "The differences are not squared: only their signs are dropped.",
                "Reread the definition.",
                {"(p - outcomes) ** 2": "abs(p - outcomes)"},
            ),
            Edit(
                "The probabilities are rounded to 0 or 1 first.",
                "Should 0.6 and 0.99 score the same?",
                {"(p -": "((p > 0.5) -"},
            ),
            SUMMED,
        ],
        steps=("outcomes", "squares"),
        extremes=extremes,
    ),
]
