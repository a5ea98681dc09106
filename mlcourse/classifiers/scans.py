"""The three ways in which the pocket algorithm can look for its next mistake."""

from collections.abc import Iterator

import numpy as np
from sklearn.utils import check_random_state

from mlcourse.classifiers.arithmetic import activation
from mlcourse.classifiers.compilation import compiled
from mlcourse.inputs.settings import Seed

SCANS = ("cyclic", "restart", "random")


@compiled
def first_mistake(w: np.ndarray, X: np.ndarray, y: np.ndarray, start: int) -> int | None:
    """Return the first mistake from row ``start`` on, going round to the top."""
    for offset in range(len(y)):
        i = (start + offset) % len(y)
        if y[i] * activation(w, X, i) <= 0:
            return i
    return None


@compiled
def random_mistake(w: np.ndarray, X: np.ndarray, y: np.ndarray, draw: float) -> int | None:
    """Return the mistake that ``draw``, a number from 0 to 1, picks among them all."""
    mistakes = [i for i in range(len(y)) if y[i] * activation(w, X, i) <= 0]
    if len(mistakes) == 0:
        return None
    return mistakes[int(draw * len(mistakes))]


class Scan:
    """A search for mistakes, of one of the kinds in `SCANS`, for up to ``max_updates`` updates."""

    def __init__(self, kind: str = "cyclic", max_updates: int = 0, seed: Seed = None) -> None:
        self.kind = kind
        self.max_updates = max_updates
        self.seed = seed
        self.draws: Iterator[float] | None = None

    def next_mistake(self, w: np.ndarray, X: np.ndarray, y: np.ndarray, start: int) -> int | None:
        """Return the row to learn from next, or None if every row is right."""
        if self.kind == "cyclic":
            return first_mistake(w, X, y, start)
        if self.kind == "restart":
            return first_mistake(w, X, y, 0)
        if self.draws is None:
            self.draws = self._draw_numbers(X)
        return random_mistake(w, X, y, next(self.draws))

    def _draw_numbers(self, X: np.ndarray) -> Iterator[float]:
        """Give one random number for each update. Drawing many at once is quicker."""
        rng = check_random_state(self.seed)
        # Another size of batch would change what a shared generator gives the next class.
        size = max(1, 1_000_000 // X.size)
        for done in range(0, self.max_updates, size):
            yield from rng.random_sample(min(size, self.max_updates - done)).tolist()
