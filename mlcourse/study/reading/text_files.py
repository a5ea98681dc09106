"""Split a text file into cells."""

import codecs
import csv
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

import charset_normalizer
import numpy as np
import pandas as pd

from mlcourse.study.reading import numerals
from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS
from mlcourse.study.reading.limits import refuse_large_text_file
from mlcourse.study.reading.names import Header, find_header_row

#: With more encodings to choose from, the library garbles small Western files.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
#: Nearly any bytes can be read as cp1252. Past this measure of the library's, they are gibberish.
MOST_CHAOS = 0.2
SEPARATORS = ",;\t|"
#: The header stands within this many lines of the top.
TOP_LINES = 50
#: These first rows show us which columns hold plain numbers.
FIRST_ROWS = 200
#: No unit, no mark between thousands, and no zero in front as a code would have.
PLAIN_NUMBER = {
    decimal: re.compile(rf"-?(0|[1-9][0-9]{{0,14}})([{decimal}][0-9]+)?([eE][-+]?[0-9]+)?")
    for decimal in ".,"
}
NAME_THE_ENCODING = (
    'Save it as "CSV UTF-8" or as .xlsx, or name its encoding, such as encoding="cp1250" for '
    'Central European, "cp1251" for Cyrillic, "cp932" for Japanese or "gbk" for Chinese.'
)


@dataclass(frozen=True, eq=False)
class TextFile:
    """A file, and how it is laid out."""

    path: Path
    encoding: str
    separator: str
    header: list[str]
    lines_above_values: int
    width: int  # the most cells in any of the top lines
    #: UTF-8 with the header on line 1, the usual line ends and no spaces after its separators.
    is_tidy: bool

    def cells(self, n_rows: int | None = None) -> pd.DataFrame:
        """Return the rows below the header, as text."""
        return self._read_below_header(dtype=object, na_filter=False, nrows=n_rows)

    def cells_and_numbers(self, numbers: list[int], decimal: str, gaps: set[str]) -> pd.DataFrame:
        """Return the rows below the header, with floats in the columns at these positions."""
        kinds = dict.fromkeys(range(self.width + 1), "object") | dict.fromkeys(numbers, "float")
        marks = dict.fromkeys(numbers, sorted(gaps))
        read = self._read_quickly if self.is_tidy else self._read_below_header
        return read(dtype=kinds, decimal=decimal, keep_default_na=False, na_values=marks)

    def _read_quickly(self, **options: object) -> pd.DataFrame:
        return self._read(self.path, skiprows=1, **options)

    def _read_below_header(self, **options: object) -> pd.DataFrame:
        with self.path.open(encoding=self.encoding) as file:
            for _ in range(self.lines_above_values):
                file.readline()
            return self._read(file, skipinitialspace=True, **options)

    def _read(self, source: Path | TextIO, **options: object) -> pd.DataFrame:
        names = range(self.width + 1)  # One more than we expect, to catch a row that is too long.
        try:
            return pd.read_csv(source, sep=self.separator, names=names, **options)
        except pd.errors.ParserError as error:
            raise ValueError(self._why_unreadable(str(error))) from None

    def _why_unreadable(self, complaint: str) -> str:
        if line := re.search(r"fields in line (\d+)", complaint):
            return self.too_many_cells(f"Line {int(line[1]) + self.lines_above_values:,}")
        return (
            f'In {self.path.name}, a quotation mark (") opens a cell and nothing closes it. '
            "Remove it, or save the file again from a spreadsheet."
        )

    def too_many_cells(self, where: str) -> str:
        return (
            f"{where} of {self.path.name} has more cells than the header has names. Give each "
            f"column a name, and put quotation marks round any cell that holds {self.separator!r}."
        )


