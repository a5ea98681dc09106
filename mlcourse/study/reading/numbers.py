"""Read a column as numbers, or say what stands in the way."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Real

import numpy as np

from mlcourse.study.reading import numerals
from mlcourse.study.reading.column import Column
from mlcourse.study.reading.dates import are_dates
from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS
from mlcourse.study.reading.problems import examples

TRUTHS = {"true": 1.0, "false": 0.0}
#: Past this size, the square of a number is too large for the computer.
LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class Numbers:
    """A float for each row, with NaN for a gap, and the unit that was typed in every cell."""

    values: np.ndarray
    unit: str = ""


def read_numbers(column: Column, decimal: str | None, is_trained: bool = False) -> Numbers:
    """Read a column. ``decimal`` is the table's mark, for a column that does not show its own.

    Once the model ``is_trained``, no refusal may advise an argument of ``Study``.
    """
    if column.cells.dtype.kind == "m":
        raise ValueError(
            f"{column.name!r} holds lengths of time. Turn them into numbers, as in "
            f"table[{column.name!r}] / pd.Timedelta(days=1)."
        )
    if column.holds_numbers:
        numbers = Numbers(column.cells.to_numpy(float, na_value=np.nan, copy=True))
    else:
        numbers = _read_cells(column, decimal, is_trained)
    if column.marks.numbers:
        numbers.values[np.isin(numbers.values, list(column.marks.numbers))] = np.nan
    if (np.abs(numbers.values) > LARGEST).any():
        with_gaps = f"make it a gap with gaps={{{column.name!r}: ['inf', '-inf']}}"
        remedy = "empty its cell" if is_trained else with_gaps
        raise ValueError(f"{column.name!r} has an infinite value. Mend it, or {remedy}.")
    return numbers


def _read_cells(column: Column, decimal: str | None, is_trained: bool) -> Numbers:
    """Read cells of any kind. In a workbook, one column can hold both numbers and text."""
    floats = np.full(len(column.words), np.nan)
    typed = {}
    for place, (value, word) in enumerate(zip(column.values, column.words, strict=True)):
        lower_case = word.casefold()
        if lower_case in GAPS_AMONG_NUMBERS:
            continue
        if lower_case in TRUTHS:
            floats[place] = TRUTHS[lower_case]
        elif lower_case.lstrip("+-") in ("inf", "infinity"):
            floats[place] = np.inf
        elif not isinstance(value, str) and isinstance(value, Real | Decimal):
            floats[place] = float(value)
        else:
            typed[place] = word

    words = list(typed.values())
    all_are_typed = np.isnan(floats).all()
    unit = shared_unit(words) if all_are_typed else ""
    if unit:
        words = [numerals.split_unit(word)[0] for word in words]
    mark = _decimal_mark(column.name, words, decimal, is_trained)
    floats[list(typed)] = numerals.to_floats(words, mark)
    return Numbers(column.spread(floats, float), unit)


def shared_unit(words: list[str]) -> str:
    """Return the unit, such as % or kg, if every word is a number with that one unit."""
    unit = numerals.split_unit(words[0])[1] if words else ""
    if unit and all(numerals.split_unit(word)[1] == unit for word in words):
        return unit
    return ""


def _decimal_mark(name: str, words: list[str], of_table: str | None, is_trained: bool) -> str:
    """Return the decimal mark of a column's words."""
    possible = numerals.possible_decimals(words)
    if not possible:
        raise ValueError(_why_no_numbers(name, words, is_trained))
    if len(possible) == 1:
        return possible[0]
    marked = [word for word in words if "." in word or "," in word]
    if not marked:
        return "."
    if of_table is not None and not numerals.hides_thousands(words, of_table):
        return of_table
    example = marked[0]
    as_thousands = example.replace(".", "").replace(",", "")
    raise ValueError(
        f"{name!r} holds {example!r}, and nothing shows whether that is {as_thousands} or has "
        f"three decimals. In the file, write one of its cells as {example}0 if they are decimals, "
        "or save the column without marks between thousands. Saving it as .xlsx settles it too."
    )


def _why_no_numbers(name: str, words: list[str], is_trained: bool) -> str:
    """Name the cause and the remedy."""
    strays = [word for word in words if not numerals.is_numeral(word)]
    if strays and is_trained:
        return (
            f"{name!r} holds {examples(strays)}, where the model needs plain numbers. Mend those "
            "cells, or empty them if the value is missing."
        )
    if are_dates(words):
        return (
            f"{name!r} holds dates, such as {examples(words, 1)}. Take it out of numbers. "
            f"To test on the latest rows, give time={name!r}."
        )
    if not strays:
        with_point = [word for word in words if not numerals.NUMBER[","].fullmatch(word)]
        with_comma = [word for word in words if not numerals.NUMBER["."].fullmatch(word)]
        return (
            f"{name!r} mixes decimal points, as in {with_point[0]!r}, with decimal commas, as in "
            f"{with_comma[0]!r}. Write all of its numbers one way."
        )
    if all(numerals.split_unit(word)[1] for word in strays):
        return (
            f"{name!r} has a unit in some cells, such as {examples(strays)}, and another or none "
            "in the rest. Write all of its numbers in one unit, or list it under categories."
        )
    if len(strays) > 3 and len(strays) > len(words) / 2:
        return (
            f"{name!r} holds text, such as {examples(strays, 1)}. List it under categories, or "
            "leave it out."
        )
    return (
        f"{name!r} holds text, such as {examples(strays)}, where numbers should be. Mend those "
        f"cells, or list it under categories. If the text means a missing value, give "
        f"gaps={{{name!r}: [{examples(strays)}]}}."
    )
