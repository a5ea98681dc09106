"""A table that has been read."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mlcourse.study.reading.column import as_text
from mlcourse.study.reading.recipe import Recipe
from mlcourse.study.reading.times import Times


@dataclass(frozen=True)
class Role:
    """What a column is used for. One that was left out has a reason."""

    column: str
    role: Literal["label", "number", "category", "groups", "time", "left out"]
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """The rows that have a label, in the table's order."""

    #: Numbers are floats with NaN for a gap. Categories are text with "" for a gap.
    features: pd.DataFrame
    #: Each row's position in ``classes``, which has the labels as the table writes them.
    y: np.ndarray
    classes: np.ndarray
    group_column: str | None
    group_values: np.ndarray | None
    time_column: str | None
    time: Times | None
    #: The columns that have no role. They may hold names, so no result keeps them.
    others: pd.DataFrame
    #: Each row's position in ``index``, which is that of the whole table.
    positions: np.ndarray
    index: pd.Index
    #: Each row's label in a DataFrame's index, or its number among a file's filled rows.
    row_keys: pd.Index
    roles: list[Role]
    notes: list[str]
    file_name: str | None
    recipe: Recipe

    @property
    def label(self) -> str:
        return str(self.recipe.label)

    @property
    def numbers(self) -> list[str]:
        return list(self.recipe.numbers)

    @property
    def categories(self) -> list[str]:
        return list(self.recipe.categories)

    @property
    def class_names(self) -> list[str]:
        return as_text(self.classes).tolist()

    @property
    def groups(self) -> np.ndarray | None:
        """Each row's group, as its position among the sorted names of the groups."""
        if self.group_values is None:
            return None
        codes, _ = pd.factorize(self.group_values, sort=True)
        return codes

    @property
    def times(self) -> np.ndarray | None:
        """For each row, the number of rows that are strictly earlier."""
        return None if self.time is None else self.time.earlier_rows

    @property
    def time_values(self) -> pd.Series | None:
        return None if self.time is None else self.time.values

    @property
    def time_looks_like_dates(self) -> bool:
        """Whether the times are numbers such as 4122024, which sort by the day of the month."""
        return self.time is not None and self.time.look_like_dates


def as_frame(columns: dict[str, np.ndarray], n_rows: int) -> pd.DataFrame:
    """Put columns side by side. Text stays plain ``object``, under every version of pandas."""
    text = {name: cells for name, cells in columns.items() if cells.dtype == object}
    as_objects = {name: pd.Series(cells, dtype=object) for name, cells in text.items()}
    return pd.DataFrame(columns | as_objects, index=pd.RangeIndex(n_rows))
