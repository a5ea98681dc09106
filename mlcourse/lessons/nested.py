"""The rows of a nested cross-validation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.plots.canvas import axes_or_new, legend_below
from mlcourse.plots.palette import GREY, ROLE_COLOURS

MAX_ROWS = 200
MAX_STRIPS = 60

#: Colour and thickness for each use of a row.
ROLES = {
    "training": (ROLE_COLOURS["training"], 0.36),
    "validation": (ROLE_COLOURS["validation"], 0.62),
    "test": (ROLE_COLOURS["test"], 0.95),
    "not seen": (GREY, 0.05),
}


def plot_nested_folds(
    outer: Any, inner: Any, X: ArrayLike, y: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw each outer fold as the splits of its inner search, then its refit and test.

    Parameters
    ----------
    outer, inner : splitter
        scikit-learn splitters, such as ``KFold(3)``.
    X : array-like
        The rows, at most 200. Only their number matters.
    y : array-like, optional
        The labels, which stratified splitters need.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> from sklearn.model_selection import KFold
    >>> ax = plot_nested_folds(KFold(3), KFold(2), range(12))
    >>> [label.get_text() for label in ax.get_yticklabels()][:3]
    ['inner 1', 'inner 2', 'OUTER 1']
    """
    if not all(hasattr(splitter, "get_n_splits") for splitter in (outer, inner)):
        raise TypeError("outer and inner must be splitters, such as KFold(3).")
    rows = np.arange(np.shape(X)[0])
    if len(rows) > MAX_ROWS or outer.get_n_splits(X) * (inner.get_n_splits(X) + 1) > MAX_STRIPS:
        raise ValueError(
            f"The diagram has room for {MAX_ROWS} rows and {MAX_STRIPS} splits in all. "
            "Draw a small example, such as 30 rows with 3 outer and 4 inner folds."
        )
    ax = axes_or_new(ax, 4.4)
    ticks: dict[float, str] = {}
    level = 0.0
    for fold, (kept, test) in enumerate(outer.split(rows, y), start=1):
        # The inner splitter numbers the rows that it is given from 0, so look them up in `kept`.
        splits = inner.split(kept, None if y is None else np.asarray(y)[kept])
        strips = {
            f"inner {i}": {"training": kept[train], "validation": kept[val], "not seen": test}
            for i, (train, val) in enumerate(splits, start=1)
        }
        strips[f"OUTER {fold}"] = {"training": kept, "test": test}
        for name, parts in strips.items():
            for role, members in parts.items():
                _draw_rows(ax, level, role, members)
            ticks[level] = name
            level += 1
        level += 0.8
    ax.set_yticks(list(ticks), list(ticks.values()))
    ax.set(xlabel="Row", ylabel="Split", xlim=(-0.5, len(rows) - 0.5), ylim=(level - 1, -0.7))
    ax.locator_params(axis="x", integer=True)
    ax.grid(False)
    legend_below(ax)
    return ax


def _draw_rows(ax: Axes, level: float, role: str, rows: np.ndarray) -> None:
    colour, thickness = ROLES[role]
    label = None if role in ax.get_legend_handles_labels()[1] else role
    cells = [(row - 0.45, 0.9) for row in rows]
    ax.broken_barh(cells, (level - thickness / 2, thickness), facecolor=colour, label=label)
