"""The training error of many lines at once. Only speed is at stake here: skip it at first.

One matrix product in single precision scores many lines far faster than a loop over them would. It
is only approximate, so a row that comes out very near a line is judged again as ``predict`` would.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from mlcourse.classifiers.arithmetic import activation, fill_activations, refuse_overflow
from mlcourse.classifiers.compilation import compiled

Item = TypeVar("Item")

#: The rows and lines in one product: few enough for it to stay in the processor's cache.
ROWS = 512
LINES = 256


def batches(items: Iterable[Item], X: np.ndarray) -> Iterator[list[Item]]:
    """Group things that each hold a line for ``X``, a few megabytes at a time."""
    size = min(1024, 1 + 1_000_000 // X.shape[1])
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


def error_rates(lines: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the share of wrong predictions for each row of ``lines``. ``y`` holds -1 and +1."""
    refuse_overflow(lines)
    # Most steps change nothing, and a line that repeats the one before needs no new score.
    changed = np.append(True, (lines[1:] != lines[:-1]).any(axis=1))
    count = _count_directly if changed.sum() < 4 else _count_by_products
    errors = count(lines[changed], X, y)
    latest_change = changed.cumsum() - 1
    return errors[latest_change] / len(y)


def _count_directly(lines: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    activations = np.empty((len(X), len(lines)))
    fill_activations(lines, X, activations)
    return np.count_nonzero((activations.T > 0) != (y > 0), axis=1)


def _count_by_products(lines: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    # Lines and rows are scaled to length 1, and each row is multiplied by its label. Their products
    # then lie between -1 and 1, are negative for an error, and are off by less than `doubt`.
    lengths = np.linalg.norm(lines, axis=1, keepdims=True)
    units = (lines / np.maximum(lengths, 1e-150)).astype(np.float32)
    doubt = np.finfo(np.float32).eps * np.float32(X.shape[1] + 3)
    counts = np.zeros(len(lines), dtype=np.int64)
    for i in range(0, len(y), ROWS):
        rows = X[i : i + ROWS]
        signs = y[i : i + ROWS]
        row_lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows) + 1)
        signed = np.empty((len(rows), lines.shape[1]), dtype=np.float32)
        _sign_and_scale(rows, signs / row_lengths, signed)
        for k in range(0, len(lines), LINES):
            some = slice(k, k + LINES)
            margins = units[some] @ signed.T
            _add_errors(margins, doubt, lines[some], rows, signs, counts[some])
    return counts


@compiled
def _sign_and_scale(X: np.ndarray, scales: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(X)):
        out[i, -1] = scales[i]  # The bias's feature. Without a bias, the last feature replaces it.
        for j in range(X.shape[1]):
            out[i, j] = scales[i] * X[i, j]


@compiled
def _add_errors(
    margins: np.ndarray,
    doubt: np.float32,
    lines: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    counts: np.ndarray,
) -> None:
    for k in range(len(lines)):
        errors = possible_errors = 0
        for i in range(len(y)):
            errors += margins[k, i] < -doubt
            possible_errors += margins[k, i] <= doubt
        if possible_errors > errors:
            w = lines[k]
            for i in range(len(y)):
                if abs(margins[k, i]) <= doubt:
                    errors += (activation(w, X, i) > 0) != (y[i] > 0)
        counts[k] += errors
