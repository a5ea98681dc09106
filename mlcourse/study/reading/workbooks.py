"""Find the table in a workbook."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from mlcourse.study.reading import limits
from mlcourse.study.reading.names import find_header_row
from mlcourse.study.reading.text_files import TOP_LINES


@dataclass(frozen=True, eq=False)
class Worksheet:
    """One sheet's header and the cells below it. Numbers and dates come as such."""

    name: str
    is_one_of_several: bool
    header: list[object]
    cells: pd.DataFrame


def open_worksheet(path: Path, wanted: list[str]) -> Worksheet:
    """Return the first sheet whose header has the most of the wanted names."""
    sheets = _read_sheets(path)
    if not sheets:
        raise ValueError(f"{path.name} is empty. Check that it is the file you meant.")
    headers = {}
    for name, cells in sheets.items():
        headers[name] = find_header_row(cells.head(TOP_LINES).to_numpy().tolist(), wanted)
    name = max(headers, key=lambda name: (headers[name].names_found, headers[name].is_full))

    cells = sheets[name]
    limits.refuse_large_sheet(path, *cells.shape)
    position = headers[name].position
    below = cells.iloc[position + 1 :].reset_index(drop=True)
    return Worksheet(name, len(sheets) > 1, cells.iloc[position].tolist(), below)


def _read_sheets(path: Path) -> dict[str, pd.DataFrame]:
    """Return each sheet that holds anything."""
    if find_spec("python_calamine") is None:
        raise ValueError("Workbooks need python-calamine. Install it, or save the file as .csv.")
    from python_calamine import CalamineError

    try:
        limits.refuse_large_workbook(path)
        sheets = pd.read_excel(
            path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except (CalamineError, BadZipFile):
        raise ValueError(
            f"{path.name} is damaged, has a password, or is no workbook. Open it in a spreadsheet "
            "program, and save it again as .xlsx or .csv."
        ) from None
    return {name: cells for name, cells in sheets.items() if not cells.empty}
