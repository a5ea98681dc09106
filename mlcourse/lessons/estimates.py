"""How far estimates of accuracy lie from the truth, over many simulated studies."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.plots.canvas import axes_or_new, legend_below, plain, wrapped
from mlcourse.plots.palette import GREY, INK, ROLE_COLOURS, ROLE_LINES


def plot_errors(errors: Mapping[str, ArrayLike], ax: Axes | None = None) -> Axes:
    """Draw a histogram of how far each kind of estimate fell from the true accuracy.

    Parameters
    ----------
    errors : dict
        For each kind of estimate, its name and its value minus the truth in every study.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_errors({"peeking": [0.1, 0.0, 0.05]}).get_legend_handles_labels()[1]
    ['peeking (mean +0.050)']
    """
    columns = {name: np.ravel(np.asarray(values, dtype=float)) for name, values in errors.items()}
    if not columns or not all(v.size and np.isfinite(v).all() for v in columns.values()):
        raise ValueError("errors must give each name a list of numbers, with none missing.")
    reach = max(np.abs(values).max() for values in columns.values())
    edges = np.histogram_bin_edges([-reach, reach], bins=21)  # an odd number, centred on zero
    ax = axes_or_new(ax)
    for (name, values), role in zip(columns.items(), cycle(["test", "validation", "training"])):
        ax.stairs(
            np.histogram(values, edges)[0],
            edges,
            fill=True,
            facecolor=(ROLE_COLOURS[role], 0.2),
            edgecolor=ROLE_COLOURS[role],
            linestyle=ROLE_LINES[role],
            linewidth=1.5,
            label=f"{plain(name)} (mean {values.mean():+.3f})",
        )
    ax.axvline(0, color=INK, linewidth=1)
    ax.set(xlabel="Reported minus true accuracy", ylabel="Number of studies")
    legend_below(ax)
    return ax


def plot_grid_growth(means: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw a search's best score, its nested estimate and the truth against the grid's size.

    Parameters
    ----------
    means : DataFrame
        The columns "best score", "nested estimate" and "true accuracy", indexed by the number of
        candidates.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> columns = {"best score": 0.7, "nested estimate": 0.6, "true accuracy": 0.6}
    >>> len(plot_grid_growth(pd.DataFrame(columns, index=[1, 8])).lines)
    3
    """
    ax = axes_or_new(ax)
    for name, role, marker in [
        ("best score", "validation", "^"),
        ("true accuracy", "true", "o"),
        ("nested estimate", "test", "s"),
    ]:
        ax.plot(means[name], marker + ROLE_LINES[role], color=ROLE_COLOURS[role], label=name)
    ax.set(xscale="log", xlabel="Candidates in the grid", ylabel="Mean accuracy")
    ax.set_xticks(means.index, [str(size) for size in means.index])
    ax.minorticks_off()
    legend_below(ax)
    return ax


def plot_gaps(gaps: Mapping[str, pd.DataFrame], ax: Axes | None = None) -> Axes:
    """Draw how far each experiment's estimates lie from the truth, with two standard errors.

    Parameters
    ----------
    gaps : dict
        For each experiment, its name and a DataFrame with a row for each independent run. Its
        columns "wrong way" and "right way" hold the estimate minus the truth, in percentage points.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> runs = pd.DataFrame({"wrong way": [40, 44], "right way": [-1, 3]})
    >>> [float(bar.get_width()) for bar in plot_gaps({"Groups": runs}).patches]
    [42.0, 1.0]
    """
    names = sorted(gaps, key=lambda name: -gaps[name]["wrong way"].mean())
    levels = np.arange(len(names))
    ax = axes_or_new(ax, 1.3 + 0.42 * len(names))
    for way, shift, role, hatch in [
        ("wrong way", -0.19, "validation", None),
        ("right way", 0.19, "training", "////"),
    ]:
        ax.barh(
            levels + shift,
            [gaps[name][way].mean() for name in names],
            height=0.38,
            xerr=[2 * gaps[name][way].sem() for name in names],
            error_kw={"ecolor": INK, "elinewidth": 1},
            color=ROLE_COLOURS[role],
            edgecolor="white",
            hatch=hatch,
            label=way,
        )
    ax.axvline(0, color=GREY, linewidth=1)
    ax.grid(False, axis="y")
    ax.set_yticks(levels, [wrapped(name, 14) for name in names])
    ax.set(xlabel="Estimate minus truth (points)", ylim=(len(names) - 0.4, -0.6))
    legend_below(ax)
    return ax
