"""Switch each mend of an analysis on and off, and set its claim against the truth."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcourse.datasets import SubjectWorld
from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import curve, dots
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, role_style

BIRDS = SubjectWorld(rows=160, rows_per_subject=4, features=200, signal=2.2, likeness=0.8)
TABLES = 20
KEPT_FEATURES = 10
MEAN_CLAIM = role_style("validation", "mean claim")
MEAN_TRUTH = role_style("true", "mean truth")
CLAIM = Style("claim", MEAN_CLAIM.colour, width=4)
TRUTH = Style("truth", width=7)
ONE_TABLE = Style("one table", MEAN_CLAIM.colour, width=4)
HONEST = Style("claim equals truth", width=1.2, line=":")


def audit() -> Figure:
    """Switch three mends on and off, and watch the claim move while the truth stays.

    Each of 20 tables has four recordings from each of 40 birds, and 200 features of which five
    carry signal. The model keeps ten features, scales them, and asks the nearest neighbours.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.audit()
    <Interactive figure: An audit>
    """
    truths = truths_of()
    numbers = np.arange(1, TABLES + 1)
    ends = [0, TABLES + 1]

    def accuracy(label: str) -> Axis:
        return Axis(label, 0.4, 1.02, template="{:.0%}")

    by_table = Axes(Axis("table", 0, TABLES + 1, whole=True), accuracy("accuracy"))
    against = Axes(accuracy("true accuracy"), accuracy("claimed accuracy"))

    def show(scale_inside: bool, select_inside: bool, by_bird: bool) -> State:
        claims = claims_of(scale_inside, select_inside, by_bird)
        return State(
            f"Over {TABLES} tables, the analysis claims {claims.mean():.0%}. On new birds its "
            f"model gets {truths.mean():.0%}.",
            by_table.panel(
                "Each table's claim and truth",
                curve(by_table, ends, [claims.mean()] * 2, MEAN_CLAIM),
                curve(by_table, ends, [truths.mean()] * 2, MEAN_TRUTH),
                dots(by_table, numbers, claims, CLAIM, "^"),
                dots(by_table, numbers, truths, TRUTH),
            ),
            against.panel(
                "Claim against truth",
                curve(against, [0, 2], [0, 2], HONEST),
                dots(against, truths, claims, ONE_TABLE, "^"),
            ),
        )

    mends = ["Scale in each fold", "Select in each fold", "Keep a bird together"]
    switches = [Control(mend, [False, True], False, "menu", on_or_off) for mend in mends]
    return Figure("An audit", switches, show)


def on_or_off(is_on: bool) -> str:
    """Name the state of a mend."""
    return "on" if is_on else "off"


@cache
def truths_of() -> np.ndarray:
    """Return the true accuracy for each table."""
    return np.array([true_accuracy(*BIRDS.draw(seed, new_rows=500)) for seed in range(TABLES)])


@cache
def claims_of(scale_inside: bool, select_inside: bool, by_bird: bool) -> np.ndarray:
    """Return the claim for each table, with these mends."""
    tables = [BIRDS.draw(seed, new_rows=1).table for seed in range(TABLES)]
    return np.array([claim(table, scale_inside, select_inside, by_bird) for table in tables])


def arrays(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return X and y."""
    return table.drop(columns=["subject", "label"]).to_numpy(), table["label"].to_numpy()


def true_accuracy(table: pd.DataFrame, new_rows: pd.DataFrame) -> float:
    """Score the final model, which no mend changes, on new birds."""
    model = make_pipeline(SelectKBest(k=KEPT_FEATURES), StandardScaler(), KNeighborsClassifier())
    return model.fit(*arrays(table)).score(*arrays(new_rows))


def claim(table: pd.DataFrame, scale_inside: bool, select_inside: bool, by_bird: bool) -> float:
    """Cross-validate, with each step that is not inside the folds fitted on all the rows first."""
    X, y = arrays(table)
    steps = [(SelectKBest(k=KEPT_FEATURES), select_inside), (StandardScaler(), scale_inside)]
    inside = []
    for step, is_inside in steps:
        if is_inside:
            inside.append(step)
        else:
            X = step.fit_transform(X, y)
    if by_bird:
        folds = GroupKFold(5).split(X, groups=table["subject"])
    else:
        folds = KFold(5, shuffle=True, random_state=0).split(X)
    return cross_val_score(make_pipeline(*inside, KNeighborsClassifier()), X, y, cv=folds).mean()
