"""Work out what a column holds when nobody has said, and whether it can be a feature."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from mlcourse.study.reading import dates, identifiers, numerals
from mlcourse.study.reading.categories import Categories, category_words
from mlcourse.study.reading.column import Column
from mlcourse.study.reading.date_numbers import are_surely_dates
from mlcourse.study.reading.numbers import read_numbers, shared_unit
from mlcourse.study.reading.times import spread_dates

Kind = Literal["numbers", "dates", "text"]

#: A zero in front, or more digits than a float can keep: a code, and no amount.
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")
#: Up to this many values, a mix such as 0, 1, 2 and "3+" is a category.
FEW_VALUES = 10


def kind_of(column: Column) -> Kind:
    """Say what a column holds. Numbers with a few stray words count as numbers, to be mended."""
    dtype = column.cells.dtype
    if column.holds_numbers:
        return "numbers"
    if dtype.kind in "mM" or isinstance(dtype, pd.PeriodDtype):
        return "dates"
    if isinstance(dtype, pd.CategoricalDtype):
        return "text"

    step = 1 + len(column.words) // 1000  # A thousand different words are enough to tell.
    words = numerals.without_gaps(column.words[::step])
    if not words or _are_codes(words):
        return "text"
    if all(map(numerals.is_numeral, words)) or shared_unit(words):
        return "numbers"
    if dates.are_dates(words):
        return "dates"
    n_numbers = sum(numerals.is_numeral(numerals.split_unit(word)[0]) for word in words)
    n_strays = len(words) - n_numbers
    few_strays = n_strays <= max(3, len(words) / 10)
    return "numbers" if n_numbers > FEW_VALUES and few_strays else "text"


def _are_codes(words: list[str]) -> bool:
    """Whether digits are codes, as postcodes are. One "05" among many amounts makes no code."""
    n_codes = sum(1 for word in words if CODE.fullmatch(word))
    same_length = len({len(word) for word in words}) == 1
    return n_codes > 0 and (same_length or n_codes >= len(words) / 10)


def why_not_numbers(name: str, values: np.ndarray) -> str | None:
    """Say why a column of numbers is no feature, if it is none."""
    is_gap = np.isnan(values)
    filled = values[~is_gap]
    if len(filled) == 0:
        return "empty"
    if filled.min() == filled.max():
        return None if is_gap.any() else "the same in every row"  # A gap can carry the signal.
    if identifiers.numbers_identify(name, values):
        return "an ID"
    if are_surely_dates(filled[:: 1 + len(filled) // 500]):
        return "dates, written as numbers"
    return None


def why_not_categories(name: str, categories: Categories) -> str | None:
    """Say why a column of text is no feature, if it is none."""
    counts = categories.counts
    if not counts:
        return "empty"
    if max(counts.values()) == len(categories.values):
        return "the same in every row"
    if reason := identifiers.why_private(name, counts):
        return reason
    return "an ID" if identifiers.text_identifies(name, counts) else None


def read_without_role(column: Column, decimal: str | None) -> np.ndarray:
    """Read a column that is no feature: as dates or numbers if that is clear, and else as text."""
    kind = kind_of(column)
    try:
        if kind == "numbers":
            return read_numbers(column, decimal).values
        if kind == "dates":
            return _read_dates(column).to_numpy()
    except ValueError:
        pass  # Nobody asked for this column, so nothing in it is worth a refusal.
    return column.spread(category_words(column, merge_case=False))


def _read_dates(column: Column) -> pd.Series:
    if column.cells.dtype.kind == "M":
        return pd.to_datetime(column.cells, utc=True).dt.tz_localize(None)
    words = numerals.without_gaps(column.words)
    if not words:
        raise ValueError(f"{column.name!r} is empty. Leave it out.")
    return spread_dates(column, words, dates.read_dates(column.name, words))
