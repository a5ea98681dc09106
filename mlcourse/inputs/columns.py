"""Check the arguments that hold one value for each row: labels, groups and predictions."""

from typing import Any

import numpy as np
import pandas as pd

from mlcourse.inputs.labels import as_labels, check_same_rows


def one_per_row(name: str, values: Any) -> np.ndarray:
    """Return ``values`` as a flat array with no gaps. ``name`` is for the message."""
    cells = _with_shape(values)
    shape = tuple(cells.shape)
    if len(shape) == 0:
        problem = f"is {values!r}"
    elif 0 in shape:
        problem = "is empty"
    elif len(shape) == 1:
        return as_labels(values, name)
    elif shape[1:] == (1,):
        return as_labels(np.asarray(cells, dtype=object).ravel(), name)
    else:
        problem = f"has shape {shape}"
    raise ValueError(
        f"{name} takes one value per row, such as a column of your table, but it {problem}."
    )


def column_beside(rows: Any, rows_name: str, name: str, values: Any) -> np.ndarray:
    """Return ``values`` as `one_per_row` does, if they line up with ``rows``."""
    column = one_per_row(name, values)
    check_same_rows(rows, values, name, rows_name)
    return column


def combined_columns(X: Any, name: str, values: Any) -> np.ndarray:
    """Return a value for each row of ``X``. If ``values`` has several columns, it is a tuple."""
    cells = _with_shape(values)
    if len(cells.shape) != 2 or cells.shape[1] < 2:
        return column_beside(X, "X", name, values)
    check_same_rows(X, values, name)
    columns = [as_labels(column, name) for column in np.asarray(cells, dtype=object).T]
    return pd.MultiIndex.from_arrays(columns).to_numpy()


def _with_shape(values: Any) -> Any:
    return values if hasattr(values, "shape") else np.asarray(values, dtype=object)
