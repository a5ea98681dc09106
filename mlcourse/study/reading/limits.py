"""How large a table may be."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

MAX_ROWS = 100_000
#: The most cells, once each category has become a column for each of its values.
MAX_CELLS = 10_000_000
#: The most columns that are made of one category. Its rarest values share the last.
MAX_CATEGORIES = 100

#: A file may also hold a title, rows without a label, and columns that are no features.
MAX_FILE_ROWS = MAX_ROWS + 10_000
MAX_FILE_CELLS = 2 * MAX_CELLS
MAX_FILE_BYTES = 500_000_000

SMALLER_FILE = (
    "Save a part of it, or read it with pandas and pass the rows and columns that you need, "
    f"as in table.sample({MAX_ROWS:_})."
)


def refuse_many_rows(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise ValueError(
            f"{n_rows:,} rows is past the limit of {MAX_ROWS:,}. "
            f"Use a part of them, as in table.sample({MAX_ROWS:_})."
        )


def refuse_many_cells(n_rows: int, n_numbers: int, category_sizes: Iterable[int]) -> None:
    width = n_numbers + sum(min(size, MAX_CATEGORIES) for size in category_sizes)
    if n_rows * width > MAX_CELLS:
        raise ValueError(
            f"{n_rows:,} rows by {width:,} encoded columns is past the limit of {MAX_CELLS:,} "
            "cells. List fewer features, or use a part of the rows, as table.sample() gives."
        )


def refuse_large_text_file(path: Path) -> None:
    """Count the rows with one line in memory at a time, and stop at the limit."""
    size = path.stat().st_size
    _refuse_many_bytes(path, size)
    is_plainly_within = size <= 2 * MAX_FILE_CELLS and _count_line_ends(path) < MAX_FILE_ROWS
    if is_plainly_within:
        return
    n_rows = 0
    width = 0
    inside_quotes = False
    # Latin-1 accepts any byte, and line ends and quotes are all that we need to see.
    with path.open(encoding="latin-1") as file:
        for line in file:
            if '"' in line and line.count('"') % 2 == 1:
                inside_quotes = not inside_quotes
            if inside_quotes or not line.lstrip(',;|\t" \0\n'):
                continue
            if n_rows % 100 == 0:
                width = 1 + max(line.count(separator) for separator in ",;|\t")
                refuse_large_sheet(path, n_rows, width)
            n_rows += 1


def refuse_large_workbook(path: Path) -> None:
    """A workbook is a zip file, which says how large its contents are."""
    _refuse_many_bytes(path, path.stat().st_size)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as workbook:
            _refuse_many_bytes(path, sum(part.file_size for part in workbook.infolist()))


def refuse_large_sheet(path: Path, n_rows: int, width: int) -> None:
    if n_rows >= MAX_FILE_ROWS:
        raise ValueError(f"{path.name} is past the limit of {MAX_ROWS:,} rows. {SMALLER_FILE}")
    if n_rows * width > MAX_FILE_CELLS:
        raise ValueError(f"{path.name} is past the limit of {MAX_CELLS:,} cells. {SMALLER_FILE}")


def _count_line_ends(path: Path) -> int:
    count = 0
    with path.open("rb") as file:
        while block := file.read(2**16):
            count += block.count(b"\n") or block.count(b"\r")
    return count


def _refuse_many_bytes(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{path.name} holds {size // 10**6:,} MB, which is past the limit of "
            f"{MAX_FILE_BYTES // 10**6} MB. {SMALLER_FILE}"
        )
