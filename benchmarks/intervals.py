"""How often each 95% interval holds the truth, and how wide it is, as Markdown tables.

python benchmarks/intervals.py measures [TEST_SETS]    Measure.interval, and so Study and report
python benchmarks/intervals.py bootstrap [TEST_SETS]   bootstrap_interval, and the plain bootstrap
python benchmarks/intervals.py classes [TEST_SETS]     both kinds of interval, with many classes
python benchmarks/intervals.py baseline [TEST_SETS]    wins over the baseline, false and true

In each world, one fixed model gives every row a normally distributed score and flags the rows above
a threshold. So the true value of every measure has a closed form.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.stats import norm
from threadpoolctl import threadpool_limits

from mlcourse.evaluation import bootstrap_interval, measures
from mlcourse.evaluation.baseline import against_baseline
from mlcourse.evaluation.stretches import stretches_of_time

MISS_COST = 10
MEASURES = [
    measures.ACCURACY,
    measures.BALANCED_ACCURACY,
    measures.RECALL,
    measures.SPECIFICITY,
    measures.PRECISION,
    measures.F1,
    measures.ROC_AUC,
    measures.mean_cost(MISS_COST),
]


@dataclass(frozen=True)
class World:
    """A way to draw test sets. Those that lack a class are drawn again, as Study refuses them."""

    rows: int
    positives: float  # Their share of the rows.
    skill: float  # How far apart the classes' mean scores are.
    spread: float = 1  # The standard deviation of the positive rows' scores. The others' is 1.
    groups: int = 0
    uneven: bool = False  # Whether the groups' sizes are log-normal, and not equal.
    one_label: bool = False  # Whether the rows of a group share their label.
    in_time: bool = False
    correlation: float = 0  # Between the rows of a group, or a row and the one before.

    def __str__(self) -> str:
        words = [f"{self.rows:,} rows", f"{self.positives:.0%} positive", f"skill {self.skill:g}"]
        if self.spread != 1:
            words.append(f"spread {self.spread:g}")
        if self.groups:
            words.append(f"{self.groups} {'uneven' if self.uneven else 'even'} groups")
        if self.one_label:
            words.append("one label each")
        if self.in_time:
            words.append("in time")
        if self.groups or self.in_time:
            words.append(f"correlation {self.correlation:g}")
        return ", ".join(words)

    def draw(self, rng, measure):
        """Return the labels, the model's answers, and the groups or None."""
        while True:
            y, noise, groups = self._labels_and_noise(rng)
            if 0 < y.sum() < len(y):
                break
        # The noise pushes either class towards the other, so a hard group is hard for both.
        scores = np.where(y, self.skill / 2 - self.spread * noise, noise - self.skill / 2)
        if self.in_time:
            groups = stretches_of_time(np.arange(self.rows), right=(scores > 0) == y)
        answers = scores if measure.needs_ranking else (scores > 0).astype(int)
        return y.astype(int), answers, groups

    def _labels_and_noise(self, rng):
        if self.in_time:
            steps = rng.normal(size=(2, self.rows + 200)) * np.sqrt(1 - self.correlation**2)
            label_walk, noise = lfilter([1], [1, -self.correlation], steps)[:, 200:]
            y = label_walk < norm.ppf(self.positives)
            return y, noise, None

        y = rng.random(self.rows) < self.positives
        noise = rng.normal(size=self.rows)
        if not self.groups:
            return y, noise, None

        sizes = rng.lognormal(sigma=float(self.uneven), size=self.groups)
        ends = np.cumsum(sizes) / sizes.sum() * self.rows
        groups = np.searchsorted(ends, np.arange(self.rows) + 0.5)
        if self.one_label:
            y = y[groups]
        shared = rng.normal(size=self.groups)[groups]
        noise = np.sqrt(self.correlation) * shared + np.sqrt(1 - self.correlation) * noise
        return y, noise, groups

    def truth(self, measure) -> float:
        """Return the score on endless fresh rows."""
        recall = norm.cdf(self.skill / 2 / self.spread)
        specificity = norm.cdf(self.skill / 2)
        found, missed = self.positives * recall, self.positives * (1 - recall)
        false_alarms = (1 - self.positives) * (1 - specificity)
        return {
            "accuracy": 1 - missed - false_alarms,
            "balanced_accuracy": (recall + specificity) / 2,
            "recall": recall,
            "specificity": specificity,
            "precision": found / (found + false_alarms),
            "f1": 2 * found / (2 * found + missed + false_alarms),
            "roc_auc": norm.cdf(self.skill / np.hypot(1, self.spread)),
            "miss_cost": MISS_COST * missed + false_alarms,
        }[measure.name]


