"""A bootstrap that stays honest on few rows, or few groups.

The plain bootstrap can only draw the rows that it has seen. If a model found all ten positive rows,
it finds them all in every resample, and the interval is "100% to 100%". Two changes mend that.

1. A resample gives every row a random weight, in place of drawing some rows and leaving others out.
   This is the Bayesian bootstrap (Rubin, 1981). A rare class never drops out of it.
2. Each resample holds one more row, an imagined one. In half of the resamples it is the row that
   would lower the score most, and in the other half the row that would raise it most.

Among many rows, one more changes next to nothing. For a share, the result is the mid-p interval
(Lancaster, 1961). Where rows come in groups, read "group" for "row" in both changes.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlcourse.evaluation.intervals import Interval

RESAMPLES = 1000
#: How many weights are drawn at a time. It limits the memory used on a large test set.
WEIGHTS_AT_ONCE = 1_000_000

#: Takes labels, answers and sets of weights, and returns a score for each set: see formulas.py.
Formula = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


class Rows(NamedTuple):
    """Some rows' true labels, and a model's answers for them."""

    y: np.ndarray
    answers: np.ndarray

    def followed_by(self, other: "Rows") -> "Rows":
        """Return these rows and the others together."""
        y = np.concatenate([self.y, other.y])
        return Rows(y, np.concatenate([self.answers, other.answers]))

    def take(self, positions: np.ndarray) -> "Rows":
        """Return the rows at these positions."""
        return Rows(self.y[positions], self.answers[positions])


class Resamples(NamedTuple):
    """The scores of the resamples that hold the worst imagined row, and of those with the best."""

    with_worst: np.ndarray
    with_best: np.ndarray

    def interval(self, confidence: float = 0.95) -> Interval:
        """Return the middle of all the scores."""
        scores = np.concatenate([self.with_worst, self.with_best])
        tail = (1 - confidence) / 2
        return Interval(_quantile(scores, tail), _quantile(scores, 1 - tail))

    def cautious_interval(self) -> Interval:
        """Return a wider 95% interval, each of whose ends expects the extreme on its own side."""
        return Interval(_quantile(self.with_worst, 0.025), _quantile(self.with_best, 0.975))


def resample(
    formula: Formula,
    seen: Rows,
    possible: Rows,
    groups: np.ndarray | None,
    rng: np.random.RandomState,
) -> Resamples:
    """Score resamples of the rows ``seen``. The imagined rows are among the ``possible`` ones."""
    group = np.arange(len(seen.y)) if groups is None else pd.factorize(groups)[0]
    changes = _changes_in_score(formula, seen, possible)
    worst = _extreme_group(seen, group, possible, -changes)
    best = _extreme_group(seen, group, possible, changes)
    with_worst = _scores_with(worst, formula, seen, group, rng)
    with_best = _scores_with(best, formula, seen, group, rng)
    return Resamples(with_worst, with_best)


def _scores_with(
    imagined: Rows, formula: Formula, seen: Rows, group: np.ndarray, rng: np.random.RandomState
) -> np.ndarray:
    """Return the scores of half of the resamples, with the imagined rows as one more group."""
    rows = seen.followed_by(imagined)
    n_groups = group.max() + 1
    group = np.append(group, np.full(len(imagined.y), n_groups))

    scores: list[float] = []
    while len(scores) < RESAMPLES // 2:
        at_once = min(RESAMPLES // 2 - len(scores), 1 + WEIGHTS_AT_ONCE // len(group))
        group_weights = rng.exponential(size=(at_once, n_groups + 1))
        weights = group_weights[:, group]
        # Every resample weighs as much as the test set, in case the score is a total.
        weights *= len(seen.y) / weights.sum(axis=1, keepdims=True)
        scores.extend(formula(rows.y, rows.answers, weights))
    return np.array(scores)


def _changes_in_score(formula: Formula, seen: Rows, possible: Rows) -> np.ndarray:
    """Return how far each possible row would move the score, if it alone were added."""
    scores = np.empty(len(possible.y))
    for i in range(len(scores)):
        rows = seen.followed_by(possible.take(np.array([i])))
        scores[i] = formula(rows.y, rows.answers, np.ones((1, len(rows.y))))[0]

    before = formula(seen.y, seen.answers, np.ones((1, len(seen.y))))[0]
    if not np.isfinite(before):  # Such as the precision of a model that flagged nobody.
        before = pd.Series(scores).mean()
    return np.where(np.isfinite(scores - before), scores - before, 0.0)


def _extreme_group(seen: Rows, group: np.ndarray, possible: Rows, pull: np.ndarray) -> Rows:
    """Imagine the group that pulls the score furthest, given the pull of each possible row.

    It either has the labels of one of the real groups, or holds a single class. Each of its rows
    has the answer that pulls most.
    """
    strongest = {}  # For each label, the position of the possible row that pulls most.
    for i in np.argsort(pull, kind="stable"):
        strongest[possible.y[i]] = i

    stand_ins = np.array([strongest[label] for label in seen.y])
    pull_of_group = np.bincount(group, weights=pull[stand_ins])
    candidates = [stand_ins[group == pull_of_group.argmax()]]
    for label, position in strongest.items():
        candidates.append(np.full(_most_rows_together(seen.y == label, group), position))
    return possible.take(max(candidates, key=lambda positions: pull[positions].sum()))


def _most_rows_together(in_class: np.ndarray, group: np.ndarray) -> int:
    """Return how many rows of a class we should expect beside each other in the largest group.

    If each patient has one diagnosis, it is the whole group, though the rare class's patients
    may happen to have few rows in this test set.
    """
    sizes = np.bincount(group)
    of_class = np.bincount(group, weights=in_class)
    companions = np.sum(of_class * (sizes - 1))
    companions_of_class = np.sum(of_class * (of_class - 1))
    share = companions_of_class / companions if companions > 0 else 1.0
    return 1 + round(share * (sizes.max() - 1))


def _quantile(scores: np.ndarray, share: float) -> float:
    """Return a quantile of the scores that have a value, or NaN if none has."""
    finite = scores[np.isfinite(scores)]
    return float(np.quantile(finite, share)) if len(finite) > 0 else np.nan
