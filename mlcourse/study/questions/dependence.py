"""Ask about rows that depend on each other: by their source, their date or their order.

Each suspicion is put to a trial. If the score clearly falls when the suspected rows are kept
together, a random split would let a model recognise its training rows among the test rows.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlcourse.study.questions.question import Question
from mlcourse.study.questions.sources import Suspect, find_suspects
from mlcourse.study.questions.trial import Fall, measure_fall, trial_rows
from mlcourse.study.reading import Table
from mlcourse.study.splitting.folds import Fold, blocks_in_order, folds_from_numbers, folds_of_units
from mlcourse.study.splitting.sample import Sample
from mlcourse.study.splitting.units import join

FOLDS = 5
#: Each class is cut into this many runs of neighbouring rows.
RUNS = 15
#: A category with more values than this may be a subject's name, which a model can learn by heart.
MANY_VALUES = 20


def about_dependence(table: Table, train: np.ndarray, training: Sample) -> list[Question]:
    """Return the questions. ``train`` holds the training rows' places in the table."""
    others = table.others.iloc[train].reset_index(drop=True)
    index = table.row_keys[train]
    suspects = find_suspects(training.features, others, index, training.y)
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
        sample = _without_plain_category(training, suspect.column)
        fall = _fall_when_kept_together(sample, suspect.sources)
        if fall is not None and fall.is_clear:
            questions.append(_source_question(suspect, fall, training))
    return questions


def _without_plain_category(training: Sample, name: str) -> Sample:
    """Leave out a category such as a job. It is no leak that an unseen job cannot help."""
    features = training.features
    if name in features.select_dtypes(exclude=float) and features[name].nunique() <= MANY_VALUES:
        return replace(training, features=features.drop(columns=name))
    return training


def _fall_when_kept_together(training: Sample, sources: np.ndarray) -> Fall | None:
    """Try folds that keep each source together. Return None if there can be no such folds."""
    sources = join(training.units, sources)
    if len(np.unique(sources)) < FOLDS or training.features.empty:
        return None
    rows = trial_rows(sources)
    sample = training.take(rows)
    strict = folds_of_units(sample.y, sources[rows], FOLDS, seed=0)
    return measure_fall(sample, _usual_folds(sample), strict)


def _usual_folds(sample: Sample) -> list[Fold]:
    """Return folds that keep together what the study does, and validate every row."""
    if sample.times is not None:
        return folds_from_numbers(blocks_in_order(sample.times, FOLDS))
    return folds_of_units(sample.y, sample.units, FOLDS, seed=0)


def _source_question(suspect: Suspect, fall: Fall, training: Sample) -> Question:
    name = suspect.column
    shared = f"the {suspect.place}" if suspect.place else f"a value of {name!r}"
    seen = (
        f"Rows that share {shared} are alike. A quick model scores {fall.before:.0%} when they "
        f"are on both sides of a split, and {fall.after:.0%} when they are kept together."
    )
    remedy = "If the model is for new people or places, "
    if suspect.recipe:
        remedy += "make a column that names them, in your file or with pandas: "
        remedy += f"table['source'] = {suspect.recipe}. Then "
        name = "source"
    remedy += f"pass groups={name!r}"
    if training.times is not None:
        remedy += " in place of time="
    if name in training.features:
        remedy += ", and leave it out of the features"
    return Question(suspect.column, "groups", seen, remedy + ".", "it is only for these same ones")


def _about_dates(others: pd.DataFrame, training: Sample, groups: str | None) -> list[Question]:
    for name, dates in others.select_dtypes(["datetime", "datetimetz"]).items():
        known = np.flatnonzero(dates.notna())
        if len(known) < len(dates) / 2:
            continue
        sample = training.take(known)
        periods = _runs(dates.iloc[known].rank().to_numpy(), sample.units, FOLDS)
        fall = _fall_by_runs(sample, periods)
        if fall is not None and fall.is_clear:
            seen = (
                f"Rows that are close in {name!r} are alike. A quick model scores "
                f"{fall.before:.0%} on shuffled folds, and {fall.after:.0%} on other periods."
            )
            instead = "" if groups is None else " in place of groups="
            remedy = f"If the model is for later rows, pass time={name!r}{instead}."
            return [Question(str(name), "time", seen, remedy, "it is only for these same dates")]
    return []


def _about_order(places: np.ndarray, training: Sample) -> list[Question]:
    runs = np.zeros(len(training), dtype=int)
    for label in np.unique(training.y):  # Class by class, since tables are often sorted by label.
        rows = training.y == label
        runs[rows] = _runs(places[rows], training.units[rows], RUNS)
    runs = pd.Series(runs).groupby(training.units).transform("first").to_numpy()
    fall = _fall_by_runs(training, runs)
    if fall is None or not fall.is_clear:
        return []
    seen = (
        f"Neighbouring rows are alike. A quick model scores {fall.before:.0%} on shuffled folds, "
        f"and {fall.after:.0%} when neighbours are kept together."
    )
    remedy = (
        "If several rows come from one source, add a column that names it, and pass "
        "groups='source'. (With five rows for each: table['source'] = np.arange(len(table)) // 5.) "
        "If the rows are in order of time, add a column that numbers them, and pass it as time=."
    )
    return [Question("rows", "order", seen, remedy, "the table was merely sorted")]


def _runs(places: np.ndarray, units: np.ndarray, n_runs: int) -> np.ndarray:
    """Cut the rows into runs by their place. A unit goes with the first of its rows."""
    first_place = pd.Series(places).groupby(units).transform("min").to_numpy()
    return blocks_in_order(first_place, n_runs)


def _fall_by_runs(training: Sample, runs: np.ndarray) -> Fall | None:
    """Try folds that keep each run together."""
    if len(np.unique(runs)) < FOLDS:
        return None
    rows = trial_rows(runs)
    sample = training.take(rows)
    return measure_fall(sample, _usual_folds(sample), folds_from_numbers(runs[rows] % FOLDS))
