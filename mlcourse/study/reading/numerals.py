"""The ways in which people write a number: 1,250.5 or 1.250,5 or 1 250,5, and 12% or $12."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS

SPACERS = " '\N{RIGHT SINGLE QUOTATION MARK}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
MINUS = "\N{MINUS SIGN}"
#: With each decimal mark, the other mark stands between thousands.
THOUSANDS = {".": ",", ",": "."}


def _number_pattern(decimal: str) -> re.Pattern[str]:
    between = f"[{THOUSANDS[decimal]}{SPACERS}]"
    in_threes = rf"[1-9]\d{{0,2}}(?:{between}\d{{3}})+"
    as_in_india = rf"[1-9]\d?(?:{between}\d\d)+{between}\d{{3}}"
    whole = rf"(?:\d+|{in_threes}|{as_in_india})"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+{MINUS}]?{digits}(?:[eE][-+]?\d+)?", re.ASCII)


NUMBER = {decimal: _number_pattern(decimal) for decimal in THOUSANDS}
CURRENCY_FIRST = re.compile(r"(?P<sign>-?)(?P<unit>[$€£¥₹])\s?(?P<digits>.+)")
UNIT_LAST = re.compile(r"(?P<sign>)(?P<digits>.*\d)\s?(?P<unit>[%$€£]|(?:[^\W\d]|[°/]){1,8})")


def without_gaps(words: Iterable[str]) -> list[str]:
    return [word for word in words if word.casefold() not in GAPS_AMONG_NUMBERS]


def is_numeral(word: str) -> bool:
    """Whether a word is a number, with either decimal mark."""
    return bool(NUMBER["."].fullmatch(word) or NUMBER[","].fullmatch(word))


def split_unit(word: str) -> tuple[str, str]:
    """Split "12.6%" into "12.6" and "%". Any other kind of word has the unit ""."""
    if not is_numeral(word):
        match = CURRENCY_FIRST.fullmatch(word) or UNIT_LAST.fullmatch(word)
        if match and is_numeral(match["sign"] + match["digits"]):
            return match["sign"] + match["digits"], match["unit"]
    return word, ""


def possible_decimals(words: list[str]) -> list[str]:
    """Return each decimal mark with which all the words are numbers. "1.250" allows both."""
    return [decimal for decimal, pattern in NUMBER.items() if all(map(pattern.fullmatch, words))]


def shown_decimal(columns: Iterable[Iterable[object]]) -> str | None:
    """Return the decimal mark of a table's text, if some columns show it and none disagrees."""
    shown = set()
    for cells in columns:
        words = without_gaps(cell.strip() for cell in cells if isinstance(cell, str))
        possible = possible_decimals(words)
        if len(possible) == 1:
            shown.add(possible[0])
    return shown.pop() if len(shown) == 1 else None


def hides_thousands(words: list[str], decimal: str) -> bool:
    """Whether a mark seems to stand between thousands after all, as in 870, 950 and 1.250."""
    marked = [word for word in words if decimal in word]
    unmarked = [word for word in words if decimal not in word and word != "0"]
    if not marked or not unmarked:
        return False
    typical_marked = np.median(np.abs(to_floats(marked, decimal)))
    typical_unmarked = np.median(np.abs(to_floats(unmarked, decimal)))
    return bool(typical_unmarked > 10 * typical_marked)


def to_floats(words: list[str], decimal: str) -> np.ndarray:
    """Convert words that are known to be numbers."""
    plain = str.maketrans(decimal + MINUS, ".-", THOUSANDS[decimal] + SPACERS)
    digits = np.array([word.translate(plain) for word in words], dtype=object)
    # This rounds the last digit as read_csv does, so equal cells stay equal however they came.
    return pd.to_numeric(digits, errors="coerce").astype(float)
