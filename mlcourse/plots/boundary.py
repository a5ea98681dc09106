"""The regions of the plane in which a classifier predicts each label."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter
from sklearn.exceptions import NotFittedError

from mlcourse.plots.canvas import axes_or_new, characters_across, wrapped
from mlcourse.plots.palette import CLASS_COLOURS, INK
from mlcourse.plots.points import NOT_TWO, as_points, draw_points, list_classes

#: The model is asked for a prediction at this many points along each axis.
RESOLUTION = 150


def plot_decision_boundary(
    model: Any, X: ArrayLike, y: ArrayLike, ax: Axes | None = None, *, title: str | None = None
) -> Axes:
    """Shade the plane by the label that a model predicts, and draw the rows on top.

    Parameters
    ----------
    model : classifier
        Any classifier or pipeline, already fitted on two features. The shading follows
        its ``predict`` method.
    X : array-like of shape (n, 2)
        The rows to draw. They need not be the rows that the model was fitted on.
    y : array-like of shape (n,)
        Their labels, of at most 42 classes.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    title : str, optional
        Plain text to put above the plot.

    Examples
    --------
    >>> from sklearn.svm import SVC
    >>> X, y = [[0, 0], [4, 3]], ["no", "yes"]
    >>> plot_decision_boundary(SVC().fit(X, y), X, y, title="Two rows").get_title()
    'Two rows'
    """
    if isinstance(model, type) or not hasattr(model, "predict"):
        raise TypeError(
            "model must be a fitted classifier with a predict method, such as "
            "Perceptron().fit(X, y). To draw weights w and a bias b, use plot_line(w, b, ax=ax)."
        )
    table, labels = as_points(X, y)
    if getattr(model, "n_features_in_", 2) != 2:
        raise ValueError(NOT_TWO.format(f"the model was fitted on {model.n_features_in_}"))
    if hasattr(model, "feature_names_in_") and not hasattr(X, "columns"):
        table.columns = model.feature_names_in_

    across, up = (np.linspace(*_limits(column), RESOLUTION) for _, column in table.items())
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    predicted, activations = _ask(model, pd.DataFrame(grid, columns=table.columns))
    classes = list_classes(getattr(model, "classes_", labels), labels, predicted)

    ax = axes_or_new(ax)
    for number, label in enumerate(classes):
        depth = _depth(predicted == label, activations)
        if depth.max() > 0:
            colour = CLASS_COLOURS[number % len(CLASS_COLOURS)]
            ax.contourf(across, up, depth, levels=[0, depth.max()], colors=[colour], alpha=0.16)
        # The last region's edges are all edges of the others.
        if depth.min() < 0 < depth.max() and number < len(classes) - 1:
            ax.contour(across, up, depth, levels=[0], colors=[INK], linewidths=1)
    draw_points(ax, table, labels, classes)
    if title is not None:
        ax.set_title(wrapped(title, characters_across(ax)))
    return ax


def _limits(column: pd.Series) -> tuple[float, float]:
    """Return the column's range with a margin in its own units, also if it is constant."""
    low, high = column.min(), column.max()
    margin = 0.08 * (high - low or abs(low) or 1)
    return low - margin, high + margin


def _ask(model: Any, grid: pd.DataFrame) -> tuple[np.ndarray, np.ndarray | None]:
    """Return the model's predictions on the grid, and its activations if it has any."""
    names = list(getattr(model, "feature_names_in_", []))
    if names and set(names) != set(grid.columns):
        raise ValueError(
            f"The model was fitted on the columns {names}, but X has {list(grid.columns)}. "
            "Pass the same two columns."
        )
    rows = grid[names] if names else grid.to_numpy()  # the form that the model was fitted on
    try:
        predicted = np.asarray(model.predict(rows))
    except NotFittedError:
        raise NotFittedError(
            "The model is not fitted yet, so it has no boundary. Call model.fit(X, y) first."
        ) from None
    if predicted.shape not in [(len(grid),), (len(grid), 1), (1, len(grid))]:
        raise ValueError(
            f"predict must return one label per row, but for {len(grid):,} rows it gave shape "
            f"{predicted.shape}. If it gives a score for each class, return their argmax(axis=1); "
            "if y has several columns, fit the model on one."
        )
    if len(getattr(model, "classes_", [])) == 2 and hasattr(model, "decision_function"):
        return predicted.ravel(), np.ravel(model.decision_function(rows))
    return predicted.ravel(), None


def _depth(inside: np.ndarray, activations: np.ndarray | None) -> np.ndarray:
    """Return a surface that is positive inside a region, so that its zero line is the edge."""
    shape = (RESOLUTION, RESOLUTION)
    if activations is not None and np.isfinite(activations).all():
        # Activations place the edge between grid points, but a model may use another threshold.
        for signed in (activations, -activations):
            if np.array_equal(signed > 0, inside):
                return signed.reshape(shape)
    # A blur of one grid step takes most of the staircase out of a slanting edge.
    return gaussian_filter(inside.reshape(shape) - 0.5, sigma=1)
