"""Which way the main features push: the model's mean probability as one feature is changed.

This is partial dependence. scikit-learn 1.6's function for it fails on a feature of two values.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.importance import Importance
from mlcourse.study.report.scores import FEW_VALUES, show_value

MOST_FEATURES = 5
MOST_ROWS = 300
#: A smaller change in the probability gets no sentence.
NOTICEABLE = 0.02


@dataclass(frozen=True)
class Push:
    """The mean probability of one class at each of some values of one feature."""

    feature: str
    class_name: str
    chances: dict[str, float]

    @property
    def size(self) -> float:
        return max(self.chances.values()) - min(self.chances.values())

    @property
    def sentence(self) -> str:
        first, *rest = self.chances
        listed = f"{self.chances[first]:.0%} when it is {first}"
        listed += "".join(f", {self.chances[value]:.0%} when {value}" for value in rest)
        return f"{self.feature}: the probability of class {self.class_name!r} is {listed}."


def directions(findings: Findings, importance: Importance) -> list[str]:
    """Return a sentence for each of the features that the model leans on most."""
    main = importance.table.sort_values(["share", "drop"], ascending=False).index[:MOST_FEATURES]
    pushes = [_push(findings, name) for name in main]
    return [push.sentence for push in pushes if push is not None and push.size >= NOTICEABLE]


def _push(findings: Findings, name: str) -> Push | None:
    goal, features = findings.goal, findings.training.features
    values = np.sort(_values_to_try(features[name]))
    if len(values) < 2:
        return None

    rows = features.iloc[:MOST_ROWS].copy()
    means = []
    for value in values:
        rows[name] = pd.Series(value, index=rows.index, dtype=features[name].dtype)
        means.append(findings.model.probabilities(rows).mean(axis=0))
    chances = np.transpose(means)  # A line for each class.
    number = goal.positive if goal.two_classes else np.ptp(chances, axis=1).argmax()
    named = dict(zip(map(show_value, values), chances[number].tolist(), strict=True))
    return Push(name, goal.class_names[number], named)


def _values_to_try(column: pd.Series) -> np.ndarray:
    """Return a category's commonest values, or a low, a middle and a high value of a number."""
    if column.dtype.kind != "f":
        return column.value_counts().index[:FEW_VALUES].to_numpy(object)
    known = column.dropna()
    if known.nunique() <= FEW_VALUES:
        return known.unique()
    values = known.quantile([0.1, 0.5, 0.9], interpolation="nearest").unique()
    return values if len(values) > 1 else np.array([known.min(), known.max()])
