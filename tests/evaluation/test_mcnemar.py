import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mlcourse.evaluation import mcnemar_test

pytestmark = pytest.mark.filterwarnings("error")


def compare(only_a, only_b, total, **settings):
    y = np.arange(total) % 2
    a, b = y.copy(), y.copy()
    b[:only_a] ^= 1
    a[only_a : only_a + only_b] ^= 1
    return mcnemar_test(y, a, b, **settings)


def test_twenty_one_rows_against_seven():
    result = compare(21, 7, 200)
    assert (result.difference, result.p_value) == pytest.approx((0.07, 0.0125), abs=5e-5)
    assert result.verdict == "A is better"


def test_the_interval_is_walds_after_adding_one_row_to_each_side():
    leads = np.repeat([1, -1, 0], [22, 8, 172])
    expected = stats.norm.interval(0.9, leads.mean(), stats.sem(leads, ddof=0))
    assert compare(21, 7, 200, confidence=0.9)[1:3] == pytest.approx(expected)


def test_p_value_verdict_and_interval_agree_and_mirror():
    for only_a in range(14):
        for only_b in range(only_a + 1):
            result, swapped = compare(only_a, only_b, 40), compare(only_b, only_a, 40)
            exact = stats.binomtest(only_a, only_a + only_b).pvalue if only_a else 1
            assert result.p_value == swapped.p_value == pytest.approx(exact)
            assert (result.verdict == "A is better") == (exact < 0.05) == (result.low > 0)
            assert (swapped.verdict == "B is better") == (exact < 0.05)
            assert result.low == pytest.approx(-swapped.high)
            assert -1 <= result.low <= result.difference <= result.high <= 1


@pytest.mark.parametrize(("p_a", "p_b"), [(0.05, 0.05), (0.15, 0.03)])
def test_the_interval_covers_the_true_difference(p_a, p_b):
    draws = np.random.default_rng(0).multinomial(80, [p_a, p_b, 1 - p_a - p_b], 3000)
    counts, weights = np.unique(draws[:, :2], axis=0, return_counts=True)
    results = [compare(a, b, 80) for a, b in counts]
    assert np.average([r.low <= p_a - p_b <= r.high for r in results], weights=weights) > 0.94


def test_rows_that_both_get_wrong_are_no_evidence_even_if_the_answers_differ():
    assert mcnemar_test(list("abc") * 9, list("bca") * 9, pd.Series(list("cab") * 9)).p_value == 1


def test_recalls_are_compared_on_the_positive_rows():
    assert mcnemar_test([1] * 4, [1, 1, 1, 0], [1, 0, 0, 0]).difference == 0.5
    with pytest.raises(ValueError, match="true labels are 0"):
        mcnemar_test([0] * 4, [-1, -1, -1, 1], [-1, 1, 1, 1])


def test_bad_input_is_named():
    y = pd.Series([0, 0, 1, 1])
    with pytest.raises(ValueError, match="predicted_b answers with -1, 1, but .* are 0, 1"):
        mcnemar_test(y, y, 2 * y - 1)
    with pytest.raises(ValueError, match="y has 4 rows but predicted_a has 3"):
        mcnemar_test(y, y[:3], y)
    with pytest.raises(ValueError, match="predicted_b takes one value per row"):
        mcnemar_test(y, y, np.ones((4, 2)))
    with pytest.raises(ValueError, match="different orders"):
        mcnemar_test(y, y[::-1], y)
    with pytest.raises(ValueError, match="confidence"):
        mcnemar_test(y, y, y, confidence=95)
