"""Experiments that show whether a validation score was found without a look at its rows.

They use one split that leaves many rows out of both its parts. Work that is done on the whole
table cannot tell those rows from validation rows, and so gives itself away when they change.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.building.members import (
    draw_members,
    with_flipped_labels,
    with_wild_numbers,
)


class Split(NamedTuple):
    """The positions of the training rows and the validation rows."""

    train: np.ndarray
    validation: np.ndarray


#: Runs the answer on a table, one split and some values of C. Returns the first score.
Score = Callable[[pd.DataFrame, Split, Sequence[float]], float]

ROWS = 1200
_ORDER = np.random.default_rng(0).permutation(ROWS)
SPLIT = Split(np.sort(_ORDER[:150]), np.sort(_ORDER[150:250]))
UNUSED = np.sort(_ORDER[250:])
SECOND_SPLIT = Split(UNUSED[:150], UNUSED[150:250])
#: With the first, a model learns. With the second, it answers the commonest label.
GOOD_C, POOR_C = 1.0, 1e-6
INSIDE = "Hand the search the whole pipeline and the raw rows, so that each fold fits every step."


def clear_table(seed: int = 4, gaps: bool = True) -> pd.DataFrame:
    """Return members whose columns tell so much that a model which learns stands out."""
    return draw_members(ROWS, seed, numbers=2, categories=2, gaps=gaps)


def close(first: float | np.ndarray, second: float | Sequence[float]) -> bool:
    """Say whether scores agree. They may have been rounded to two decimals."""
    return np.allclose(first, second, rtol=0, atol=0.006)


def require_blind(score: Score, table: pd.DataFrame) -> float:
    """Refuse a score to which anything but training rows was fitted. Return that of `GOOD_C`."""
    usual = score(table, SPLIT, [GOOD_C])
    flipped = score(with_flipped_labels(table, SPLIT.validation), SPLIT, [GOOD_C])
    if not close(flipped, 1 - usual):
        raise NotYet(
            f"We flipped the labels of a fold's validation rows. A model that never saw them would "
            f"go from {usual:.0%} to {1 - usual:.0%}, and yours goes to {flipped:.0%}.",
            hint="Use the folds that you are given. Fit on their training rows alone, and report "
            "the plain accuracy on their validation rows.",
        )
    complete = clear_table(gaps=False)
    steps = [("A scaler", complete), ("The step that fills gaps", table)]
    for step, rows in steps:
        before = score(rows, SPLIT, [GOOD_C])
        after = score(with_wild_numbers(rows, UNUSED), SPLIT, [GOOD_C])
        if not close(before, after):
            raise NotYet(
                f"A fold's score moves from {before:.0%} to {after:.0%} when we change rows that "
                "it neither trains on nor scores.",
                cause=f"{step} is fitted on the whole table, so it saw the validation rows.",
                hint=INSIDE,
            )
    require_rows_scored_alone(score, table, usual)
    return usual


def require_rows_scored_alone(score: Score, table: pd.DataFrame, usual: float) -> None:
    """The score on two equal sets of rows together must be the mean of their own scores."""
    twins = UNUSED[: len(SPLIT.validation)]
    positions = np.arange(ROWS)
    positions[twins] = SPLIT.validation
    changed = with_wild_numbers(table.iloc[positions].reset_index(drop=True), twins)
    alone = score(changed, Split(SPLIT.train, twins), [GOOD_C])
    together = score(changed, Split(SPLIT.train, np.append(SPLIT.validation, twins)), [GOOD_C])
    if not close(together, (usual + alone) / 2):
        raise NotYet(
            "What a validation row scores depends on the other validation rows.",
            cause="A scaler, or the step that fills gaps, saw the validation rows: it is fitted on "
            "them, where it should only be applied to them.",
            hint=INSIDE,
        )


def score_of_poor_c(score: Score, table: pd.DataFrame, good: float) -> float | None:
    """Return the score of `POOR_C`, or None for a classifier that does well even with that."""
    poor = score(table, SPLIT, [POOR_C])
    if poor < good - 0.05:
        return poor
    try:
        score(table, SPLIT, [-1.0])
    except NotYet:  # The classifier refuses a negative C, so the values do reach it.
        return None
    raise NotYet(
        f"C = {POOR_C:g} scores about as well as C = {GOOD_C:g}, and even C = -1 is accepted.",
        cause="The values in C_values never reach the classifier.",
        hint="Make the grid from C_values.",
    )