def open_text_file(path: Path, wanted: list[str], encoding: str | None) -> TextFile:
    """Find the encoding, the header and the separator. The header is the row with our names."""
    refuse_large_text_file(path)
    encoding = encoding or _found_encoding(path)
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"  # which skips the mark that Excel puts at the start
    with path.open(encoding=encoding) as file:
        top = list(islice(file, TOP_LINES))
        is_usual_text = encoding == "utf-8-sig" and file.newlines in ("\n", "\r\n")

    # csv.Sniffer is misled by titles and decimal commas. We know some names, which is surer.
    layouts = []
    for separator in SEPARATORS:
        rows, last_lines = _split(top, separator)
        if rows:
            found = find_header_row(rows, wanted)
            header = rows[found.position]
            width = max(len(row) for row in rows[found.position :])
            above = last_lines[found.position]
            is_tidy = is_usual_text and above == 1 and f"{separator} " not in "".join(top)
            layout = TextFile(path, encoding, separator, header, above, width, is_tidy)
            fit = (found.names_found, found.is_full, _evenness(rows, header))
            layouts.append((fit, layout))
    if not layouts:
        raise ValueError(f"{path.name} holds no table. Save it again, as .csv or .xlsx.")
    _, best = max(layouts, key=lambda scored: scored[0])
    return best


def read_cells(
    file: TextFile, first: pd.DataFrame, as_typed: list[str], decimal: str | None
) -> pd.DataFrame:
    """Return all the rows, given the first of them as text.

    pandas reads numbers several times faster than we can read their text. So it gets the columns
    that begin with plain numbers, unless they are named in ``as_typed``.
    """
    if len(first) < FIRST_ROWS:
        return first
    header = Header(file.header)
    text = {place for name in as_typed for place in header.places(name)}
    plain = [place for place in first if place not in text and _are_plain(first[place], decimal)]
    decimal = decimal or "."
    words = set(first[plain].to_numpy().ravel())
    gaps = {"", "NA", "?"} | {word for word in words if word.casefold() in GAPS_AMONG_NUMBERS}
    try:
        cells = file.cells_and_numbers(plain, decimal, gaps)
    except ValueError:  # Further down, one of those columns holds something else.
        return file.cells()

    # After 870 and 950, a 1.250 must be seen as it was typed.
    wholes = [place for place in plain if decimal not in "".join(first[place])]
    doubtful = {place for place in wholes if _has_fractions(cells[place].to_numpy())}
    if doubtful:
        return file.cells_and_numbers(sorted(set(plain) - doubtful), decimal, gaps)
    return cells


def _found_encoding(path: Path) -> str:
    """Return the first of the ``ENCODINGS`` that the library finds possible."""
    # Its own first choice can be cp1252 for UTF-8 with a few Chinese words, so we ask for all.
    matches = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=math.inf)
    possible = {match.encoding: match for match in matches}
    for encoding in ENCODINGS:
        if encoding in possible and (encoding != "cp1252" or possible[encoding].chaos < MOST_CHAOS):
            return encoding
    raise ValueError(f"{path.name} is neither Unicode nor Western text. {NAME_THE_ENCODING}")


def _split(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """Return the rows, and the line on which each ends. A cell in quotes may span lines."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    last_lines = []
    try:
        for row in reader:
            rows.append(row)
            last_lines.append(reader.line_num)
    except csv.Error:  # With the wrong separator, a wide table's line is one enormous cell.
        return [], []
    return rows, last_lines


def _evenness(rows: list[list[str]], header: list[str]) -> int:
    """Count the separators in the rows that are as long as the header."""
    return sum(len(row) - 1 for row in rows if len(row) == len(header))


def _are_plain(cells: Iterable[str], decimal: str | None) -> bool:
    words = numerals.without_gaps(cells)
    if decimal is None:
        return "." not in "".join(words) and _are_plain(words, ".")
    if not words or not all(map(PLAIN_NUMBER[decimal].fullmatch, words)):
        return False
    if len(numerals.possible_decimals(words)) == 1:
        return True
    return not numerals.hides_thousands(words, decimal)


def _has_fractions(numbers: np.ndarray) -> bool:
    return bool((np.abs(numbers - np.round(numbers)) > 0).any())
