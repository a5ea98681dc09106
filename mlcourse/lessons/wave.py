"""A world with a bent boundary and a known Bayes error, and a test of what a line can fit."""

import numpy as np
from scipy.optimize import linprog
from scipy.stats import binom

from mlcourse.inputs.settings import require_count

#: The share of `make_wave`'s labels that are flipped, and so its Bayes error.
FLIPPED = 0.1


def wave_side(X: np.ndarray) -> np.ndarray:
    """Return the best possible prediction for rows of `make_wave`: +1 above the wave, else -1.

    Examples
    --------
    >>> wave_side(np.array([[0.5, 0.7], [0.5, 0.5]])).tolist()
    [1, -1]
    """
    return np.where(X[:, 1] > 0.6 * np.sin(np.pi * X[:, 0]), 1, -1)


def make_wave(n_samples: int, *, random_state: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Points in the square from -1 to 1, labelled by their side of a wave, with 10% flipped.

    Examples
    --------
    >>> X, y = make_wave(100_000, random_state=0)
    >>> float(np.mean(y != wave_side(X)).round(2))
    0.1
    """
    require_count("n_samples", n_samples, at_most=10_000_000)
    rng = np.random.default_rng(random_state)
    X = rng.uniform(-1, 1, (n_samples, 2))
    return X, np.where(rng.random(n_samples) < FLIPPED, -1, 1) * wave_side(X)


def can_separate(X: np.ndarray, y: np.ndarray) -> bool:
    """Say whether some line gets every row right. ``y`` holds -1 and +1.

    A perceptron that has not converged proves nothing, so this asks a linear-programming solver
    whether any weights give every row a ``y * activation`` of 1 or more.

    Examples
    --------
    >>> corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    >>> can_separate(corners, [-1, 1, 1, 1]), can_separate(corners, [-1, 1, 1, -1])
    (True, False)
    """
    if not np.isin(y, [-1, 1]).all():
        raise ValueError("y must hold -1 and +1. For labels of 0 and 1, pass 2 * y - 1.")
    signed = np.column_stack([X, np.ones(len(y))]) * np.reshape(y, (-1, 1))
    goal = np.zeros(signed.shape[1])  # Any weights that meet the conditions will do.
    return bool(linprog(goal, A_ub=-signed, b_ub=-np.ones(len(y)), bounds=(None, None)).success)


def chance_of_separating(n_rows: int, n_features: int) -> float:
    """Return the chance that some line fits rows whose labels are tosses of a fair coin.

    Cover (1965) showed that it equals the chance of at most ``n_features`` heads in
    ``n_rows - 1`` tosses. The rows must hold no coincidences, such as two that are equal.

    Examples
    --------
    >>> round(chance_of_separating(20, 9), 3)
    0.5
    """
    require_count("n_rows", n_rows)
    require_count("n_features", n_features)
    return float(binom.cdf(n_features, n_rows - 1, 0.5))
