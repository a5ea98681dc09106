"""Ask about rows that depend on each other: by their source, their date or their order.

Each suspicion is put to a trial. If the score clearly falls when the suspected rows are kept
together, a random split would let a model recognise its training rows among the test rows.
"""

import numpy as np
import pandas as pd

from mlcourse.study.questions.falls import fall_by_date, fall_by_order, fall_by_source
from mlcourse.study.questions.question import Question
from mlcourse.study.questions.sources import Suspect, find_suspects
from mlcourse.study.questions.trial import Fall
from mlcourse.study.reading import Table
from mlcourse.study.splitting.sample import Sample


def about_dependence(table: Table, train: np.ndarray, training: Sample) -> list[Question]:
    """Return the questions. ``train`` holds the training rows' places in the table."""
    others = table.others.iloc[train].reset_index(drop=True)
    suspects = find_suspects(training.features, others, table.row_keys[train], training.y)
    questions = _about_sources(suspects, training)
    if training.times is None:
        questions += _about_dates(others, training, table.group_column)
        if not questions:  # A column that explains it is the better thing to ask about.
            questions += _about_order(train, training)
    return questions


def _about_sources(suspects: list[Suspect], training: Sample) -> list[Question]:
    questions: list[Question] = []
    numbers = list(training.features.select_dtypes(float))
    for suspect in sorted(suspects, key=lambda suspect: suspect.column in numbers):
        if questions and suspect.column in numbers:  # It is likely to be, say, the subject's age.
            break
        if fall := fall_by_source(training, suspect.sources, suspect.column):
            questions.append(_source_question(suspect, fall, training))
    return questions


def _source_question(suspect: Suspect, fall: Fall, training: Sample) -> Question:
    name = suspect.column
    shared = f"the {suspect.place}" if suspect.place else f"a value of {name!r}"
    seen = (
        f"Rows that share {shared} are alike. A quick model scores {fall.before:.0%} when they "
        f"are shuffled, and {fall.after:.0%} on new values."
    )
    remedy = "If the model is for new ones (other people, places or periods), "
    if suspect.recipe:
        remedy += "make a column that names them, in your file or with pandas: "
        remedy += f"table['source'] = {suspect.recipe}. Then "
        name = "source"
    remedy += f"pass groups={name!r}"
    if training.times is not None:
        remedy += " in place of time="
    if name in training.features:
        remedy += ", and do not list it as a feature"
    harmless_if = "the model will meet only these same ones"
    return Question(suspect.column, "groups", seen, remedy + ".", harmless_if)


def _about_dates(others: pd.DataFrame, training: Sample, groups: str | None) -> list[Question]:
    for name, dates in others.select_dtypes(["datetime", "datetimetz"]).items():
        known = np.flatnonzero(dates.notna())
        if len(known) < len(dates) / 2:
            continue
        if fall := fall_by_date(training.take(known), dates.iloc[known].rank().to_numpy()):
            seen = (
                f"Rows that are close in {name!r} are alike. A quick model scores "
                f"{fall.before:.0%} when they are shuffled, and {fall.after:.0%} on other periods."
            )
            instead = "" if groups is None else " in place of groups="
            remedy = f"If the model is for later rows, pass time={name!r}{instead}."
            harmless_if = "the model is only for this same period"
            return [Question(str(name), "time", seen, remedy, harmless_if)]
    return []


def _about_order(places: np.ndarray, training: Sample) -> list[Question]:
    fall = fall_by_order(training, places)
    if fall is None:
        return []
    seen = (
        f"Neighbouring rows are alike. A quick model scores {fall.before:.0%} when they are "
        f"shuffled, and {fall.after:.0%} when neighbours are kept together."
    )
    remedy = (
        "If several rows come from one source, add a column that names it, and pass "
        "groups='source'. (With five rows for each: table['source'] = np.arange(len(table)) // 5.) "
        "If the rows are in order of time, add a column that numbers them, and pass it as time=."
    )
    return [Question("rows", "order", seen, remedy, "the table was merely sorted")]
