"""Run an analysis on fresh tables, and score each of its models on new rows."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlcourse.classifiers.progress import progress
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.auditing.audit import Accuracies, Audit
from mlcourse.exercises.practicals.calling import Answer, model_and, predictions


class Mean(NamedTuple):
    """A mean over tables, and its standard error."""

    value: float
    error: float


def mean_of(values: np.ndarray) -> Mean:
    """Return the mean of independent values."""
    return Mean(values.mean(), values.std(ddof=1) / np.sqrt(len(values)))


@dataclass(frozen=True)
class Trials:
    """The claim and the truth for each table. Hard tables and easy ones alternate."""

    claimed: np.ndarray
    true: np.ndarray

    def __len__(self) -> int:
        return len(self.claimed)

    def __add__(self, more: "Trials") -> "Trials":
        return Trials(np.append(self.claimed, more.claimed), np.append(self.true, more.true))

    @property
    def means(self) -> Accuracies:
        """The mean claim and the mean truth."""
        return Accuracies(self.claimed.mean(), self.true.mean())

    @property
    def hard(self) -> "Trials":
        """The trials on hard tables."""
        return Trials(self.claimed[0::2], self.true[0::2])

    @property
    def easy(self) -> "Trials":
        """The trials on easy tables."""
        return Trials(self.claimed[1::2], self.true[1::2])


def run_trials(audit: Audit, analyse: Answer, numbers: range, title: str) -> Trials:
    """Try the analysis on the tables with these numbers. `title` names the progress bar."""
    claims, truths = [], []
    for number in progress(numbers, desc=title, unit="table", delay=2, leave=False):
        table, new_rows = audit.draw(number)
        model, claim = model_and("claim", analyse(table))
        claims.append(as_accuracy(claim))
        predicted = predictions(model, new_rows.drop(columns="label"), "new rows")
        truths.append(np.mean(predicted == new_rows["label"].to_numpy()))
    return Trials(np.array(claims), np.array(truths))


def as_accuracy(claim: Any) -> float:
    """Refuse a claim that is not one number from 0 to 1."""
    if not isinstance(claim, int | float | np.integer | np.floating):
        hint = "If you have a score for each fold, claim their mean."
    elif pd.isna(claim):
        hint = (
            "scikit-learn gives nan for a fold in which the model fails. To see that error, pass "
            'error_score="raise" to cross_val_score.'
        )
    elif not 0 <= claim <= 1:
        hint = "Write 80% as 0.8."
    else:
        return float(claim)
    summary = "The claim should be one number from 0 to 1."
    raise NotYet(summary, returned=str(claim)[:200], hint=hint)
