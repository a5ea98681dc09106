"""The measures of a classifier. Each is declared once, at the end of this file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.evaluation import formulas, possible, shares
from mlcourse.evaluation.area import area_interval
from mlcourse.evaluation.intervals import Interval
from mlcourse.evaluation.resampling import Formula, Resamples, Rows, resample
from mlcourse.inputs.settings import require_number


@dataclass(frozen=True)
class Measure:
    """One way to score a model's answers, with its interval, its direction and its format.

    Examples
    --------
    >>> y, predicted = ["ill"] * 20, ["ill"] * 17 + ["well"] * 3
    >>> RECALL.show(RECALL.score(y, predicted, positive="ill"))
    '85.0%'
    >>> low, high = RECALL.interval(y, predicted, positive="ill")
    >>> print(RECALL.show(low), "to", RECALL.show(high))
    64.0% to 94.8%
    """

    name: str
    title: str
    formula: Formula = field(repr=False, compare=False)
    #: The interval for independent rows, if a formula gives one.
    share_interval: Callable[[np.ndarray, np.ndarray], Interval] | None = field(
        default=None, repr=False, compare=False
    )
    higher_is_better: bool = True
    #: Whether it sets one class, the positive one, against the rest.
    needs_positive: bool = True
    #: Whether its answers are scores that are higher for the positive class, and not labels.
    needs_ranking: bool = False
    in_percent: bool = True
    #: For the mean cost, the false alarms that one miss is worth.
    miss_cost: float | None = None

    def score(self, y: ArrayLike, answers: ArrayLike, positive: Any = None) -> float:
        """Return the score. It is NaN if it would be a share of no rows."""
        rows = self.rows(y, answers, positive)
        return float(self.formula(rows.y, rows.answers, np.ones(len(rows.y))))

    def gain(self, y: ArrayLike, answers: ArrayLike, positive: Any = None) -> float:
        """Return the score, signed so that higher is better."""
        score = self.score(y, answers, positive)
        return score if self.higher_is_better else -score

    def interval(
        self,
        y: ArrayLike,
        answers: ArrayLike,
        positive: Any = None,
        groups: ArrayLike | None = None,
    ) -> Interval:
        """Return the 95% interval. The rows of one group may depend on each other."""
        score = self.score(y, answers, positive)
        if np.isnan(score):
            return Interval(0.0, 1.0)

        rows = self.rows(y, answers, positive)
        group = None if groups is None else np.asarray(groups)
        if self.needs_ranking:
            return area_interval(score, rows.y, rows.answers, group)

        ends = [score]
        if self.share_interval is not None:  # With groups, the interval is at least this wide.
            ends.extend(self.share_interval(rows.y, rows.answers))
        if self.share_interval is None or groups is not None:
            ends.extend(resample_labels(self.formula, rows, group).interval())
        if self == BALANCED_ACCURACY and group is not None:
            ends.extend(_class_by_class(rows, group))
        largest = max(1.0, self.miss_cost or 1.0)
        return Interval(max(min(ends), 0.0), min(max(ends), largest))

    def show(self, score: float) -> str:
        """Write a score for a sentence."""
        return f"{score:.1%}" if self.in_percent else f"{score:.3f}"

    def show_difference(self, difference: float) -> str:
        """Write the gap between two scores, without a unit. Percentages differ by points."""
        text = f"{100 * difference:z.1f}" if self.in_percent else f"{difference:z.3f}"
        return text.replace("-", "−")

    def rows(self, y: ArrayLike, answers: ArrayLike, positive: Any) -> Rows:
        """Return the labels and the answers as the formula takes them."""
        y, answers = np.asarray(y), np.asarray(answers)
        if not self.needs_positive:
            return Rows(y, answers)
        if positive is None:
            raise ValueError(f"The {self.title} depends on the class to be found. Pass positive=.")
        if self.needs_ranking:
            return Rows(y == positive, answers.astype(float))
        return Rows(y == positive, answers == positive)


def resample_labels(formula: Formula, rows: Rows, groups: np.ndarray | None) -> Resamples:
    """Score resamples of rows whose answers are predicted labels."""
    rng = np.random.RandomState(0)  # The same rows always get the same interval.
    return resample(formula, rows, possible.with_any_label(rows), groups, rng)


def _class_by_class(rows: Rows, groups: np.ndarray) -> Interval:
    """Join the classes' recalls. One imagined group is too few if every class has few groups."""
    recalls, intervals = [], []
    for label in np.unique(rows.y):
        in_class = rows.y == label
        y, predicted = rows.y[in_class], rows.answers[in_class]
        recalls.append(RECALL.score(y, predicted, label))
        intervals.append(RECALL.interval(y, predicted, label, groups[in_class]))
    return shares.interval_of_mean(recalls, intervals)


ACCURACY = Measure("accuracy", "accuracy", formulas.accuracy, shares.accuracy, needs_positive=False)
BALANCED_ACCURACY = Measure(
    "balanced_accuracy",
    "balanced accuracy",
    formulas.balanced_accuracy,
    shares.balanced_accuracy,
    needs_positive=False,
)
RECALL = Measure("recall", "recall", formulas.recall, shares.recall)
SPECIFICITY = Measure("specificity", "specificity", formulas.specificity, shares.specificity)
PRECISION = Measure("precision", "precision", formulas.precision, shares.precision)
F1 = Measure("f1", "F1", formulas.f1, shares.f1, in_percent=False)
ROC_AUC = Measure("roc_auc", "ROC AUC", formulas.roc_area, needs_ranking=True, in_percent=False)


def mean_cost(miss_cost: float) -> Measure:
    """Return the measure in which a false alarm costs 1, and a miss costs ``miss_cost``."""
    require_number("miss_cost", miss_cost, above=0)
    return Measure(
        "miss_cost",
        "mean cost per row",
        partial(formulas.cost_per_row, miss_cost=miss_cost),
        higher_is_better=False,
        in_percent=False,
        miss_cost=miss_cost,
    )
