"""Read more rows as a study's table was read: rows to predict, or rows to test on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlcourse.study.reading import limits
from mlcourse.study.reading.categories import category_words, read_groups
from mlcourse.study.reading.familiar import describe_training, match_spellings
from mlcourse.study.reading.labels import labelled_rows, number_labels
from mlcourse.study.reading.numbers import read_numbers
from mlcourse.study.reading.problems import Problems
from mlcourse.study.reading.recipe import Recipe
from mlcourse.study.reading.roles import read_without_role
from mlcourse.study.reading.sheet import Sheet, Source, Wanted, open_sheet
from mlcourse.study.reading.spellings import match_known
from mlcourse.study.reading.steps import dropped_rows_notes
from mlcourse.study.reading.table import Table, as_frame
from mlcourse.study.reading.times import read_times


def read_features(source: Source, recipe: Recipe) -> pd.DataFrame:
    """Return new rows in the form of ``Table.features``. A file's empty rows are no rows."""
    sheet = _open(source, recipe, also=[])
    if len(sheet.rows) == 0:
        raise ValueError("The table has no rows. Check how you selected them.")
    if note := sheet.closing_note():
        raise ValueError(
            f"The last row of {sheet.file_name} holds nothing but {note[:60]!r}. If that is a "
            "note, delete it. If it is a case to predict, fill in another of its cells."
        )
    problems = Problems()
    columns = _feature_columns(sheet, sheet.rows, recipe, problems, is_trained=True)
    problems.refuse_if_any()
    return as_frame(columns, len(sheet.rows))


def read_test_table(source: Source, table: Table) -> Table:
    """Read a table to test on, with the columns, spellings and class numbers of ``table``."""
    try:
        return _read_test_table(source, table)
    except ValueError as refusal:
        raise ValueError(f"The table in test= cannot be used. {refusal}") from None


def _read_test_table(source: Source, table: Table) -> Table:
    recipe = table.recipe
    also = [table.label, table.group_column, table.time_column]
    sheet = _open(source, recipe, [name for name in also if name is not None])
    problems = Problems()

    rows = sheet.rows
    with problems.gathered():
        marks = recipe.marks(table.label)
        rows = rows[labelled_rows(sheet.column(table.label, rows, marks))]
        y = number_labels(sheet.column(table.label, rows, marks), table.class_names)
    limits.refuse_many_rows(len(rows))

    groups = None
    if (name := table.group_column) is not None and table.group_values is not None:
        with problems.gathered():
            groups = read_groups(sheet.column(name, rows, recipe.marks(name)), recipe.merge_case)
            matches = match_known(groups, table.group_values)
            groups = np.array([matches.get(group, group) for group in groups], dtype=object)

    times = None
    if (name := table.time_column) is not None and table.time is not None and len(rows):
        with problems.gathered():
            column = sheet.column(name, rows, recipe.marks(name))
            times = read_times(column, sheet.decimal, table.time.date_format)

    columns = _feature_columns(sheet, rows, recipe, problems, is_trained=False)
    problems.refuse_if_any()
    features = as_frame(columns, len(rows))
    return replace(
        table,
        features=match_spellings(features, describe_training(table.features[table.categories])),
        y=y,
        group_values=groups,
        time=times,
        others=as_frame(_other_columns(sheet, rows, table), len(rows)),
        positions=rows,
        index=sheet.cells.index,
        row_keys=sheet.keys(rows),
        notes=sheet.notes + dropped_rows_notes(sheet, rows),
        file_name=sheet.file_name,
    )


def _open(source: Source, recipe: Recipe, also: list[str]) -> Sheet:
    as_typed = [*recipe.categories, *also]
    wanted = Wanted(list(recipe.numbers), as_typed, recipe.encoding, recipe.decimal)
    return open_sheet(source, wanted)


def _feature_columns(
    sheet: Sheet, rows: np.ndarray, recipe: Recipe, problems: Problems, is_trained: bool
) -> dict[str, np.ndarray]:
    columns = {}
    for name in recipe.numbers:
        with problems.gathered():
            column = sheet.column(name, rows, recipe.marks(name))
            numbers = read_numbers(column, sheet.decimal, is_trained)
            _require_unit(name, numbers.unit, recipe.units.get(name, ""))
            columns[name] = numbers.values
    for name in recipe.categories:
        with problems.gathered():
            column = sheet.column(name, rows, recipe.marks(name))
            words = category_words(column, recipe.merge_case, recipe.usual_gaps)
            columns[name] = column.spread(words)
    return columns


def _require_unit(name: str, unit: str, training_unit: str) -> None:
    if unit not in ("", training_unit):
        in_training = f"were in {training_unit!r}" if training_unit else "had no unit"
        raise ValueError(
            f"{name!r} is in {unit!r}, but the training rows {in_training}. "
            "Write its numbers as those were written."
        )


def _other_columns(sheet: Sheet, rows: np.ndarray, table: Table) -> dict[str, np.ndarray]:
    """Return those of the table's unused columns that the new rows have too."""
    columns = {}
    for name in table.others:
        if len(sheet.header.places(name)) == 1:
            column = sheet.column(name, rows, table.recipe.marks(name))
            columns[name] = read_without_role(column, sheet.decimal)
    return columns
