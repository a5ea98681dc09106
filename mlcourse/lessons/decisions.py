"""What a threshold trades away, and whether probabilities can be believed."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from sklearn.calibration import calibration_curve

from mlcourse.plots.canvas import axes_or_new, legend_below, panels, plain
from mlcourse.plots.palette import CLASS_COLOURS, GREY, INK, ROLE_COLOURS

#: The colour, line and marker of the first, second and third thing in a figure.
LOOKS = (
    (ROLE_COLOURS["test"], "-", "o"),
    (ROLE_COLOURS["validation"], "--", "s"),
    (CLASS_COLOURS[4], "-.", "^"),
)
GUIDE: dict = {"color": GREY, "linestyle": ":", "linewidth": 1.3}


def plot_columns(table: pd.DataFrame, xlabel: str, ylabel: str, ax: Axes | None = None) -> Axes:
    """Draw each column of a table as a line against the table's index.

    Examples
    --------
    >>> table = pd.DataFrame({"cost": [0.9, 0.5, 0.7]}, index=[-1, 0, 1])
    >>> plot_columns(table, "Threshold", "Cost").lines[0].get_label()
    'cost'
    """
    ax = axes_or_new(ax)
    for (name, values), (colour, line, _) in zip(table.items(), cycle(LOOKS)):
        ax.plot(table.index, values, color=colour, linestyle=line, label=plain(name))
    ax.set(xlabel=plain(xlabel), ylabel=plain(ylabel))
    legend_below(ax)
    return ax


def plot_sweep(sweep: pd.DataFrame, share: float, marked: Sequence[float] = ()) -> list[Axes]:
    """Draw the ROC curve beside the precision-recall curve, and return both panels.

    Parameters
    ----------
    sweep : DataFrame
        The columns "recall", "specificity" and "precision", indexed by the threshold.
    share : float
        The share of positive rows, which is the precision of guessing.
    marked : list of float
        Thresholds to point out on both curves. The nearest in ``sweep`` is used.

    Examples
    --------
    >>> sweep = pd.DataFrame({"recall": [1, 0.5], "specificity": [0, 0.9], "precision": [0.2, 0.6]})
    >>> [ax.get_xlabel() for ax in plot_sweep(sweep, 0.2)]
    ['False positive rate', 'Recall']
    """
    if not {"recall", "specificity", "precision"} <= set(sweep.columns):
        raise ValueError('sweep needs the columns "recall", "specificity" and "precision".')
    roc, precise = panels(1, 2)
    curves: list[tuple] = [
        (roc, 1 - sweep["specificity"], sweep["recall"], [0.0, 1.0]),
        (precise, sweep["recall"], sweep["precision"], [share, share]),
    ]
    places = [np.abs(sweep.index.to_numpy() - threshold).argmin() for threshold in marked]
    for ax, x, y, guess in curves:
        ax.plot(x, y, color=LOOKS[0][0], label="the model")
        ax.plot([0, 1], guess, label="guessing", **GUIDE)
        for place, marker in zip(places, cycle("osD^")):
            label = f"threshold {sweep.index[place]:z.3g}".replace("-", "−")
            ax.plot(x.iloc[place], y.iloc[place], marker, color=INK, label=label)
    _both_shares(roc, "False positive rate", "Recall")
    _both_shares(precise, "Recall", "Precision")
    roc.set_title("ROC curve")
    precise.set_title("Precision-recall curve")
    return [roc, precise]


def plot_against_truth(
    truth: ArrayLike, predicted: Mapping[str, ArrayLike], ax: Axes | None = None
) -> Axes:
    """Draw each row's predicted probability against its true one, for each named model.

    Examples
    --------
    >>> plot_against_truth([0.2, 0.7], {"bold": [0.0, 1.0]}).get_xlabel()
    'True probability of +1'
    """
    ax = axes_or_new(ax)
    for (name, p), (colour, _, marker) in zip(predicted.items(), cycle(LOOKS)):
        chances = _probabilities(name, p)
        ax.scatter(truth, chances, s=10, c=colour, marker=marker, alpha=0.7, label=plain(name))
    ax.plot([0, 1], [0, 1], label="exactly right", **GUIDE)
    _both_shares(ax, "True probability of +1", "Predicted probability of +1")
    return ax


def plot_reliability(
    y: ArrayLike, predicted: Mapping[str, ArrayLike], ax: Axes | None = None
) -> Axes:
    """Draw each named model's reliability curve, in ten bins of equal width.

    Examples
    --------
    >>> plot_reliability([-1, 1, 1], {"mine": [0.1, 0.1, 0.9]}).lines[0].get_ydata().tolist()
    [0.5, 1.0]
    """
    ax = axes_or_new(ax)
    for (name, p), (colour, line, marker) in zip(predicted.items(), cycle(LOOKS)):
        happened, said = calibration_curve(y, _probabilities(name, p), n_bins=10)
        ax.plot(said, happened, marker + line, color=colour, markersize=4.5, label=plain(name))
    ax.plot([0, 1], [0, 1], label="calibrated", **GUIDE)
    _both_shares(ax, "Predicted probability of +1", "Share that are +1")
    return ax


def _probabilities(name: str, values: ArrayLike) -> np.ndarray:
    p = np.asarray(values, dtype=float)
    if p.ndim != 1 or not ((p >= 0) & (p <= 1)).all():
        raise ValueError(
            f"{name!r} must be one probability from 0 to 1 for each row, such as "
            "model.predict_proba(X)[:, 1]."
        )
    return p


def _both_shares(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Make both axes run from 0% to 100%, and add the legend."""
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(np.linspace(0, 1, 5))
        axis.set_major_formatter(PercentFormatter(1))
    legend_below(ax)
