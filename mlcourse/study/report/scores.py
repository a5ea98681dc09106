"""The tables of scores: the test in every measure, by class and by category, and the comparison."""

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from mlcourse.evaluation import measures
from mlcourse.evaluation.measures import Measure
from mlcourse.study.comparing.leaderboard import LEADER
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.layout import Grid, figure

#: A feature of up to this many values is split by them.
FEW_VALUES = 6
MOST_FEATURES_SPLIT = 8
#: A confusion matrix of more classes would not fit on paper.
WIDEST_MATRIX = 12


def with_interval(
    measure: Measure, y: np.ndarray, answers: np.ndarray, positive: int, groups: np.ndarray | None
) -> list[str]:
    """Return a score and its 95% interval, as two cells."""
    score = measure.score(y, answers, positive)
    if np.isnan(score):
        return ["none", ""]
    low, high = measure.interval(y, answers, positive, groups)
    return [measure.show(score), f"{measure.show(low)} to {measure.show(high)}"]


def every_measure(findings: Findings) -> Grid:
    """Describe the test's answers in the study's measure, and then in the others that apply."""
    outcome, goal = findings.outcome, findings.goal
    meanings = _meanings(findings)
    rows = []
    for measure in dict.fromkeys([goal.measure, *meanings]):
        answers = outcome.predicted
        if measure.needs_ranking:
            answers = goal.ranks(findings.model.pipeline_, outcome.features)
        cells = with_interval(measure, outcome.y, answers, goal.positive, outcome.groups)
        meaning = meanings.get(measure, "what the mistakes cost, in false alarms")
        rows.append([measure.title, *cells, meaning])
    return Grid(["Measure", "Score", "95% interval", "What it says"], rows, wordy=(3,))


def _meanings(findings: Findings) -> dict[Measure, str]:
    goal = findings.goal
    meanings = {
        measures.ACCURACY: "the share of rows that it gets right",
        measures.BALANCED_ACCURACY: "the same, with every class counting equally",
    }
    if goal.two_classes:
        yes, no = goal.class_names[goal.positive], goal.class_names[1 - goal.positive]
        meanings |= {
            measures.RECALL: f"the share of class {yes!r} that it finds",
            measures.SPECIFICITY: f"the share of class {no!r} that it leaves unflagged",
            measures.PRECISION: f"the share of its flags that really are {yes!r}",
            measures.F1: "recall and precision in one number",
            measures.ROC_AUC: "how well it ranks the rows; chance gets 0.5",
        }
    return meanings


def by_class(findings: Findings) -> Grid:
    """Give each class its recall and its specificity."""
    outcome = findings.outcome
    rows = []
    for number, name in enumerate(findings.goal.class_names):
        scored = (outcome.y, outcome.predicted, number, outcome.groups)
        recall = with_interval(measures.RECALL, *scored)
        specificity = with_interval(measures.SPECIFICITY, *scored)
        rows.append([name, f"{np.sum(outcome.y == number):,}", *recall, *specificity])
    return Grid(["Class", "Test rows", "Recall", "Interval", "Specificity", "Interval"], rows)


def confusion(findings: Findings) -> Grid:
    """Count the test rows by their true class and their predicted one."""
    outcome, names = findings.outcome, findings.goal.class_names
    counts = confusion_matrix(outcome.y, outcome.predicted, labels=range(len(names)))
    rows = []
    if len(names) <= WIDEST_MATRIX:
        for name, line in zip(names, counts, strict=True):
            rows.append([name, *(f"{count:,}" for count in line)])
        return Grid(["True ↓, predicted →", *names], rows)

    for number, line in enumerate(counts):
        wrong = [
            f"{names[other]} ({line[other]})" for other in np.flatnonzero(line) if other != number
        ]
        rows.append([names[number], f"{line[number]:,}", ", ".join(wrong)])
    return Grid(["True", "Right", "Mistaken for"], rows, wordy=(2,))


def within_categories(findings: Findings, features: list[str]) -> Grid:
    """Score the test rows of each value, for the first of these features that have few values."""
    outcome, goal = findings.outcome, findings.goal
    training = findings.training.features
    few_valued = [name for name in features if 2 <= training[name].nunique() <= FEW_VALUES]
    rows = []
    for name in few_valued[:MOST_FEATURES_SPLIT]:
        column = outcome.features[name]
        for value in column.value_counts(dropna=False).iloc[: 2 * FEW_VALUES].sort_index().index:
            chosen = (column.isna() if pd.isna(value) else column == value).to_numpy()
            rows.append([f"{name}: {show_value(value)}", *_within(findings, chosen)])
    header = ["Rows with", "Count", goal.measure.title, "95% interval"]
    if goal.two_classes:
        header.append(f"Found, of class {goal.class_names[goal.positive]!r}")
    return Grid(header, rows)


def _within(findings: Findings, chosen: np.ndarray) -> list[str]:
    outcome, goal = findings.outcome, findings.goal
    y, answers = outcome.y[chosen], outcome.answers[chosen]
    groups = None if outcome.groups is None else outcome.groups[chosen]
    scored = ["none", "one class only"]
    if goal.can_score(y):
        scored = with_interval(goal.measure, y, answers, goal.positive, groups)
    cells = [f"{len(y):,}", *scored]
    if goal.two_classes:
        found = outcome.predicted[chosen][y == goal.positive] == goal.positive
        cells.append(f"{found.sum():,} of {len(found):,}")
    return cells


def show_value(value: float | str) -> str:
    """Write one value of a feature."""
    if pd.isna(value) or value == "":
        return "(gap)"
    return value if isinstance(value, str) else figure(value)


def comparison(findings: Findings) -> Grid:
    """Lay out the leaderboard."""
    measure = findings.goal.measure
    rows = []
    for name, line in findings.leaderboard.iterrows():
        behind, interval = measure.show_difference(line["behind"]), "none: no fold differed"
        if line["verdict"] == LEADER:
            behind, interval = "", ""
        elif np.isfinite(line["high"]):
            low, high = measure.show_difference(line["low"]), measure.show_difference(line["high"])
            interval = f"{low} to {high}"
        rows.append([str(name), measure.show(line["score"]), behind, interval, line["verdict"]])
    behind = "Points behind" if measure.in_percent else "Behind"
    return Grid(["Model", "Score", behind, "95% interval", "Verdict"], rows, wordy=(4,))
