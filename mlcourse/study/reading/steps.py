"""Read a study's table, one step a line."""

import numpy as np

from mlcourse.study.reading import limits
from mlcourse.study.reading.categories import read_groups
from mlcourse.study.reading.features import Features
from mlcourse.study.reading.labels import labelled_rows, read_labels
from mlcourse.study.reading.problems import Problems
from mlcourse.study.reading.recipe import Recipe
from mlcourse.study.reading.request import Request
from mlcourse.study.reading.sheet import Sheet, Source, Wanted, open_sheet
from mlcourse.study.reading.table import Role, Table, as_frame
from mlcourse.study.reading.times import read_times


def read_table(source: Source, request: Request) -> Table:
    """Read a DataFrame or a file, or raise one ValueError that lists all of its problems."""
    sheet = open_sheet(source, Wanted(request.number_names, request.text_names, request.encoding))
    problems = Problems()
    label = request.label_name

    rows = sheet.rows
    with problems.gathered():
        rows = rows[labelled_rows(sheet.column(label, rows, request.marks(label)))]
        column = sheet.column(label, rows, request.marks(label))
        labels = read_labels(column, request.merge_case, from_file=sheet.file_name is not None)
    limits.refuse_many_rows(len(rows))

    groups = None
    if (name := request.group_name) is not None:
        with problems.gathered():
            groups = read_groups(sheet.column(name, rows, request.marks(name)), request.merge_case)

    times = None
    if (name := request.time_name) is not None and len(rows):
        with problems.gathered():
            times = read_times(sheet.column(name, rows, request.marks(name)), sheet.decimal)

    names = _column_names(sheet, request, problems)
    features = _read_features(sheet, rows, names, request, problems)
    problems.refuse_if_any()
    _refuse_too_few_or_many(features, len(rows))

    return Table(
        features=as_frame(features.columns(), len(rows)),
        y=labels.y,
        classes=labels.classes,
        group_column=request.group_name,
        group_values=groups,
        time_column=request.time_name,
        time=times,
        others=as_frame(features.others, len(rows)),
        positions=rows,
        index=sheet.cells.index,
        row_keys=sheet.keys(rows),
        roles=[_role(name, request, features) for name in names],
        notes=sheet.notes + dropped_rows_notes(sheet, rows) + features.notes(),
        file_name=sheet.file_name,
        recipe=_recipe(request, features),
    )


def dropped_rows_notes(sheet: Sheet, rows: np.ndarray) -> list[str]:
    n_dropped = len(sheet.rows) - len(rows)
    if n_dropped == 1:
        return ["1 row without a label was dropped."]
    return [f"{n_dropped:,} rows without a label were dropped."] if n_dropped else []


def _column_names(sheet: Sheet, request: Request, problems: Problems) -> list[str]:
    """Return a different name for each column: the user's spelling, or else the header's."""
    asked: dict[int, str] = {}
    for name in request.text_names + request.number_names:
        with problems.gathered():
            first = asked.setdefault(sheet.header.place(name), name)
            if first != name:
                raise ValueError(f"{first!r} and {name!r} are one column. Name it once.")
    for name in request.gap_names:
        with problems.gathered():
            sheet.header.place(name)

    names = []
    for place, name in enumerate(sheet.header.names):
        if place in asked:
            names.append(asked[place])
        elif len(sheet.header.places(name)) == 1:
            names.append(name)
        else:
            names.append(f"{name} (column {place + 1})")
            if not request.feature_names:
                problems.add(f"Two columns are called {name!r}. Rename one.")
    return names


def _read_features(
    sheet: Sheet, rows: np.ndarray, names: list[str], request: Request, problems: Problems
) -> Features:
    features = Features(sheet.decimal, request.merge_case)
    for name in request.number_names:
        with problems.gathered():
            features.add_numbers(sheet.column(name, rows, request.marks(name)))
    for name in request.category_names:
        with problems.gathered():
            features.add_categories(sheet.column(name, rows, request.marks(name)))

    has_role = {*request.text_names, *request.number_names}
    none_are_listed = not request.feature_names
    for place, name in enumerate(names):
        if name in has_role:
            continue
        column = sheet.column_at(place, name, rows, request.marks(name))
        if none_are_listed:
            with problems.gathered():
                features.add_if_useful(column)
        else:
            features.leave_out(column, "not listed")
    return features


def _refuse_too_few_or_many(features: Features, n_rows: int) -> None:
    if not features.columns():
        left_out = [f" {name!r} is left out: {why}." for name, why in features.reasons.items()]
        raise ValueError(
            f"No column can be a feature.{''.join(left_out[:10])} List some features in numbers= "
            "or categories=, or add columns to the table."
        )
    sizes = [len(read.counts) for read in features.categories.values()]
    limits.refuse_many_cells(n_rows, len(features.numbers), sizes)


def _role(name: str, request: Request, features: Features) -> Role:
    is_time = name == request.time_name
    if name == request.label_name:
        return Role(name, "label")
    if name == request.group_name:
        return Role(name, "groups")
    if name in features.numbers:
        return Role(name, "number", "also the time" if is_time else "")
    if name in features.categories:
        return Role(name, "category", "also the time" if is_time else "")
    if is_time:
        return Role(name, "time")
    return Role(name, "left out", features.reasons[name])


def _recipe(request: Request, features: Features) -> Recipe:
    used = [*features.columns(), *request.text_names]
    marks = {name: request.marks(name) for name in used}
    return Recipe(
        numbers=tuple(features.numbers),
        categories=tuple(features.categories),
        label=request.label_name,
        merge_case=bool(request.merge_case),
        gaps={name: own for name, own in marks.items() if own.words},
        units={name: read.unit for name, read in features.numbers.items() if read.unit},
        decimal=features.decimal,
        encoding=request.encoding,
    )
