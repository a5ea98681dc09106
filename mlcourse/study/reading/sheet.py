"""Open a DataFrame, a text file or a workbook, as cells under a header."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from mlcourse.study.reading.column import Column, as_text, spell
from mlcourse.study.reading.gaps import Marks
from mlcourse.study.reading.names import Header
from mlcourse.study.reading.numerals import is_numeral, shown_decimal
from mlcourse.study.reading.text_files import (
    FIRST_ROWS,
    NAME_THE_ENCODING,
    open_text_file,
    read_cells,
)
from mlcourse.study.reading.workbooks import open_worksheet

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]

TEXT_FILES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data", "")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}


@dataclass(frozen=True)
class Wanted:
    """What the opening of a file depends on."""

    numbers: list[str]
    as_typed: list[str]
    encoding: str | None = None
    decimal: str | None = None  # the mark to assume, if the cells do not show one

    @property
    def names(self) -> list[str]:
        return self.as_typed + self.numbers


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table's cells, before any column has a meaning."""

    header: Header
    cells: pd.DataFrame
    #: The positions of the rows that count. In a file, empty rows and a row of totals do not.
    rows: np.ndarray
    decimal: str | None
    file_name: str | None = None
    notes: list[str] = field(default_factory=list)

    def column(self, name: str, rows: np.ndarray, marks: Marks) -> Column:
        return self.column_at(self.header.place(name), name, rows, marks)

    def column_at(self, place: int, name: str, rows: np.ndarray, marks: Marks) -> Column:
        cells = self.cells.iloc[:, place]
        return Column(name, cells if len(rows) == len(cells) else cells.iloc[rows], marks)

    def keys(self, rows: np.ndarray) -> pd.Index:
        """Return what names these rows for good. An empty row in a file renames no other."""
        if self.file_name is None:
            return self.cells.index[rows]
        return pd.Index(np.searchsorted(self.rows, rows))

    def closing_note(self) -> str | None:
        """Return the text of a file's last row, if it stands alone there as a footnote does."""
        if self.file_name is None or len(self.rows) < 2 or self.cells.shape[1] < 2:
            return None
        last_row = as_text(self.cells.iloc[self.rows[-1]])
        filled = np.flatnonzero(last_row != "")
        if len(filled) != 1:
            return None
        word = last_row[filled[0]]
        cells_above = as_text(self.cells.iloc[self.rows[:-1], filled[0]])
        return None if is_numeral(word) or word in cells_above else word


def open_sheet(source: Source, wanted: Wanted) -> Sheet:
    """Open a table of any kind."""
    if isinstance(source, pd.DataFrame):
        header = Header(source.columns, in_index=source.index.names)
        decimal = _decimal(header, source, wanted)
        return Sheet(header, source, np.arange(len(source)), decimal)
    if isinstance(source, pd.Series):
        raise TypeError("Pass a DataFrame, not a Series. For one row, write table.iloc[[0]].")
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"Pass a pandas DataFrame or the path of a file, not a {type(source).__name__}."
        )
    path = Path(source).expanduser()
    try:
        _refuse_what_is_no_table(path)
        if path.suffix.lower() in WORKBOOKS:
            return _open_workbook(path, wanted)
        return _open_text(path, wanted)
    except UnicodeError:
        raise ValueError(f"{path.name} is in another encoding. {NAME_THE_ENCODING}") from None
    except OSError as error:
        raise ValueError(
            f"{path.name[:80]} cannot be read: {error.strerror}. If another program has it open, "
            "close it there."
        ) from None


def _refuse_what_is_no_table(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"{str(path)!r} is a folder. Give the path of a file in it.")
    if not path.is_file():
        raise ValueError(
            f"There is no file {path.name!r} in {path.absolute().parent}. Put it there, or give "
            "its whole path. For a web address, download the file first."
        )
    if path.suffix.lower() not in TEXT_FILES + WORKBOOKS:
        raise ValueError(
            f"A study cannot open a {path.suffix} file. Save the table as .csv, .tsv, .txt, .xlsx "
            "or .ods, or read it with pandas and pass the DataFrame."
        )


