"""Figures for anybody's data, drawn with matplotlib.

Every ``plot_`` function takes ``ax=None`` and returns the Axes that it drew on. None of them
trains a model, calls ``show()`` or changes ``rcParams``. A new figure has the book's style,
and Axes that you made yourself keep yours.
"""

from mlcourse.plots.boundary import plot_decision_boundary
from mlcourse.plots.canvas import legend_below, panels
from mlcourse.plots.curves import plot_training_curves
from mlcourse.plots.folds import plot_folds
from mlcourse.plots.palette import FIGURE_SIZE, GREY, INK, ROLE_COLOURS, ROLE_LINES
from mlcourse.plots.points import plot_data, plot_line
from mlcourse.plots.search import plot_grid_search

__all__ = [
    "FIGURE_SIZE",
    "GREY",
    "INK",
    "ROLE_COLOURS",
    "ROLE_LINES",
    "legend_below",
    "panels",
    "plot_data",
    "plot_decision_boundary",
    "plot_folds",
    "plot_grid_search",
    "plot_line",
    "plot_training_curves",
]
