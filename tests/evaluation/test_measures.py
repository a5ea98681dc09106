import pickle

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics

from mlcourse.evaluation import formulas
from mlcourse.evaluation.measures import (
    ACCURACY,
    BALANCED_ACCURACY,
    F1,
    PRECISION,
    RECALL,
    ROC_AUC,
    SPECIFICITY,
    mean_cost,
)
from mlcourse.evaluation.shares import share_interval
from mlcourse.evaluation.stretches import stretches_of_time

pytestmark = pytest.mark.filterwarnings("error")
MEASURES = [ACCURACY, BALANCED_ACCURACY, RECALL, SPECIFICITY, PRECISION, F1, ROC_AUC, mean_cost(4)]
every_measure = pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.name)
RNG = np.random.default_rng(0)
Y = (RNG.random(300) < 0.3).astype(int)
SCORES = np.round(1.5 * Y + RNG.normal(size=300), 1)  # with ties
FLAGGED = (SCORES > 0.75).astype(int)


def answers_for(measure):
    return SCORES if measure.needs_ranking else FLAGGED


def by_scikit_learn(measure, weights=None):
    if measure.name == "specificity":
        return metrics.recall_score(Y, FLAGGED, pos_label=0, sample_weight=weights)
    if measure.name == "miss_cost":
        shares = metrics.confusion_matrix(Y, FLAGGED, normalize="all", sample_weight=weights)
        return shares[0, 1] + 4 * shares[1, 0]
    metric = getattr(metrics, f"{measure.name}_score")
    return metric(Y, answers_for(measure), sample_weight=weights)


@every_measure
def test_scores_are_scikit_learns_with_any_weights_and_after_pickling(measure):
    copy = pickle.loads(pickle.dumps(measure))
    assert copy == measure
    assert copy.score(Y, answers_for(measure), 1) == pytest.approx(by_scikit_learn(measure))
    weights = np.random.default_rng(1).exponential(size=(2, 300))
    found = measure.formula(*measure.rows(Y, answers_for(measure), 1), weights)
    assert found == pytest.approx([by_scikit_learn(measure, each) for each in weights])


def test_recall_serves_each_of_many_classes():
    y, predicted = np.random.default_rng(0).choice(["a", "b", "c"], (2, 60))
    found = [RECALL.score(y, predicted, label) for label in "abc"]
    assert found == pytest.approx(metrics.recall_score(y, predicted, average=None))


def test_a_lower_cost_is_a_higher_gain():
    assert mean_cost(4).gain(Y, Y, 1) > mean_cost(4).gain(Y, FLAGGED, 1)
    assert mean_cost(4) != mean_cost(5)


def test_a_gap_between_percentages_is_written_in_points():
    assert ACCURACY.show_difference(-0.025) == "−2.5"
    assert F1.show_difference(-1e-9) == "0.000"


@every_measure
def test_copies_of_a_row_in_one_group_add_no_certainty(measure):
    alone = measure.interval(Y, answers_for(measure), 1)
    copies = np.tile(Y, 4), np.tile(answers_for(measure), 4)
    grouped = measure.interval(*copies, 1, groups=np.arange(1200) % 300)
    assert np.ptp(grouped) == pytest.approx(np.ptp(alone), rel=0.15)


@every_measure
def test_there_is_always_an_interval_and_it_holds_the_score(measure):
    rng = np.random.default_rng(0)
    for _ in range(40):
        n = rng.integers(1, 12)
        y, guesses = rng.random((2, n)) < rng.choice([0, 0.5, 1], (2, 1))
        answers = [y, guesses][rng.integers(2)]
        groups = [None, np.zeros(n), rng.integers(3, size=n)][rng.integers(3)]
        low, high = measure.interval(y, answers, True, groups)
        score = measure.score(y, answers, True)
        assert 0 <= low < high - 0.1
        assert np.isnan(score) or low <= score <= high


