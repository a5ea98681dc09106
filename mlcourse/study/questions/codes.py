"""Ask about numbers that may not mean what they say: codes for a gap, and dates."""

import numpy as np
import pandas as pd

from mlcourse.study.questions.question import Question
from mlcourse.study.reading import Table

NINES = [99, 99.9, 99.99, 999, 999.9, 9999, 9999.9, 99999, 999999, 9999999, 99999999]
CODES = [0, -1, -9, *NINES, *np.negative(NINES)]


def about_gap_codes(table: Table, own_test: Table | None) -> list[Question]:
    """Ask once for each column that has such a code. The labels play no part."""
    features = table.features
    if own_test is not None:  # Another cohort may well have a code of its own.
        features = pd.concat([features, own_test.features])
    questions = []
    for name in table.numbers:
        values = features[name].dropna().to_numpy()
        codes = [code for code in np.intersect1d(values, CODES) if _stands_apart(code, values)]
        if codes and name != table.time_column:
            questions.append(_gap_question(name, codes, values))
    return questions


def _stands_apart(code: float, values: np.ndarray) -> bool:
    """Whether a value is out of place among the column's others."""
    rest = values[(values != code) & ~np.isin(np.abs(values), NINES)]
    distinct = np.unique(rest)
    if len(distinct) == 0 or distinct[0] < code < distinct[-1]:
        return False
    distance = np.abs(distinct - code).min()
    if abs(code) >= 99:
        # Real measurements have outliers too, and now and then one of them is 99.
        deviations = 5 if np.sum(values == code) == 1 else 2
        return distance > deviations * rest.std() or code < 0 <= distinct[0]

    # 0 and -1 are ordinary values too, so they need more evidence.
    if len(distinct) < 10 or code > distinct[0] or distinct[0] < 0:
        return False
    lower_quartile, upper_quartile = np.percentile(rest, [25, 75])
    usual_step = (distinct[9] - distinct[0]) / 9
    is_a_heap = np.mean(values == code) >= 0.1
    is_far = distance > 0.75 * (upper_quartile - lower_quartile)
    is_only_negative = code < 0 and np.sum(values == code) > 2 * np.sum(rest == distinct[0])
    return is_only_negative or (distance > 4 * usual_step and (is_far or is_a_heap))


def _gap_question(name: str, codes: list[float], values: np.ndarray) -> Question:
    is_code = np.isin(values, codes)
    rest = values[~is_code]
    marks = [int(code) if code % 1 == 0 else float(code) for code in codes]
    seen = (
        f"{name!r} is {' or '.join(map(str, marks))} in {is_code.sum():,} of the rows, and its "
        f"other values run from {rest.min():g} to {rest.max():g}."
    )
    remedy = f"If that stands for a missing value, pass gaps={ {name: marks} }."
    return Question(name, "gap", seen, remedy, "it is a real value")


def about_times(table: Table) -> list[Question]:
    """Ask about a time column whose numbers may be dates, which would sort by day or month."""
    if not table.time_looks_like_dates:
        return []
    name = str(table.time_column)
    example = pd.Series(table.time_values).iloc[0]
    seen = f"{name!r} holds numbers such as {example:.12g}, which look like dates."
    remedy = (
        "As numbers they would be sorted by the day or the month. If they are dates, write them "
        "with the year first, as in 2024-12-04."
    )
    return [Question(name, "dates", seen, remedy, "a larger number is always later")]