INDEPENDENT = [
    World(5, 0.5, 1.7),
    World(50, 0.5, 1.7),
    World(150, 0.02, 1.7),
    World(150, 0.05, 1.7),
    World(150, 0.05, 1.7, spread=3),
    World(100, 0.1, 2.6),
    World(150, 0.2, 1.7),
    World(150, 0.2, 3, spread=3),
    World(600, 0.3, 1.7),
]
GROUPED = [
    World(50, 0.5, 1.7, groups=10, uneven=True, one_label=True, correlation=0.8),
    World(400, 0.5, 1.7, groups=80, uneven=True, one_label=True, correlation=0.8),
    World(40, 0.5, 1.7, groups=2, correlation=0.5),
    World(100, 0.5, 1.7, groups=5, correlation=0.1),
    World(100, 0.5, 2.6, groups=5, correlation=0.95),
    World(200, 0.1, 1.7, groups=10, uneven=True, correlation=0.5),
    World(200, 0.1, 1.7, groups=20, one_label=True, correlation=0.95),
    World(250, 0.3, 1.7, groups=50, correlation=0.3),
    World(250, 0.3, 1.7, groups=50, uneven=True, correlation=0.95),
]
IN_TIME = [
    World(100, 0.5, 1.7, in_time=True),
    World(100, 0.5, 1.7, in_time=True, correlation=0.8),
    World(100, 0.1, 1.7, in_time=True, correlation=0.8),
    World(100, 0.5, 1.7, in_time=True, correlation=0.9),
    World(1000, 0.5, 1.7, in_time=True, correlation=0.8),
]


def at_three_skills(worlds):
    """Return each world with a useless model, with its own, and with a nearly perfect one."""
    return [replace(world, skill=skill) for world in worlds for skill in (0, world.skill, 4)]


def coverage(world, measure, interval, test_sets):
    """Return how often ``interval(measure, y, answers, groups)`` covers, and its mean width."""
    rng = np.random.default_rng(list(str(world).encode()))
    ends = []
    for _ in range(test_sets):
        y, answers, groups = world.draw(rng, measure)
        ends.append(interval(measure, y, answers, groups))
    low, high = np.transpose(ends)
    truth = world.truth(measure)
    return np.mean((low <= truth) & (truth <= high)), np.mean(high - low)


def print_coverage(worlds, columns, test_sets):
    """Print a table with a line for each world. ``columns`` maps titles to (measure, interval)."""
    print(f"Coverage and (mean width), in {test_sets} test sets a world.\n")
    print("| World | " + " | ".join(columns) + " |\n" + "|---" * (1 + len(columns)) + "|")
    covered = []
    for world in worlds:
        cells = [coverage(world, *column, test_sets) for column in columns.values()]
        covered.append([share for share, _ in cells])
        texts = [f"{share:.0%} ({width:.2f})" for share, width in cells]
        print(f"| {world} | {' | '.join(texts)} |", flush=True)
    for name, shares in pd.DataFrame(covered).agg(["min", "mean"]).iterrows():
        print(f"| **{name}** | " + " | ".join(f"{share:.1%}" for share in shares) + " |")


def own_interval(measure, y, answers, groups):
    return measure.interval(y, answers, 1, groups)


def our_bootstrap(measure, y, answers, groups):
    def metric(y, answers):
        return measure.score(y, answers, 1)

    return bootstrap_interval(metric, y, answers, groups=groups, random_state=0)


