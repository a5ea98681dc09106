"""What the training rows were like, and whether new rows are like them.

A model answers whatever it is asked. With glucose in other units it finds no diabetics at all,
and nothing shows that it has failed. So we compare new rows with a small record of the old.

Saved models name this module and its classes, so they keep their names.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd
from scipy.stats import binom

from mlcourse.study.reading.gaps import GAPS_AMONG_NUMBERS
from mlcourse.study.reading.names import simplified
from mlcourse.study.reading.problems import MOST_LISTED, examples
from mlcourse.study.reading.ranges import Range
from mlcourse.study.reading.request import as_list
from mlcourse.study.reading.spellings import match_known

#: From this many rows on, we judge a column as a whole.
BATCH = 20
NEARLY_ALL = 0.9
#: A column of fewer values may be a code. A batch can well have just one of those.
MANY_VALUES = 5
#: ``pd.read_csv`` turns these categories into gaps.
LOST_BY_PANDAS = {"NA", "None"}


@dataclass(frozen=True)
class Familiar:
    """Each number's range, each category's values, and each column's share of gaps."""

    ranges: dict[str, Range] = field(default_factory=dict)
    known: dict[str, frozenset[str]] = field(default_factory=dict)
    gap_shares: dict[str, float] = field(default_factory=dict)
    #: The share of zeros in each column of numbers that has many other values too.
    zero_shares: dict[str, float] = field(default_factory=dict)
    #: A feature that is also the time. New rows are later, so it is expected to move on.
    time_column: str | None = None
    version: int = 1

    @classmethod
    def of_seen(cls, seen: Mapping[Hashable, Iterable[str]]) -> Self:
        """Return what a saved model of version 1 knows: the values of its categories."""
        known = {str(name): frozenset(values) for name, values in seen.items()}
        without_gaps = [name for name, values in known.items() if "" not in values]
        return cls(known=known, gap_shares=dict.fromkeys(without_gaps, 0.0))


def describe_training(features: pd.DataFrame, time_column: str | None = None) -> Familiar:
    """Make the record, from the training rows of ``Table.features``."""
    familiar = Familiar(time_column=time_column)
    # Among thousands of columns, one or another will hold a freak by chance.
    slack = max(1, features.shape[1] / 50)
    for name, column in features.items():
        values = column.to_numpy()
        is_gap = _is_gap(values)
        familiar.gap_shares[name] = float(is_gap.mean())
        if values.dtype.kind != "f":
            familiar.known[name] = frozenset(values)
        elif not is_gap.all():
            familiar.ranges[name] = Range.of(values[~is_gap], slack)
            if len(np.unique(values[~is_gap])) >= MANY_VALUES:
                familiar.zero_shares[name] = float(np.mean(values == 0))
    return familiar


def match_spellings(features: pd.DataFrame, familiar: Familiar) -> pd.DataFrame:
    """Spell each category as training did, wherever it can mean only one thing."""
    matched = features.copy()
    for name, known in familiar.known.items():
        words = set(features[name])
        matches = _match_gaps(words, known, len(features)) | match_known(words, known)
        if matches:
            spelt = [matches.get(word, word) for word in features[name]]
            matched[name] = pd.Series(spelt, index=features.index, dtype=object)
    return matched


def refuse_strange_rows(
    features: pd.DataFrame, familiar: Familiar, confirmed: str | Iterable[Hashable] = ()
) -> None:
    """Refuse rows that are unlike the training rows, except in the ``confirmed`` columns."""
    accepted = [str(name) for name in as_list(confirmed)]
    names = {simplified(name) for name in features}
    if unknown := [name for name in accepted if simplified(name) not in names]:
        raise ValueError(
            f"confirmed holds {examples(unknown)}, which is no feature of this model. "
            f"Name some of {examples(features, 30)}."
        )

    skipped = {simplified(name) for name in accepted}
    strange = {}
    for name, column in features.items():
        if simplified(name) in skipped:
            continue
        if finding := _what_is_strange(name, column.to_numpy(), familiar):
            strange[name] = f"- {finding}\n"
    if strange:
        findings = "".join(list(strange.values())[:MOST_LISTED])
        raise ValueError(
            f"These rows are unlike the training rows.\n{findings}If the values are right, and you "
            f"want predictions all the same, give confirmed={[*accepted, *strange]!r}."
        )


