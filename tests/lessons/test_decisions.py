import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlcourse.lessons import plot_against_truth, plot_columns, plot_reliability, plot_sweep

SWEEP = pd.DataFrame(
    {"recall": [1, 0.8, 0.1], "specificity": [0, 0.7, 0.99], "precision": [0.2, 0.4, 0.7]},
    index=[-2, -1, 0],
)


def lines(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def test_both_curves_mark_the_same_threshold_and_share_one_legend():
    roc, precise = plot_sweep(SWEEP, share=0.2, marked=[-1.1])
    assert_allclose(lines(roc)["the model"], [[1, 1], [0.3, 0.8], [0.01, 0.1]])
    assert_allclose(lines(roc)["threshold −1"], [[0.3, 0.8]])
    assert_allclose(lines(precise)["threshold −1"], [[0.8, 0.4]])
    assert_allclose(lines(precise)["guessing"], [[0, 0.2], [1, 0.2]])
    roc.figure.draw_without_rendering()
    assert [len(legend.texts) for legend in roc.figure.legends] == [3]


def test_a_sweep_without_precision_is_refused():
    with pytest.raises(ValueError, match='"precision"'):
        plot_sweep(SWEEP.drop(columns="precision"), share=0.2)


def test_columns_differ_by_line_as_well_as_colour():
    ax = plot_columns(SWEEP, "Threshold", "Share")
    assert_allclose(lines(ax)["recall"], [[-2, 1], [-1, 0.8], [0, 0.1]])
    assert len({line.get_linestyle() for line in ax.lines}) == 3


def test_reliability_is_what_happened_against_what_was_said():
    ax = plot_reliability([-1, -1, 1, 1], {"mine": [0.12, 0.14, 0.16, 0.95]})
    assert_allclose(lines(ax)["mine"], [[0.14, 1 / 3], [0.95, 1]])


def test_the_truth_runs_across_and_the_prediction_up():
    ax = plot_against_truth([0.2, 0.7], {"bold": [0, 1]})
    assert_allclose(ax.collections[0].get_offsets(), [[0.2, 0], [0.7, 1]])


@pytest.mark.parametrize("plot", [plot_reliability, plot_against_truth])
@pytest.mark.parametrize("p", [[-2.0, 3.0], [[0.2, 0.8], [0.6, 0.4]], [0.5, float("nan")]])
def test_activations_and_both_columns_are_refused_with_the_remedy(plot, p):
    with pytest.raises(ValueError, match=r"'mine'.*predict_proba\(X\)\[:, 1\]"):
        plot([0, 1], {"mine": p})
