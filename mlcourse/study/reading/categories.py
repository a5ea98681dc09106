"""Read a column as categories or as groups. Either stays the text that was typed."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mlcourse.study.reading import spellings
from mlcourse.study.reading.column import Column
from mlcourse.study.reading.gaps import GAPS_ANYWHERE
from mlcourse.study.reading.limits import MAX_CATEGORIES
from mlcourse.study.reading.problems import examples


@dataclass(frozen=True, eq=False)
class Categories:
    """Text for each row, with "" for a gap; the rows of each value; and lines for the summary."""

    values: np.ndarray
    counts: Counter[str]
    notes: list[str]


def category_words(column: Column, merge_case: bool, usual_gaps: bool = True) -> list[str]:
    """Return the column's ``words``, with "" for each mark of a gap."""
    words = column.words
    if usual_gaps:
        words = ["" if word.casefold() in GAPS_ANYWHERE else word for word in words]
    if merge_case:
        words = [word.casefold() for word in words]
    return words


def read_categories(column: Column, merge_case: bool) -> Categories:
    """Read a column, and join the spellings that can mean only one thing."""
    words = category_words(column, merge_case)
    counts = column.count(words)
    joined = {}
    apart = []
    for family in spellings.families(counts).values():
        if len(family) == 1:
            continue
        if spellings.case_may_matter(family[0]):
            apart += sorted(family)
        else:
            usual = spellings.commonest(family, counts)
            joined.update({word: usual for word in family if word != usual})

    notes = []
    if joined:
        words = [joined.get(word, word) for word in words]
        counts = column.count(words)
        word = min(joined)
        notes.append(
            f"In {column.name!r}, spellings that differ only in case or spaces were joined, "
            f"such as {word!r} with {joined[word]!r}."
        )
    if apart:
        notes.append(
            f"In {column.name!r}, {examples(apart, 6)} stay apart, since case may matter in a "
            "code. If it does not, give merge_case=True."
        )
    if len(counts) > MAX_CATEGORIES:
        notes.append(
            f"{column.name!r} has {len(counts):,} values. Past {MAX_CATEGORIES}, the rarest count "
            "as one."
        )
    return Categories(column.spread(words), counts, notes)


def read_groups(column: Column, merge_case: bool) -> np.ndarray:
    """Return each row's group as text."""
    groups = read_categories(column, merge_case).values
    n_gaps = np.sum(groups == "")
    if n_gaps:
        raise ValueError(
            f"{column.name!r} has a gap in {n_gaps:,} rows, so their group is unknown. "
            "Fill them in, or drop those rows."
        )
    return groups
