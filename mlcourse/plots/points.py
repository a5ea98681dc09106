"""Rows with two features as points in a plane, and straight lines among them."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from mlcourse.inputs.labels import as_labels, check_same_rows
from mlcourse.plots import palette
from mlcourse.plots.canvas import axes_or_new, characters_across, class_names, legend_below, wrapped
from mlcourse.plots.palette import CLASS_COLOURS, CLASS_MARKERS, INK

MAX_CLASSES = len(CLASS_COLOURS) * len(CLASS_MARKERS)
NOT_TWO = (
    "This plot has room for exactly two features, but {}. Choose two columns, such as X[:, :2] or "
    'X[["a", "b"]], or make two with PCA(2).fit_transform(X), and fit a model on those. To judge '
    "a model on all its features, use ConfusionMatrixDisplay.from_estimator."
)


def plot_data(X: ArrayLike, y: ArrayLike, ax: Axes | None = None) -> Axes:
    """Draw each row as a point, with a colour and a marker for each label.

    Parameters
    ----------
    X : array-like of shape (n, 2)
        The features. A DataFrame's column names go on the axes.
    y : array-like of shape (n,)
        The labels, of at most 42 classes.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> ax = plot_data([[0, 0], [4, 3]], ["no", "yes"])
    >>> ax.get_legend_handles_labels()[1]
    ['no', 'yes']
    """
    table, labels = as_points(X, y)
    classes = list_classes(labels)
    ax = axes_or_new(ax)
    draw_points(ax, table, labels, classes)
    return ax


def plot_line(
    w: ArrayLike, b: float, *, ax: Axes | None = None, label: str | None = None, **style: Any
) -> Axes:
    """Draw the line on which ``w·x + b`` is zero, without changing the limits of the axes.

    Parameters
    ----------
    w : array-like of shape (2,)
        The weights.
    b : float
        The bias.
    ax : Axes, optional
        Where to draw, usually what :func:`plot_data` returned. By default, a new figure.
    label : str, optional
        The line's name in the legend. The name of one of the four algorithms, such as
        ``"Pocket"``, also picks its colour and line style.
    **style
        Passed to matplotlib, for example ``color="grey"``.

    Examples
    --------
    >>> ax = plot_data([[0, 0], [4, 3]], ["no", "yes"])
    >>> plot_line([4, 3], -12.5, ax=ax, label="Pocket").get_legend_handles_labels()[1]
    ['no', 'yes', 'Pocket']
    """
    numbers = np.append(w, b).astype(float)
    if np.size(w) != 2 or np.size(b) != 1 or not np.isfinite(numbers).all():
        raise ValueError(f"A line needs two finite weights and one bias, but w={w!r} and b={b!r}.")
    w1, w2, bias = numbers
    if w1 == w2 == 0:
        raise ValueError(
            "Both weights are zero, so every point gets the same prediction and there is no "
            "line. Draw the weights after at least one update."
        )
    x1, x2 = -bias * numbers[:2] / (w1**2 + w2**2)  # the line's closest point to the origin
    if ax is None:
        ax = axes_or_new(None)
        ax.set(xlim=(x1 - 3, x1 + 3), ylim=(x2 - 3, x2 + 3), xlabel="Feature 1", ylabel="Feature 2")
    xlim, ylim = axes_or_new(ax).get_xlim(), ax.get_ylim()
    line = ax.axline(
        (x1, x2),
        slope=-w1 / w2 if w2 else np.inf,
        color=palette.ALGORITHM_COLOURS.get(str(label), INK),
        linestyle=palette.ALGORITHM_LINES.get(str(label), "-"),
        linewidth=2,
    )
    line.set(**style)
    ax.set(xlim=xlim, ylim=ylim)
    if label is not None:
        line.set_label(wrapped(label, 40))
        legend_below(ax)
    return ax


def as_points(X: Any, y: Any) -> tuple[pd.DataFrame, np.ndarray]:
    """Return X as a table of two numeric columns, gaps allowed, and y as an array."""
    if np.ndim(X) != 2 or np.shape(X)[1] != 2:
        raise ValueError(NOT_TWO.format(f"X has shape {np.shape(X)}"))
    if issparse(X):
        raise ValueError("X is sparse. Two columns take little room, so pass X.toarray().")
    names = getattr(X, "columns", ["Feature 1", "Feature 2"])
    table = pd.DataFrame(X if isinstance(X, pd.DataFrame | np.ndarray) else np.array(X, object))
    table.columns = list(names)
    for name, column in table.items():
        numbers = pd.to_numeric(column, errors="coerce").astype(float)
        if column.dtype.kind in "mM" or (np.isfinite(numbers) != column.notna()).any():
            raise ValueError(
                f'Column "{name}" holds text, dates or infinities, which have no place on these '
                "axes. Turn it into finite numbers, or choose another column."
            )
    table = table.apply(pd.to_numeric).astype(float)
    if table.dropna().empty:
        raise ValueError("No row of X has both features, so there is nothing to draw.")
    labels = as_labels(y)
    check_same_rows(X, y)
    return table, labels


def list_classes(*labels: Any) -> list:
    """List the distinct labels: those of the first argument in order, then any others."""
    classes = list(dict.fromkeys(c for part in labels for c in sorted(pd.unique(np.ravel(part)))))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} different labels, and this plot can tell {MAX_CLASSES} "
            "apart. It is for classes, not for measured amounts: use a classifier, and group the "
            "values first, for example with pandas.cut."
        )
    return classes


def draw_points(ax: Axes, table: pd.DataFrame, labels: np.ndarray, classes: list) -> None:
    """Draw the rows of each class in turn, then name the axes and add the legend."""
    size = 14 if len(table) > 300 else 24 if characters_across(ax) < 45 else 38
    for number, (label, name) in enumerate(zip(classes, class_names(classes), strict=True)):
        rows = table.to_numpy()[labels == label]
        ax.scatter(
            rows[:, 0],
            rows[:, 1],
            s=size,
            color=CLASS_COLOURS[number % len(CLASS_COLOURS)],
            marker=CLASS_MARKERS[number % len(CLASS_MARKERS)],
            edgecolors="white",
            linewidths=0.4,
            label=wrapped(name, 40),
        )
    gaps = table.isna().any(axis=1).sum()
    if gaps:
        ax.plot([], [], " ", label=f"rows with gaps, not drawn: {gaps}")
    ax.set_xlabel(wrapped(table.columns[0], characters_across(ax)))
    ax.set_ylabel(wrapped(table.columns[1], 36))
    legend_below(ax)
