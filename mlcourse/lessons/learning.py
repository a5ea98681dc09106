"""Learning and validation curves, many boundaries at once, and how much a line can fit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from mlcourse.lessons.wave import FLIPPED, wave_side
from mlcourse.plots.canvas import legend_below, panels, plain
from mlcourse.plots.palette import GREY, INK, ROLE_COLOURS, ROLE_LINES


def plot_error_curves(
    tables: Mapping[str, pd.DataFrame], xlabel: str, *, log: bool = False
) -> list[Axes]:
    """Draw training and true (or validation) errors on the wave, above its Bayes error.

    Parameters
    ----------
    tables : dict
        For each panel, its title and a table with columns among "training", "validation" and
        "true". The table's index runs along the horizontal axis.
    xlabel : str
        What the index counts.
    log : bool, default=False
        Whether equal steps along that axis multiply the index by equal factors.

    Examples
    --------
    >>> errors = pd.DataFrame({"training": [0, 0.1], "true": [0.3, 0.2]}, index=[10, 100])
    >>> plot_error_curves({"a line": errors}, "Training rows", log=True)[0].get_title()
    'a line'
    """
    axes = panels(1, len(tables), sharey=True)
    for ax, (title, table) in zip(axes, tables.items(), strict=True):
        for role, errors in table.items():
            look: dict = {"color": ROLE_COLOURS[str(role)], "linestyle": ROLE_LINES[str(role)]}
            ax.plot(errors, marker="o", markersize=4, label=f"{role} error", **look)
        ax.axhline(FLIPPED, color=GREY, linewidth=3, alpha=0.45, label="Bayes error")
        ax.set(title=plain(title), xlabel=plain(xlabel), ylabel="Error")
        ax.set_xscale("log" if log else "linear")
        ax.set_xticks(table.index, [f"{value:,}" for value in table.index])
        ax.minorticks_off()
        legend_below(ax)
    axes[0].set_ylim(bottom=-0.01)
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return axes


def plot_many_boundaries(fits: Mapping[str, Sequence[Any]]) -> list[Axes]:
    """Draw a panel for each list of fitted models, with all their boundaries over the wave.

    Examples
    --------
    >>> from mlcourse import Pegasos
    >>> from mlcourse.lessons import make_wave
    >>> line = Pegasos(max_iter=5).fit(*make_wave(50, random_state=0))
    >>> len(plot_many_boundaries({"a line": [line]}))
    1
    """
    columns = min(2, len(fits))
    axes = panels(-(-len(fits) // columns), columns)
    across, up = np.meshgrid(*[np.linspace(-1, 1, 40)] * 2)
    points, colour = np.column_stack([across.ravel(), up.ravel()]), ROLE_COLOURS["test"]
    fine = np.linspace(-1, 1, 300)
    sides = wave_side(np.stack(np.meshgrid(fine, fine), axis=-1).reshape(-1, 2)).reshape(300, 300)
    for ax, (title, models) in zip(axes, fits.items(), strict=False):
        lines: list = []  # Gathered, since a call of ax.contour for each model is slow.
        for model in models:
            heights = model.decision_function(points).reshape(across.shape)
            lines += contour_generator(across, up, heights).lines(0)
        ax.add_collection(LineCollection(lines, colors=colour, linewidths=0.7, alpha=0.35))
        ax.plot([], [], color=colour, linewidth=0.8, label="a fitted boundary")
        ax.plot(fine, fine[sides.argmax(axis=0)], color=INK, linewidth=2, label="the wave")
        ax.set(title=plain(title), xlabel="Feature 1", ylabel="Feature 2")
        ax.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        legend_below(ax)
    return axes


def plot_capacity(chances: pd.DataFrame) -> Axes:
    """Draw how often a line fitted coin tosses (column "measured") beside Cover's "formula".

    Examples
    --------
    >>> chances = pd.DataFrame({"measured": [1, 0.4], "formula": [1, 0.5]}, index=[2, 4])
    >>> plot_capacity(chances).get_xlabel()
    'Rows'
    """
    [ax] = panels(1)
    ax.plot(chances["formula"], color=INK, label="Cover's formula")
    ax.plot(chances["measured"], "o", color=ROLE_COLOURS["test"], label="measured")
    ax.set(xlabel="Rows", ylabel="Draws fitted perfectly")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_below(ax)
    return ax
