"""Read a CSV file however a spreadsheet saved it, and write one that a spreadsheet opens."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

MAX_BYTES = 50_000_000
WESTERN = "cp1252"


@dataclass(frozen=True)
class Table:
    """The rows of a CSV file from its header on, and the way in which it was saved."""

    header: list[str]
    #: Each row that is not empty, under its number in a spreadsheet. None is shorter than `header`.
    rows: dict[int, list[str]]
    text: str
    separator: str
    encoding: str


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Read a CSV file, or return None if no row of it is the header."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over {MAX_BYTES // 10**6} MB. Name the right file.")
    possible = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", WESTERN])
    # The library's first choice can be Western for UTF-8 that mixes alphabets, as names do.
    as_utf_8 = [match for match in possible if match.encoding == "utf_8"]
    decoded = as_utf_8[0] if as_utf_8 else possible.best()
    if decoded is None:
        raise ValueError(f'{path} is not text that can be read. Save it as "CSV UTF-8".')
    text = str(decoded)
    for separator in ",;\t":
        header: list[str] = []
        rows = {}
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        try:
            for number, row in enumerate(reader, 1):
                if header and "".join(row).strip():
                    rows[number] = row + [""] * (len(header) - len(row))
                elif not header and is_header(row):
                    header = row
        except csv.Error:
            if header:
                raise ValueError(
                    f"{path} has a stray quotation mark, in line {reader.line_num} or above. "
                    "Remove it, or edit the file in a spreadsheet."
                ) from None
        if header:
            return Table(header, rows, text, separator, decoded.encoding)
    return None


def as_csv(rows: Iterable[list[str]], separator: str = ",") -> str:
    """Return rows as the text of a CSV file."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_number(cell: str) -> float | None:
    """Read a number from 0 up, with a decimal point or a decimal comma, or else return None.

    Examples
    --------
    >>> as_number("1,5"), as_number(" 2 "), as_number("2/3")
    (1.5, 2.0, None)
    """
    if re.fullmatch(r"[0-9]+([.,][0-9]*)?|[.,][0-9]+", cell.strip()):
        return float(cell.replace(",", "."))
    return None


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula.

    Examples
    --------
    >>> as_text("=1+1"), as_text("Ann-Marie")
    ("'=1+1", 'Ann-Marie')
    """
    # Where Excel expects semicolons between cells, it starts a new cell at each.
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)
