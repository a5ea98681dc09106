"""Find the rows that were entered more than once.

A model that has seen one copy of a row is not tested by another. But rows can also be equal by
chance: many passengers are men in third class who did not survive. Those are different people, and
keeping them together would do harm. So equal rows count as copies only if they are equal in so
much detail that chance is no explanation.
"""

import numpy as np
import pandas as pd

from mlcourse.study.splitting.sample import find_gaps
from mlcourse.study.splitting.units import join

#: Rows that are equal in every column are copies if chance would give a row fewer twins than this.
FEW_TWINS = 0.02
#: Rows that differ in a column which is no feature, such as an ID, need stronger evidence.
VERY_FEW_TWINS = 0.0005
#: They must also make up this share of the table. Any table has a few, such as two brothers.
SMALL_SHARE = 0.02


def find_copies(features: pd.DataFrame, y: np.ndarray, others: pd.DataFrame) -> np.ndarray:
    """Return a number for each row. Copies share theirs, and every other row has its own."""
    used = [column for _, column in features.items()] + [pd.Series(y).astype("category")]
    unused = [column for _, column in others.items()]
    whole_rows = _unlikely_twins(used + unused, FEW_TWINS)
    used_part = _unlikely_twins(used, VERY_FEW_TWINS)
    n_twins = len(y) - len(np.unique(used_part))
    if n_twins < SMALL_SHARE * len(y):
        return whole_rows
    return join(whole_rows, used_part)


def _unlikely_twins(columns: list[pd.Series], limit: float) -> np.ndarray:
    """Give one number to rows that are equal in these columns, unless chance explains it."""
    n_rows = len(columns[0])
    pattern = np.zeros(n_rows, dtype=int)
    for column in columns:
        values = pd.factorize(column, use_na_sentinel=False)[0]
        pattern = pd.factorize(pattern * n_rows + values)[0]
        if pattern.max() == n_rows - 1:  # Every row is already told from every other.
            return pattern

    _, first_rows = np.unique(pattern, return_index=True)
    twins_by_chance = np.full(len(first_rows), float(n_rows))
    for column in columns:
        twins_by_chance *= _chance_of_agreeing(column.iloc[first_rows])
    is_copy = twins_by_chance[pattern] < limit
    own_number = n_rows + np.arange(n_rows)
    return np.where(is_copy, pattern, own_number)


def _chance_of_agreeing(column: pd.Series) -> np.ndarray:
    """Return, for each of some different rows, the chance that another row has its value."""
    values, distinct = pd.factorize(column, use_na_sentinel=False)
    other_rows = np.bincount(values)[values] - 1
    share = other_rows / len(column)

    # A value that was seen once could still come again. How likely that is depends on the detail.
    least = 1 / len(distinct)
    if column.dtype.kind == "f" and column.nunique() > 1:
        steps = np.diff(np.unique(column.dropna()))
        least = steps.min() / steps.sum()

    is_gap = find_gaps(column)  # Blank rows are no copies.
    return np.where(is_gap, 1.0, np.maximum(share, least))
