import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from mlcourse.evaluation import bootstrap_interval

pytestmark = pytest.mark.filterwarnings("error")
Y = np.arange(200) % 2
PREDICTED = np.where(np.arange(200) < 50, 1 - Y, Y)


def accuracy(y, predicted):
    return np.mean(y == predicted)


def recall(y, predicted):
    return predicted[y == 1].mean()


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("mlcourse.evaluation.resampling.RESAMPLES", 150)


@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_on_plenty_of_rows_it_is_close_to_scipys_paired_percentile_interval(confidence):
    settings = {"n_resamples": 1000, "method": "percentile", "confidence_level": confidence}
    rng = np.random.RandomState(3)
    expected = stats.bootstrap((Y, PREDICTED), recall, paired=True, random_state=rng, **settings)
    found = bootstrap_interval(recall, Y, PREDICTED, confidence=confidence, random_state=3)
    assert found == pytest.approx(tuple(expected.confidence_interval), abs=0.015)


def test_copies_of_a_row_in_one_group_add_no_certainty():
    alone = bootstrap_interval(accuracy, Y, PREDICTED, random_state=0)
    copies, groups = (np.tile(Y, 4), np.tile(PREDICTED, 4)), np.tile(np.arange(200), 4).astype(str)
    grouped = bootstrap_interval(accuracy, *copies, groups=groups, random_state=0)
    assert grouped == pytest.approx(alone, abs=0.01)
    ungrouped = bootstrap_interval(accuracy, *copies, random_state=0)
    assert np.ptp(ungrouped) == pytest.approx(np.ptp(alone) / 2, rel=0.15)


@pytest.mark.filterwarnings("ignore")
def test_whole_groups_cover_the_true_accuracy(quick):
    rng, covered = np.random.default_rng(0), []
    groups = np.arange(400) // 8
    for _ in range(60):
        right = rng.random(400) < rng.beta(1.5, 0.5, 50)[groups]
        low, high = bootstrap_interval(accuracy, np.ones(400), right, groups=groups, random_state=0)
        covered.append(low <= 0.75 <= high)
    assert np.mean(covered) > 0.85


@pytest.mark.parametrize("label", [1, 0, True, -1.0, "ill"])
def test_a_perfect_score_on_one_class_gets_the_mid_p_interval(label):
    y = np.full(40, label)
    low, high = bootstrap_interval(accuracy, y, y, random_state=0)
    assert (low, high) == pytest.approx((0.05 ** (1 / 40), 1), abs=0.026)


@pytest.mark.parametrize("metric", [recall_score, roc_auc_score])
def test_two_positive_rows_prove_little(metric, quick):
    y = np.arange(40) < 2
    low, high = bootstrap_interval(metric, y, y, random_state=0)
    assert low < 0.7
    assert high == 1


@pytest.mark.parametrize("dtype", [bool, "boolean", "Int64", "category", object])
def test_the_metric_gets_arrays_that_can_serve_as_masks(dtype, quick):
    def masked_recall(y, predicted):
        return predicted[y].mean()

    expected = bootstrap_interval(recall, Y, PREDICTED, random_state=0)
    predicted = pd.Series(PREDICTED).astype(dtype)
    assert bootstrap_interval(masked_recall, Y == 1, predicted, random_state=0) == expected


@pytest.mark.parametrize("metric", [precision_score, recall_score, roc_auc_score])
def test_a_model_that_flags_nobody_still_gets_an_interval(metric, quick):
    low, high = bootstrap_interval(metric, Y[:20], np.zeros(20, int), random_state=0)
    assert high > low + 0.05


@pytest.mark.parametrize("n_classes", [3, 12])
def test_a_metric_may_take_a_probability_for_each_class(n_classes):
    y = np.arange(300) % n_classes
    probabilities = np.random.default_rng(0).dirichlet(np.ones(n_classes), 300)

    def mean_probability(y, probabilities):
        return probabilities[np.arange(len(y)), y].mean()

    own = probabilities[np.arange(300), y]
    expected = stats.norm.interval(0.95, own.mean(), stats.sem(own))
    found = bootstrap_interval(mean_probability, y, probabilities, random_state=0)
    assert found == pytest.approx(expected, abs=0.006)


def test_a_total_is_resampled_at_the_size_of_the_test_set():
    found = bootstrap_interval(lambda y, p: np.sum(y != p), Y, PREDICTED, random_state=0)
    assert found == pytest.approx(stats.binom.ppf([0.025, 0.975], 200, 0.25), abs=2)


@pytest.mark.parametrize("n_classes", [3, 30])
def test_many_classes_do_not_widen_the_interval_for_accuracy(n_classes):
    y = (np.arange(200) % n_classes).astype(str).astype(object)
    predicted = np.where(np.arange(200) < 50, np.roll(y, -1), y)
    found = bootstrap_interval(accuracy, y, predicted, random_state=0)
    assert found == pytest.approx(stats.binom.ppf([0.025, 0.975], 200, 0.75) / 200, abs=0.011)


def test_a_metric_may_take_several_columns_for_each_row():
    both = pd.DataFrame({"a": Y, "b": PREDICTED})
    low, high = bootstrap_interval(
        lambda y, p: accuracy(y, p[:, 0]) - accuracy(y, p[:, 1]), Y, both, random_state=0
    )
    assert (low, high) == pytest.approx(stats.binom.ppf([0.025, 0.975], 200, 0.25) / 200, abs=0.011)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metric": "f1"}, "metric is a function"),
        ({"metric": np.equal}, "one number"),
        ({"metric": lambda y, p: np.nan}, "no value"),
        ({"predicted": Y[:9]}, "y has 200 rows but predicted has 9"),
        ({"predicted": np.where(Y, np.nan, 0)}, "missing values"),
        ({"predicted": 0.8}, "predicted must"),
        ({"metric": lambda y, p: 0.5}, "0.5 on nearly every resample"),
        ({"groups": Y[:9]}, "groups has 9"),
        ({"y": []}, "y .* is empty"),
        ({"confidence": 95}, "confidence"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bootstrap_interval(**{"metric": accuracy, "y": Y, "predicted": PREDICTED, **change})
