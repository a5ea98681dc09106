"""Split rows into training, validation and test sets."""

import math
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from mlcourse.evaluation.cutting import split_rows
from mlcourse.evaluation.dealing import split_groups
from mlcourse.inputs.columns import column_beside, combined_columns
from mlcourse.inputs.settings import Seed, require_seed

PARTS = ("training", "validation", "test")


def train_val_test_split(
    X: Any,
    y: Any,
    *,
    val_size: float = 0.2,
    test_size: float = 0.2,
    stratify: Any = None,
    groups: Any = None,
    random_state: Seed = None,
) -> tuple[Any, ...]:
    """Shuffle the rows, and return ``X_train, X_val, X_test, y_train, y_val, y_test``.

    Parameters
    ----------
    X, y : array-like
        The rows and their labels. A pandas or polars frame keeps its kind, names and index.
    val_size, test_size : float or int, default=0.2
        A share of *all* the rows, rounded up, or a count of rows. Training gets the rest.
    stratify : array-like, optional
        A class for each row, usually ``y``; or several columns, whose combinations are the classes.
        Each part gets about the same share of each class, and at least one row of it.
    groups : array-like, optional
        A group for each row, such as the patient it came from. No group is in two parts, so the
        sizes are met only as nearly as whole groups allow. With ``stratify`` too, each class must
        be in three groups at least.
    random_state : int, RandomState or None, default=None
        The seed for shuffling.

    Examples
    --------
    >>> from mlcourse.datasets import make_noisy
    >>> parts = train_val_test_split(*make_noisy(), random_state=42)
    >>> [len(part) for part in parts]
    [60, 20, 20, 60, 20, 20]
    """
    n_rows = len(column_beside(X, "X", "y", y))
    require_seed(random_state)
    sizes = _part_sizes(n_rows, val_size, test_size)

    strata, classes = None, []
    if stratify is not None:
        strata, distinct = pd.factorize(combined_columns(X, "stratify", stratify), sort=True)
        classes = distinct.tolist()
        _require_enough_rows(strata, classes, sizes)

    if groups is None:
        parts = split_rows(sizes, strata, random_state)
    else:
        parts = split_groups(sizes, strata, column_beside(X, "X", "groups", groups), random_state)
    if strata is not None:
        _require_every_class(parts, strata, classes)

    X_parts = [_take(X, rows) for rows in parts]
    y_parts = [_take(y, rows) for rows in parts]
    return (*X_parts, *y_parts)


def _part_sizes(n_rows: int, val_size: Any, test_size: Any) -> np.ndarray:
    """Return the number of rows for training, validation and testing."""
    n_val = _row_count("val_size", val_size, n_rows)
    n_test = _row_count("test_size", test_size, n_rows)
    n_train = n_rows - n_val - n_test
    if n_train < 1:
        raise ValueError(
            f"val_size={val_size} and test_size={test_size} take {n_val} + {n_test} of the "
            f"{n_rows} rows, which leaves the training set empty. Choose smaller sizes."
        )
    return np.array([n_train, n_val, n_test])


def _row_count(name: str, size: Any, n: int) -> int:
    if isinstance(size, Integral) and not isinstance(size, bool) and int(size) > 0:
        return int(size)
    if isinstance(size, Real) and 0 < float(size) < 1:
        # In floating point 0.07 * 100 is 7.000000000000001, which would round up to 8.
        share = Fraction(float(size)).limit_denominator(10**6)
        return max(1, math.ceil(share * n))
    raise ValueError(
        f"{name} must be a share between 0 and 1, such as 0.2, or a count of rows, not {size!r}. "
        "No part may be empty; for two parts, use scikit-learn's train_test_split."
    )


def _require_enough_rows(strata: np.ndarray, classes: list, sizes: np.ndarray) -> None:
    counts = np.bincount(strata)
    if counts.min() < 3:
        rows = "1 row" if counts.min() == 1 else "2 rows"
        raise ValueError(
            f"Cannot stratify: class {classes[counts.argmin()]!r} has only {rows}, and three parts "
            "need three. Collect more, merge it with a similar class, drop it, or leave stratify "
            "out."
        )
    if sizes.min() < len(counts):
        raise ValueError(
            f"Cannot stratify: the {PARTS[sizes.argmin()]} set would have fewer rows "
            f"({sizes.min()}) than there are classes ({len(counts)}). Change val_size or test_size."
        )


def _require_every_class(parts: list[np.ndarray], strata: np.ndarray, classes: list) -> None:
    for name, rows in zip(PARTS, parts, strict=True):
        absent = np.setdiff1d(strata, strata[rows])
        if len(absent) > 0:
            raise ValueError(
                f"Cannot stratify: the {name} set would have no row of class "
                f"{classes[absent[0]]!r}, as no way was found to give every part every class in "
                "whole groups. A class must be in three groups at least. Collect more groups, "
                "merge rare classes, or leave stratify out."
            )


def _take(data: Any, rows: np.ndarray) -> Any:
    """Return the rows at these positions, in the kind of container that they came in."""
    if isinstance(data, pd.DataFrame | pd.Series):
        return data.take(rows)
    if issparse(data):
        return data.tocsr()[rows]
    if isinstance(data, list | tuple):
        return [data[i] for i in rows]
    if type(data).__module__.startswith("pyarrow"):
        return data.take(rows)
    if hasattr(data, "shape"):  # A NumPy array, or a polars frame.
        return data[rows]
    return np.asarray(data)[rows]
