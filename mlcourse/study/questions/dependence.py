"""Ask about rows that depend on each other: by their source, their date or their order.

Each suspicion is put to a trial. If the score clearly falls when the suspected rows are kept
together, a random split would let a model recognise its training rows among the test rows.
"""

import numpy as np

from mlcourse.study.questions.falls import (
    fall_by_counter,
    fall_by_date,
    fall_by_order,
    fall_by_source,
)
from mlcourse.study.questions.orders import Order, find_orders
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
        orders = find_orders(table)
        dates = [order for order in orders if order.is_dated]
        counters = [order for order in orders if not order.is_dated]
        questions += _about_time(dates, train, training, table.group_column)
        # A source or a date that explains it is the better thing to ask about.
        if not questions:
            questions += _about_order(train, training)
        if not questions:
            questions += _about_time(counters, train, training, table.group_column)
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


def _about_time(
    orders: list[Order], train: np.ndarray, training: Sample, groups: str | None
) -> list[Question]:
    for order in orders:
        ranks = order.ranks[train]
        known = np.flatnonzero(~np.isnan(ranks))
        if len(known) < len(ranks) / 2:
            continue
        trial = fall_by_date if order.is_dated else fall_by_counter
        if fall := trial(training.take(known), ranks[known]):
            return [_time_question(order, fall, groups)]
    return []


def _time_question(order: Order, fall: Fall, groups: str | None) -> Question:
    place = "the index" if order.column is None else repr(order.column)
    seen = (
        f"Rows that are close in {place} are alike. A quick model scores {fall.before:.0%} when "
        f"they are shuffled, and {fall.after:.0%} when close rows are kept together."
    )
    remedy = "If the model is for later rows, "
    if order.column is None:
        remedy += "make a column of the index with table['order'] = table.index, and pass "
        remedy += "time='order'"
    else:
        remedy += f"pass time={order.column!r}"
    remedy += "." if groups is None else " in place of groups=."
    harmless_if = "the model is only for this same period"
    if not order.is_dated:
        remedy += " If several rows come from one source, name it in a column, for groups=."
        harmless_if = "the rows were merely sorted before they were numbered"
    name = "index" if order.column is None else order.column
    return Question(name, "time", seen, remedy, harmless_if)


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
