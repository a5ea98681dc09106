"""Turn a student's y into the -1 and +1 that the loops need, or say what is wrong with it."""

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
    if np.ma.isMaskedArray(y):
        _refuse_gaps(name, np.ma.getmaskarray(y).ravel())
    if labels.dtype.kind not in "OU":  # Neither Python objects nor text.
        _refuse_gaps(name, pd.isna(labels))
        return labels

    # Look at the values as given: NumPy turns a NaN or a number among strings into a string.
    cells = pd.Series(np.asarray(y, dtype=object).ravel(), dtype=object)
    distinct = cells.dropna().unique()
    words = [label for label in distinct if isinstance(label, str)]
    blanks = [word for word in words if not word.strip()]
    _refuse_gaps(name, (cells.isna() | cells.isin(blanks)).to_numpy())
    if not words:
        return cells.infer_objects().to_numpy()
    if len(words) < len(distinct):
        raise ValueError(
            f"{name} mixes text and numbers: {some(distinct)}. Write all its values one way."
        )
    return labels


def _refuse_gaps(name: str, missing: np.ndarray) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has a missing label (NaN, None or blank) in {missing.sum()} of its "
            f"{len(missing)} rows, first at position {missing.argmax()}. Drop those rows from X "
            f"and {name}, for example with table.dropna(subset=[label_column])."
        )


def check_same_rows(X: Any, y: Any, name: str = "y", beside: str = "X") -> None:
    """Refuse a ``y`` whose rows do not line up with ``X``'s. The two names are for the message."""
    shape_of_X, shape_of_y = _shape(X), _shape(y)
    if shape_of_X == () or shape_of_y == ():
        raise ValueError(f"{beside} and {name} must each be an array, list or table.")
    if shape_of_X[0] != shape_of_y[0]:
        raise ValueError(
            f"{beside} has {shape_of_X[0]} rows but {name} has {shape_of_y[0]}: the lengths are "
            "inconsistent. Whenever you drop or select rows, do it to both."
        )
    with_index = pd.DataFrame | pd.Series
    if not (isinstance(X, with_index) and isinstance(y, with_index)):
        return
    if not X.index.equals(y.index) and set(X.index) == set(y.index):
        raise ValueError(
            f"{beside} and {name} have the same index in different orders, so each row would be "
            f"paired with another row's label. Line them up with {name}.loc[{beside}.index], or "
            f"pass {name}.to_numpy() if their positions already match."
        )


def _shape(data: Any) -> tuple[int, ...]:
    return data.shape if hasattr(data, "shape") else np.asarray(data).shape


def find_classes(labels: np.ndarray, *, listed: bool = False) -> np.ndarray:
    """Return the distinct labels, sorted. ``listed`` says that each is given only once."""
    classes = np.sort(pd.unique(labels)).astype(labels.dtype)
    nearly_all_differ = not listed and len(classes) > max(20, len(labels) / 2)
    if _has_fractions(classes) or nearly_all_differ or len(classes) > MAX_CLASSES:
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
    _refuse_two_spellings(classes)
    return classes


def _has_fractions(classes: np.ndarray) -> bool:
    if classes.dtype.kind != "f":
        return False
    whole = np.isfinite(classes) & (classes == classes.round())
    return not whole.all()


def _refuse_two_spellings(classes: np.ndarray) -> None:
    first_with_spelling: dict[Any, Any] = {}
    for label in classes.tolist():
        first = first_with_spelling.setdefault(spelling(label), label)
        if first != label:
            raise ValueError(
                f"The labels {first!r} and {label!r} differ only in case or spaces. If they mean "
                "the same, write them one way, for example with y.str.strip().str.lower(). If "
                "they are two classes, number the classes with scikit-learn's LabelEncoder."
            )


def spelling(label: Any) -> Any:
    """Return a label in lower case and without spaces, if it is text."""
    if not isinstance(label, str):
        return label
    return "".join(label.casefold().split())


def as_signs(labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return -1/+1 labels: one row of them for two classes, else one per class against the rest."""
    member = np.array([labels == label for label in classes])
    known = member.any(axis=0)
    if not known.all():
        raise ValueError(
            f"y holds labels ({some(pd.unique(labels[~known]))}) that are not among the classes "
            f"({some(classes)}). List every label in classes=[...] at the first partial_fit."
        )
    if len(classes) == 2:  # One line is enough, and the second class is its +1.
        member = member[1:]
    return 2 * member.astype(np.int8) - 1


def some(values: Any) -> str:
    """List the first five values, for a message."""
    if isinstance(values, set):
        values = sorted(values, key=repr)
    shown = [repr(value) for value in np.asarray(values, dtype=object)[:5]]
    if len(values) > 5:
        shown.append("...")
    return ", ".join(shown)
