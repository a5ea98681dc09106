"""The nested cross-validation of chapter 10. It is given the training rows, and no others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from mlcourse.study.comparing.leaderboard import leaderboard
from mlcourse.study.comparing.models import Candidate, make_candidate
from mlcourse.study.comparing.preparation import PreparedFold, prepare_fold
from mlcourse.study.comparing.running import Job, is_long_work, run_jobs
from mlcourse.study.comparing.tuning import gain_on_fold, has_a_choice, inner_folds_of, tune
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.folds import OUTER_FOLDS, Fold, make_folds
from mlcourse.study.splitting.sample import Sample


def outer_gain(
    candidate: Candidate, inner_folds: list[PreparedFold], outer_fold: PreparedFold, goal: Goal
) -> float:
    """Tune on the inner folds, and score the winner on rows that the tuning never saw."""
    winner = tune(candidate, inner_folds, goal)
    return gain_on_fold(winner, outer_fold, goal)


class Comparison:
    """The models that have been entered, and their scores on each outer fold so far."""

    def __init__(self, training: Sample, goal: Goal) -> None:
        self.training = training
        self.goal = goal
        self.folds = make_folds(training, OUTER_FOLDS, goal)
        self.candidates: dict[str, Candidate] = {}
        #: For each model, its gain on the folds that are done, by the fold's number.
        self.gains: dict[str, dict[int, float]] = {}

    def run(self) -> pd.DataFrame:
        """Score whatever is still to do, and set every model against the leader."""
        n_jobs = sum(len(self.folds) - len(done) for done in self.gains.values())
        use_all_cores = is_long_work(n_jobs, self.training.features.shape)
        for (name, number), gain in run_jobs(self._jobs(), n_jobs, use_all_cores):
            self.gains[name][number] = gain  # Kept at once, in case of Ctrl-C.
        return leaderboard(self.gains, self.folds, self.training.y, self.goal)

    def _jobs(self) -> Iterator[Job]:
        """Chapter 10's loop: every model, on every outer fold.

        Where the chapter calls ``outer_gain(...)`` at once, ``yield`` hands that call to
        ``run_jobs``, which can give it to another core. The loop then goes on.
        """
        outer_folds = [OuterFold(self.training, fold, self.goal) for fold in self.folds]
        for name, candidate in self.candidates.items():
            for number, fold in enumerate(outer_folds):
                if number in self.gains[name]:
                    continue
                inner_folds = fold.inner if has_a_choice(candidate, self.goal) else []
                arguments = (candidate, inner_folds, fold.prepared, self.goal)
                yield Job((name, number), outer_gain, arguments)

    def enter(self, models: dict) -> None:
        """Add these models to those that have finished. A model entered again keeps its scores."""
        if not isinstance(models, dict):
            raise ValueError('models is a dictionary, such as {"SVC": SVC()}.')
        candidates = {}
        gains = {}
        for name, candidate in self.candidates.items():
            if len(self.gains[name]) == len(self.folds):
                candidates[name] = candidate
                gains[name] = self.gains[name]
        for name, entry in models.items():
            candidate = make_candidate(name, entry, self.goal)
            is_known = name in self.candidates and candidate.is_same_as(self.candidates[name])
            candidates[name] = candidate
            gains[name] = self.gains[name] if is_known else {}
        if not candidates:
            raise ValueError("Name at least one model, or leave models out.")
        self.candidates = candidates
        self.gains = gains


@dataclass
class OuterFold:
    """An outer fold and the folds inside it. Each is prepared once, and serves every model."""

    sample: Sample
    fold: Fold
    goal: Goal

    @cached_property
    def prepared(self) -> PreparedFold:
        return prepare_fold(self.sample, self.fold)

    @cached_property
    def inner(self) -> list[PreparedFold]:
        return inner_folds_of(self.sample.take(self.fold.train), self.goal)
