"""Each feature by class, in the training rows: the first table of most papers."""

import numpy as np
import pandas as pd

from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.layout import Grid, figure
from mlcourse.study.report.scores import FEW_VALUES, show_value
from mlcourse.study.splitting.sample import find_gaps

CLASSES_ACROSS = 3
MOST_CLASSES = 20


def features_by_class(findings: Findings, features: list[str]) -> list[Grid]:
    """Return a table for every few classes, so that each fits on paper."""
    n_classes = min(len(findings.goal.class_names), MOST_CLASSES)
    n_tables = -(-n_classes // CLASSES_ACROSS)
    parts = np.array_split(np.arange(n_classes), n_tables)
    return [_table(findings, features, classes) for classes in parts]


def _table(findings: Findings, features: list[str], classes: np.ndarray) -> Grid:
    training = findings.training
    members = [training.y == number for number in classes]
    header = ["Feature"]
    for number, is_member in zip(classes, members, strict=True):
        header.append(f"{findings.goal.class_names[number]} ({is_member.sum():,} rows)")

    rows = []
    for name in features:
        column = training.features[name]
        is_gap = find_gaps(column)
        if column.dtype.kind == "f" and column.nunique() > 2:
            rows.append([name, *(_median(column[is_member]) for is_member in members)])
        else:
            for value in column[~is_gap].value_counts().index[:FEW_VALUES]:
                rows.append([f"{name}: {show_value(value)}", *_shares(column == value, members)])
        if is_gap.any():
            rows.append([f"{name}: (gap)", *_shares(is_gap, members)])
    return Grid(header, rows)


def _median(column: pd.Series) -> str:
    if column.isna().all():
        return "no value"
    lower, median, upper = column.quantile([0.25, 0.5, 0.75])
    return f"{figure(median)} ({figure(lower)} to {figure(upper)})"


def _shares(has_value: pd.Series | np.ndarray, members: list[np.ndarray]) -> list[str]:
    return [f"{has_value[is_member].mean():.0%}" for is_member in members]
