"""The threshold and calibration figures, against sampled rows, closed forms and scikit-learn."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal, norm
from sklearn import metrics
from sklearn.calibration import calibration_curve

from mlcourse.datasets import make_gaussians


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def counts_shown(state):
    return numbers(" ".join(re.findall(r">[TF][NP] ([\d,]+)<", "".join(state.pieces))))


def test_every_readout_follows_from_the_counts_on_show(built):
    without_flags = 0
    for (_, _, c), state in built("threshold").states.items():
        tn, fp, fn, tp = counts_shown(state)
        assert tn + fp + fn + tp == 10_000
        precision = [tp / (tp + fp)] if tp + fp else []
        without_flags += not precision
        expected = [tp / (tp + fn), fp / (fp + tn), *precision, (tp + tn) / 10_000]
        *shares, cost = numbers(state.readout)
        assert_allclose(np.divide(shares, 100), expected, rtol=0, atol=5.1e-4)
        assert cost == pytest.approx((fp + c * fn) / 10_000, abs=5.1e-4)
    assert without_flags


@pytest.mark.parametrize(("cut", "share", "c"), [(0, 0.5, 1), (-1.25, 0.1, 5), (0.75, 0.25, 20)])
def test_the_threshold_s_numbers_are_those_of_many_rows(built, drawn, cut, share, c):
    state = built("threshold").states[cut, share, c]
    n = 40_000
    sizes = [round(n * (1 - share)), round(n * share)]
    y = np.repeat([0, 1], sizes)
    evenly = np.concatenate([norm.ppf((np.arange(size) + 0.5) / size) for size in sizes])
    matrix = metrics.confusion_matrix(y, evenly + 2 * y - 1 > cut).ravel()
    cleared, alarms, missed, found = matrix
    recall, rate, precision = found / sizes[1], alarms / sizes[0], found / (found + alarms)
    *shares, cost = numbers(state.readout)
    assert_allclose(
        np.divide(shares, 100), [recall, rate, precision, (cleared + found) / n], 0, 1e-3
    )
    assert cost == pytest.approx((alarms + c * missed) / n, abs=0.002)
    assert_allclose(counts_shown(state), matrix * 10_000 / n, atol=1)
    assert_allclose(drawn(state, "threshold")[:, 0], cut, atol=0.03)
    for panel, point in [(2, [rate, recall]), (3, [recall, precision])]:
        curve = drawn(state, "every threshold", panel) / 100
        assert np.hypot(*(curve - point).T).min() < 0.03


def test_rare_positives_leave_the_roc_curve_still_and_sink_precision(built, drawn):
    even, rare = (built("threshold").states[0, share, 1] for share in (0.5, 0.01))
    roc = drawn(rare, "every threshold", 2) / 100
    assert_allclose(drawn(even, "every threshold", 2) / 100, roc)
    assert metrics.auc(*roc.T) == pytest.approx(norm.cdf(2**0.5), abs=0.01)
    assert numbers(even.readout)[2] > 80 > 6 > numbers(rare.readout)[2]


def test_the_ring_is_where_the_two_costs_balance(built, drawn):
    for (cut, share, c), state in built("threshold").states.items():
        if cut == 0:
            best = np.log((1 - share) / (c * share)) / 2
            assert drawn(state, "cheapest", 1)[0, 0] == pytest.approx(best, abs=0.15)


@pytest.mark.parametrize(("scale", "n"), [(1, 20_000), (2, 1000), (0.25, 100)])
def test_the_scaled_weights_get_scikit_learn_s_scores_and_curve(built, drawn, scale, n):
    X, y = (part[:n] for part in make_gaussians(20_000, variance=4, random_state=0))
    odds = multivariate_normal([4, 3], 4).pdf(X) / multivariate_normal([0, 0], 4).pdf(X)
    p = odds**scale / (1 + odds**scale)
    state = built("calibration").states[scale, n]
    expected = [
        metrics.log_loss(y, p),
        metrics.brier_score_loss(y, p),
        metrics.accuracy_score(y == 1, p > 0.5),
        metrics.roc_auc_score(y, p),
    ]
    assert_allclose(np.divide(numbers(state.readout), [1, 1, 100, 1]), expected, atol=6e-4)
    happened, said = calibration_curve(y, p, n_bins=10)
    assert_allclose(np.interp(said, *drawn(state, "the model").T / 100), happened, atol=0.02)


def test_scale_changes_only_the_scores_of_the_probabilities(built):
    states = built("calibration").states
    scores = {scale: numbers(states[scale, n].readout) for scale, n in states if n == 20_000}
    assert len({tuple(four[2:]) for four in scores.values()}) == 1
    assert min(scores, key=scores.get) == 1
