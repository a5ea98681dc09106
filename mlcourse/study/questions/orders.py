"""Find what may say in which order the rows were collected, even if the table was shuffled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.study.reading import Table, looks_like_id
from mlcourse.study.reading.date_numbers import are_dates_with_year_first

#: Each is put to a trial, which takes a moment.
MOST_COUNTERS = 2


@dataclass(frozen=True)
class Order:
    """A column, or the index, that may put the rows in order of time."""

    #: None for the index.
    column: str | None
    #: Each row's rank, or NaN for a gap.
    ranks: np.ndarray
    #: Whether it holds dates. If not, it merely counts the rows off.
    is_dated: bool


def find_orders(table: Table) -> list[Order]:
    """Return the dates first, and then the counters that differ from the table's own order."""
    candidates: list[tuple[str | None, pd.Series]] = list(table.others.items())
    if not isinstance(table.row_keys, pd.MultiIndex):
        candidates.append((None, pd.Series(table.row_keys)))

    dates, counters = [], []
    for name, values in candidates:
        if _holds_dates(values):
            dates.append(Order(name, _ranks(values), is_dated=True))
        elif _is_a_shuffled_counter(values):
            counters.append(Order(name, _ranks(values), is_dated=False))
    return dates + counters[:MOST_COUNTERS]


def _ranks(values: pd.Series) -> np.ndarray:
    return values.rank().to_numpy(float, na_value=np.nan)


def _holds_dates(values: pd.Series) -> bool:
    if values.dtype.kind in "iuf":
        return are_dates_with_year_first(values.dropna().to_numpy(float))
    return values.dtype.kind == "M" or isinstance(values.dtype, pd.PeriodDtype)


def _is_a_shuffled_counter(values: pd.Series) -> bool:
    if values.dtype.kind not in "iuf" or values.hasnans:
        return False
    follows_the_table = values.is_monotonic_increasing or values.is_monotonic_decreasing
    return not follows_the_table and looks_like_id(values)
