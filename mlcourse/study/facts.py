"""What a study read and planned. It holds no cell of a column that the study does not use."""

from dataclasses import dataclass

import joblib
import numpy as np
import pandas as pd

from mlcourse.study.goal import Goal
from mlcourse.study.questions import Question
from mlcourse.study.reading import Role, Table
from mlcourse.study.splitting.split import Split


@dataclass(frozen=True)
class Side:
    """The training rows or the test rows, in figures."""

    class_counts: list[int]
    file_name: str | None
    n_groups: int | None
    #: The first and the last time, in words.
    period: str | None

    @property
    def n_rows(self) -> int:
        return sum(self.class_counts)


@dataclass(frozen=True)
class Facts:
    """Everything that can be said of a study before any model is trained."""

    label: str
    goal: Goal
    training: Side
    test: Side
    #: Whether the user brought the test rows, with ``test=``.
    own_test: bool
    group_column: str | None
    time_column: str | None
    n_copies: int
    roles: list[Role]
    #: What the reader of the table found worth saying.
    notes: list[str]
    #: The questions that were answered with "that is as it should be".
    confirmed: list[Question]
    #: Six characters that change with the data or the plan.
    code: str

    @property
    def has_groups(self) -> bool:
        """Whether ``groups=`` keeps any rows together."""
        return self.training.n_groups not in (None, self.training.n_rows)


def gather_facts(
    table: Table, own_test: Table | None, split: Split, goal: Goal, confirmed: list[Question]
) -> Facts:
    """Keep what the summary and the report need, and let the rest of the table go."""
    notes = list(table.notes)
    if own_test is not None:
        notes += [f"In the test table: {note}" for note in own_test.notes]
    return Facts(
        label=table.label,
        goal=goal,
        training=_side(table, split.train_rows),
        test=_side(own_test or table, split.test_rows),
        own_test=own_test is not None,
        group_column=table.group_column,
        time_column=table.time_column,
        n_copies=split.n_copies,
        roles=list(table.roles),
        notes=notes,
        confirmed=confirmed,
        code=_code(split, goal),
    )


def _side(table: Table, rows: np.ndarray) -> Side:
    counts = np.bincount(table.y[rows], minlength=len(table.class_names)).tolist()
    n_groups = None if table.groups is None else len(np.unique(table.groups[rows]))
    period = None
    if table.time_values is not None:
        times = table.time_values.iloc[rows]
        period = f"{_show_time(times.min())} to {_show_time(times.max())}"
    return Side(counts, table.file_name, n_groups, period)


def _show_time(time: object) -> str:
    if isinstance(time, pd.Timestamp):
        return time.strftime("%Y-%m-%d %H:%M").removesuffix(" 00:00")
    return f"{time:.12g}" if isinstance(time, float) else str(time)


def _code(split: Split, goal: Goal) -> str:
    parts: list[object] = [repr(goal)]
    for sample in (split.training, split.test):
        rows = pd.util.hash_pandas_object(sample.features, index=False).tolist()
        labelled_rows = sorted(zip(rows, sample.y.tolist(), strict=True))
        parts += [labelled_rows, len(np.unique(sample.units)), sample.times is None]
    return joblib.hash(repr(parts))[:6]
