"""All that a concluded study knows. The conclusion and the report are written from this."""

from dataclasses import dataclass

import pandas as pd

from mlcourse.study.comparing.models import Candidate
from mlcourse.study.concluding.outcome import Outcome
from mlcourse.study.facts import Facts
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.folds import Fold
from mlcourse.study.splitting.sample import Sample
from mlcourse.study.tidying import TableModel


@dataclass(frozen=True)
class Findings:
    """The plan, the comparison, the chosen model and its test."""

    facts: Facts
    #: The arguments that `Study` was given, as Python.
    arguments: list[str]
    training: Sample
    folds: list[Fold]
    candidates: dict[str, Candidate]
    leaderboard: pd.DataFrame
    #: The name of the model that was tested.
    name: str
    model: TableModel
    outcome: Outcome
    cautions: list[str]

    @property
    def goal(self) -> Goal:
        return self.facts.goal
