"""Check the arguments that hold one value for each row: labels, groups and predictions."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.inputs.labels import as_labels, check_same_rows, some


def one_per_row(
    name: str, values: Any, rows: Any = ..., *, beside: str = "X", combine: bool = False
) -> np.ndarray:
    """Return a flat array that lines up with ``rows``. ``combine`` joins columns into tuples."""
    cells = values if hasattr(values, "shape") else np.asarray(values, dtype=object)
    shape = tuple(cells.shape)
    if not (len(shape) == 1 or shape[1:] == (1,) or (combine and len(shape) == 2)) or 0 in shape:
        raise ValueError(
            f"{name} takes one value per row, such as a column of your table, but it "
            + ("is empty." if 0 in shape else f"has shape {shape}." if shape else f"is {values!r}.")
        )
    if rows is not ...:
        check_same_rows(rows, values, name, beside)
    if len(shape) == 1:
        return as_labels(values, name)
    columns = [as_labels(column, name) for column in np.asarray(cells, dtype=object).T]
    return columns[0] if len(columns) == 1 else pd.MultiIndex.from_arrays(columns).to_numpy()


def as_predictions(who: str, answers: Any, labels: np.ndarray, classes: Any = ()) -> np.ndarray:
    """Return one label a row. Warn of any that is neither among ``labels`` nor ``classes``."""
    predicted = np.array(answers).ravel()
    if len(predicted) != len(labels):
        raise ValueError(
            f"{who} gave {len(predicted)} predictions for {len(labels)} rows. Its predict must "
            "return one label per row."
        )
    given, true = (set(values.tolist()) for values in (predicted, labels))
    if given - true - set(np.asarray(classes).tolist()):
        warnings.warn(
            f"{who} answers with {some(given)}, but the true labels are {some(true)}. Any other "
            "answer counts as wrong. Unless these rows merely lack a class, make predict return "
            "labels as y writes them: for example, np.where(activation > 0, 1, 0) for 0 and 1.",
            stacklevel=4,
        )
    return predicted
