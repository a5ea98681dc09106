"""Split rows into training, validation and test sets."""

import math
import warnings
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import _safe_indexing, indexable

from mlcourse.evaluation.dealing import split_groups, split_rows
from mlcourse.inputs.columns import one_per_row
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
        sizes are met only as nearly as whole groups allow. A part that is left without a class
        gets a warning.
    random_state : int, RandomState or None, default=None
        The seed for shuffling.

    Examples
    --------
    >>> from mlcourse.datasets import make_noisy
    >>> parts = train_val_test_split(*make_noisy(), random_state=42)
    >>> [len(part) for part in parts]
    [60, 20, 20, 60, 20, 20]
    """
    n = len(one_per_row("y", y, X))
    require_seed(random_state)
    n_val, n_test = _row_count("val_size", val_size, n), _row_count("test_size", test_size, n)
    sizes = np.array([n - n_val - n_test, n_val, n_test])
    if sizes[0] < 1:
        raise ValueError(
            f"val_size={val_size} and test_size={test_size} take {n_val} + {n_test} of the {n} "
            "rows, which leaves the training set empty. Choose smaller sizes."
        )
    strata, classes = None, []
    if stratify is not None:
        strata, found = pd.factorize(one_per_row("stratify", stratify, X, combine=True), sort=True)
        classes = found.tolist()
        _check_strata(np.bincount(strata), classes, sizes)
    if groups is None:
        parts = split_rows(sizes, strata, random_state)
    else:
        parts = split_groups(sizes, strata, one_per_row("groups", groups, X), random_state)
    for name, rows in zip(PARTS, parts, strict=True):
        if strata is not None and len(absent := np.setdiff1d(strata, strata[rows])):
            warnings.warn(
                f"The {name} set has no row of class {classes[absent[0]]!r}: no way was found to "
                "give every part every class in whole groups. A class must be in three groups at "
                "least. Collect more groups, merge rare classes, or use StratifiedGroupKFold.",
                stacklevel=2,
            )
    X, y = indexable(*(np.asarray(data) if isinstance(data, range) else data for data in (X, y)))
    return tuple(_safe_indexing(data, rows) for data in (X, y) for rows in parts)


def _row_count(name: str, size: Any, n: int) -> int:
    if isinstance(size, Integral) and not isinstance(size, bool) and int(size) > 0:
        return int(size)
    if isinstance(size, Real) and 0 < float(size) < 1:
        # In floating point 0.07 * 100 is 7.000000000000001, which would round up to 8.
        return max(1, math.ceil(Fraction(float(size)).limit_denominator(10**6) * n))
    raise ValueError(
        f"{name} must be a share between 0 and 1, such as 0.2, or a count of rows, not {size!r}. "
        "No part may be empty; for two parts, use scikit-learn's train_test_split."
    )


def _check_strata(counts: np.ndarray, classes: list, sizes: np.ndarray) -> None:
    if (count := counts.min()) < 3:
        raise ValueError(
            f"Cannot stratify: class {classes[counts.argmin()]!r} has only {count} "
            f"row{'s' * int(count > 1)}, and three parts need three. Collect more, merge it with a "
            "similar class, drop it, or leave stratify out."
        )
    if sizes.min() < len(counts):
        raise ValueError(
            f"Cannot stratify: the {PARTS[sizes.argmin()]} set would have fewer rows "
            f"({sizes.min()}) than there are classes ({len(counts)}). Change val_size or test_size."
        )
