"""Take the named columns from a table, or say what is wrong with them."""

from typing import Any

import numpy as np
import pandas as pd

from mlcourse.inputs.cells import as_text, require_columns
from mlcourse.inputs.settings import require
from mlcourse.study.tidying import Tidy

#: The most rows; the most cells after one-hot encoding; the most columns made of one category.
MAX_ROWS, MAX_CELLS, MAX_CATEGORIES = 100_000, 10_000_000, 100


class Rows:
    """The labelled rows. ``X`` is as the table has it, and ``y`` holds positions in ``labels``."""

    def __init__(self, table: pd.DataFrame, label: Any, tidy: Tidy, groups: Any, time: Any) -> None:
        for role, name in {"label": label, "groups": groups, "time": time}.items():
            require(pd.api.types.is_hashable(name), f'{role} is one column\'s name: {role}="name".')
        require(groups is None or time is None, "Give groups or time, not both.")
        require(time is None or time != label, "The time column cannot be the label.")
        self.group_column = [] if groups is None else [groups]
        features = tidy.numbers + tidy.categories
        named = [label, *features, *self.group_column]
        require_columns(table, named + ([] if time is None else [time]))
        require(features, f"List some features in numbers= or categories=: {list(table)[:50]}.")
        require(len(set(named)) == len(named), "List each feature once, and no label or groups.")
        self.label, self.tidy, self.unit = label, tidy, time if groups is None else groups
        text = as_text(table[label], tidy.merge_case)
        self.positions, self.index = np.flatnonzero(text != ""), table.index
        kept, text = table.iloc[self.positions].reset_index(drop=True), text[self.positions]
        width = len(tidy.numbers) + kept[tidy.categories].nunique().clip(0, MAX_CATEGORIES).sum()
        require(
            len(kept) <= MAX_ROWS and len(kept) * width <= MAX_CELLS,
            f"{len(kept):,} rows by {width:,.0f} encoded columns is past the limit of {MAX_ROWS:,} "
            f"rows or {MAX_CELLS:,} cells. Use table.sample(), or list fewer features.",
        )
        for name in named:
            advice = "Check the file. If its rows end in a separator, read it with index_col=False."
            require(kept[name].notna().any(), f"{name!r} is empty. {advice}")
        counts = pd.Series(text).value_counts()
        require(
            len(counts) >= 2 and counts.min() >= 10,
            f"{label!r} needs two or more classes of at least 10 rows; the rarest are "
            f"{counts.tail().to_dict()}. Mend misspelt labels (merge_case=True joins Yes and yes), "
            "put marks for a gap in na_values=, and remove totals or rare classes. A measurement "
            "or an ID cannot be the label.",
        )
        # Each class goes by its commonest spelling in the table.
        own = [part.value_counts().index[0] for _, part in kept[label].astype(object).groupby(text)]
        self.labels = pd.Series(sorted(own, key=lambda v: (isinstance(v, str), v))).to_numpy()
        self.names = as_text(self.labels).tolist()
        self.counts = counts[as_text(self.labels, tidy.merge_case)]
        self.y = self.counts.index.get_indexer(text)
        self.table, self.X = kept, kept[features]
        self.tidied = tidy.fit_transform(self.X)
        self.groups = None if groups is None else self._complete(groups)
        self.times = None if time is None else self._times(time)

    def _complete(self, name: Any) -> np.ndarray:
        """Return a column as text, unless it has a gap."""
        text = as_text(self.table[name], self.tidy.merge_case)
        gaps = np.sum(text == "")
        require(not gaps, f"{name!r} has a gap in {gaps} rows. Fill them in, or drop those rows.")
        return text

    def _times(self, name: Any) -> np.ndarray:
        """Return, for each row, the number of rows that are strictly earlier."""
        column, text = self.table[name], self._complete(name)
        ordered = getattr(column.dtype, "ordered", isinstance(column.dtype, pd.PeriodDtype))
        if column.dtype.kind not in "iufmM" and not ordered:
            column = pd.to_datetime(pd.Series(text), format="ISO8601", errors="coerce", utc=True)
            require(
                column.notna().all(),
                f"{name!r} holds text such as {text[column.isna().argmax()]!r}, whose order is "
                'unclear. Convert it first, as in pd.to_datetime(column, format="%d/%m/%Y").',
            )
        return column.rank(method="min").to_numpy(int) - 1

    def describe(self) -> pd.DataFrame:
        """Return each feature's gaps, and its range or its commonest values."""
        lines = {}
        for name, column in self.tidied.items():
            if column.dtype.kind == "f":
                lines[name] = column.isna().sum(), f"{column.min():.7g} to {column.max():.7g}"
            else:
                seen = column[column != ""].value_counts()
                common = ", ".join(f"{value} ({count})" for value, count in seen[:8].items())
                lines[name] = sum(column == ""), common + f", of {len(seen)}" * (len(seen) > 8)
        return pd.DataFrame.from_dict(lines, orient="index", columns=["gaps", "values"])
