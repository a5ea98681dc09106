import numpy as np
import pandas as pd
import pytest

from mlcourse.lessons import plot_errors, plot_gaps, plot_grid_growth


def test_error_histograms_count_every_study_on_its_own_side_of_zero(ax):
    plot_errors({"_low": [-0.2, -0.1], "$high$": [0.1, 0.1, 0.1]}, ax=ax)
    low, high = (patch.get_data() for patch in ax.patches)
    assert low.values[low.edges[1:] < 0].sum() == low.values.sum() == 2
    assert high.values[high.edges[:-1] > 0].sum() == high.values.sum() == 3
    first, second = (text.get_text() for text in ax.get_legend().get_texts())
    assert first.endswith("_low (mean -0.150)")
    assert second == r"\$high\$ (mean +0.100)"


@pytest.mark.parametrize("errors", [{}, {"a": []}, {"a": [0.1, np.nan]}])
def test_missing_errors_are_refused(errors):
    with pytest.raises(ValueError, match="none missing"):
        plot_errors(errors)


def test_grid_growth_finds_its_columns_by_name(ax):
    heights = {"nested estimate": 0.6, "best score": 0.8, "true accuracy": 0.7}
    plot_grid_growth(pd.DataFrame(heights, index=[1, 24]), ax=ax)
    assert {line.get_label(): line.get_ydata()[0] for line in ax.lines} == heights
    assert [label.get_text() for label in ax.get_xticklabels()] == ["1", "24"]


def test_excesses_come_largest_first_with_two_standard_errors(ax):
    small = pd.DataFrame({"wrong way": [1, 3], "right way": [0, 0]})
    plot_gaps({"small": small, "large": small * 10}, ax=ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["large", "small"]
    assert [bar.get_width() for bar in ax.patches] == [20, 2, 0, 0]
    # The standard error of the mean of 1 and 3 is 1.
    assert np.allclose(np.array(ax.collections[0].get_segments())[:, :, 0], [[0, 40], [0, 4]])
