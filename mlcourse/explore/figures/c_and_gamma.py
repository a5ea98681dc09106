"""Walk over the grid of a support vector classifier."""

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from mlcourse.datasets import make_noisy
from mlcourse.evaluation import train_val_test_split
from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import boxes, text
from mlcourse.explore.plane import Plane
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, percent

CS = [0.1, 1, 10, 100]
GAMMAS = [0.001, 0.01, 0.1, 1]
BLUE = "#2f7fc1"  # as in the heatmap that plot_grid_search draws


def c_and_gamma() -> Figure:
    """Move C and gamma, and see the SVC's boundary beside its cell in the heatmap.

    The scores are 5-fold cross-validation on the worked example's 60 training rows.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.c_and_gamma()
    <Interactive figure: C and gamma>
    """
    X, _, _, y, _, _ = train_val_test_split(*make_noisy(), random_state=42)
    models = {(C, gamma): SVC(C=C, gamma=gamma).fit(X, y) for C in CS for gamma in GAMMAS}
    scores = {cell: cross_val_score(model, X, y, cv=5).mean() for cell, model in models.items()}
    worst, best = min(scores.values()), max(scores.values())

    plane = Plane(X, y)
    half = 10**0.5  # On a log scale, half a cell is this factor.
    grid = Axes(
        Axis("gamma", GAMMAS[0] / half, GAMMAS[-1] * half, ticks=GAMMAS, log=True),
        Axis("C", CS[-1] * half, CS[0] / half, ticks=CS, log=True),
        grid=False,
    )
    cells = Axes(Axis("", -0.5, len(GAMMAS) - 0.5), Axis("", len(CS) - 0.5, -0.5))
    heatmap = []
    for (C, gamma), score in scores.items():
        shade = 0.06 + 0.5 * ((score - worst) / (best - worst)) ** 2  # Spreads out the good cells.
        style = Style(colour=BLUE, width=0, fill=shade)
        heatmap.append(boxes(cells, GAMMAS.index(gamma), CS.index(C), (0.97, 0.97), style))
        heatmap.append(text(grid, gamma, C, f"{score:.1%}", bold=bool(np.isclose(score, best))))

    def show(C: float, gamma: float) -> State:
        model, score = models[C, gamma], scores[C, gamma]
        chosen = boxes(
            cells, GAMMAS.index(gamma), CS.index(C), (0.93, 0.93), Style("this cell", width=2.6)
        )
        boundary = plane.boundary(model.decision_function)
        unseen = "" if boundary[-1].pieces[1] else " No boundary is in view: one label covers all."
        return State(
            f"C = {C}, gamma = {gamma}: cross-validated accuracy {percent(score)}"
            f"{', which no cell beats' if np.isclose(score, best) else ''}. "
            f"Training accuracy {percent(model.score(X, y))}.{unseen}",
            plane.panel("The training rows", *boundary, *plane.rows()),
            grid.panel("Mean score (best in bold)", *heatmap, chosen),
        )

    return Figure("C and gamma", [Control("C", CS, 1), Control("gamma", GAMMAS, 1)], show)
