"""What the site does with a figure. tests/browser/test_static_figures.py looks at the real ones."""

import numpy as np
import pytest
from coursesite.drawing import as_svg, on_a_phone
from matplotlib.legend import Legend
from matplotlib.text import Text

from mlcourse.lessons import plot_neuron, plot_pocket_flowchart, plot_weights, plot_workflow
from mlcourse.plots import panels, plot_data

X, Y = [[0, 0], [4, 3]], ["a long name for a class", "and a longer one for the other"]


def test_panels_go_one_below_another_with_their_labels_and_then_go_back():
    left, right = panels(1, 2, sharey=True)
    for ax in (left, right):
        plot_data(X, Y, ax=ax)
    figure = left.figure
    with on_a_phone(figure):
        assert 'width="252pt"' in as_svg(figure)
        assert right.bbox.y1 < left.bbox.y0 and right.bbox.x0 == pytest.approx(left.bbox.x0)
        assert right.yaxis.label.get_visible() and right.get_yticklabels()
        [legend] = filter(Legend.get_visible, figure.findobj(Legend))
        assert figure.bbox.count_contains(legend.get_window_extent().corners()) == 4
    figure.draw_without_rendering()
    assert left.bbox.x1 < right.bbox.x0 and not right.yaxis.label.get_visible()
    assert left.get_yticklabels() and not right.get_yticklabels()


def test_a_right_angle_stays_one_and_the_rows_still_fill_the_panel():
    ax = plot_weights([1, 2], -5, ax=plot_data(X, Y))
    as_svg(ax.figure)
    with on_a_phone(ax.figure):
        as_svg(ax.figure)
        across, up = np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
        assert across == pytest.approx(up, rel=0.01)
        assert 4 < np.ptp(ax.get_xlim()) < 5.5


@pytest.mark.parametrize("plot", [plot_neuron, plot_pocket_flowchart, plot_workflow])
def test_a_diagrams_words_fit_a_phone_and_are_ten_pixels_high(plot):
    ax = plot()
    with on_a_phone(ax.figure):
        ax.figure.draw_without_rendering()
        boxes = [Text.get_window_extent(text) for text in ax.texts]
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)
        assert all(ax.figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
        smallest = min(text.get_size() for text in ax.texts) / 72
        assert round(smallest * 333 / ax.figure.get_figwidth()) >= 10  # 333 px of 375 are free
