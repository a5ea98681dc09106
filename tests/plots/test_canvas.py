import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from mlcourse import plots
from mlcourse.lessons import plot_pocket_flowchart, plot_workflow
from mlcourse.plots.canvas import axes_or_new

# As a formula this cannot be parsed, so drawing it unescaped raises an error.
AWKWARD = r"_a $\nosuch{$"
X = pd.DataFrame({AWKWARD: np.arange(8.0), "b": np.arange(8.0) % 3})
Y = np.repeat([AWKWARD, "z"], 4)


def search():
    grid = {"class_weight": [None, {AWKWARD: 2}]}
    return GridSearchCV(SVC(), grid, cv=2, scoring={AWKWARD: "accuracy"}, refit=False).fit(X, Y)


WITH_TEXT = {
    "data": lambda **ax: plots.plot_data(X, Y, **ax),
    "line": lambda **ax: plots.plot_line([1, 1], 0, label=AWKWARD, **ax),
    "boundary": lambda **ax: plots.plot_decision_boundary(
        SVC().fit(X, Y), X, Y, title=AWKWARD, **ax
    ),
    "curves": lambda **ax: plots.plot_training_curves(X, **ax),
    "folds": lambda **ax: plots.plot_folds(2, X, Y, Y, **ax),
    "search": lambda **ax: plots.plot_grid_search(search(), **ax),
}
EVERY = {**WITH_TEXT, "flowchart": plot_pocket_flowchart, "workflow": plot_workflow}


@pytest.mark.parametrize("name", EVERY)
def test_draws_on_the_given_axes_only_and_leaves_rcparams_alone(name):
    left, right = plots.panels(1, 2)
    before = dict(matplotlib.rcParams)
    assert EVERY[name](ax=right) is right
    assert right.has_data() and not left.has_data()
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("name", WITH_TEXT)
def test_users_text_stays_text(name):
    ax = WITH_TEXT[name]()
    ax.figure.canvas.draw()
    texts = (ax.get_legend() or ax).findobj(Text)
    assert any(AWKWARD in text.get_text().replace(r"\$", "$") for text in texts)


@pytest.mark.parametrize("name", ["data", "curves", "folds"])
def test_the_legend_is_below_the_axis_label_and_inside_the_figure(name):
    ax = EVERY[name]()
    ax.figure.canvas.draw()
    legend = ax.figure.legends[0].get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= ax.xaxis.label.get_window_extent().y0 + 2
    assert 0 <= legend.x0 < legend.x1 <= ax.figure.bbox.x1


def test_panels_come_in_reading_order():
    assert [ax.get_subplotspec().num1 for ax in plots.panels(2, 2)] == [0, 1, 2, 3]


def test_a_list_of_panels_is_refused_with_a_remedy():
    with pytest.raises(TypeError, match=r"axes\[0\]"):
        axes_or_new(plots.panels(2))
