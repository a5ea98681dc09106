"""The one look at the test rows: the score, its interval, and the verdict against the baseline."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlcourse.evaluation import SealedTestSet
from mlcourse.evaluation.baseline import BaselineVerdict, against_baseline
from mlcourse.evaluation.intervals import Interval
from mlcourse.evaluation.stretches import stretches_of_time
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.units import has_repeats
from mlcourse.study.tidying import TableModel


@dataclass(frozen=True)
class Outcome:
    """How the model did on the test rows."""

    features: pd.DataFrame
    y: np.ndarray
    #: Rows with the same number depend on each other. None if all the rows are independent.
    groups: np.ndarray | None
    predicted: np.ndarray
    probabilities: np.ndarray
    #: What the study's measure scored: the predictions, or a ranking.
    answers: np.ndarray
    score: float
    interval: Interval
    #: The baseline's one answer, and its score.
    constant: int
    baseline: float
    verdict: BaselineVerdict


class Links(NamedTuple):
    """How the test rows hang together: by their units, or by their times."""

    units: np.ndarray
    times: np.ndarray | None

    def groups(self, right: np.ndarray) -> np.ndarray | None:
        """Return the groups that an interval must treat as wholes, if there are any."""
        if self.times is not None:
            return stretches_of_time(self.times, right)
        return self.units if has_repeats(self.units) else None


def open_seal(
    seal: SealedTestSet, links: Links, model: TableModel, constant: int, goal: Goal
) -> Outcome:
    """Score the model once, beside the baseline that always answers ``constant``."""
    features, y, predicted = seal.look(model.pipeline_)
    groups = links.groups(right=predicted == y)
    answers = goal.answers(model.pipeline_, features)
    constant_answers = np.full(len(y), constant)
    return Outcome(
        features=features,
        y=y,
        groups=groups,
        predicted=predicted,
        probabilities=model.probabilities(features),
        answers=answers,
        score=goal.score(y, answers),
        interval=goal.measure.interval(y, answers, goal.positive, groups),
        constant=constant,
        baseline=goal.score(y, constant_answers),
        verdict=against_baseline(goal.measure, y, answers, constant_answers, goal.positive, groups),
    )
