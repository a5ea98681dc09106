"""Beyond a line: added features and kernels."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, TINY, quarters


def quadratic(X: np.ndarray) -> np.ndarray:
    """Return the columns x1, x2, x1 squared, x1 times x2, and x2 squared."""
    x1, x2 = X[:, 0], X[:, 1]
    x1_squared, product, x2_squared = x1**2, x1 * x2, x2**2
    return np.column_stack([x1, x2, x1_squared, product, x2_squared])


def rbf_kernel(x: np.ndarray, z: np.ndarray, gamma: float) -> float:
    """Return exp(-gamma times the squared distance)."""
    differences = x - z
    squared_distance = np.sum(differences**2)
    exponent = -gamma * squared_distance
    return np.exp(exponent)


def quadratic_extremes() -> list[tuple]:
    """Return a single row, huge and tiny features, and many rows."""
    rng = np.random.default_rng(0)
    return [
        (np.array([[2.0, -3]]),),
        (np.array([[3 * HUGE**2, -TINY], [5 * TINY, HUGE]]),),
        (quarters(rng, 600, 2),),
    ]


def rbf_kernel_extremes() -> list[tuple]:
    """Return distant rows, a huge and a tiny gamma, and many features."""
    rng = np.random.default_rng(0)
    return [
        (np.array([0.0]), np.array([5.0]), 1.0),
        (np.array([0.0, 0]), np.array([300.0, 400]), 1.0),
        (np.array([TINY, 0]), np.array([0, TINY]), HUGE),
        (np.array([HUGE, 0]), np.array([0, HUGE]), 1e-12),
        (quarters(rng, 800), quarters(rng, 800), 0.001),
    ]


SQUARED, BRACKETS = "np.sum(differences**2)", "Check your brackets."
EXERCISES = [
    Prediction(
        "xor_product",
        (-1, 1, 1, -1),
        "Work out the third feature of each row, then multiply by its weight.",
        {
            (1, -1, -1, 1): "That is the new feature itself. Its weight is negative.",
            (0, 0, 0, 0): "The first two weights are 0, but the added feature has a weight too.",
            (1, 1, 1, -1): "The product of two negative numbers is positive.",
            (-1, -1, -1, -1): "The added feature is the product of two columns, not a square.",
        },
    ),
    Exercise(
        "quadratic",
        quadratic,
        [(np.array([[2.0, 3], [5, -1]]),), (np.array([[1.5, -2], [0, 4], [-3, 7]]),)],
        "Compare the two results one column at a time.",
        [
            Mistake(
                "The product of the two features is missing.",
                "Which column did XOR need?",
                lambda X: np.hstack([X, X**2]),
            ),
            Mistake(
                "The original features are missing.",
                "New features are added to the old ones, so that a plain line stays possible.",
                lambda X: quadratic(X)[:, 2:],
            ),
            Mistake(
                "The last two columns are swapped.",
                "Reread the order of the columns.",
                lambda X: quadratic(X)[:, [0, 1, 2, 4, 3]],
            ),
            Mistake(
                "The features are stacked as rows, instead of as columns.",
                "How many rows should the result have?",
                lambda X: quadratic(X).T,
            ),
            Mistake(
                "The right numbers are in the wrong places, as when reshape is used to transpose.",
                "reshape keeps the order of the numbers, and only breaks the lines elsewhere.",
                lambda X: quadratic(X).T.reshape(-1, 5),
            ),
            Mistake(
                "There is an extra column of ones.",
                "The bias already does that job.",
                lambda X: np.column_stack([np.ones(len(X)), quadratic(X)]),
            ),
        ],
        steps=("x1", "x2", "x1_squared", "product", "x2_squared"),
        extremes=quadratic_extremes,
    ),
    Exercise(
        "rbf_kernel",
        rbf_kernel,
        [
            (np.array([0.0, 0]), np.array([2.0, 0]), 0.5),
            (np.array([1.0, 2]), np.array([1.0, 2]), 3.0),
            (np.array([1.0, 0, 2]), np.array([0.0, 2, 0.5]), 0.1),
            (np.array([0.5, -0.25]), np.array([0.25, 0.5]), 2.0),
            (np.array([3.0, 1]), np.array([2.0, 2]), 0.75),
        ],
        "Print what goes into the exponential, and compare it with the steps.",
        [
            Edit(
                "The distance is not squared.",
                "What does np.linalg.norm return?",
                {SQUARED: "np.linalg.norm(differences)"},
            ),
            Edit(
                "The minus sign is missing.",
                "Should distant rows be more alike?",
                {"-gamma": "gamma"},
            ),
            Edit(
                "Differences are added before they are squared, so they can cancel.",
                BRACKETS,
                {SQUARED: "np.sum(differences) ** 2"},
            ),
            Edit(
                "The distance is doubled instead of squared. Squaring the whole result does this.",
                "Check your brackets, and that a power has two stars.",
                {SQUARED: "2 * np.linalg.norm(differences)"},
            ),
            Edit("gamma is squared along with the distance.", BRACKETS, {"gamma *": "gamma**2 *"}),
            Edit(
                "The norm is taken of the squares.",
                "A norm does its own squaring.",
                {"np.sum": "np.linalg.norm"},
            ),
            Edit(
                "gamma divides instead of multiplying, like the width in other books' formula.",
                "Reread the formula.",
                *[{"gamma * ": f"1 / ({d}) * "} for d in ("gamma", "2 * gamma", "2 * gamma**2")],
            ),
        ],
        steps=("differences", "squared_distance", "exponent"),
        extremes=rbf_kernel_extremes,
    ),
]
