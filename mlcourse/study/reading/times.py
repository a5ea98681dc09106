"""Read the column that says which rows came first."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.study.reading import dates
from mlcourse.study.reading.column import Column
from mlcourse.study.reading.date_numbers import may_be_misordered_dates
from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS
from mlcourse.study.reading.numbers import read_numbers
from mlcourse.study.reading.numerals import is_numeral


@dataclass(frozen=True, eq=False)
class Times:
    """Each row's time, as a date or a number."""

    values: pd.Series
    look_like_dates: bool = False
    date_format: str | None = None

    @property
    def earlier_rows(self) -> np.ndarray:
        """For each row, the number of rows that are strictly earlier."""
        return self.values.rank(method="min").to_numpy(int) - 1


def read_times(column: Column, decimal: str | None, date_format: str | None = None) -> Times:
    """Read dates, numbers, or anything else that pandas knows the order of."""
    is_gap = column.spread([word.casefold() in GAPS_AMONG_NUMBERS for word in column.words], bool)
    if is_gap.any():
        raise ValueError(
            f"{column.name!r} has a gap in {is_gap.sum():,} rows, so their place in time is "
            "unknown. Fill them in, or drop those rows."
        )
    cells = column.cells.reset_index(drop=True)
    if isinstance(cells.dtype, pd.PeriodDtype):
        return Times(cells.dt.to_timestamp())
    if isinstance(cells.dtype, pd.DatetimeTZDtype):
        return Times(cells.dt.tz_convert(None))
    if cells.dtype.kind in "mM" or getattr(cells.dtype, "ordered", False):
        return Times(cells)
    if column.holds_numbers:
        # Whole numbers stay as they are: as floats, those past 15 digits would tie.
        is_whole = cells.dtype.kind in "iu"
        return _of_numbers(cells if is_whole else pd.Series(read_numbers(column, decimal).values))

    words = [word for word in column.words if word]
    if all(map(is_numeral, words)):
        return _of_numbers(pd.Series(read_numbers(column, decimal).values))
    read = dates.read_dates(column.name, words, date_format)
    return Times(spread_dates(column, words, read), date_format=read.format)


def spread_dates(column: Column, words: list[str], read: dates.Dates) -> pd.Series:
    """Give each row the date of its word. A row whose word was not read gets a gap."""
    place_of = {word: place for place, word in enumerate(words)}
    places = column.spread([place_of.get(word, -1) for word in column.words], int)
    return pd.Series(read.moments[places]).mask(places < 0)


def _of_numbers(numbers: pd.Series) -> Times:
    values = numbers.to_numpy(float)
    if (values % 1 == 0).all() and np.abs(values).max() < 2**53:
        numbers = numbers.astype("int64")  # so that a year is shown as 2024, not as 2024.0
    return Times(numbers, look_like_dates=may_be_misordered_dates(values))
