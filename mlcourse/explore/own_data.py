"""A student's own rows, checked and placed in a plane."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.explore.plane import Plane
from mlcourse.inputs.features import as_features
from mlcourse.plots.points import as_points

#: More points than this make a blot, and the controls slow.
MAX_ROWS = 5000
ADD_ONE = 'Add a second feature, as in table[["length", "depth"]] or np.column_stack([a, b]).'
CHOOSE_TWO = 'Choose two, as in X[["length", "depth"]] for a DataFrame or X[:, :2] for an array.'


def own_plane(X: ArrayLike | None, y: ArrayLike | None, centred: bool = False) -> Plane:
    """Return a plane of the rows, named after X's columns and y's two classes."""
    if X is None or y is None:
        raise ValueError("Give both X and y for your own data, or neither for the book's.")
    _check_shape(np.shape(X if hasattr(X, "shape") else np.array(X, object)))
    table, labels = as_points(X, y)
    for name, gaps in table.isna().items():
        if gaps.any():
            raise ValueError(
                f'Column "{name}" has no value in {gaps.sum():,} of its rows, first in row '
                f"{gaps.idxmax()}, and a point needs both. Leave those rows out: "
                "keep = pd.DataFrame(X).notna().all(axis=1), then pass X[keep] and y[keep]."
            )
    codes, classes = pd.factorize(labels, sort=True)
    if len(classes) != 2:
        rest = f", or set one against the rest with y == {classes.tolist()[0]!r}"
        raise ValueError(
            f"This figure draws one line between two classes, and y has {len(classes):,}. "
            f"Keep the rows of two classes{rest if len(classes) > 2 else ''}."
        )
    features = as_features(table - table.mean() if centred else table)
    names = [str(name) for name in getattr(X, "columns", ["feature 1", "feature 2"])]
    return Plane(features, 2 * codes - 1, names, [str(label) for label in classes])


def _check_shape(shape: tuple[int, ...]) -> None:
    columns = math.prod(shape[1:])
    if columns != 2:
        raise ValueError(
            f"This figure draws a plane, so X needs exactly 2 columns, but it has {columns}. "
            f"{ADD_ONE if columns < 2 else CHOOSE_TWO}"
        )
    if shape[0] > MAX_ROWS:
        raise ValueError(
            f"X has {shape[0]:,} rows, and this figure can draw {MAX_ROWS:,}. Take a sample: "
            f"X, y = sklearn.utils.resample(X, y, n_samples={MAX_ROWS}, replace=False)."
        )


def advice(plane: Plane, weights: np.ndarray) -> str:
    """Return what to try if the rows spoil a run, whose lines are the rows (w1, w2, b)."""
    X, labels = plane.X, plane.labels
    spread = X.std(axis=0)
    standard = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)
    apart = standard[labels > 0].mean(axis=0) - standard[labels < 0].mean(axis=0)
    divided = any((labels * (X @ line[:2] + line[2]) > 0).all() for line in weights)
    # The squared distance between the classes' centres, in units of the rows' spread that way.
    if not divided and apart @ np.linalg.pinv(np.cov(standard.T, bias=True)) @ apart < 0.25:
        return (
            " The two classes have nearly the same centre, as in XOR, so a straight line is of "
            "little use, however you scale or shuffle the rows: try other columns."
        )
    hints = ""
    if len(X) > 10 and np.count_nonzero(np.diff(labels)) == 1:
        hints += " Your rows are sorted by class: try shuffling them."
    narrow, wide = np.sort(np.ptp(X, axis=0))
    scaled = (abs(X.mean(axis=0)) <= 1.5 * spread).all() and 0.4 < spread.max() < 2.5
    if wide > 20 * narrow > 0:
        hints += " One column drowns out the other: try StandardScaler."
    elif not scaled and np.mean([plane.crosses(line[:2], line[2]) for line in weights]) < 0.5:
        hints += " Most lines miss the picture: try StandardScaler."
    elif not divided and ((abs(X.mean(axis=0)) > 3 * spread) & (spread > 0)).any():
        hints += " Rows far from the origin are slow to learn: try StandardScaler."
    return hints
