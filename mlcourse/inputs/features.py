"""Turn a student's X into the array that the loops need, or say which column is in the way."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils import check_array

#: The largest dense copy of a sparse X that an error message will suggest making.
DENSE_MEGABYTES = 500


def as_features(X: Any) -> np.ndarray:
    """Return ``X`` as a read-only, row-ordered float64 array; a view of it, if it is one already.

    >>> as_features([[1, 2], [3, 4]]).tolist()
    [[1.0, 2.0], [3.0, 4.0]]
    """
    if issparse(X):
        _refuse_sparse(X)
    if isinstance(X, pd.DataFrame):
        _refuse_dates(X)
    elif np.ma.isMaskedArray(X):
        X = np.ma.filled(X.astype(float), np.nan)
    elif isinstance(X, np.ndarray) and X.dtype.kind in "mM":
        _refuse_dates(pd.DataFrame(X))
    array = _as_float_rows(X)
    # One quick pass finds gaps, infinities and values whose products would overflow.
    if not np.isfinite(np.vdot(array, array)):
        table = pd.DataFrame(array, columns=getattr(X, "columns", None))
        _refuse_bad_column(table)
        raise ValueError(
            f"{_named(table.abs().max().idxmax())} holds values so large that the weights would "
            "overflow. Divide it by a constant, or take its logarithm."
        )
    view = array.view()
    view.flags.writeable = False
    return view


def _as_float_rows(X: Any) -> np.ndarray:
    """Convert ``X``. If that fails, name the column that is the cause, where one is."""
    # On small data, check_array takes longer than an epoch to find that there is nothing to do.
    is_table = type(X) is np.ndarray and X.ndim == 2 and X.size > 0
    if is_table and X.dtype == float and X.flags.c_contiguous:
        return X
    try:
        return check_array(X, dtype=float, order="C", ensure_all_finite=False)
    except (TypeError, ValueError):
        if isinstance(X, pd.DataFrame):
            _refuse_bad_column(X)
        elif isinstance(X, np.ndarray | list | tuple):
            cells = np.asarray(X, dtype=object)
            if cells.ndim == 2:
                _refuse_bad_column(pd.DataFrame(cells))
        raise


def _named(column: Any) -> str:
    return f'column "{column}"' if isinstance(column, str) else f"column {column}"


def _refuse_sparse(X: Any) -> None:
    megabytes = 8 * math.prod(X.shape) / 1e6
    if megabytes <= DENSE_MEGABYTES:
        advice = "Pass X.toarray(), or use OneHotEncoder(sparse_output=False)."
    else:
        advice = (
            f"Dense, these would take {megabytes / 1000:,.1f} GB. Use scikit-learn's "
            "SGDClassifier, which takes sparse rows as they are, or keep far fewer columns (for "
            "text, with the vectoriser's max_features)."
        )
    raise TypeError(f"X is a sparse matrix, and mlcourse needs dense rows. {advice}")


def _refuse_dates(table: pd.DataFrame) -> None:
    for name, dtype in table.dtypes.items():
        if dtype.kind in "mM" or isinstance(dtype, pd.PeriodDtype):
            raise ValueError(
                f"{_named(name)} holds dates or times. Turn them into numbers, such as days since "
                "the first date, or drop the column."
            )


def _refuse_bad_column(table: pd.DataFrame) -> None:
    """Raise an error about the first column with text, gaps or infinities, if there is one."""
    for name, column in table.items():
        problem = _problem_with(column)
        if problem is not None:
            raise ValueError(f"{_named(name)} {problem}") from None


def _problem_with(column: pd.Series) -> str | None:
    """Say what keeps a column from being used, and what to do. Return None if nothing does."""
    if column.dtype == float and np.isfinite(column).all():
        return None
    cells = column.astype(object)
    numbers = pd.to_numeric(cells.map(str), errors="coerce")

    gaps = int(cells.isna().sum())
    for cell in cells[numbers.isna()]:
        if not isinstance(cell, str):
            continue
        if cell.strip():
            return (
                f"holds text, such as {cell!r}. Encode categories with OneHotEncoder, or drop "
                "the column. If it should hold numbers, tell pandas.read_csv how they are written, "
                'for example decimal="," or na_values="?".'
            )
        gaps += 1  # A blank cell.
    if gaps > 0:
        values = "value" if gaps == 1 else "values"
        return (
            f"has {gaps} missing {values} (NaN). Fill gaps inside a pipeline, for example "
            "make_pipeline(SimpleImputer(), Perceptron())."
        )
    if np.isinf(numbers).any():
        return (
            "holds infinite values (inf), which often come from dividing by zero. Correct them, "
            "or drop those rows."
        )
    return None
