"""Refuse to score a model that writes its labels one way against labels written another way.

A model trained on -1 and +1 never answers 0, so against 0 and 1 it would seem to get a whole class
wrong. That has to be told apart from a small set of rows that merely lacks a class.
"""

import warnings
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.inputs.labels import some, spelling

#: By chance, a model may never give a class that has this few rows.
FEW_ROWS = 4
#: Classes that are numbered are usually numbered from one of these.
FIRST_NUMBERS = {-1, 0, 1}


def require_same_coding(
    who: str, y: np.ndarray, predicted: np.ndarray, classes: ArrayLike = ()
) -> None:
    """Refuse predictions that are coded otherwise than ``y``. ``classes`` are the model's own."""
    true = set(y.tolist())
    said = set(predicted.tolist())
    known = set(np.asarray(classes).tolist())
    if not said <= known:  # It declares no classes, or does not keep to them.
        known = set()

    if known:
        mismatch = _classes_mismatch(y, true, known)
    else:
        mismatch = _answers_mismatch(y, predicted, true, said)
    if mismatch:
        raise ValueError(
            f"{who} answers with {some(known or said)}, but the true labels are {some(true)}, so "
            "right answers would count as wrong. Write both the same way: for example, "
            "np.where(labels > 0, 1, 0) turns -1 and +1 into 0 and 1. If they really are other "
            "classes, split again with stratify=y."
        )
    if known and true - known:  # The score is right: the model does get these rows wrong.
        warnings.warn(
            f"y holds labels that the model never saw in training ({some(true - known)}; it knows "
            f"{some(known)}). Those rows count as wrong. A split with stratify=y avoids this.",
            stacklevel=3,
        )


def _classes_mismatch(y: np.ndarray, true: set, known: set) -> bool:
    """Say whether a model that was trained on the ``known`` classes has another coding than y."""
    if _respelt(true, known):
        return True
    if true <= known or known <= true:
        return False
    return len(known) == 2 or not _apart_by_chance(y, true, known)


def _answers_mismatch(y: np.ndarray, predicted: np.ndarray, true: set, said: set) -> bool:
    """Say the same from the answers alone, which need not show every class that the model has."""
    strangers = said - true
    if not strangers:
        return False
    if _respelt(true, said) or not all(_could_be_label(answer, true) for answer in strangers):
        return True
    for stranger, label in [(-1, 0), (0, -1)]:  # The two ways to write the negative class.
        in_its_place = stranger in strangers and label in true
        if in_its_place and np.sum(predicted == stranger) > np.sum(predicted == label):
            return True
    if true <= said or len(true) == 1:  # On rows of one class, every answer may well be wrong.
        return False
    return not _apart_by_chance(y, true, said)


def _apart_by_chance(y: np.ndarray, true: set, given: set) -> bool:
    """Each side has a class that the other lacks. Say whether few rows can explain that."""
    if true.isdisjoint(given):
        return False
    first_true, first_given = min(true), min(given)
    if first_true != first_given and {first_true, first_given} <= FIRST_NUMBERS:
        return False
    return bool(np.isin(y, list(true - given)).sum() <= FEW_ROWS)


def _respelt(true: set, given: set) -> bool:
    """Say whether a label on one side alone is one of the other's, in another case or spacing."""
    for these, those in [(true, given), (given, true)]:
        spellings = {spelling(label) for label in those}
        if any(spelling(label) in spellings for label in these - those):
            return True
    return False


def _could_be_label(answer: Any, true: set) -> bool:
    """Say whether an answer is of the same kind as the true labels: text, or a whole number."""
    if isinstance(next(iter(true)), str):
        return isinstance(answer, str)
    return isinstance(answer, Real) and float(answer).is_integer()
