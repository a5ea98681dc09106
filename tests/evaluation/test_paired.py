import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.datasets import make_moons
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.svm import SVC

from mlcourse.evaluation import corrected_t_test

A = [0.90, 0.85, 0.80, 0.95, 0.85]
B = [0.85, 0.85, 0.70, 0.85, 0.90]


def test_reproduces_the_example_published_by_scikit_learn():
    # "Statistical comparison of models using grid search" prints a one-sided p-value of 0.227.
    X, y = make_moons(noise=0.352, random_state=1, n_samples=100)
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    rbf, linear = (
        cross_val_score(SVC(kernel=kernel), X, y, cv=folds, scoring="roc_auc")
        for kernel in ("rbf", "linear")
    )
    result = corrected_t_test(rbf, linear, k=10)
    assert result.p_value / 2 == pytest.approx(0.227, abs=0.0005)
    assert result.verdict == "cannot tell"


@pytest.mark.parametrize(("k", "repeats"), [(2, 1), (5, 1), (5, 10), (10, 3)])
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_interval_is_scipys_paired_interval_widened(k, repeats, confidence):
    a, b = np.random.default_rng(0).uniform(size=(2, k * repeats))
    plain = stats.ttest_rel(a, b).confidence_interval(confidence)
    result = corrected_t_test(a, b, k=k, confidence=confidence)
    widening = np.sqrt(1 + k * repeats / (k - 1))
    assert result.difference == pytest.approx((plain.low + plain.high) / 2)
    assert result.high - result.low == pytest.approx((plain.high - plain.low) * widening)


def test_false_alarms_are_one_in_twenty_when_the_assumed_correlation_holds():
    k, n_trials = 5, 1500
    rng = np.random.default_rng(0)
    # A shared part with 1/k of the variance gives every two folds a correlation of 1/k.
    shared = rng.normal(size=(n_trials, 1)) * np.sqrt(1 / k)
    trials = shared + rng.normal(size=(n_trials, 20)) * np.sqrt(1 - 1 / k)
    alarms = [corrected_t_test(d, np.zeros(20), k=k).verdict != "cannot tell" for d in trials]
    assert np.mean(alarms) == pytest.approx(0.05, abs=0.017)


def test_verdict_interval_and_p_value_agree_and_mirror_when_models_swap():
    rng = np.random.default_rng(0)
    verdicts = set()
    for lead in np.linspace(-0.2, 0.2, 60):
        a, b = rng.normal([[0.7 + lead], [0.7]], 0.05, size=(2, 10))
        result, swapped = corrected_t_test(a, b, k=5), corrected_t_test(b, a, k=5)
        assert (result.verdict == "A is better") == (result.p_value < 0.05 and a.mean() > b.mean())
        assert (result.verdict == "cannot tell") == (result.low <= 0 <= result.high)
        assert (result.verdict == "A is better") == (swapped.verdict == "B is better")
        assert (result.low, result.p_value) == pytest.approx((-swapped.high, swapped.p_value))
        verdicts.add(result.verdict)
    assert len(verdicts) == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", [A, [0.0] * 5, [1.0] * 5])
def test_equal_scores_cannot_be_told_apart(scores):
    assert corrected_t_test(scores, scores, k=5) == (0, -np.inf, np.inf, 1, "cannot tell")


def test_the_same_lead_on_every_fold_is_not_taken_for_certainty():
    with pytest.warns(UserWarning, match="differ by 0.05 on every fold"):
        result = corrected_t_test([0.90, 0.85], [0.85, 0.80], k=2)
    assert result == (pytest.approx(0.05), -np.inf, np.inf, 1, "cannot tell")


def test_containers_and_units_do_not_change_the_answer():
    expected = corrected_t_test(A, B, k=5)
    assert corrected_t_test(pd.Series(A), tuple(B), k=np.int64(5)) == expected
    tiny = corrected_t_test(np.array(A) * 1e-15, np.array(B) * 1e-15, k=5)
    assert tiny.p_value == pytest.approx(expected.p_value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scores_b": B[:4]}, "5 scores and scores_b has 4"),
        ({"scores_a": [], "scores_b": []}, "got 0"),
        ({"scores_a": 0.87}, "scores_a must be a flat list"),
        ({"scores_b": [B]}, r"scores_b .* shape \(1, 5\)"),
        ({"scores_a": {"test_score": A}}, "scores_a must be a flat list"),
        ({"scores_a": ["good"] * 5}, "scores_a must be a flat list"),
        ({"scores_b": [np.nan, *B[1:]]}, "a fit failed"),
        ({"scores_a": [np.inf, *A[1:]]}, "a fit failed"),
        ({"k": 3}, "whole repeats of k=3.*val_share=0.2"),
        ({"k": None}, "either k or val_share"),
        ({"val_share": 0.2}, "either k or val_share"),
        ({"k": None, "val_share": 20}, "val_share must be"),
        ({"k": None, "val_share": 0.2, "scores_a": [1], "scores_b": [0]}, "mcnemar_test"),
        *[({"k": k}, "whole number of at least 2") for k in (1, 0, 2.5, True, "5")],
        *[({"confidence": c}, "confidence must be") for c in (95, 0, 1, np.nan, "0.95")],
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        corrected_t_test(**{"scores_a": A, "scores_b": B, "k": 5, **change})


@pytest.mark.parametrize(("splits", "share"), [(2, 0.5), (7, 0.3), (20, 0.2)])
def test_random_splits_are_corrected_by_their_share_and_not_their_number(splits, share):
    a, b = np.random.default_rng(0).uniform(size=(2, splits))
    t = stats.ttest_rel(a, b).statistic / np.sqrt(1 + splits * share / (1 - share))
    expected = 2 * stats.t.sf(abs(t), splits - 1)
    assert corrected_t_test(a, b, val_share=share).p_value == pytest.approx(expected)


def test_a_fifth_of_the_rows_is_corrected_like_five_folds():
    assert corrected_t_test(A, B, val_share=0.2) == pytest.approx(corrected_t_test(A, B, k=5))
