"""Time the pocket's plain loop beside its batches, on each side of the size where it changes over.

python benchmarks/pocket.py
"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from mlcourse.classifiers.pocket import is_small, train_pocket
from mlcourse.classifiers.pocket_in_batches import train_in_batches
from mlcourse.classifiers.scans import Scan

UPDATES = 1000
SHAPES = [(100, 2), (300, 2), (500, 2), (1000, 2), (3000, 2), (100, 30), (200, 30), (500, 30)]
SHAPES += [(1000, 30), (30, 200), (100, 100), (200, 100)]


def milliseconds(train, X: np.ndarray, y: np.ndarray) -> float:
    """Return the best processor time of nine runs."""
    times = []
    for _ in range(9):
        start = time.process_time()
        train(X, y, np.zeros(X.shape[1] + 1), 1.0, Scan(), range(UPDATES))
        times.append(time.process_time() - start)
    return 1000 * min(times)


if __name__ == "__main__":
    print("| Rows × features | Plain, ms | Batches, ms | `fit` uses |\n|---|---|---|---|")
    rng = np.random.default_rng(0)
    with threadpool_limits(1):
        for n, d in SHAPES:
            X = rng.normal(size=(n, d))
            X[1] = X[0]  # With opposite labels, so that the mistakes never run out.
            y = np.resize(np.array([-1, 1], dtype=np.int8), n)
            plain, batched = milliseconds(train_pocket, X, y), milliseconds(train_in_batches, X, y)
            used = "plain" if is_small(X) else "batches"
            print(f"| {n:,} × {d} | {plain:.1f} | {batched:.1f} | {used} |")