def _open_text(path: Path, wanted: Wanted) -> Sheet:
    file = open_text_file(path, wanted.names, wanted.encoding)
    first = file.cells(FIRST_ROWS)
    decimal = _decimal(Header(file.header), first, wanted)
    if decimal is None and file.separator == ",":
        decimal = "."  # Where the comma is the decimal mark, programs separate with semicolons.
    cells = read_cells(file, first, wanted.as_typed, decimal)

    width = len(file.header)
    too_long = _filled_rows(cells.iloc[:, width:])
    if len(too_long):
        raise ValueError(file.too_many_cells(f"Below the header, row {too_long[0] + 1:,}"))
    notes = []
    if file.encoding == "cp1252" and wanted.encoding is None:
        notes.append(
            f"{path.name} was read as Western text (cp1252). If its letters look wrong, name "
            'another encoding, such as encoding="cp1250".'
        )
    if decimal == ",":
        notes.append("Commas in numbers were read as decimal marks.")
    return _sheet_of_file(path, file.header, cells.iloc[:, :width], decimal, notes)


def _open_workbook(path: Path, wanted: Wanted) -> Sheet:
    worksheet = open_worksheet(path, wanted.names)
    decimal = _decimal(Header(worksheet.header), worksheet.cells, wanted)
    notes = [f"The sheet {worksheet.name!r} was read."] if worksheet.is_one_of_several else []
    return _sheet_of_file(path, worksheet.header, worksheet.cells, decimal, notes)


def _sheet_of_file(
    path: Path, names: list, cells: pd.DataFrame, decimal: str | None, notes: list[str]
) -> Sheet:
    """Name the columns, and pass over what is not part of the table."""
    names = [spell(name) for name in names]
    places = [p for p, name in enumerate(names) if name or len(_filled_rows(cells.iloc[:, [p]]))]
    header = Header(names[place] or f"Unnamed: {place}" for place in places)
    if len(places) < len(names):
        cells = cells.iloc[:, places]
    rows = _filled_rows(cells)
    if len(rows) == 0:
        raise ValueError(f"{path.name} has no rows of values. Check that it is the file you meant.")
    if _ends_in_totals(cells, rows):
        rows = rows[:-1]
        notes = [*notes, "The last row holds totals, and was left out."]
    return Sheet(header, cells, rows, decimal, path.name, notes)


def _decimal(header: Header, cells: pd.DataFrame, wanted: Wanted) -> str | None:
    """Return the table's decimal mark. A category such as 1.10 says nothing about it."""
    typed = {place for name in wanted.as_typed for place in header.places(name)}
    columns = []
    for place, (_, column) in enumerate(cells.head(FIRST_ROWS).items()):
        if place not in typed and column.dtype.kind in "OU":
            columns.append(column.tolist())
    return shown_decimal(columns) or wanted.decimal


def _filled_rows(cells: pd.DataFrame) -> np.ndarray:
    """Return the position of each row that holds anything."""
    is_empty = np.ones(len(cells), dtype=bool)
    for _, column in cells.items():
        if not is_empty.any():
            break
        values = column.to_numpy()[is_empty]
        is_empty[is_empty] = pd.isna(values) | (values.astype(object) == "")
    return np.flatnonzero(~is_empty)


def _ends_in_totals(cells: pd.DataFrame, rows: np.ndarray) -> bool:
    """Whether the last row begins with a word such as Total, which no other row has there."""
    for place, cell in enumerate(cells.iloc[rows[-1]]):
        if pd.isna(cell) or cell == "":
            continue
        is_total = spell(cell).casefold().rstrip(":") in TOTALS
        return is_total and len(rows) > 2 and (cells.iloc[:, place] == cell).sum() == 1
    return False
