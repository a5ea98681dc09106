"""The pocket algorithm for large tables. Only speed is at stake here: skip it at first.

Nearly all of the pocket's time goes on scoring each new line on every row. But the pocket only
watches the perceptron, and never steers it. So the updates can run ahead, and then be scored many
at a time, in one matrix product. The weights come out as in `pocket.train_pocket`.

A function with ``yield`` hands over its results one by one, as the loop that calls it needs them.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from mlcourse.classifiers.arithmetic import nudge
from mlcourse.classifiers.scans import Scan
from mlcourse.classifiers.scoring import batches, error_rates


class Update(NamedTuple):
    """The row that caused an update (-1 before the first), and the weights after it."""

    row: int
    w: np.ndarray


def make_updates(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, rate: float, scan: Scan, turns: Iterable[int]
) -> Iterator[Update]:
    """Run the perceptron on ``w``. Give the starting weights, and then one update a turn."""
    yield Update(-1, w.copy())
    start = 0
    for _ in turns:
        i = scan.next_mistake(w, X, y, start)
        if i is None:
            break
        nudge(w, X, i, rate * y.item(i))
        start = i + 1
        yield Update(i, w.copy())


def keep_best(
    updates: Iterable[Update], X: np.ndarray, y: np.ndarray
) -> Iterator[tuple[Update, np.ndarray]]:
    """Give each update with the weights that are in the pocket after it."""
    best_error = np.inf
    for batch in batches(updates, X):
        lines = np.array([update.w for update in batch])
        errors = error_rates(lines, X, y).tolist()
        for update, error in zip(batch, errors, strict=True):
            if error < best_error:
                best_w, best_error = update.w, error
            yield update, best_w


def train_in_batches(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, rate: float, scan: Scan, turns: Iterable[int]
) -> tuple[np.ndarray, int]:
    """Take and return what `pocket.train_pocket` does."""
    n_updates = -1  # The starting weights come first, and are no update.
    for _, in_pocket in keep_best(make_updates(X, y, w, rate, scan, turns), X, y):
        best_w = in_pocket
        n_updates += 1
    return best_w, n_updates


def pocket_at_steps(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, rate: float, steps: list[int]
) -> Iterator[tuple[np.ndarray, int]]:
    """Give the pocket's weights and the updates so far, after each number of rows visited."""
    updates = _by_step(make_updates(X, y, w, rate, Scan(), count()), len(y), steps[-1])
    run = keep_best(updates, X, y)
    _, best_w = next(run)
    n_updates = 0
    coming = next(run, None)
    for step in steps:
        while coming is not None and coming[0].row <= step:
            best_w = coming[1]
            n_updates += 1
            coming = next(run, None)
        yield best_w, n_updates


def _by_step(updates: Iterable[Update], n_rows: int, last_step: int) -> Iterator[Update]:
    """Number the updates by the rows visited so far, through all epochs, up to the last step."""
    step = 0
    for row, w in updates:
        if row >= 0:
            rows_passed_over = (row - step) % n_rows
            step += rows_passed_over + 1
        if step > last_step:
            break
        yield Update(step, w)
