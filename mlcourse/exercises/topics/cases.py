"""Random cases, to follow the chosen ones and catch the mistakes that nobody foresaw.

Each exercise also has extremes: long tables, huge and tiny numbers, a single row. They must leave
room for ordinary care, such as ``np.isclose`` or adding 1e-12 to a divisor, and for plain loops.
In the page NumPy's integers have 32 bits, so a right answer's whole numbers must stay below 2**31.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

# Scaling by a power of two rounds nothing.
HUGE, TINY = 2.0**20, 2.0**-10


def drawn(
    make: Callable[[np.random.Generator], tuple[Any, ...]], count: int = 12
) -> list[tuple[Any, ...]]:
    """Make the same cases every time. Where results take few values, draw some dozens.

    With too few cases, an unforeseen mistake can agree with a known one by chance.
    """
    rng = np.random.default_rng(0)
    return [make(rng) for _ in range(count)]


def eighths(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Draw scores that often tie, and whose sums are exact in any order of adding."""
    return rng.integers(3, 9, shape) / 8


def close_scores(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Draw scores that agree to two decimals, as on thousands of rows. Their sums are exact."""
    return 0.75 + rng.integers(0, 32, shape) / 8192


def quarters(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Draw features from -2 to 2, whose sums and products are exact."""
    return rng.integers(-8, 9, shape) / 4


def signs(rng: np.random.Generator, n: int) -> np.ndarray:
    """Draw labels, with both classes among them."""
    return rng.permutation([-1, 1, *rng.choice([-1, 1], n - 2)])
