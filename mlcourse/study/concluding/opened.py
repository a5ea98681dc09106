"""Remember which rows this program has already concluded on, so that a second study says so.

A new `Study` of the same table makes a new seal, but its author has seen the first result. The
table may have been sorted, trimmed or given a column in between, so rows are known by their hashes.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.study.concluding.outcome import Outcome
from mlcourse.study.goal import Goal
from mlcourse.study.reading import Table
from mlcourse.study.splitting.sealing import name_rows

#: A few columns are enough to know a table by.
COLUMNS_KEPT = 8
SECOND_STUDY = (
    "This is not the first study of these rows whose seal was opened. If anything was changed "
    "after the first was seen, this score is optimistic. Report the first, or test on new rows."
)


@dataclass(frozen=True)
class Hashes:
    """Stand-ins for some rows: for each one's name, and for its cells together with its label."""

    names: np.ndarray
    cells: dict[str, np.ndarray]


@dataclass(frozen=True)
class Opening:
    """The rows of a concluded study, and a hash of what it found."""

    rows: Hashes
    finding: int


#: The first study of each of the latest tables.
OPENINGS: deque[Opening] = deque(maxlen=100)


def hash_rows(table: Table) -> Hashes:
    """Return the hashes of a table's labelled rows."""
    columns = dict(table.others.items()) | dict(table.features.items())
    labels = _hash(np.array(table.class_names, dtype=object)[table.y])
    cells = {}
    for name in sorted(columns, key=str)[:COLUMNS_KEPT]:
        cells[str(name)] = _hash(_hash(columns[name]) ^ labels)
    return Hashes(_hash(name_rows(table.row_keys)), cells)


def note_opening(table: Table, tested: np.ndarray, outcome: Outcome, goal: Goal) -> list[str]:
    """Remember a study that tested on these rows of the table. Return its caution, if any.

    A study that only repeats the first, as when a notebook is run again, has learned nothing new.
    """
    rows = hash_rows(table)
    confusion = np.bincount(outcome.y * len(goal.class_names) + outcome.predicted)
    finding = hash((goal.measure, round(outcome.score, 9), *confusion.tolist()))
    earlier = [opening for opening in OPENINGS if _were_studied(rows, tested, opening.rows)]
    if not earlier:
        OPENINGS.append(Opening(rows, finding))
        return []
    return [] if earlier[0].finding == finding else [SECOND_STUDY]


def _were_studied(new: Hashes, tested: np.ndarray, old: Hashes) -> bool:
    shared = [name for name in new.cells if name in old.cells]
    return bool(shared) and (
        _same_under_their_names(new, tested, old, shared) or _same_cells(new, tested, old, shared)
    )


def _same_under_their_names(new: Hashes, tested: np.ndarray, old: Hashes, shared: list) -> bool:
    """Whether the rows of one name agree in most columns. A few columns may have been changed."""
    _, here, there = np.intersect1d(new.names[tested], old.names, return_indices=True)
    if len(here) < len(tested) / 10:
        return False
    agree = [np.mean(new.cells[name][tested[here]] == old.cells[name][there]) for name in shared]
    return bool(np.mean(np.array(agree) >= 0.9) > 0.5)


def _same_cells(new: Hashes, tested: np.ndarray, old: Hashes, shared: list) -> bool:
    """Whether the rows are there under other names, as after ``reset_index``."""
    new_rows = sum(_hash(new.cells[name][tested] + np.uint64(i)) for i, name in enumerate(shared))
    old_rows = sum(_hash(old.cells[name] + np.uint64(i)) for i, name in enumerate(shared))
    could_be_chance = len(np.unique(old_rows)) < 0.75 * len(old.names)
    return not could_be_chance and bool(np.isin(new_rows, old_rows).mean() > 0.5)


def _hash(values: np.ndarray | pd.Series) -> np.ndarray:
    if isinstance(values, pd.Series):
        return pd.util.hash_pandas_object(values, index=False).to_numpy()
    return pd.util.hash_array(values)
