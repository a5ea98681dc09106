import numpy as np
import pandas as pd
import pytest

from mlcourse.lessons import plot_ranges

TABLE = pd.DataFrame({"low": [0.1, 0.5], "score": [0.3, 0.6], "high": [0.4, 0.9]}, ["a", "$b$"])


def test_each_row_is_a_dot_on_its_bar_with_the_first_on_top():
    ax = plot_ranges(TABLE, "Recall", "interval", guide=("everybody", 0.7))
    dots, guide = ax.lines
    assert dots.get_xydata().tolist() == [[0.3, 0], [0.6, 1]]
    assert np.array(ax.collections[0].get_segments())[..., 0].tolist() == [[0.1, 0.4], [0.5, 0.9]]
    assert list(guide.get_xdata()) == [0.7, 0.7]
    assert ax.yaxis_inverted()
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["a", r"\$b\$"]


def test_there_is_one_legend_and_no_box():
    ax = plot_ranges(TABLE, "Recall", "interval")
    ax.figure.draw_without_rendering()
    (legend,) = ax.figure.legends
    assert [text.get_text() for text in legend.texts] == ["interval", "measured"]
    assert not any(spine.get_visible() for spine in ax.spines.values())


@pytest.mark.parametrize("table", [TABLE[:0], TABLE.drop(columns="low")])
def test_a_table_with_nothing_to_draw_is_refused(table):
    with pytest.raises(ValueError, match='"score", "low" and "high"'):
        plot_ranges(table, "Recall", "interval")
