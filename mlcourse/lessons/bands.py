"""Error curves over many draws: their mean, their spread and the lowest error possible."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import StrMethodFormatter

from mlcourse.comparison import bayes_error
from mlcourse.plots.canvas import axes_or_new, legend_below, wrapped
from mlcourse.plots.palette import ALGORITHM_COLOURS, ALGORITHM_LINES, GREY, INK

ERRORS = {"true_error": "True error", "training_error": "Training error"}


def plot_bands(results: pd.DataFrame, ax: Axes | None = None, *, error: str = "true_error") -> Axes:
    """Draw each algorithm's mean error against the step, in a band that holds 80% of the draws.

    At each step, the band runs from the 10th to the 90th percentile of the draws. It shows how
    much single runs differ, and is not a confidence interval for the mean. The steps are on a
    logarithmic scale, and a level line marks the Bayes error.

    Parameters
    ----------
    results : DataFrame
        The rows of :func:`mlcourse.compare_algorithms` for one variance.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    error : {"true_error", "training_error"}, default="true_error"
        The column to draw. Only the true error can never be below the Bayes error.

    Returns
    -------
    Axes

    Examples
    --------
    >>> from mlcourse import compare_algorithms
    >>> results = compare_algorithms([2], n_draws=5, random_state=0)
    >>> plot_bands(results).get_legend_handles_labels()[1]
    ['Perceptron', 'Averaged Perceptron', 'Pocket', 'Pegasos', 'Bayes error']
    """
    variance = _one_variance(results, error)
    ax = axes_or_new(ax, 4.2)
    for name, rows in results.groupby("algorithm", sort=False, observed=True):
        by_step = rows.groupby("step")[error]
        mean, low, high = by_step.mean(), by_step.quantile(0.1), by_step.quantile(0.9)
        colour = ALGORITHM_COLOURS.get(name, GREY)
        # Four strong fills would mix to brown where they overlap, so the edges carry the colour.
        fill, edge = to_rgba(colour, 0.06), to_rgba(colour, 0.55)
        ax.fill_between(mean.index, low, high, facecolor=fill, edgecolor=edge, linewidth=0.6)
        style = ALGORITHM_LINES.get(name, "-")
        ax.plot(mean, color=colour, linestyle=style, linewidth=2.4, label=wrapped(name, 40))
    ax.axhline(bayes_error(variance), color=INK, linewidth=0.9, label="Bayes error")
    ax.set(xscale="log", xlabel="Step (logarithmic scale)", ylabel=ERRORS[error])
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.minorticks_off()
    ax.margins(x=0)
    draws = results["draw"].nunique()
    ax.set_title(f"Variance {variance:g}: mean and middle 80% of {draws:,} draws")
    legend_below(ax)
    return ax


def _one_variance(results: pd.DataFrame, error: str) -> float:
    """Return the variance that ``results`` describes, or say why it cannot be drawn."""
    if error not in ERRORS:
        raise ValueError(f'error must be "true_error" or "training_error", not {error!r}.')
    needed = ["variance", "draw", "algorithm", "step", error]
    if not isinstance(results, pd.DataFrame) or not set(needed) <= set(results.columns):
        raise ValueError(
            f"results must be a table with the columns {needed}, as compare_algorithms returns. "
            "To draw a single run, use plot_training_curves."
        )
    if results["draw"].nunique() < 2 or results["step"].nunique() < 2:
        raise ValueError(
            "A band needs at least two draws and two steps. Check how you selected the rows of "
            "results, or give compare_algorithms a larger n_draws or more steps."
        )
    variances = results["variance"].unique()
    if len(variances) > 1:
        raise ValueError(
            f"results holds {len(variances)} variances, which one band would mix. Choose one: "
            f'plot_bands(results[results["variance"] == {variances[0]:g}]).'
        )
    return float(variances[0])