@pytest.mark.parametrize("n", [1, 2, 3, 5, 10, 20, 100])
def test_a_share_is_covered_nine_times_in_ten_whatever_its_true_value(n):
    low, high = np.transpose([share_interval(np.arange(n) < hits) for hits in range(n + 1)])
    truth = np.linspace(0.0005, 0.9995, 1000)[:, None]
    chances = stats.binom.pmf(np.arange(n + 1), n, truth)
    coverage = np.sum(chances * ((low <= truth) & (truth <= high)), axis=1)
    assert coverage.min() > 0.9
    assert coverage.mean() > 0.945


@pytest.mark.parametrize("right", [0, 3, 9, 12])
def test_groups_that_are_wholly_right_or_wrong_get_the_mid_p_interval(right):
    def tail(p):
        return stats.binom.cdf(right - 1, 12, p) + stats.binom.pmf(right, 12, p) / 2

    low = optimize.brentq(lambda p: tail(p) - 0.975, 0, 1) if right > 0 else 0
    high = optimize.brentq(lambda p: tail(p) - 0.025, 0, 1) if right < 12 else 1
    groups = np.arange(120) // 10
    found = ACCURACY.interval(np.ones(120, bool), groups < right, groups=groups)
    assert found == pytest.approx((low, high), abs=0.025)


def test_on_plenty_of_rows_the_areas_interval_is_close_to_the_plain_bootstraps():
    times_drawn = np.random.default_rng(1).multinomial(300, np.full(300, 1 / 300), 2000)
    plain = np.percentile(formulas.roc_area(Y == 1, SCORES, times_drawn), [2.5, 97.5])
    assert ROC_AUC.interval(Y, SCORES, 1) == pytest.approx(plain, abs=0.012)


def test_many_large_groups_of_independent_rows_give_the_area_a_narrow_interval():
    rng, real = np.random.default_rng(0), np.arange(20_000) % 2 == 1
    low, high = ROC_AUC.interval(real, rng.normal(real), True, groups=np.arange(20_000) // 100)
    assert low < stats.norm.cdf(0.5**0.5) < high < low + 0.05


@pytest.mark.parametrize(("n_positive", "spread"), [(3, 1), (8, 3), (30, 3)])
def test_the_areas_interval_covers_with_few_positive_rows(n_positive, spread):
    rng, real = np.random.default_rng(0), np.arange(150) < n_positive
    truth = stats.norm.cdf(2 / np.hypot(1, spread))
    draws = rng.normal(2 * real, np.where(real, spread, 1), size=(200, 150))
    low, high = np.transpose([ROC_AUC.interval(real, scores, True) for scores in draws])
    assert np.mean((low <= truth) & (truth <= high)) > 0.9


@pytest.mark.parametrize("truth", [0.4, 0.8, 0.95])
def test_balanced_accuracy_is_covered_with_many_small_classes(truth):
    rng, y = np.random.default_rng(0), np.arange(24) // 2
    draws = np.where(rng.random((150, 24)) < truth, y, y - 1)
    low, high = np.transpose([BALANCED_ACCURACY.interval(y, predicted) for predicted in draws])
    assert np.mean((low <= truth) & (truth <= high)) > 0.92


def test_stretches_follow_the_times_and_never_part_a_tie():
    times = np.random.default_rng(0).integers(500, 560, size=100)
    stretches = stretches_of_time(times)
    assert set(stretches) == set(range(10))
    assert (np.diff(stretches[np.argsort(times)]) >= 0).all()
    assert len(set(zip(times, stretches, strict=True))) == len(set(times))


def test_mistakes_in_long_runs_make_for_fewer_stretches_in_any_order_of_the_rows():
    times = np.random.default_rng(0).permutation(100)
    scattered, in_runs = times % 5 != 0, times // 10 % 2 == 0
    assert len(set(stretches_of_time(times, scattered))) == 10
    assert len(set(stretches_of_time(times, np.ones(100)))) == 10
    # Of 99 neighbours 90 agree, so the correlation is 0.81, and the rows are worth about ten.
    assert len(set(stretches_of_time(times, in_runs))) == 2
