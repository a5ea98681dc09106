"""Diagrams of boxes and arrows: the pocket algorithm, and the three-way split."""

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Polygon, Rectangle
from matplotlib.path import Path

from mlcourse.plots.canvas import axes_or_new
from mlcourse.plots.palette import ALGORITHM_COLOURS, GREY, INK, ROLE_COLOURS


def plot_pocket_flowchart(ax: Axes | None = None) -> Axes:
    """Draw the pocket algorithm as a flowchart.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot_pocket_flowchart().texts[0].get_text().splitlines()[0]
    'Start with zero weights,'
    """
    ax = _sheet(ax, 5.0, 5.9)
    x, pocket = 2.05, ALGORITHM_COLOURS["Pocket"]
    _box(ax, x, 0.35, 2.7, "Start with zero weights,\nand put a copy in the pocket", GREY)
    _question(ax, x, 1.55, "Any mistake,\nand updates left?")
    _box(ax, x, 2.8, 2.7, "Find a mistake, and update\nthe weights on that row", GREY)
    _question(ax, x, 4.05, "Strictly lower error\nthan the pocket's?")
    _box(ax, x, 5.35, 2.7, "Put a copy of the new\nweights in the pocket", pocket)
    _box(ax, 4.3, 2.8, 1.25, "Return the\npocket's\nweights", pocket, height=0.8)

    _arrow(ax, (x, 0.65), (x, 1.0))
    _arrow(ax, (x, 2.1), (x, 2.5))
    _arrow(ax, (x, 3.1), (x, 3.5))
    _arrow(ax, (x, 4.6), (x, 5.05))
    _arrow(ax, (x + 1.4, 1.55), (4.3, 1.55), (4.3, 2.4))
    _arrow(ax, (x - 1.35, 5.35), (0.15, 5.35), (0.15, 1.55), (x - 1.4, 1.55))
    _arrow(ax, (x - 1.4, 4.05), (0.15, 4.05))
    for word, *place in [
        ("yes", x + 0.25, 2.26),
        ("no", x + 1.65, 1.42),
        ("yes", x + 0.25, 4.78),
        ("no", x - 1.58, 3.9),
    ]:
        _words(ax, place[0], place[1], word, style="italic")
    return ax


def plot_workflow(ax: Axes | None = None) -> Axes:
    """Draw the workflow: train on 60% of the rows, choose on 20%, and test once on 20%.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> plot_workflow().texts[0].get_text()
    'All the rows, shuffled and split'
    """
    ax = _sheet(ax, 5.2, 4.5)
    _words(ax, 2.6, 0.15, "All the rows, shuffled and split", weight="bold")
    steps = [  # role, share, the share's left edge, then the box's centre, width and words
        ("training", 0.6, 0.1, 1.6, 1.65, 2.2, "1. Train\nFit each candidate"),
        ("validation", 0.2, 3.1, 2.75, 2.75, 2.3, "2. Choose\nKeep the best candidate"),
        ("test", 0.2, 4.1, 3.85, 3.95, 2.5, "3. Test, once\nReport this score"),
    ]
    for role, share, left, x, y, width, words in steps:
        colour, middle = ROLE_COLOURS[role], left + 2.5 * share
        ax.add_patch(
            Rectangle((left, 0.38), 5 * share, 0.6, facecolor=to_rgba(colour, 0.3), edgecolor=INK)
        )
        _words(ax, middle, 0.68, f"{role.capitalize()}\n{share:.0%}")
        _box(ax, x, y, width, words, colour)
        _arrow(ax, (middle, 0.98), (middle, y - 0.3), colour=colour)

    _arrow(ax, (2.15, 1.95), (2.15, 2.45))
    _words(ax, 2.75, 2.18, "fitted models", style="italic")
    _arrow(ax, (1.6, 2.75), (1.0, 2.75), (1.0, 1.95), dashed=True)
    _words(ax, 0.85, 3.02, "try other\nhyperparameters", style="italic")
    _arrow(ax, (3.1, 3.05), (3.1, 3.65))
    _words(ax, 3.62, 3.33, "one model", style="italic")
    _words(ax, 1.65, 3.95, "No arrow leads\nback from here.", style="italic")
    return ax


def _sheet(ax: Axes | None, width: float, height: float) -> Axes:
    """Return blank Axes measured from the top left corner. They stretch to the figure's width."""
    ax = axes_or_new(ax, 0.9 * height, narrowest=0.9 * width)
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    return ax


def _words(ax: Axes, x: float, y: float, words: str, **style: str | float) -> None:
    ax.text(x, y, words, {"fontsize": 10, **style}, ha="center", va="center", color=INK)


def _box(
    ax: Axes, x: float, y: float, width: float, words: str, colour: str, height: float = 0.6
) -> None:
    corner, shape = (x - width / 2, y - height / 2), "round,pad=0,rounding_size=0.09"
    ax.add_patch(
        FancyBboxPatch(corner, width, height, shape, fc=to_rgba(colour, 0.16), ec=colour, lw=1.6)
    )
    _words(ax, x, y, words)


def _question(ax: Axes, x: float, y: float, words: str) -> None:
    corners = [(x - 1.4, y), (x, y - 0.55), (x + 1.4, y), (x, y + 0.55)]
    ax.add_patch(Polygon(corners, facecolor="white", edgecolor=INK, linewidth=1.4))
    _words(ax, x, y, words)


def _arrow(ax: Axes, *points: tuple[float, float], colour: str = INK, dashed: bool = False) -> None:
    ax.add_patch(
        FancyArrowPatch(
            path=Path(points),
            arrowstyle="-|>",
            mutation_scale=15,
            color=colour,
            linewidth=1.4,
            linestyle="--" if dashed else "-",
        )
    )
