"""Comparing learners: reading an error curve, and counting wins over draws."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import close_scores, drawn, eighths


def settling_step(errors: np.ndarray, tolerance: float) -> int:
    """Find the first step, counted from 1, from which the curve stays near its final value."""
    final_error = errors[-1]
    distances = np.abs(errors - final_error)
    near = distances <= tolerance
    steps_not_near = np.flatnonzero(~near) + 1
    return int(max(steps_not_near, default=0)) + 1


def win_share(errors_a: np.ndarray, errors_b: np.ndarray) -> float:
    """Return the share of the draws in which A has the lower error."""
    won_by_a = errors_a < errors_b
    wins, draws = won_by_a.sum(), len(won_by_a)
    return wins / draws


def settling_step_extremes() -> list[tuple]:
    """Return a single step, no tolerance, a tiny one, and a long curve with a late spike."""
    rng = np.random.default_rng(0)
    spiked = close_scores(rng, 400)
    spiked[270] = 1.0
    return [
        (np.array([0.5]), 0.125),
        (np.array([0.5, 0.25, 0, 0]), 0.0),
        (0.25 + np.array([9, 1, 3, 1, 0]) / 8192, 2 / 8192),
        (spiked, 0.125),
    ]


def win_share_extremes() -> list[tuple]:
    """Return a single draw, nothing but ties, and many draws with close errors."""
    rng = np.random.default_rng(0)
    return [
        (np.array([0.1]), np.array([0.2])),
        (np.zeros(3), np.zeros(3)),
        (close_scores(rng, 1201), close_scores(rng, 1201)),
    ]


EXERCISES = [
    Prediction(
        "pocket_curve",
        (0.4, 0.2, 0.2, 0.1, 0.1),
        "At each step, what is the best error seen so far?",
        {
            (0.4, 0.2, 0.3, 0.1, 0.5): "That is the perceptron's curve. The pocket's never rises.",
            (0.1, 0.1, 0.1, 0.1, 0.1): "The pocket cannot hold weights that it has not yet met.",
            (0.4, 0.3, 0.3, 0.25, 0.3): "That is a running mean. The pocket keeps the best.",
            (0.5, 0.4, 0.2, 0.2, 0.1): "The pocket is updated before its error is recorded.",
            (0.4, 0.2, 0.1): "A value is recorded at every step, improvement or not.",
        },
    ),
    Exercise(
        "settling_step",
        settling_step,
        [
            (np.array([0.5, 0.25, 0.25]), 0.125),
            (np.array([0.25, 0.25, 0.25]), 0.125),
            (np.array([0.25, 0.75, 0.25, 0.25]), 0.125),
            (np.array([0.75, 0.375, 0.25, 0.25]), 0.125),  # eighths are exact, so this is a tie
            (np.array([0.75, 0.5, 0.125, 0.4375, 0.5]), 0.125),
            (np.array([0.5, 0.25, 0.5, 0.25, 0.125]), 0.0625),
            (np.array([0.75, 0.625, 0.5, 0.375, 0.25]), 0.125),
            *drawn(lambda rng: (eighths(rng, 6) - rng.choice([0, 0.375]), 0.25), 36),
        ],
        "Mark each step as near the final error or not. Where does the last run of marks begin?",
        [
            Edit(
                "The step is one too small.",
                "Steps count from 1, positions from 0. And is the step that you return near?",
                {"return ": "return -1 + "},
            ),
            Edit(
                "The first step near the final error is taken, though the curve leaves again.",
                "It must stay near. Try reading the curve from its other end.",
                {"max(steps_not_near, default=0)": "near.argmax()"},
            ),
            Edit(
                "The first step is never tested.",
                "Where does your loop stop?",
                {"steps_not_near =": "near[0] = True\nsteps_not_near ="},
            ),
            Edit(
                "A distance equal to the tolerance counts as too far.",
                "Reread which steps are near.",
                {"<=": "<"},
            ),
            Edit(
                "Dips below the final error are missed.",
                "A step can be too far off in either direction.",
                {"np.abs": ""},
            ),
            Edit(
                "Distances are measured from the lowest error.",
                "Is that where the curve ends?",
                {"errors[-1]": "errors.min()"},
            ),
            Edit(
                "The error itself is compared with the tolerance.",
                "Near to what?",
                {"errors[-1]": "0"},
            ),
            Edit(
                "Each step is compared with the one before.",
                "A slow drift adds up.",
                {"errors[-1]": "np.r_[errors[1:], errors[-1]]"},
            ),
        ],
        steps=("final_error", "distances", "near", "steps_not_near"),
        extremes=settling_step_extremes,
    ),
    Exercise(
        "win_share",
        win_share,
        [
            (np.array([0.0, 0.1]), np.array([0.0, 0.2])),
            (np.array([0.3, 0.1, 0.2]), np.array([0.35, 0.15, 0.05])),
            (np.array([0.4, 0.1, 0.2, 0.0, 0.3]), np.array([0.3, 0.2, 0.1, 0.0, 0.25])),
            *drawn(lambda rng: tuple(eighths(rng, 2, 5)), 24),
        ],
        "Go through the draws one by one, and mark each as a win, a tie or a loss for A.",
        [
            Mistake(
                "Ties are counted as wins for A.",
                "What share would a learner get against itself?",
                lambda a, b: np.mean(a <= b),
            ),
            Mistake(
                "A tie is counted as half a win.",
                "Does A beat B in a draw where they tie?",
                lambda a, b: np.mean((a < b) + (a == b) / 2),
            ),
            Mistake(
                "B's wins are counted.",
                "These are errors: is higher better?",
                lambda a, b: np.mean(a > b),
            ),
            Mistake(
                "The errors are sorted, so that different draws are compared with each other.",
                "A fair race has both learners on the same data.",
                lambda a, b: np.mean(np.sort(a) < np.sort(b)),
            ),
            Mistake(
                "Tied draws are left out of the total.",
                "The share is of all the draws.",
                lambda a, b: np.mean((a < b)[a != b]),
            ),
            Mistake("The wins are counted.", "A share lies in 0 to 1.", lambda a, b: np.sum(a < b)),
        ],
        steps=("won_by_a", "wins", "draws"),
        extremes=win_share_extremes,
    ),
]
