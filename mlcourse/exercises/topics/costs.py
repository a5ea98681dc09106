"""Which threshold is cheapest."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics.cases import drawn
from mlcourse.exercises.topics.thresholds import GRID, ON_THE_THRESHOLD, ranked, rare


def cheapest_threshold(
    y: np.ndarray, activations: np.ndarray, thresholds: np.ndarray, miss_cost: float
) -> float:
    """Return the first of the thresholds with the lowest cost."""
    costs = []
    for threshold in thresholds:
        flagged = activations > threshold
        false_alarms = np.sum(flagged[y == 0])
        misses = np.sum(~flagged[y == 1])
        cost = false_alarms + miss_cost * misses
        costs.append(cost)
    return thresholds[np.argmin(costs)]


def priced(rng: np.random.Generator) -> tuple:
    """Draw rows, thresholds in no order, and the cost of a miss."""
    return *ranked(rng, 12), rng.permutation(GRID), int(rng.choice([1, 2, 4]))


def cheapest_threshold_extremes() -> list[tuple]:
    """Return a single threshold, a huge and a fractional cost, and a long table."""
    rng = np.random.default_rng(0)
    y, activations = np.array([0, 1, 1, 1, 0]), np.array([2.0, 1, 1, -9, -1])
    return [
        (y, activations, np.array([0.5]), 2),
        (y, activations, np.array([3.0, -2, 0]), 1e10),
        (y, activations, np.array([0.0, 3]), 0.25),
        (y, activations, np.array([3.0, 0]), 0.625),
        (*rare(rng, 600), np.arange(-8, 13) / 4, 10),
    ]


EXERCISES = [
    Exercise(
        "cheapest_threshold",
        cheapest_threshold,
        [
            (np.array([0, 0, 0, 0, 1]), np.array([2.0, 2, 2, -1, 1]), np.array([0.0, 3]), 2),
            *drawn(priced, 48),
        ],
        "Print the false alarms, the misses and the cost at each threshold.",
        [
            Edit(
                "Each kind of mistake is taken as a share of its own class, so a rare class "
                "weighs as much as a common one.",
                "What do 10 false alarms cost among 100 negatives? And among 1,000?",
                {"np.sum(flagged": "np.mean(flagged", "np.sum(~": "np.mean(~"},
            ),
            Edit(
                "The false alarms are a share of their class, while the misses are a count.",
                "Are the two in the same units?",
                {"np.sum(flagged": "np.mean(flagged"},
            ),
            Edit(
                "The misses are a share of their class, while the false alarms are a count.",
                "Are the two in the same units?",
                {"np.sum(~": "np.mean(~"},
            ),
            Edit(
                "The higher price is put on the false alarms.",
                "Which kind of mistake leaves a positive row unflagged?",
                {"false_alarms + miss_cost * misses": "miss_cost * false_alarms + misses"},
            ),
            Edit(
                "Both kinds of mistake cost the same.",
                "Is every parameter used?",
                {"miss_cost * ": ""},
            ),
            Edit("The dearest threshold wins.", "Is a high cost good?", {"argmin": "argmax"}),
            Edit(
                "This is the threshold's place in the list.",
                "Reread what to return.",
                {"thresholds[np.argmin(costs)]": "np.argmin(costs)"},
            ),
            Edit(
                "Among equally cheap thresholds, the last wins.",
                "Reread the rule for ties.",
                {"np.argmin(costs)": "-1 - np.argmin(costs[::-1])"},
            ),
            Edit(
                "Among equally cheap thresholds, their size decides, and not their order.",
                "The thresholds need not be sorted. Reread the rule for ties.",
                {"np.argmin(costs)": "np.lexsort((thresholds, costs))[0]"},
                {"np.argmin(costs)": "np.lexsort((-thresholds, costs))[0]"},
            ),
            ON_THE_THRESHOLD,
        ],
        steps=("threshold", "false_alarms", "misses", "cost"),
        extremes=cheapest_threshold_extremes,
    ),
]
