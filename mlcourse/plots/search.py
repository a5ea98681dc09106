"""The scores of a hyperparameter search, as an annotated heatmap."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from scipy.stats import rankdata

from mlcourse.plots.canvas import axes_or_new, characters_across, wrapped
from mlcourse.plots.look import CHARACTER
from mlcourse.plots.palette import INK, PHONE_WIDTH
from mlcourse.plots.score_table import score_table

STAR = "\N{BLACK STAR}"


def plot_grid_search(search: Any, ax: Axes | None = None, *, metric: str | None = None) -> Axes:
    """Draw the mean validation score of each candidate in a search.

    A star marks the best candidate, and an equals sign any that tie with it. If more than two
    hyperparameters vary, the two with most values go on the axes, and each cell shows the best
    score over the others, never an average. Candidates that form no grid, as in a randomised
    search over continuous ranges, are listed best first. A caption says what was done.

    Parameters
    ----------
    search : GridSearchCV or RandomizedSearchCV
        A fitted search. The picture may have up to 300 rows and 30 columns.
    ax : Axes, optional
        Where to draw. By default, a new figure of a size to suit the grid.
    metric : str, optional
        Which score to show, if the search recorded several. By default the one named by
        ``refit``, or else the first.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.model_selection import GridSearchCV
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, None]})
    >>> ax = plot_grid_search(search.fit(*load_iris(return_X_y=True)))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['1', 'None']
    """
    table = score_table(search, metric)
    rows = [wrapped(label, 20 if table.across else 44) for label in table.rows]
    columns = [wrapped(label, 14) for label in table.columns]
    scores, finite = table.scores, table.scores[np.isfinite(table.scores)]
    shades = np.ma.where(table.tied, 1, Normalize()(np.ma.masked_invalid(scores)))
    if 1 - shades.filled(0)[~table.tied].max(initial=0) < 1 / 30:
        # The runner-up would look like the best, as when one candidate diverges.
        ranks = rankdata(np.where(table.tied, finite.max(), scores), "dense", nan_policy="omit")
        shades = Normalize()(np.ma.masked_invalid(ranks.reshape(scores.shape)))
        table.notes.append("Shaded by rank: the scores are spread too unevenly for one scale.")
    style = ".3f" if 0.01 <= np.abs(finite).max() < 10 else ".4g"

    digits = max(len(f"{score:{style}}") for score in finite)
    cell_width = CHARACTER * max(digits + 3.4, _extent(columns)[0] + 1)
    width = 0.7 + CHARACTER * _extent(rows)[0] + cell_width * len(columns)
    cell_height = max(0.5 if len(rows) <= 6 else 0.28, 0.18 * _extent(rows)[1])
    height = 1.4 + 0.35 * len(table.notes) + cell_height * len(rows)
    given, ax = ax is not None, axes_or_new(ax, height, max(PHONE_WIDTH, width))
    shrink = min(1.0, (characters_across(ax) + 8) * CHARACTER / width) if given else 1.0

    # Only the lighter half of the colour map is used, so that the text reads in every cell.
    ax.imshow(shades, cmap="Blues", vmin=-0.15, vmax=2.4, aspect="auto")
    for (i, j), score in np.ndenumerate(scores):
        mark = STAR if (i, j) == table.best else "=" if table.tied[i, j] else ""
        missing = "failed" if table.tried[i, j] else "\N{EN DASH}"
        words = missing if np.isnan(score) else f"{mark} {score:{style}}".strip()
        weight = "bold" if mark == STAR else "normal"
        ax.text(j, i, words, ha="center", va="center", color=INK, size=10 * shrink, weight=weight)
    corner = (table.best[1] - 0.5, table.best[0] - 0.5)
    ax.add_patch(Rectangle(corner, 1, 1, fill=False, ec=INK, lw=2, clip_on=False, zorder=3))
    ax.hlines(np.arange(1, len(rows)) - 0.5, -0.5, len(columns) - 0.5, color="white")
    ax.vlines(np.arange(1, len(columns)) - 0.5, -0.5, len(rows) - 0.5, color="white")

    ax.set_xticks(range(len(columns)), columns, fontsize=9 * shrink)
    ax.set_yticks(range(len(rows)), rows, fontsize=9 * shrink)
    ax.set_xlabel(wrapped(table.across, 50))
    ax.set_ylabel(wrapped(table.down, max(20, int(10 * height))))
    ax.set_title(wrapped(f"Mean validation {table.metric}", characters_across(ax)))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.grid(False)

    key = [f"{STAR} best"]
    if table.tied.sum() > 1:
        key.append("= tied with it")
    if not table.tried.all():
        key.append("\N{EN DASH} no candidate")
    room = min(
        characters_across(ax), int(max(PHONE_WIDTH, width) / CHARACTER) - _extent(rows)[0] - 4
    )
    ax.annotate(
        wrapped("\n".join(["     ".join(key), *table.notes]), room),
        xy=(0.5, 0),
        xycoords=ax.xaxis.label,
        xytext=(0, -6),
        textcoords="offset points",
        ha="center",
        va="top",
        fontsize=10,
        color=INK,
        annotation_clip=False,
    )
    return ax


def _extent(labels: list[str]) -> tuple[int, int]:
    """Return the most characters in any line of the labels, and the most lines in any label."""
    lines = [label.split("\n") for label in labels]
    return max(len(line) for label in lines for line in label), max(map(len, lines))
