"""Check X and y together, and put them in the form that the update rules take."""

from typing import Any

import numpy as np

from mlcourse.inputs.features import as_features
from mlcourse.inputs.labels import as_labels, as_signs, check_same_rows, find_classes

Problem = tuple[np.ndarray, np.ndarray, np.ndarray]


def as_problem(X: Any, y: Any, classes: np.ndarray | None = None) -> Problem:
    """Return the features, a row of -1/+1 labels for each line to learn, and the classes."""
    features = as_features(X)
    labels = as_labels(y)
    check_same_rows(X, y)
    classes = find_classes(labels) if classes is None else classes
    return features, as_signs(labels, classes), classes


def two_class_problem(X: Any, y: Any) -> Problem:
    """Return the features, the labels as -1 and +1, and the two classes."""
    features, signs, classes = as_problem(X, y)
    if len(classes) > 2:
        raise ValueError(
            f"A step-by-step record follows one line, so it needs two classes, and y has "
            f"{len(classes)}. Keep the rows of two classes, or set one against the rest with "
            f"y == {classes.tolist()[0]!r}."
        )
    return features, signs[0], classes
