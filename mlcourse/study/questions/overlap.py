"""Ask about a test table of the user's own that is not as new as a test should be."""

import numpy as np
import pandas as pd

from mlcourse.study.questions.question import Question
from mlcourse.study.reading import Table
from mlcourse.study.splitting.copies import find_copies


def about_overlap(table: Table, test: Table) -> list[Question]:
    """Ask about rows and groups that are in both tables, and about test rows that are no later."""
    return _about_rows(table, test) + _about_groups(table, test) + _about_times(table, test)


def _about_rows(table: Table, test: Table) -> list[Question]:
    copies = find_copies(
        pd.concat([table.features, test.features], ignore_index=True),
        np.concatenate([table.y, test.y]),
        pd.concat([table.others, test.others], ignore_index=True, join="inner"),
    )
    in_training, in_test = np.split(copies, [len(table.y)])
    in_both = test.positions[np.isin(in_test, in_training)]
    if len(in_both) == 0:
        return []
    seen = (
        f"The training table holds {len(in_both):,} of the test rows too, the first at positions "
        f"{in_both[:5].tolist()}. A model may have learned those by heart."
    )
    remedy = "If they are the same cases, delete them from one of the two tables."
    return [Question("test", "copies", seen, remedy, "they are other cases with equal values")]


def _about_groups(table: Table, test: Table) -> list[Question]:
    if table.group_values is None or test.group_values is None:
        return []
    in_both = set(table.group_values) & set(test.group_values)
    if not in_both:
        return []
    name = str(table.group_column)
    seen = f"{len(in_both):,} of the values of {name!r} are in both the training and the test rows."
    remedy = "If the model is for new ones, delete their rows from one of the two tables."
    harmless_if = "each table has a numbering of its own"
    return [Question(name, "in both", seen, remedy, harmless_if)]


def _about_times(table: Table, test: Table) -> list[Question]:
    if table.time_values is None or test.time_values is None:
        return []
    name = str(table.time_column)
    if (table.time_values.dtype.kind == "M") != (test.time_values.dtype.kind == "M"):
        raise ValueError(f"{name!r} holds dates in only one of the two tables. Write both alike.")
    n_early = int((test.time_values <= table.time_values.max()).sum())
    if n_early == 0:
        return []
    seen = f"By {name!r}, {n_early:,} of the test rows are no later than the last training row."
    remedy = "If the model is for later rows, delete the training rows from that time on."
    return [Question(name, "not later", seen, remedy, "the test rows come from another place")]
