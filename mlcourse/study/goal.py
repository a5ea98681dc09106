"""The one measure that governs the tuning, the choice, the baseline and the test."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from mlcourse.evaluation.measures import (
    ACCURACY,
    BALANCED_ACCURACY,
    F1,
    ROC_AUC,
    Measure,
    mean_cost,
)
from mlcourse.evaluation.ranking import ranking_scores
from mlcourse.inputs.settings import require_choice
from mlcourse.study.reading import as_text

METRICS = {measure.name: measure for measure in (ACCURACY, BALANCED_ACCURACY, F1, ROC_AUC)}
#: Pairs of labels that say by themselves which class is to be found: the second.
NO_AND_YES = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y")]


@dataclass(frozen=True)
class Goal:
    """What a study's models compete in. The classes are numbered from 0."""

    measure: Measure
    class_names: list[str]
    #: The number of the class to be found.
    positive: int
    #: The seed for the folds and the models.
    seed: int

    @property
    def two_classes(self) -> bool:
        return len(self.class_names) == 2

    @property
    def tunes_threshold(self) -> bool:
        """Whether to move the threshold. A model's own suits accuracy, and a ranking has none."""
        return self.two_classes and self.measure not in (ACCURACY, ROC_AUC)

    def can_score(self, y: np.ndarray) -> bool:
        """Whether the measure has a value on rows with these labels."""
        needs_both = self.measure in (BALANCED_ACCURACY, F1, ROC_AUC)
        return len(np.unique(y)) >= (2 if needs_both else 1)

    def ranks(self, model: BaseEstimator, X: Any) -> np.ndarray:
        """Return a score for each row, higher for the positive one of two classes.

        A model that gives only labels ranks the rows that it flags above the rest.
        """
        scores = ranking_scores(model, X, [0, 1], self.positive)
        return 1.0 * (model.predict(X) == self.positive) if scores is None else scores

    def answers(self, model: BaseEstimator, X: Any) -> np.ndarray:
        """Return what the measure needs from a fitted model: a ranking, or classes."""
        return self.ranks(model, X) if self.measure.needs_ranking else model.predict(X)

    def score(self, y: np.ndarray, answers: np.ndarray) -> float:
        return self.measure.score(y, answers, self.positive)

    def gain(self, y: np.ndarray, answers: np.ndarray) -> float:
        """Return the score, signed so that higher is better."""
        return self.measure.gain(y, answers, self.positive)

    def best_constant(self, y: np.ndarray) -> int:
        """Return the class that does best as the answer for every row; of equals, the commonest."""
        commonest_first = np.argsort(-np.bincount(y), kind="stable")
        gains = [self.gain(y, np.full_like(y, constant)) for constant in commonest_first]
        return int(commonest_first[np.argmax(np.round(gains, 12))])


def choose_measure(metric: str, miss_cost: float | None) -> Measure:
    """Return the measure that a study's arguments ask for."""
    if metric in ("recall", "precision"):
        raise ValueError(
            f"{metric} cannot choose a model: flagging everybody maximises recall, and flagging "
            "almost nobody precision. Pass miss_cost=, the false alarms that one miss is worth."
        )
    require_choice("metric", metric, list(METRICS))
    if miss_cost is None:
        return METRICS[metric]
    if metric != "accuracy":
        raise ValueError("miss_cost makes a measure of its own. Leave metric out.")
    return mean_cost(miss_cost)


def choose_positive(positive: Any, names: list[str], y: np.ndarray, measure: Measure) -> int:
    """Return the number of the class to be found: the one named, the obvious one or the rarest."""
    if measure.needs_positive and len(names) != 2:
        raise ValueError(
            f"The {measure.title} needs two classes, and there are {len(names)}: {names[:12]}. "
            'Mend any misspelt label (merge_case=True joins "Yes" and "yes"), or use '
            'metric="balanced_accuracy".'
        )
    if positive is not None:
        return _named_class(positive, names)
    lower_case = [name.casefold() for name in names]
    for no, yes in NO_AND_YES:
        if sorted(lower_case) == sorted([no, yes]):
            return lower_case.index(yes)
    if measure.needs_positive:
        raise ValueError(f"Pass positive= the class to be found: one of {names}.")
    return int(np.bincount(y).argmin())


def _named_class(positive: Any, names: list[str]) -> int:
    """Return the number of the class of this name. Case counts only if it tells two apart."""
    wanted = as_text([positive])[0]
    if wanted in names:
        return names.index(wanted)
    lower_case = [name.casefold() for name in names]
    if lower_case.count(wanted.casefold()) == 1:
        return lower_case.index(wanted.casefold())
    raise ValueError(f"Pass positive= the class to be found: one of {names}, not {positive!r}.")
