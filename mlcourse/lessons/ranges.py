"""Several estimates, one below another, each with the range that luck leaves it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mlcourse.lessons.decisions import GUIDE
from mlcourse.plots.canvas import axes_or_new, legend_below, plain, wrapped
from mlcourse.plots.palette import INK, ROLE_COLOURS


def plot_ranges(
    table: pd.DataFrame,
    xlabel: str,
    bars: str,
    guide: tuple[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each row of a table as a dot on a bar.

    Parameters
    ----------
    table : DataFrame
        The columns "score", "low" and "high". Its index names the rows.
    xlabel, bars : str
        What the scores are, and what the legend calls the bars.
    guide : (str, float), optional
        The name and the place of an upright line to compare the rows with.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> table = pd.DataFrame({"score": 0.8, "low": 0.5, "high": 0.9}, index=["women"])
    >>> plot_ranges(table, "Recall", "95% interval").get_legend_handles_labels()[1]
    ['95% interval', 'measured']
    """
    if table.empty or not {"score", "low", "high"} <= set(table.columns):
        raise ValueError('table needs at least one row, and the columns "score", "low" and "high".')
    score, low, high = table[["score", "low", "high"]].to_numpy(dtype=float).T
    levels = np.arange(len(table))
    ax = axes_or_new(ax, 1.2 + 0.34 * len(table))
    ax.hlines(levels, low, high, ROLE_COLOURS["test"], linewidth=2.5, label=plain(bars))
    ax.plot(score, levels, "o", color=INK, markersize=5, label="measured")
    if guide is not None:
        ax.axvline(guide[1], label=plain(guide[0]), **GUIDE)
    # A long name breaks before its bracket, and leaves room for the bars on a phone.
    names = [
        name.replace(" (", "\n(") if len(name) > 18 else name for name in map(str, table.index)
    ]
    ax.set_yticks(levels, [wrapped(name, 18) for name in names])
    ax.set_ylim(len(table) - 0.5, -0.5)
    ax.set_xlabel(plain(xlabel))
    legend_below(ax)
    return ax
