"""Units are sets of rows that no split may part. Each row carries the number of its unit."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def has_repeats(units: np.ndarray) -> bool:
    """Whether any unit holds more than one row."""
    return len(np.unique(units)) < len(units)


def join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the smallest units that keep together whatever ``first`` or ``second`` does."""
    n_rows = len(first)
    # A graph with a point for each old unit, in which each row links its two units.
    starts = pd.factorize(first)[0]
    ends = pd.factorize(second)[0] + n_rows
    links = coo_array((np.ones(n_rows), (starts, ends)), shape=(2 * n_rows, 2 * n_rows))
    _, island = connected_components(links, directed=False)
    return pd.factorize(island[starts])[0]


def describe_units(units: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """Return each unit's ``size``, and its ``kind``: the rarest of the classes in it.

    A split that shares out each kind fairly gives each side some rows of every class.
    """
    rows = pd.DataFrame({"unit": units, "kind": y, "class_size": np.bincount(y)[y]})
    rarest_first = rows.sort_values(["class_size", "kind"])
    return rarest_first.groupby("unit")["kind"].agg(kind="first", size="size")
