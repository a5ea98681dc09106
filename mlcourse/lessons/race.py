"""The race of the four algorithms on one draw of the two clouds."""

import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.plots import panels, plot_data, plot_training_curves


def plot_race(X: ArrayLike, y: ArrayLike, curves: pd.DataFrame) -> list[Axes]:
    """Draw the rows beside their error curves, over a close-up of all but the perceptron's.

    The first two panels have fixed scales, so that one variance can be compared with another.

    Examples
    --------
    >>> curves = pd.DataFrame({"Perceptron": [0.5, 0.3], "Pocket": [0.5, 0.2]})
    >>> [len(ax.lines) for ax in plot_race([[0, 0], [4, 3]], [-1, 1], curves)]
    [0, 2, 1]
    """
    rows, whole, close, spare = panels(2, 2)
    spare.remove()
    grid = rows.get_gridspec()
    assert grid is not None
    grid.set_width_ratios([1, 2])
    grid.set_height_ratios([5, 4])
    close.set_subplotspec(grid[1, :])

    plot_data(X, y, ax=rows).set(title="The rows", xlim=(-8, 12), ylim=(-8.5, 11.5))
    plot_training_curves(curves, ax=whole).set(title="The race", ylim=(-0.02, 0.55))
    plot_training_curves(curves.drop(columns="Perceptron"), ax=close)
    for line in close.lines:
        if line.get_label() == "Pegasos":  # which would bury the other two
            line.set(linewidth=0.9, zorder=1.9)
    lowest = curves.to_numpy().min()
    close.set(title="Close-up", ylim=(lowest - 0.003, lowest + 0.06))
    return [rows, whole, close]
