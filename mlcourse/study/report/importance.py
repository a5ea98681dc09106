"""What the model leans on: how much worse it does when one feature of the test rows is shuffled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import f_classif
from sklearn.inspection import permutation_importance

from mlcourse.evaluation.measures import BALANCED_ACCURACY, ROC_AUC
from mlcourse.study.comparing.preparation import source_features
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.goal import Goal

#: Limits that keep the report quick: on the test rows used, and on rows times features shuffled.
MOST_ROWS = 4000
MOST_CELLS = 100_000
MOST_FEATURES = 500
MOST_SHOWN = 15


@dataclass(frozen=True)
class Importance:
    """One line for each feature that was shuffled, the most important first."""

    #: ``drop`` and its ``spread`` in the study's measure, and the ``share`` of the skill lost.
    table: pd.DataFrame
    n_shuffles: int
    n_rows: int

    @property
    def names(self) -> list[str]:
        return list(self.table.index)

    def dominant_feature(self) -> str | None:
        """Return the feature that supplies most of the model's skill, if one does."""
        shares = self.table["share"].nlargest(2)
        if len(shares) == 2 and shares.iloc[0] >= max(0.4, 2 * shares.iloc[1]):
            return shares.index[0]
        return None


def measure_importance(findings: Findings) -> Importance:
    """Shuffle each feature. A category's encoded columns, or a number and its gaps, go together."""
    outcome, goal = findings.outcome, findings.goal
    rows = _some_of_each_class(outcome.y)
    X, y = findings.model.encode(outcome.features.iloc[rows]), outcome.y[rows]
    sources = source_features(findings.model.pipeline_["prepare"])
    names = _worth_shuffling(findings, sources, n_rows=len(rows))

    # Encoding the rows again for every shuffle would take minutes on a wide table. So scikit-learn
    # shuffles row numbers, a column of them for each feature, and we look the encoded values up.
    in_order = np.arange(len(y))
    row_numbers = np.tile(in_order[:, np.newaxis], len(names))

    def score(model: BaseEstimator, numbers: np.ndarray, y: np.ndarray) -> dict[str, float]:
        shuffled = X.copy()
        for moved in np.flatnonzero((numbers != row_numbers).any(axis=0)):
            columns = np.flatnonzero(sources == names[moved])
            shuffled[:, columns] = X[np.ix_(numbers[:, moved], columns)]
        return _gain_and_skill(model, shuffled, y, goal)

    model = findings.model.pipeline_["model"]
    n_shuffles = 10 if len(names) * len(rows) <= MOST_CELLS / 10 else 5
    found = permutation_importance(
        model, row_numbers, y, scoring=score, n_repeats=n_shuffles, random_state=0
    )
    skill = score(model, row_numbers, y)["skill"]
    table = pd.DataFrame(index=names)
    table["drop"] = found["gain"].importances_mean
    table["spread"] = found["gain"].importances_std
    table["share"] = found["skill"].importances_mean / skill if skill >= 0.1 else 0.0
    return Importance(table.sort_values(["drop", "share"], ascending=False), n_shuffles, len(rows))


def _gain_and_skill(model: BaseEstimator, X: np.ndarray, y: np.ndarray, goal: Goal) -> dict:
    """Skill is the lead over chance, in a measure that a rare class cannot hide from."""
    answers = goal.answers(model, X)
    if goal.two_classes:
        skill = ROC_AUC.score(y, goal.ranks(model, X), goal.positive) - 0.5
    else:
        skill = BALANCED_ACCURACY.score(y, answers) - 1 / len(np.unique(y))
    return {"gain": goal.gain(y, answers), "skill": skill}


def _some_of_each_class(y: np.ndarray) -> np.ndarray:
    """Return the positions of all the rows or, if there are too many, of a share of each class."""
    step = -(-len(y) // MOST_ROWS)
    return np.flatnonzero(pd.Series(y).groupby(y).cumcount() % step == 0)


def _worth_shuffling(findings: Findings, sources: np.ndarray, n_rows: int) -> list[str]:
    """Return all the features or, of very many, those that differ most between the classes."""
    training = findings.training
    limit = min(MOST_FEATURES, max(50, MOST_CELLS // n_rows))
    if training.features.shape[1] <= limit:
        return list(training.features)
    differences, _ = f_classif(findings.model.encode(training.features), training.y)
    return list(pd.Series(differences).groupby(sources).max().nlargest(limit).index)


@dataclass(frozen=True)
class Bar:
    """One feature's line in the chart. Places are in per cent of the chart's width."""

    name: str
    drop: str
    span: str
    start: float
    width: float
    low: float
    high: float


def importance_bars(importance: Importance, goal: Goal) -> list[Bar]:
    """Lay out the main features, with two standard deviations of the shuffles to each side."""
    shown = importance.table.iloc[:MOST_SHOWN]
    lows, highs = shown["drop"] - 2 * shown["spread"], shown["drop"] + 2 * shown["spread"]
    left, right = min(lows.min(), 0), max(highs.max(), 1e-9)
    write = goal.measure.show_difference

    def place(value: float) -> float:
        return round(100 * (value - left) / (right - left), 1)

    bars = []
    for name, drop, low, high in zip(shown.index, shown["drop"], lows, highs, strict=True):
        start, end = sorted([place(0), place(drop)])
        span = f"{write(low)} to {write(high)}"
        bars.append(
            Bar(name, write(drop), span, start, round(end - start, 1), place(low), place(high))
        )
    return bars