def _is_gap(values: np.ndarray) -> np.ndarray:
    return np.isnan(values) if values.dtype.kind == "f" else values == ""


def _match_gaps(words: set[str], known: frozenset[str], n_rows: int) -> dict[str, str]:
    """Undo what ``pd.read_csv`` did to NA or None, in the training rows or in the new ones."""
    if "" in known:
        return {word: "" for word in words - known if word.casefold() in GAPS_AMONG_NUMBERS}
    lost = LOST_BY_PANDAS & known
    whole_column_is_missing = words == {""} and n_rows >= BATCH
    if len(lost) == 1 and not lost & words and not whole_column_is_missing:
        return {"": lost.pop()}
    return {}


def _what_is_strange(name: str, values: np.ndarray, familiar: Familiar) -> str | None:
    filled = values[~_is_gap(values)]
    if name in familiar.gap_shares:
        share = familiar.gap_shares[name]
        if _has_emptied(len(values), len(values) - len(filled), share):
            return (
                f"{name!r} is empty in {len(values) - len(filled):,} of {len(values):,} rows, but "
                f"had a value in {1 - share:.0%} of the training rows. Fill it in."
            )
    if name == familiar.time_column:
        return None
    if _is_all_zeros(values, familiar.zero_shares.get(name, 1.0)):
        return (
            f"{name!r} is 0 in all {len(values):,} rows, but only in "
            f"{familiar.zero_shares[name]:.0%} of the training rows. If it is not filled in until "
            "later, train the model again without it."
        )
    can_judge = len(values) >= BATCH and len(filled) >= BATCH / 2
    if name in familiar.ranges:
        return _strange_numbers(name, filled, familiar.ranges[name], can_judge)
    if name in familiar.known and can_judge:
        return _strange_categories(name, filled, familiar.known[name])
    return None


def _has_emptied(n_rows: int, n_gaps: int, usual_share: float) -> bool:
    """Whether nearly all rows have a gap, and chance cannot explain it."""
    if n_rows < BATCH or n_gaps < NEARLY_ALL * n_rows:
        return False
    if usual_share >= NEARLY_ALL and n_gaps < n_rows:
        return False
    chance = binom.sf(n_gaps - 1, n_rows, usual_share)
    return bool(chance < 1e-4)


def _is_all_zeros(values: np.ndarray, usual_share: float) -> bool:
    """Whether every row has a zero, as where a count is not yet known, and it is no chance."""
    all_zeros = len(values) >= BATCH and bool(np.all(values == 0))
    return all_zeros and usual_share ** len(values) < 1e-6


def _strange_numbers(name: str, filled: np.ndarray, usual: Range, can_judge: bool) -> str | None:
    if can_judge and usual.is_outside(filled).mean() >= NEARLY_ALL:
        return (
            f"{name!r} runs from {filled.min():.6g} to {filled.max():.6g}, and nearly all of that "
            f"is outside the training rows' {usual}. Check its units."
        )
    wild = filled[usual.is_wild(filled)]
    if len(wild):
        return (
            f"{name!r} holds {wild[0]:.6g}, far outside the training rows' {usual}. Check its "
            "units. If it stands for a missing value, empty those cells."
        )
    return None


def _strange_categories(name: str, filled: np.ndarray, known: frozenset[str]) -> str | None:
    unknown = [word for word in filled if word not in known]
    if len(unknown) < NEARLY_ALL * len(filled):
        return None
    return (
        f"{name!r} holds values such as {examples(unknown)} in nearly every row, but the training "
        f"rows had values such as {examples(sorted(known - {''}), 5)}. Spell them alike."
    )