def plain_bootstrap(measure, y, answers, groups):
    """The percentile interval, from drawing rows or whole groups with replacement."""
    group = np.arange(len(y)) if groups is None else pd.factorize(groups)[0]
    n_groups = group.max() + 1
    times_drawn = np.random.default_rng(0).multinomial(n_groups, [1 / n_groups] * n_groups, 1000)
    scores = measure.formula(*measure.rows(y, answers, 1), times_drawn[:, group].astype(float))
    return np.nanpercentile(scores, [2.5, 97.5]) if np.isfinite(scores).any() else (0, 1)


def of_measures(test_sets=300):
    columns = {measure.title: (measure, own_interval) for measure in MEASURES}
    print_coverage(at_three_skills(INDEPENDENT + GROUPED + IN_TIME), columns, test_sets)


def of_bootstrap(test_sets=100):
    columns = {}
    for measure in [measures.RECALL, measures.F1, measures.ROC_AUC]:
        columns[measure.title] = (measure, our_bootstrap)
        columns[f"{measure.title}, plain"] = (measure, plain_bootstrap)
    print_coverage(INDEPENDENT + GROUPED, columns, test_sets)


@dataclass(frozen=True)
class ManyClasses:
    """Classes of equal size. A wrong answer is any other class, at random."""

    classes: int
    rows_each: int
    recall: float

    def __str__(self) -> str:
        return f"{self.classes} classes of {self.rows_each} rows, recall {self.recall:.0%}"

    def draw(self, rng, measure):
        y = np.repeat(np.arange(self.classes), self.rows_each)
        wrong = (y + rng.integers(1, self.classes, size=len(y))) % self.classes
        return y, np.where(rng.random(len(y)) < self.recall, y, wrong), None

    def truth(self, measure) -> float:
        return self.recall


def of_classes(test_sets=100):
    worlds = []
    for classes, rows_each in [(3, 3), (3, 20), (10, 3), (10, 10), (30, 2)]:
        worlds += [ManyClasses(classes, rows_each, recall) for recall in (0.4, 0.8, 0.95)]
    columns = {
        "balanced accuracy": (measures.BALANCED_ACCURACY, own_interval),
        "by bootstrap_interval": (measures.BALANCED_ACCURACY, our_bootstrap),
    }
    print_coverage(worlds, columns, test_sets)


def share_of_wins(world, measure, test_sets):
    """Return how often the model is said to beat the constant answer that is truly the best."""
    if measure.name == "accuracy":
        constant = int(world.positives > 0.5)
    elif measure.name == "miss_cost":
        constant = int(world.positives > 1 / (1 + MISS_COST))
    else:
        constant = 1
    rng = np.random.default_rng(list(str(world).encode()))
    wins = 0
    for _ in range(test_sets):
        y, answers, groups = world.draw(rng, measure)
        verdict = against_baseline(measure, y, answers, np.full(len(y), constant), 1, groups)
        wins += verdict == "better"
    return wins / test_sets


def of_baseline(test_sets=300):
    chosen = [measures.ACCURACY, measures.BALANCED_ACCURACY, *MEASURES[-3:]]
    print(f"Wins with no skill / with skill, in {test_sets} test sets a world.\n")
    print("| World | " + " | ".join(m.title for m in chosen) + " |\n" + "|---" * 6 + "|")
    for world in INDEPENDENT + GROUPED + IN_TIME:
        cells = []
        for measure in chosen:
            false_wins = share_of_wins(replace(world, skill=0), measure, test_sets)
            cells.append(f"{false_wins:.1%} / {share_of_wins(world, measure, test_sets):.0%}")
        print(f"| {world} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    TABLES = {
        "measures": of_measures,
        "bootstrap": of_bootstrap,
        "classes": of_classes,
        "baseline": of_baseline,
    }
    with threadpool_limits(1):
        for name in sys.argv[1:2] or TABLES:
            TABLES[name](*map(int, sys.argv[2:]))
            print()
