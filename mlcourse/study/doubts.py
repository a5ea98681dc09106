"""Signs that a table does not mean what it seems to. Only its owner can settle them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from mlcourse.inputs.cells import as_text
from mlcourse.study.rows import MAX_CATEGORIES, Rows


def about_plan(study: Any) -> Iterator[str]:
    """Yield a sentence for each doubt about the measure or the split."""
    y, names = study.rows.y, study.rows.names
    shares, shared = np.bincount(y) / len(y), set(y[study.train]) & set(y[study.test])
    if study.measure.name == "accuracy" and shares.min() < 0.5 / len(names):
        yield (
            f"Class {names[shares.argmin()]!r} is rare ({shares.min():.1%} of the rows), so "
            'accuracy can be high without finding it. See metric="balanced_accuracy" or miss_cost.'
        )
    if absent := [name for number, name in enumerate(names) if number not in shared]:
        yield f"The training rows or the test rows have none of the classes {absent}."
    if len(study.folds) < 5:
        yield f"Only {len(study.folds)} of the five folds could be used: the rest lacked a class."


def about_table(rows: Rows, train: np.ndarray) -> Iterator[str]:
    """Yield a sentence for each doubt. Features meet the label in the training rows only."""
    for name in [rows.label, *rows.tidy.categories, *rows.group_column]:
        words = pd.Series(as_text(rows.table[name], rows.tidy.merge_case)).drop_duplicates()
        if alike := sorted(words[words.str.casefold().duplicated(keep=False)], key=str.casefold):
            advice = "They stay apart. If they mean the same, pass merge_case=True."
            yield f"{name!r} has spellings that differ only in case: {alike[:12]}. {advice}"
        if rows.table[name].dtype.kind == "f" and (rows.table[name] % 1 > 0).any():
            advice = f"If they differ in your file, pass dtype={{{name!r}: str}} to read_csv."
            yield f"{name!r} was read as numbers, so 1.1 and 1.10 would be one value. {advice}"
    if (repeats := repeated(rows)).any():
        advice = "If they are records entered twice, they inflate the score: use drop_duplicates()."
        yield f"Rows that repeat an earlier row: {repeats.sum()}. {advice}"
    renumbered = not rows.index.equals(pd.RangeIndex(len(rows.index)))
    if renumbered and rows.table.iloc[:, -1].isna().all():  # as when each row ends in a separator
        yield "The last column is empty. If values sit under the wrong names, use index_col=False."
    for name, column in rows.tidied.items():
        is_number = column.dtype.kind == "f"
        yield from about_numbers(column[~repeats]) if is_number else about_text(column)
        if gives_away(column.iloc[train], rows.y[train]):
            advice = "If it is recorded after the label is known, it is a leak: leave it out."
            yield f"{name!r} alone all but gives the label away. {advice}"


def repeated(rows: Rows) -> pd.Series:
    """Mark each row that seems to be a copy of an earlier one."""
    used = rows.tidied.set_axis(range(rows.X.shape[1]), axis=1).assign(label=rows.y)
    repeats, by_chance = used.duplicated(), used.apply(np.random.default_rng(0).permutation)
    if repeats.sum() <= 2 * by_chance.duplicated().sum() + 2 + len(used) / 100:
        # Shuffled columns agree about as often, so only the copy of a whole row counts.
        alike = rows.table[used.duplicated(keep=False)].map(str)
        repeats = alike.duplicated().reindex(used.index, fill_value=False)
    measured = rows.tidied.select_dtypes(float).notna().any(axis=1)  # Blank rows are no copies.
    return repeats & measured if rows.tidy.numbers else repeats


def about_numbers(column: pd.Series) -> Iterator[str]:
    """Doubt an ID, or a code such as -999."""
    values = column.dropna()
    if len(values) >= 20 and (values % 1 == 0).all() and values.nunique() > 0.98 * len(values):
        # Measurements packed this closely would often coincide. IDs do not, even with rows deleted.
        packed = values.sort_values().diff().median() < len(values) / 15
        if packed or values.is_monotonic_increasing or values.is_monotonic_decreasing:
            yield f"{column.name!r} looks like an ID, which says nothing of new rows. Leave it out."
    is_code = values.abs().isin([99, 999, 9999, 99999, 999999])
    rest = values[~is_code]
    for code in values[is_code].unique():
        if code < 0 <= rest.min() or max(rest.min() - code, code - rest.max()) > 2 * rest.std():
            advice = 'If it means "not measured", add it to na_values= in read_csv.'
            yield f"{column.name!r} holds {code:.0f}, far from its other values. {advice}"


def about_text(column: pd.Series) -> Iterator[str]:
    """Doubt a category with too many values, or with very rare ones."""
    seen = column[column != ""].value_counts()
    if len(seen) > min(MAX_CATEGORIES, seen.sum() / 2):
        yield (
            f"{column.name!r} has {len(seen):,} different values. Leave out an ID, and list a "
            f"measurement under numbers. Past {MAX_CATEGORIES}, the rarest values count as one."
        )
    elif rare := sorted(seen.index[seen <= 2]):
        yield f"{column.name!r} has {rare[:8]} only once or twice. Check the spelling."


def gives_away(column: pd.Series, y: np.ndarray) -> bool:
    """Whether a few cuts in this column get 97% right, with every class counting equally."""
    x, weights = pd.factorize(column, sort=True)[0][:, None], 1 / np.bincount(y)[y]
    leaves = max(len(set(y)), 0 if column.dtype.kind == "f" else min(x.max() + 1, len(y) // 5))
    tree = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(x, y, sample_weight=weights)
    return np.average(tree.predict(x) == y, weights=weights) >= 0.97
