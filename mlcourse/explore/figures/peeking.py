"""Try more and more models on one test set."""

import numpy as np

from mlcourse.classifiers import AveragedPerceptron
from mlcourse.comparison import true_error
from mlcourse.datasets import make_gaussians
from mlcourse.explore.axes import Axes, Axis, Mark
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import band, bead, cursor, curve, dots
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, percent, role_style

VARIANCE = 12
TRIED = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200]
TEST_ROWS = [20, 100, 500]
N_TEST_SETS = 1000
DRAWS = range(10)
REPORTED = role_style("test", "winner, reported")
TRUE = role_style("true", "winner, true")
MODEL = Style("one model, reported", REPORTED.colour, width=4.5, opacity=0.5)
OPTIMISM = Style("optimism", REPORTED.colour, width=0, fill=0.18)


def peeking() -> Figure:
    """Keep the best of many models on one test set, and see its reported and true scores part.

    Each of the 200 models is an averaged perceptron, trained on 50 rows of its own from
    ``make_gaussians(variance=12)``, so its true accuracy has a closed form. The experiment is
    repeated with 1,000 test sets, each trying the models in a new order; the draw picks one.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.peeking()
    <Interactive figure: Peeking at the test set>
    """
    truths, scores = experiments()
    tried, stops = np.arange(1, TRIED[-1] + 1), np.array(TRIED)
    along = Axis("models tried (log scale)", 0.8, 250, ticks=[1, 3, 10, 30, 100], log=True)
    lowest = min(score[DRAWS].min() for score in scores.values())
    one = Axes(along, Axis("accuracy", lowest - 0.03, 1.03, template="{:.0%}"))
    many = Axes(along, Axis("accuracy", 0.7, 0.86, template="{:.0%}"))

    # The two scores of the winner so far: a row for each test set, a column for each model tried.
    reported, true = {}, {}
    for n, score in scores.items():
        reported[n] = np.maximum.accumulate(score, axis=1)
        is_record = np.diff(reported[n], prepend=-1) > 0
        winners = np.maximum.accumulate(np.where(is_record, tried - 1, 0), axis=1)
        true[n] = np.take_along_axis(truths, winners, axis=1)
    averages = {n: (reported[n].mean(axis=0), true[n].mean(axis=0)) for n in TEST_ROWS}

    def parting(
        axes: Axes, at: np.ndarray, m: int, high: np.ndarray, low: np.ndarray
    ) -> list[Mark]:
        return [
            curve(axes, at, high[at - 1], REPORTED),
            curve(axes, at, low[at - 1], TRUE),
            cursor(axes, m, veil=True),
            bead(axes, m, low[m - 1], TRUE),
            bead(axes, m, high[m - 1], REPORTED),
        ]

    def show(m: int, n: int, draw: int) -> State:
        mean_reported, mean_true = averages[n]
        return State(
            f"The best of {m} reports {percent(reported[n][draw, m - 1])}; its true accuracy is "
            f"{percent(true[n][draw, m - 1])}. On average: {percent(mean_reported[m - 1])} "
            f"reported, {percent(mean_true[m - 1])} true.",
            one.panel(
                f"This test set of {n} rows",
                dots(one, tried, scores[n][draw], MODEL),
                *parting(one, tried, m, reported[n][draw], true[n][draw]),
            ),
            many.panel(
                f"The average of {N_TEST_SETS:,} test sets",
                band(many, stops, mean_true[stops - 1], mean_reported[stops - 1], OPTIMISM),
                *parting(many, stops, m, mean_reported, mean_true),
            ),
        )

    # Open on the draw most like the average, so that the still is no freak.
    typical = min(
        DRAWS, key=lambda draw: abs(reported[20][draw] - averages[20][0])[stops - 1].sum()
    )
    controls = [
        Control("Models tried", TRIED, 20),
        Control("Test rows", TEST_ROWS, 20, "menu"),
        Control("Draw", DRAWS, typical),
    ]
    return Figure("Peeking at the test set", controls, show)


def experiments(seed: int = 0) -> tuple[np.ndarray, dict[int, np.ndarray]]:
    """Return the true accuracies, and the test accuracies for each size of test set.

    Each array has a row for each test set, and a column for each model in the order tried.
    """
    rng = np.random.default_rng(seed)

    def sample(n: int) -> tuple[np.ndarray, np.ndarray]:
        return make_gaussians(n, variance=VARIANCE, random_state=int(rng.integers(2**31)))

    models = [AveragedPerceptron(max_iter=5).fit(*sample(50)) for _ in range(TRIED[-1])]
    weights, biases = np.array([m.w for m in models]).T, np.array([m.b for m in models])
    truth = np.array([1 - true_error(m.w, m.b, VARIANCE) for m in models])
    orders = np.array([rng.permutation(len(models)) for _ in range(N_TEST_SETS)])

    def test_scores(n: int) -> np.ndarray:
        test_sets = zip(
            *(np.split(each, N_TEST_SETS) for each in sample(n * N_TEST_SETS)), strict=True
        )
        scores = [((X @ weights > -biases) == (y[:, None] > 0)).mean(axis=0) for X, y in test_sets]
        return np.take_along_axis(np.array(scores), orders, axis=1)

    return truth[orders], {n: test_scores(n) for n in TEST_ROWS}
