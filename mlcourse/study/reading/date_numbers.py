"""Recognise dates that have become numbers, as 04.12.2024 does when it is read as 4122024."""

import numpy as np


def may_be_misordered_dates(values: np.ndarray) -> bool:
    """Whether numbers may be dates with the year last: 4122024, 41224 or 12.2024.

    Such numbers sort by the day or the month. 20241204 sorts rightly, so it does not count.
    """
    values = np.unique(values)
    return _have_year_last(_without_point(values)) or _have_short_year_last(values)


def are_surely_dates(values: np.ndarray) -> bool:
    """Whether numbers are so like dates that we may leave them out without asking."""
    values = np.unique(values)
    digits = _without_point(values)
    if _have_year_last(digits):
        # Measurements such as 1.2 and 2.2, or 1.1987 and 1.2013, fit by chance.
        front, year = np.divmod(digits, 10_000)
        return len(np.unique(front)) >= 3 and bool((year % 10 != 0).any())
    return are_dates_with_year_first(values)


def are_dates_with_year_first(values: np.ndarray) -> bool:
    """Whether numbers are dates such as 20241204."""
    year, rest = np.divmod(values, 10_000)
    return _within(year, 1900, 2100) and _are_day_and_month(rest)


def _without_point(values: np.ndarray) -> np.ndarray:
    """Turn 12.2024 into 122024. Whole numbers stay as they are."""
    return np.round(values * 10_000, 4) if (values % 1 != 0).any() else values


def _have_year_last(values: np.ndarray) -> bool:
    front, year = np.divmod(values, 10_000)
    return _within(year, 1900, 2100) and (_within(front, 1, 12) or _are_day_and_month(front))


def _have_short_year_last(values: np.ndarray) -> bool:
    front, last = np.divmod(values, 100)
    are_year_and_month = _within(front, 1900, 2100) and _within(last, 1, 12)
    return _within(last, 0, 99) and _are_day_and_month(front) and not are_year_and_month


def _are_day_and_month(values: np.ndarray) -> bool:
    first, second = np.divmod(values, 100)
    day_first = _within(first, 1, 31) and _within(second, 1, 12)
    month_first = _within(first, 1, 12) and _within(second, 1, 31)
    return day_first or month_first


def _within(values: np.ndarray, low: int, high: int) -> bool:
    """Whether all are whole numbers from ``low`` to ``high``."""
    return bool(((low <= values) & (values <= high) & (values % 1 == 0)).all())
