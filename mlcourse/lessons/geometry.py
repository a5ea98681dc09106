"""Pictures of a linear classifier: the neuron, the weights as a line, an update, a margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from numpy.typing import ArrayLike

from mlcourse.plots.canvas import axes_or_new, legend_below
from mlcourse.plots.palette import CLASS_COLOURS, CLASS_MARKERS, GREY, INK
from mlcourse.plots.points import plot_line


def plot_neuron(ax: Axes | None = None) -> Axes:
    """Draw a perceptron with two features as a neuron.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> "activation" in [text.get_text() for text in plot_neuron().texts]
    True
    """
    ax = axes_or_new(ax, 2.3, narrowest=4.4)
    ax.set(xlim=(0, 5.4), ylim=(-1.2, 1.3))
    ax.set_axis_off()

    def write(x: float, y: float, words: str, shape: str | None = None) -> Text:
        outline = {"boxstyle": f"{shape},pad=0.5", "fc": "white", "ec": INK} if shape else None
        return ax.text(x, y, words, ha="center", va="center", color=INK, size=10, bbox=outline)

    def join(tail: Text, tip: Text) -> None:
        boxes = {"patchA": tail.get_bbox_patch(), "patchB": tip.get_bbox_patch()}
        _arrow(ax, tail.get_position(), tip.get_position(), GREY, **boxes)

    total = write(2.65, -0.1, "$w_1 x_1 + w_2 x_2 + b$", "round")
    for y, signal, weight in [
        (0.65, "$x_1$", "$w_1$"),
        (-0.1, "$x_2$", "$w_2$"),
        (-0.85, "1", "$b$"),
    ]:
        join(write(0.4, y, signal, "circle"), total)
        write(1.1, 0.72 * y + 0.16, rf"$\times$ {weight}")
    join(total, write(4.67, -0.1, "+1 if above 0,\nelse \N{MINUS SIGN}1", "round"))
    for x, heading in [(0.4, "inputs"), (2.65, "activation"), (4.67, "prediction")]:
        write(x, 1.12, heading)
    return ax


def plot_weights(w: ArrayLike, b: float, ax: Axes | None = None) -> Axes:
    """Draw a classifier's line, shade its +1 side, and show the direction of ``w`` as an arrow.

    Both axes are given the same scale, since a right angle looks like one only then.

    Parameters
    ----------
    w : array-like of shape (2,)
        The weights.
    b : float
        The bias.
    ax : Axes, optional
        Where to draw, usually what :func:`plot_data` returned. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot_weights([1, 2], -0.5).get_legend_handles_labels()[1]
    ['boundary', 'predicts +1']
    """
    ax = plot_line(w, b, ax=ax, label="boundary")
    limits = np.array([ax.get_xlim(), ax.get_ylim()])
    centre, size = limits.mean(axis=1), np.ptp(limits, axis=1).max()
    length = np.linalg.norm(np.ravel(w))
    forward = np.ravel(w) / length
    along = np.array([-forward[1], forward[0]])
    distance = forward @ centre + b / length
    foot = centre - distance * forward  # the line's closest point to the middle of the view

    far = 4 * size + abs(distance)
    corners = foot + far * np.array([along, -along, forward - along, forward + along])
    ax.fill(*corners.T, color=CLASS_COLOURS[1], alpha=0.13, zorder=0, label="predicts +1")
    _arrow(ax, foot, foot + 0.22 * size * forward, INK)
    _name(ax, foot + 0.27 * size * forward, r"$\mathbf{w}$", INK)
    _one_scale(ax, limits)
    legend_below(ax)
    return ax


def plot_update(
    old: tuple[ArrayLike, float], new: tuple[ArrayLike, float], x: ArrayLike, ax: Axes | None = None
) -> Axes:
    """Draw the weight vector and the line, before and after an update on a row labelled +1.

    Parameters
    ----------
    old, new : (w, b)
        The two weights and the bias, before and after.
    x : array-like of shape (2,)
        The row that caused the update.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot_update(([1, -2], 0), ([2, 0], 1), [1, 2]).get_legend_handles_labels()[1]
    ['the row x', 'old line', 'new line']
    """
    ax = axes_or_new(ax)
    w_old, w_new, row = points = np.array([old[0], new[0], x], dtype=float)
    reach = 1.4 * np.abs(points).max()
    ax.set(xlabel="Feature 1", ylabel="Feature 2")
    ax.scatter(row[0], row[1], 90, CLASS_COLOURS[1], marker=CLASS_MARKERS[1], label="the row x")
    plot_line(*old, ax=ax, label="old line", color=GREY, linestyle="--")
    plot_line(*new, ax=ax, label="new line")
    _arrow(ax, (0, 0), w_old, GREY)
    _arrow(ax, (0, 0), w_new, INK)
    _arrow(ax, w_old, w_new, CLASS_COLOURS[1])
    beside = np.array([0.22 * reach, 0])
    _name(ax, w_old + beside, r"old $\mathbf{w}$", GREY)
    _name(ax, w_new + beside, r"new $\mathbf{w}$", INK)
    _name(ax, (w_old + w_new) / 2 + beside, r"add $\mathbf{x}$", INK)
    _one_scale(ax, np.array([(-reach, 1.3 * reach), (-reach, reach)]))
    return ax


def plot_margin(
    w: ArrayLike, b: float, level: float, ax: Axes | None = None, *, label: str = "margin"
) -> Axes:
    """Draw the two dashed lines on which the activation is ``+level`` and ``-level``.

    Parameters
    ----------
    w : array-like of shape (2,)
        The weights.
    b : float
        The bias.
    level : float
        The size of the activation on the two lines.
    ax : Axes, optional
        Where to draw, usually what :func:`plot_data` returned. By default, a new figure.
    label : str, default="margin"
        The pair's name in the legend.

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot_margin([4, 3], -12.5, 1).get_legend_handles_labels()[1]
    ['margin']
    """
    ax = plot_line(w, b - level, ax=ax, linestyle="--", linewidth=1.2)
    return plot_line(w, b + level, ax=ax, label=label, linestyle="--", linewidth=1.2)


def _one_scale(ax: Axes, limits: np.ndarray) -> None:
    """Give both axes one scale. Show the limits, and as much more as fills the panel."""
    if len(ax.get_shared_x_axes().get_siblings(ax) + ax.get_shared_y_axes().get_siblings(ax)) > 2:
        ax.set(xlim=limits[0], ylim=limits[1], aspect="equal")  # Shared limits cannot give way.
        return
    ax.dataLim.set_points(limits.T)
    ax.set(aspect="equal", adjustable="datalim", xmargin=0, ymargin=0)
    ax.autoscale()


def _arrow(ax: Axes, tail: ArrayLike, tip: ArrayLike, colour: str, **style: Any) -> None:
    ends = (tuple(np.ravel(point)) for point in (tail, tip))
    style |= {"arrowstyle": "-|>", "mutation_scale": 15, "shrinkA": 0, "shrinkB": 0}
    ax.add_patch(FancyArrowPatch(*ends, color=colour, linewidth=1.8, zorder=3, **style))


def _name(ax: Axes, place: np.ndarray, words: str, colour: str) -> None:
    text = ax.text(place[0], place[1], words, color=colour, size=11, ha="center", va="center")
    text.set(clip_on=True, path_effects=[withStroke(linewidth=4, foreground="white")])
