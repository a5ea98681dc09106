"""Which rows each round of a cross-validation trains on, and which it holds out."""

import warnings
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike
from sklearn.model_selection import check_cv

from mlcourse.inputs.labels import as_labels, check_same_rows
from mlcourse.plots import canvas
from mlcourse.plots.palette import CLASS_COLOURS, GREY, INK, ROLE_COLOURS

MAX_FOLDS = 150
MAX_COLUMNS = 400

#: Name, colour and thickness for a row's code: 1 if it trains, plus 2 if it validates.
ROLES = (
    ("unused", GREY, 0.06),
    ("training", ROLE_COLOURS["training"], 0.36),
    ("validation", ROLE_COLOURS["validation"], 0.8),
    ("in both: a leak", INK, 0.95),
)


def plot_folds(
    splitter: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw one strip for each split, with its training rows thin and its validation rows thick.

    Parameters
    ----------
    splitter : splitter, int or iterable
        Whatever scikit-learn accepts as ``cv``: a splitter such as ``KFold(5)``, or pairs of
        training and validation row numbers. An int is read as it is for a classifier: stratified
        folds if ``y`` holds classes, plain folds otherwise.
    X : array-like
        The rows. Only their number matters.
    y, groups : array-like of shape (n,), optional
        Passed to the splitter, and each drawn as a strip of its own.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Notes
    -----
    Past 400 rows, neighbouring rows are averaged in blocks. Past 150
    splits, only the first 150 are drawn. The axis labels say when either has happened.

    Examples
    --------
    >>> ax = plot_folds(3, np.zeros((7, 2)))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['1', '2', '3']
    """
    if np.ndim(X) == 0 or np.shape(X)[0] == 0:
        raise ValueError("X must hold the rows to split. For n made-up rows, pass range(n).")
    n = np.shape(X)[0]
    strips = {}
    for name, argument, values in [("label", "y", y), ("group", "groups", groups)]:
        if values is not None:
            strips[name] = as_labels(values, argument)
            check_same_rows(X, values, argument)
    splits = _splits(splitter, X, strips.get("label"), strips.get("group"))
    roles = [_roles(split, n) for split in splits[:MAX_FOLDS]]

    height = min(1.3 + 0.32 * (len(roles) + len(strips)), 4.8)
    ax = canvas.axes_or_new(ax, height)
    # Dozens of thin strips with gaps between them would shimmer, so they touch instead.
    kinds = (
        ROLES
        if len(roles) <= 30
        else [(name, to_rgba(colour, min(1, 1.25 * size)), 1) for name, colour, size in ROLES]
    )
    for number, codes in enumerate(roles, start=1):
        _strip(ax, number, codes, kinds)
    every = 1 if len(roles) <= 12 else 5 if len(roles) <= 50 else 20
    ticks = {float(k): str(k) for k in range(1, len(roles) + 1) if k == 1 or k % every == 0}
    step = max(1, len(roles) / 11)  # the extra strips stay legible under many thin ones
    for number, (name, values) in enumerate(strips.items()):
        level = len(roles) + 0.5 + step * (number + 0.8)
        _value_strip(ax, level, 0.75 * step, name, values)
        ticks[level] = name

    if n <= 40:
        ax.vlines(np.arange(n - 1) + 0.5, 0, max(ticks) + step, color="white", linewidth=1)
    ax.set_yticks(list(ticks), list(ticks.values()))
    ax.set_xlim(-0.5, n - 0.5)
    ax.set_ylim(max(len(roles) + 0.6, max(ticks) + 0.6 * step), 0.4)
    ax.set_xlabel("Row" if n <= MAX_COLUMNS else f"Row (averaged in {MAX_COLUMNS} blocks)")
    ax.set_ylabel("Split" if len(splits) <= MAX_FOLDS else f"Split (the first {MAX_FOLDS} only)")
    ax.locator_params(axis="x", integer=True, nbins=6, steps=[1, 2, 5, 10])
    ax.grid(False)
    canvas.legend_below(ax)
    return ax


def _splits(splitter: Any, X: Any, y: np.ndarray | None, groups: np.ndarray | None) -> list:
    """Return the splits, stopping once there is one too many to draw."""
    if isinstance(splitter, type):
        raise TypeError(f"Pass a splitter, not its class: {splitter.__name__}() with brackets.")
    if y is None and "Stratified" in type(splitter).__name__:
        raise ValueError("Stratified folds depend on the labels. Call plot_folds(splitter, X, y).")
    with warnings.catch_warnings():
        # Showing how a splitter ignores the groups is a fair use of this plot.
        warnings.filterwarnings("ignore", "The groups parameter is ignored")
        if isinstance(splitter, str) or not np.iterable(splitter):
            splitter = check_cv(splitter, y, classifier=True).split(X, y, groups)
        splits = list(islice(splitter, MAX_FOLDS + 1))
    if not splits:
        raise ValueError("There are no splits. A generator can be used only once: make it again.")
    return splits


def _roles(split: Any, n: int) -> np.ndarray:
    """Return each row's position in ``ROLES`` for one split."""
    codes = np.zeros(n, dtype=np.int8)
    try:
        training, validation = split
        codes[list(training)] |= 1
        codes[list(validation)] |= 2
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(
            f"Each split must be a pair (training, validation) of row numbers from 0 to {n - 1}. "
            "Make the splits from the same X, and put a single split in a list."
        ) from error
    return codes


def _strip(ax: Axes, level: float, codes: np.ndarray, kinds: Any) -> None:
    """Draw each row with the name, colour and thickness that its code picks from ``kinds``."""
    edges = np.linspace(0, len(codes), min(len(codes), MAX_COLUMNS) + 1).round().astype(int)
    heights = [
        thickness * np.add.reduceat(codes == code, edges[:-1], dtype=float) / np.diff(edges)
        for code, (_, _, thickness) in enumerate(kinds)
    ]
    stack = np.pad(heights, [(1, 0), (0, 0)]).cumsum(axis=0)
    bounds = np.pad(level + stack - stack[-1] / 2, [(0, 0), (0, 1)], "edge")
    # A run of like rows is one step.
    changes = np.r_[True, np.diff(bounds[:, :-1]).any(axis=0), True]
    corners, bounds = edges[changes] - 0.5, bounds[:, changes]
    named = ax.get_legend_handles_labels()[1]
    for (name, colour, _), (top, bottom) in zip(kinds, pairwise(bounds), strict=True):
        if (bottom > top).any():
            label = None if name in named else name
            ax.fill_between(corners, top, bottom, step="post", color=colour, lw=0, label=label)


def _value_strip(ax: Axes, level: float, thickness: float, name: str, values: np.ndarray) -> None:
    """Draw labels or groups, and write the value on every run of rows that has room for it."""
    codes, distinct = pd.factorize(values, sort=True)
    names = canvas.class_names(list(distinct))
    if name == "label" and len(distinct) <= len(CLASS_COLOURS):
        keys = [canvas.wrapped(f"label {text}", 30) for text in names]
        kinds = [(key, CLASS_COLOURS[i], thickness) for i, key in enumerate(keys)]
        _strip(ax, level, codes, kinds)
    else:
        # Labels are shaded in order. Groups have no order, so neighbours get unlike colours.
        shades = codes * 20 // len(distinct) if name == "label" else codes % 20
        colours = colormaps["cividis" if name == "label" else "tab20"].resampled(20)
        _strip(ax, level, shades, [(None, colours(i), thickness) for i in range(20)])

    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    lengths = np.diff(starts, append=len(codes))
    needed = np.array([len(text) + 1.2 for text in names])[codes[starts]]
    fits = lengths / len(codes) * canvas.characters_across(ax) >= needed
    if lengths[fits].sum() < len(codes) / 2:
        return  # a few names among many unnamed runs would only distract
    tag = {"boxstyle": "round,pad=0.12", "facecolor": "white", "linewidth": 0}
    for start, length in zip(starts[fits], lengths[fits], strict=True):
        middle, text = start + (length - 1) / 2, canvas.plain(names[codes[start]])
        ax.text(middle, level, text, ha="center", va="center", size=9, color=INK, bbox=tag)
