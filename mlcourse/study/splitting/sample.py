"""Some of a study's rows: the training rows, the test rows, or one side of a fold."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Sample:
    """Labelled rows, with what a split has to know about them."""

    #: Numbers, with NaN for a gap, and categories, with "" for a gap.
    features: pd.DataFrame
    #: Each row's class, numbered from 0.
    y: np.ndarray
    #: Rows with the same number stay on one side of a split: a group, or copies of one row.
    units: np.ndarray
    #: Numbers that put the rows in order of time, if the study goes by time.
    times: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: np.ndarray) -> "Sample":
        """Return the rows at these positions."""
        # The copy stores the columns of each type together, which makes all later work quicker.
        features = self.features.iloc[rows].reset_index(drop=True).copy()
        times = None if self.times is None else self.times[rows]
        return Sample(features, self.y[rows], self.units[rows], times)


def find_gaps(column: pd.Series) -> np.ndarray:
    """Mark the rows that have no value in a column that has been read."""
    return (column.isna() | (column.astype(object) == "")).to_numpy()
