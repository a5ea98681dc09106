"""What a study shows before it has run: what it read, what it plans, and its questions."""

from dataclasses import dataclass

import pandas as pd

from mlcourse.evaluation.measures import ACCURACY
from mlcourse.study.facts import Facts
from mlcourse.study.questions import list_questions
from mlcourse.study.reading import Role
from mlcourse.study.report.layout import Grid, counted, figure, render
from mlcourse.study.splitting.sample import Sample

MOST_COLUMNS = 100
MOST_VALUES = 6


@dataclass(frozen=True)
class Summary:
    """Sentences on the rows and the plan, a line for each column, and the open questions."""

    sentences: list[str]
    columns: Grid
    questions: list[str]

    def as_text(self) -> str:
        lines = ["; ".join(filter(None, rest)) for _, *rest in self.columns.rows]
        named = [f"{row[0]}: {line}" for row, line in zip(self.columns.rows, lines, strict=True)]
        return "\n\n".join(["\n".join(self.sentences), "\n".join(named), *self.questions])

    def as_html(self) -> str:
        return render("study.html", summary=self)


def summarise(facts: Facts, training: Sample, questions: dict[str, str]) -> Summary:
    """Describe a study. The values shown are those of its training rows."""
    sentences = [_classes(facts), _split(facts), *facts.notes, *_asides(facts), _measure(facts)]
    sentences.append(f"This study's six-character code is {facts.code}.")
    rows = [_column(role, training.features) for role in facts.roles[:MOST_COLUMNS]]
    if len(facts.roles) > MOST_COLUMNS:
        rows.append(["…", counted(len(facts.roles) - MOST_COLUMNS, "more column"), "", ""])
    columns = Grid(
        ["Column", "Role", "Training values, or why it is left out", "Gaps"], rows, wordy=(1, 2)
    )
    paragraphs = list_questions(questions).split("\n\n") if questions else []
    return Summary(sentences, columns, paragraphs)


def _classes(facts: Facts) -> str:
    names, training, test = facts.goal.class_names, facts.training, facts.test
    counts = zip(names, training.class_counts, test.class_counts, strict=True)
    classes = [f"{name!r} ({in_training + in_test:,})" for name, in_training, in_test in counts]
    listed = ", ".join(classes[:30]) + (" and others" if len(classes) > 30 else "")
    return f"{training.n_rows + test.n_rows:,} rows. The classes of {facts.label!r} are {listed}."


def _split(facts: Facts) -> str:
    training, test = facts.training, facts.test
    sizes = (
        f"{training.n_rows:,} rows are for training, and {test.n_rows:,} are sealed for the test"
    )
    if facts.own_test:
        sizes += ": those of the test table"
    if facts.time_column is not None:
        return (
            f"{sizes}. By {facts.time_column!r}, the training rows run from {training.period}, "
            f"and the test rows from {test.period}."
        )
    if facts.has_groups:
        return (
            f"{sizes}. They have {training.n_groups:,} and {test.n_groups:,} different values of "
            f"{facts.group_column!r}, and each value's rows stay together."
        )
    return f"{sizes}." if facts.own_test else f"{sizes}, drawn at random within each class."


def _asides(facts: Facts) -> list[str]:
    """What is worth knowing, though the result is right anyway."""
    asides = []
    if facts.n_copies:
        asides.append(
            f"Copies of an earlier row: {facts.n_copies:,}. No split parts a row from its copies."
        )
    if facts.group_column is not None and not facts.has_groups:
        asides.append(f"{facts.group_column!r} differs in every row, so it keeps no rows together.")
    counts, names = facts.training.class_counts, facts.goal.class_names
    share = min(counts) / sum(counts)
    if facts.goal.measure == ACCURACY and share < 0.4 / len(counts):
        asides.append(
            f"Class {names[counts.index(min(counts))]!r} is rare ({share:.1%} of the training "
            'rows), so accuracy can be high without finding it. metric="balanced_accuracy" would '
            "count every class equally."
        )
    return asides


def _measure(facts: Facts) -> str:
    goal = facts.goal
    sentence = f"The measure is the {goal.measure.title}"
    if goal.measure.needs_positive:
        sentence += f", with {goal.class_names[goal.positive]!r} as the class to be found"
    if goal.measure.miss_cost is not None:
        return f"{sentence}. A false alarm costs 1 and a miss {goal.measure.miss_cost:g}."
    return f"{sentence}."


def _column(role: Role, features: pd.DataFrame) -> list[str]:
    if role.column not in features:
        return [role.column, role.role, role.reason, ""]
    described = f"{role.role}, {role.reason}" if role.reason else role.role
    column = features[role.column]
    if column.dtype.kind == "f":
        values = column.dropna()
        shown = f"{figure(values.min())} to {figure(values.max())}" if len(values) else "no value"
    else:
        values = column[column != ""]
        counts = values.value_counts()
        shown = ", ".join(f"{value} ({n:,})" for value, n in counts.iloc[:MOST_VALUES].items())
        if len(counts) > MOST_VALUES:
            shown += f" and {len(counts) - MOST_VALUES:,} more"
    n_gaps = len(column) - len(values)
    return [role.column, described, shown, counted(n_gaps, "gap") if n_gaps else ""]
