"""Read the label: which rows have one, what the classes are, and the class of each row."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.study.reading import spellings
from mlcourse.study.reading.categories import category_words
from mlcourse.study.reading.column import Column, as_text
from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS
from mlcourse.study.reading.numerals import is_numeral, without_gaps
from mlcourse.study.reading.problems import examples

#: pandas writes 1.0 for 1 in a column that has gaps.
WHOLE_NUMBER = re.compile(r"(?P<digits>[-+]?(0|[1-9][0-9]{0,14}))([.,]0)?")
SMALL_CLASS = 10


@dataclass(frozen=True, eq=False)
class Labels:
    """The classes, as the table writes them, and each row's position among them."""

    classes: np.ndarray
    y: np.ndarray


def label_words(column: Column) -> list[str]:
    """Return the column's ``words``, with "" for no label.

    None and NA can be classes. But beside 0 and 1, or beside yes and no, NA is a gap.
    """
    words = category_words(column, merge_case=False)
    answers = {word.casefold() for word in without_gaps(words)}
    are_numbers = all(map(is_numeral, answers))
    are_yes_and_no = answers <= {"yes", "no", "true", "false"}
    if len(answers) >= 2 and (are_numbers or are_yes_and_no):
        gaps = GAPS_AMONG_NUMBERS - {"none", "unknown"}
        return ["" if word.casefold() in gaps else word for word in words]
    return words


def labelled_rows(column: Column) -> np.ndarray:
    """Return the position of each row that has a label."""
    has_label = column.spread([word != "" for word in label_words(column)], bool)
    if not has_label.any():
        raise ValueError(f"{column.name!r} is empty, so no row has a label. Check the table.")
    return np.flatnonzero(has_label)


def read_labels(column: Column, merge_case: bool, from_file: bool) -> Labels:
    """Read a column in which every row has a label."""
    values = column.values[:-1]
    if from_file:
        values = _typed_values(column.words[:-1])
    words = [*as_text(values), ""]
    counts = column.count(words)
    value_of = dict(zip(words, values, strict=False))

    # Each class goes by its commonest spelling.
    usual = {}
    key = spellings.plain_spelling if merge_case else str
    for family in spellings.families(counts, key).values():
        usual.update(dict.fromkeys(family, spellings.commonest(family, counts)))
    words = [usual.get(word, "") for word in words]
    counts = column.count(words)
    _refuse_what_is_no_label(column.name, counts)

    numbers_first = sorted(counts, key=lambda word: _order(value_of[word]))
    number_of = {word: number for number, word in enumerate(numbers_first)}
    classes = pd.Series([value_of[word] for word in numbers_first]).to_numpy()
    return Labels(classes, column.spread([number_of.get(word, -1) for word in words], int))


def number_labels(column: Column, class_names: list[str]) -> np.ndarray:
    """Return each row's position among classes that are known already."""
    matches = spellings.match_known(column.words, class_names)
    words = [matches.get(word, word) for word in column.words]
    if unknown := [word for word in words if word and word not in class_names]:
        raise ValueError(
            f"{column.name!r} holds {examples(unknown)}, but the training rows "
            f"have only the classes {examples(class_names, 12)}. Mend the spelling, or drop "
            "those rows."
        )
    return column.spread(pd.Index(class_names).get_indexer(words), int)


def class_numbers(labels: ArrayLike, classes: np.ndarray) -> np.ndarray:
    """Return each label's position in ``classes``, matching spellings that can mean only one.

    >>> class_numbers(["Yes", "no"], np.array(["no", "yes"])).tolist()
    [1, 0]
    """
    column = Column("y", pd.Series(labels, dtype=object))
    numbers = number_labels(column, as_text(classes).tolist())
    if (numbers < 0).any():
        raise ValueError(f"y has a gap in {np.sum(numbers < 0):,} rows. Drop those rows.")
    return numbers


def _order(value: object) -> tuple[bool, object]:
    return isinstance(value, str), value


def _typed_values(words: list[str]) -> list[object]:
    """A file holds only text. Turn plain whole numbers into ints, and True and False into bools."""
    wholes = [WHOLE_NUMBER.fullmatch(word) for word in words]
    if all(wholes):
        return [int(whole["digits"]) for whole in wholes if whole]
    if all(word.casefold() in ("true", "false") for word in words):
        return [word.casefold() == "true" for word in words]
    return list(words)


def _refuse_what_is_no_label(name: str, counts: Counter[str]) -> None:
    if len(counts) < 2:
        raise ValueError(
            f"{name!r} holds only {examples(counts)}, and a label needs two or more classes. "
            "Add rows of another class, or name another column."
        )
    small = [n_rows for n_rows in counts.values() if n_rows < SMALL_CLASS]
    most_rows_are_in_small_classes = len(counts) > 10 and sum(small) > counts.total() / 2
    has_thin_tails = len(counts) > 20 and len(small) > len(counts) / 5
    is_measurement = has_thin_tails and all(map(is_numeral, counts))
    if most_rows_are_in_small_classes or is_measurement:
        raise ValueError(
            f"{name!r} has {len(counts):,} different values in {counts.total():,} rows. A "
            "measurement or an ID cannot be the label. Name a column of classes, or make one, "
            'such as "high" and "low".'
        )
