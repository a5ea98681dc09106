"""Turn a student's y into the -1 and +1 that the loops need, or say what is wrong with it."""

import warnings
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

#: Each class costs a line, and a pass over the rows. More than this are nearly always measurements.
MAX_CLASSES = 1000


def as_labels(y: Any, name: str = "y") -> np.ndarray:
    """Return ``y`` as a flat array with one label in every row.

    >>> as_labels(["no", "yes"]).tolist()
    ['no', 'yes']
    """
    if y is None:
        raise ValueError(f"This requires {name} to be passed, but the target {name} is None.")
    labels = np.asarray(y)
    if labels.ndim != 1 or labels.dtype.kind == "c":
        labels = column_or_1d(labels, warn=True)
    if labels.dtype.kind in "OU":
        # Look at the values as given: NumPy turns a NaN or a number among strings into a string.
        cells = pd.Series(np.asarray(y, dtype=object).ravel(), dtype=object)
        distinct = cells.dropna().unique()
        text = [label for label in distinct if isinstance(label, str)]
        missing = (cells.isna() | cells.isin([t for t in text if not t.strip()])).to_numpy()
        if not missing.any() and 0 < len(text) < len(distinct):
            raise ValueError(
                f"{name} mixes text and numbers: {some(distinct)}. Write all its values one way."
            )
        if not text:
            labels = cells.infer_objects().to_numpy()
    else:
        missing = pd.isna(labels)
    if np.ma.isMaskedArray(y):
        missing = missing | np.ma.getmaskarray(y).ravel()
    if missing.any():
        raise ValueError(
            f"{name} has a missing label (NaN, None or blank) in {missing.sum()} of its "
            f"{len(labels)} rows, first at position {missing.argmax()}. Drop those rows from X and "
            f"{name}, for example with table.dropna(subset=[label_column])."
        )
    return labels


def check_same_rows(X: Any, y: Any, name: str = "y", beside: str = "X") -> None:
    """Refuse a ``y`` whose rows do not line up with ``X``'s. The two names are for the message."""
    shapes = [data.shape if hasattr(data, "shape") else np.asarray(data).shape for data in (X, y)]
    if not all(shapes):
        raise ValueError(f"{beside} and {name} must each be an array, list or table.")
    if shapes[0][0] != shapes[1][0]:
        raise ValueError(
            f"{beside} has {shapes[0][0]} rows but {name} has {shapes[1][0]}: the lengths are "
            "inconsistent. Whenever you drop or select rows, do it to both."
        )
    if not all(isinstance(data, pd.DataFrame | pd.Series) for data in (X, y)):
        return
    if not X.index.equals(y.index) and set(X.index) == set(y.index):
        raise ValueError(
            f"{beside} and {name} have the same index in different orders, so each row would be "
            f"paired with another row's label. Line them up with {name}.loc[{beside}.index], or "
            f"pass {name}.to_numpy() if their positions already match."
        )


def find_classes(labels: np.ndarray, *, listed: bool = False) -> np.ndarray:
    """Return the distinct labels, sorted. ``listed`` says that each is given only once."""
    classes = np.sort(pd.unique(labels)).astype(labels.dtype)
    fractional = (
        classes.dtype.kind == "f"
        and not (np.isfinite(classes) & (classes == classes.round())).all()
    )
    most = MAX_CLASSES if listed else min(MAX_CLASSES, max(20, len(labels) / 2))
    if fractional or len(classes) > most:
        raise ValueError(
            f"Unknown label type: y looks continuous, or like an ID. It has {len(classes):,} "
            f"distinct values in {len(labels):,} rows ({some(classes)}), and a classifier needs "
            f"up to {MAX_CLASSES:,} categories, as whole numbers or text. Make some with "
            "pandas.cut, or use regression."
        )
    if len(classes) < 2:
        raise ValueError(
            f"y has only one class ({some(classes)}), so there is nothing to tell apart. If the "
            "rows are sorted by label, shuffle them before splitting. With partial_fit, list "
            "every label in classes=[...]."
        )
    spellings = defaultdict(list)
    for label in classes.tolist():
        if isinstance(label, str):
            spellings["".join(label.casefold().split())].append(label)
    if alike := [some(group) for group in spellings.values() if len(group) > 1]:
        warnings.warn(
            f"Some labels differ only in case or spaces, and count as different classes: "
            f"{'; '.join(alike)}. If they mean the same, use y.str.strip().str.lower().",
            stacklevel=2,
        )
    return classes


def as_signs(labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return -1/+1 labels: one row of them for two classes, else one per class against the rest."""
    member = np.array([labels == label for label in classes])
    if not (known := member.any(axis=0)).all():
        raise ValueError(
            f"y holds labels ({some(pd.unique(labels[~known]))}) that are not among the classes "
            f"({some(classes)}). List every label in classes=[...] at the first partial_fit."
        )
    return 2 * member[1 if len(classes) == 2 else 0 :].astype(np.int8) - 1


def warn_of_unknown_labels(labels: np.ndarray, classes: np.ndarray) -> None:
    """Warn when a score is about to count labels that the model can never predict."""
    known = set(np.asarray(classes).tolist())
    if unknown := [label for label in pd.unique(labels).tolist() if label not in known]:
        warnings.warn(
            f"y holds labels that the model never saw in training ({some(unknown)}; it knows "
            f"{some(classes)}). Those rows count as wrong. Check that the labels are written the "
            "same way in both sets.",
            stacklevel=3,
        )


def some(values: Any) -> str:
    """List the first few values, for a message."""
    shown = sorted(values, key=repr) if isinstance(values, set) else np.asarray(values, object)
    return ", ".join(map(repr, shown[:5])) + ", ..." * (len(values) > 5)
