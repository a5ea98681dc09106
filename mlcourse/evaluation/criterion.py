"""The one measure that governs the tuning, the choice, the baseline and the test."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from mlcourse.evaluation.bootstrap import bootstrap_interval
from mlcourse.evaluation.intervals import accuracy_interval
from mlcourse.evaluation.mcnemar import mcnemar_test
from mlcourse.evaluation.measures import measure_interval
from mlcourse.evaluation.ranking import ranking_scores
from mlcourse.inputs.settings import require, require_choice, require_number

TITLES = {
    "accuracy": "accuracy",
    "balanced_accuracy": "balanced accuracy",
    "f1": "F1",
    "roc_auc": "ROC AUC",
}


class Measure:
    """A measure of the answers for classes numbered from 0. ``sign`` is -1 if lower is better.

    ``counts`` has the rows of each class, in order, under its name. ``positive`` is one of those
    names, or "" if the measure needs none; the rarest class is then the one reported on.
    """

    def __init__(
        self, counts: pd.Series, metric: str, positive: str, miss_cost: float | None
    ) -> None:
        require(
            metric not in ("recall", "precision"),
            f"{metric} cannot choose a model: flagging everybody maximises recall, and flagging "
            "almost nobody precision. Pass miss_cost=, the false alarms that one miss is worth.",
        )
        require_choice("metric", metric, list(TITLES))
        self.name, self.title, self.sign, self.miss_cost = metric, TITLES[metric], 1, miss_cost or 0
        if miss_cost is not None:
            require_number("miss_cost", miss_cost, above=0)
            require(metric == "accuracy", "miss_cost makes a measure of its own. Leave metric out.")
            self.name, self.sign = "miss_cost", -1
            self.title = f"mean cost per row (in false alarms, a miss counting {miss_cost:g})"
        known, two, needed = list(counts.index), len(counts) == 2, "accuracy" not in self.name
        require(two or not needed, f"{self.name} needs two classes. Use balanced_accuracy.")
        require(
            positive in known or not (positive or needed),
            f"Pass positive= the class to be found: one of {known}, not {positive or None!r}.",
        )
        self.positive = known.index(positive or counts.idxmin())
        self.tunes_threshold = two and self.name not in ("accuracy", "roc_auc")

    def show(self, score: float) -> str:
        """Write a score for a sentence."""
        return f"{score:.1%}" if "accuracy" in self.name else f"{score:.3f}"

    def answers(self, model: Any, X: pd.DataFrame) -> Any:
        """Return what the measure needs: a ranking for roc_auc, and otherwise classes."""
        return self.ranks(model, X) if self.name == "roc_auc" else model.predict(X)

    def ranks(self, model: Any, X: pd.DataFrame) -> Any:
        """Return a score a row, higher for the positive class; None if the model cannot rank."""
        return ranking_scores(model, X, [0, 1], self.positive)

    def best_threshold(self, y: np.ndarray, ranks: np.ndarray) -> tuple[float, float]:
        """Return the best gain from flagging the rows at or above a threshold, and the threshold.

        Flagging everybody and nobody are both tried, so a model that gives every row one score
        counts as a constant answer. (TunedThresholdClassifierCV would raise an error.)
        """
        cuts = [-np.inf, *np.quantile(ranks, np.linspace(0, 1, 201)), np.inf]
        yes, no = self.positive, 1 - self.positive
        gains = np.array([self.gain(y, np.where(ranks >= cut, yes, no)) for cut in cuts])
        tied = np.flatnonzero(gains == gains.max())
        return gains.max(), float(cuts[tied[len(tied) // 2]])

    def score(self, y: np.ndarray, answers: np.ndarray) -> float:
        """Return what ``sklearn.metrics`` would, but fast enough to try thousands of thresholds."""
        real, flagged = y == self.positive, answers == self.positive
        if self.name == "roc_auc":
            return float((rankdata(answers)[real].mean() - (real.sum() + 1) / 2) / np.sum(~real))
        if self.name == "f1":
            return float(2 * np.sum(real & flagged) / max(real.sum() + flagged.sum(), 1))
        if self.name == "miss_cost":
            return float(np.mean(self.miss_cost * (real & ~flagged) + (flagged & ~real)))
        if self.name == "balanced_accuracy":
            return float(np.average(y == answers, weights=1 / np.bincount(y)[y]))
        return float(np.mean(y == answers))

    def gain(self, y: np.ndarray, answers: np.ndarray) -> float:
        """Return the score, signed so that higher is better."""
        return self.sign * self.score(y, answers)

    def scorer(self, model: Any, X: pd.DataFrame, y: np.ndarray) -> float:
        """Return a fitted model's gain. scikit-learn takes this as ``scoring``."""
        return self.gain(y, self.answers(model, X))

    def best_constant(self, y: np.ndarray) -> int:
        """Return the class that does best as the answer for every row."""
        commonest_first = pd.Series(y).value_counts().index
        return int(max(commonest_first, key=lambda c: round(self.gain(y, np.full_like(y, c)), 12)))

    def interval(self, y: np.ndarray, answers: np.ndarray, units: Any) -> tuple[float, float]:
        """Return the 95% interval. Rows of one unit, such as a patient, are resampled together."""
        if self.name == "roc_auc":
            return measure_interval(self.name, y, answers, self.positive, units)[1:]
        if self.name == "miss_cost":
            ends = self._cost_interval(y, answers)
        else:
            ends = [*measure_interval(self.name, y, answers, self.positive)[1:]]
        if units is not None:  # Never narrower than it would be for independent rows.
            ends += bootstrap_interval(self.score, y, answers, groups=units, random_state=0)
        return max(float(min(ends)), 0.0), float(max(ends))

    def _cost_interval(self, y: np.ndarray, answers: np.ndarray) -> list[float]:
        """Add Wilson's margins for the misses and the false alarms, in squares.

        A bootstrap would be sure of itself whenever the test rows happened to hold no costly miss.
        """
        margins, real = [], y == self.positive
        for cost, wrong in [(self.miss_cost, real & (y != answers)), (1, ~real & (y != answers))]:
            ends = accuracy_interval(int(wrong.sum()), len(y))
            margins.append(cost * np.subtract(ends, wrong.mean()))
        below, above = np.hypot(*margins)
        return [self.score(y, answers) - below, self.score(y, answers) + above]

    def verdict(self, y: np.ndarray, answers: np.ndarray, constant: np.ndarray, units: Any) -> int:
        """Return 1 if the answers beat the constant on these rows, -1 if they lose, or else 0."""
        if self.name == "accuracy" and units is None:
            with warnings.catch_warnings(action="ignore"):  # These rows may lack a class.
                low, high = mcnemar_test(y, answers, constant)[1:3]
            return int(low > 0) - int(high < 0)

        def lead(y: np.ndarray, both: np.ndarray) -> float:
            return round(self.gain(y, both[:, 0]) - self.gain(y, both[:, 1]), 12)

        with warnings.catch_warnings(action="ignore"):  # The next check covers what it warns of.
            both = np.column_stack([answers, constant])
            low, high = bootstrap_interval(lead, y, both, groups=units, random_state=0)
        if low <= 0:
            return -int(high < 0)
        # On a few rows of a class the bootstrap takes luck for skill. So the answers must also
        # beat 97.5% of their own shuffles, in which the rows of a unit move together.
        unit = np.arange(len(y)) if units is None else pd.factorize(units, sort=True)[0]
        rng, in_order = np.random.default_rng(0), y[np.argsort(unit, kind="stable")]
        orders = (np.argsort(rng.random(len(y))[unit], kind="stable") for _ in range(999))
        luck = np.array([self.gain(in_order, answers[order]) for order in orders])
        return int(np.sum(luck >= self.gain(y, answers) - 1e-12) < 25)
