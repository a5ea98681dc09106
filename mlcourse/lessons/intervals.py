"""Confidence intervals: the counts behind them, and how often they catch the truth."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.plots.canvas import axes_or_new, legend_below, plain, wrapped
from mlcourse.plots.palette import GREY, INK, ROLE_COLOURS


def plot_intervals(intervals: ArrayLike, truth: float, ax: Axes | None = None) -> Axes:
    """Draw the intervals from repeated tests, and mark those that miss the true accuracy.

    Parameters
    ----------
    intervals : array-like of shape (n_tests, 2)
        One ``(low, high)`` pair a test.
    truth : float
        The true accuracy.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_intervals([(0.6, 0.9), (0.8, 1.0)], truth=0.75).get_legend_handles_labels()[1]
    ['contains it (1)', 'misses it (1)', 'true accuracy']
    """
    ends = np.asarray(intervals, dtype=float)
    if ends.shape[1:] != (2,) or not np.isfinite(ends).all() or (np.diff(ends) < 0).any():
        raise ValueError("intervals must be a list of finite (low, high) pairs, low first.")
    low, high = ends.T
    tests = np.arange(1, len(ends) + 1)
    hit = (low <= truth) & (truth <= high)
    ax = axes_or_new(ax)
    for name, chosen, colour, width in [
        ("contains it", hit, ROLE_COLOURS["test"], 1.3),
        ("misses it", ~hit, ROLE_COLOURS["validation"], 4),
    ]:
        label = f"{name} ({chosen.sum()})"
        ax.vlines(tests[chosen], low[chosen], high[chosen], colour, linewidth=width, label=label)
    ax.axhline(truth, color=INK, label="true accuracy")
    ax.set(xlabel="Test", ylabel="Accuracy")
    ax.locator_params(axis="x", integer=True)
    legend_below(ax)
    return ax


def plot_counts(correct: ArrayLike, total: int, at_least: int, ax: Axes | None = None) -> Axes:
    """Draw how often each number of right answers came up in repeated tests.

    Parameters
    ----------
    correct : array-like of int
        The number of rows right in each test.
    total : int
        The number of rows in a test.
    at_least : int
        Counts from this one up are marked, and the legend gives their share.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_counts([14, 15, 15, 18], total=20, at_least=17).get_legend_handles_labels()[1]
    ['fewer than 17 (75%)', '17 or more (25%)']
    """
    scores = np.ravel(correct)
    if not scores.size or not np.isin(scores, np.arange(total + 1)).all():
        raise ValueError(f"correct must hold counts of rows, whole numbers from 0 to {total}.")
    counts, tests = np.unique(scores, return_counts=True)
    ax = axes_or_new(ax, 3.2)
    for name, chosen, role, hatch in [
        (f"fewer than {at_least}", counts < at_least, "training", None),
        (f"{at_least} or more", counts >= at_least, "test", "//"),
    ]:
        label = f"{name} ({tests[chosen].sum() / len(scores):.0%})"
        colour = ROLE_COLOURS[role]
        ax.bar(
            counts[chosen], tests[chosen], color=colour, edgecolor="white", hatch=hatch, label=label
        )
    ax.set(xlabel=f"Rows right, of {total}", ylabel="Number of tests")
    ax.grid(False, axis="x")
    ax.locator_params(axis="x", integer=True)
    legend_below(ax)
    return ax


def plot_coverage(coverage: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw how often each kind of 95% interval contains the truth.

    Parameters
    ----------
    coverage : DataFrame
        A column for each kind of interval, indexed by the true accuracy.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> plot_coverage(pd.DataFrame({"Wilson": {0.5: 0.96}})).get_legend_handles_labels()[1]
    ['Wilson', 'the promised 95%']
    """
    ax = axes_or_new(ax)
    looks = cycle([("test", "-"), ("validation", "--"), ("training", "-.")])
    for (name, column), (role, line) in zip(coverage.items(), looks, strict=False):
        ax.plot(column, color=ROLE_COLOURS[role], linestyle=line, label=plain(name))
    ax.axhline(0.95, color=INK, linestyle=":", linewidth=1, label="the promised 95%")
    ax.set(xlabel="True accuracy", ylabel="Coverage")
    legend_below(ax)
    return ax


def plot_leads(leads: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw one model's lead over each rival, with its confidence interval.

    Parameters
    ----------
    leads : DataFrame
        A row for each rival, with the ``difference``, ``low`` and ``high`` that
        `mlcourse.evaluation.corrected_t_test` returns. An unbounded interval runs off the edges.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> leads = pd.DataFrame({"difference": 0.02, "low": -0.01, "high": 0.05}, index=["SVC"])
    >>> plot_leads(leads).get_legend_handles_labels()[1]
    ['mean lead', 'confidence interval', 'no difference']
    """
    points = 100 * leads[["difference", "low", "high"]].to_numpy(dtype=float)
    shown = np.append(points[np.isfinite(points)], 0)
    padding = 0.08 * np.ptp(shown) or 1
    edges = (shown.min() - padding, shown.max() + padding)
    difference, low, high = np.clip(points, *edges).T
    levels = np.arange(len(leads))
    ax = axes_or_new(ax, 1.5 + 0.42 * len(leads))
    ax.plot(difference, levels, "o", color=INK, label="mean lead")
    ax.hlines(levels, low, high, ROLE_COLOURS["validation"], label="confidence interval")
    ax.axvline(0, color=GREY, linestyle=":", label="no difference")
    ax.set_yticks(levels, [wrapped(name, 14) for name in leads.index])
    ax.set(xlabel="Lead over this rival (points)", xlim=edges)
    ax.set_ylim(len(leads) - 0.5, -0.5)
    legend_below(ax)
    return ax
