"""The confusion matrix with its cells named, and which cells each measure divides."""

from collections.abc import Mapping
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from mlcourse.plots.canvas import axes_or_new, panels
from mlcourse.plots.palette import GREY, INK, ROLE_COLOURS


class Cell(NamedTuple):
    """Where a cell of the matrix lies, and what it is called."""

    row: int
    column: int
    name: str
    everyday_name: str


CELLS = {
    "TN": Cell(0, 0, "true negatives", "cleared"),
    "FP": Cell(0, 1, "false positives", "false alarms"),
    "FN": Cell(1, 0, "false negatives", "misses"),
    "TP": Cell(1, 1, "true positives", "found"),
}

#: Each measure is its first cell, divided by the sum of both.
SHARES = {"Recall": ("TP", "FN"), "Specificity": ("TN", "FP"), "Precision": ("TP", "FP")}


def plot_four_counts(tn: int, fp: int, fn: int, tp: int, ax: Axes | None = None) -> Axes:
    """Draw a confusion matrix with each cell's names and count. The mistakes are shaded.

    Examples
    --------
    >>> plot_four_counts(920, 40, 30, 10).texts[1].get_text().splitlines()
    ['FP = 40', 'false positives', '(false alarms)']
    """
    counts = dict(zip(CELLS, (tn, fp, fn, tp), strict=True))
    words = {}
    for letters, cell in CELLS.items():
        words[letters] = f"{letters} = {counts[letters]:,}\n{cell.name}\n({cell.everyday_name})"
    ax = axes_or_new(ax, 2.8)
    _draw_matrix(ax, words, shades={"FP": 0.2, "FN": 0.2})
    return ax


def plot_three_shares(tn: int, fp: int, fn: int, tp: int) -> list[Axes]:
    """Draw the matrix once each for recall, specificity and precision, with their cells shaded.

    Examples
    --------
    >>> plot_three_shares(920, 40, 30, 10)[0].get_title().splitlines()
    ['Recall', 'TP / (TP + FN) = 25%']
    """
    counts = dict(zip(CELLS, (tn, fp, fn, tp), strict=True))
    words = {letters: f"{letters}\n{count:,}" for letters, count in counts.items()}
    axes = panels(1, len(SHARES), sharey=True)
    for ax, (measure, (right, wrong)) in zip(axes, SHARES.items(), strict=True):
        total = counts[right] + counts[wrong]
        value = f"= {counts[right] / total:.0%}" if total else "has no value"
        _draw_matrix(ax, words, shades={right: 0.45, wrong: 0.15})
        ax.set_title(f"{measure}\n{right} / ({right} + {wrong}) {value}")
    return axes


def _draw_matrix(ax: Axes, words: Mapping[str, str], shades: Mapping[str, float]) -> None:
    for letters, cell in CELLS.items():
        fill = to_rgba(ROLE_COLOURS["test"], shades.get(letters, 0))
        corner = (cell.column - 0.5, cell.row - 0.5)
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=fill, edgecolor=GREY, clip_on=False))
        ax.text(cell.column, cell.row, words[letters], ha="center", va="center", color=INK)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="Prediction")
    ax.set_xticks([0, 1], ["not flagged", "flagged"])
    ax.set_yticks([0, 1], ["negative", "positive"])
    if ax is ax.figure.axes[0]:
        ax.set_ylabel("Truth")
    ax.grid(False)
