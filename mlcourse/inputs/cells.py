"""Turn a table's cells, as people type them, into text or numbers, or say what is wrong."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.inputs.settings import require


def require_columns(table: Any, names: list) -> None:
    """Refuse anything but a DataFrame with exactly one column of each name."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"Pass the rows as a pandas DataFrame, not a {type(table).__name__}.")
    found = list(table.columns)
    for name in names:
        require(found.count(name) < 2, f"Two columns are called {name!r}. Rename one.")
        if name not in found:
            raise ValueError(
                f"No column {name!r} among {found[:50]}. Check spelling, case and spaces. If the "
                "names run together, set sep= in read_csv; if a title stands there, skiprows=."
            )


def as_text(column: Any, merge_case: bool = False) -> np.ndarray:
    """Spell each value one way: no spaces round it, 1 for 1.0, and "" for a gap."""
    codes, values = pd.factorize(pd.Series(column, dtype=object).to_numpy())
    words = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values]
    words = [unicodedata.normalize("NFC", word).strip() for word in words] + [""]
    return np.array([word.casefold() if merge_case else word for word in words], object)[codes]


def as_numbers(column: pd.Series) -> np.ndarray:
    """Return a column as floats, with NaN for a gap."""
    if column.dtype.kind not in "biuf":
        text, typed = as_text(column), np.array([isinstance(cell, str) for cell in column])
        # As text, 3.750 may well be 3750: pandas leaves it so when told of decimal commas.
        unclear = typed & pd.Series(text).str.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}")
        column = pd.to_numeric(pd.Series(text, name=column.name), errors="coerce")
        require(
            not (words := text[unclear | column.isna() & (text != "")][:3].tolist()),
            f"{column.name!r} holds text, such as {words}. Set decimal=, thousands=, na_values= "
            "or index_col=False in read_csv, mend the file, or list it under categories.",
        )
    values = column.to_numpy(float, na_value=np.nan)
    advice = "Mend it, or make it a gap with table.replace([np.inf, -np.inf], np.nan)."
    require(not (abs(values) > 1e100).any(), f"{column.name!r} has an infinite value. {advice}")
    return values
