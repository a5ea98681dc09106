"""Race the four algorithms through one epoch."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.classifiers import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron
from mlcourse.comparison import weight_history
from mlcourse.datasets import make_gaussians
from mlcourse.datasets.generated import CENTRES
from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import bead, cursor, curve
from mlcourse.explore.own_data import advice, own_plane
from mlcourse.explore.plane import Plane
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, algorithm_style, percent
from mlcourse.inputs.settings import require_flag

TITLE = "The race of the four algorithms"
#: Each with the width of its curve. The pocket often holds the perceptron's line, so it is drawn
#: underneath and wider; the perceptron's spikes would hide the rest, so its curve is thin.
RUNNERS = {
    "Pocket": (PocketPerceptron, 3.2),
    "Perceptron": (Perceptron, 1.6),
    "Averaged Perceptron": (AveragedPerceptron, 2),
    "Pegasos": (Pegasos, 2),
}
SCENARIOS = {0.5: "well separated", 2: "mild overlap", 4: "heavy overlap"}
DRAWS = range(5)
STEPS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000]


def race(
    X: ArrayLike | None = None, y: ArrayLike | None = None, *, centred: bool = False
) -> Figure:
    """Scrub through one epoch of the four algorithms, with their lines and their errors.

    Without arguments you choose the scenario and the draw, which are the ``variance`` and the
    ``random_state`` of ``make_gaussians``.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, 2), optional
        Your own rows, at most 5,000, used unscaled and in order.
    y : array-like of shape (n_rows,), optional
        Their labels, of any two classes.
    centred : bool, default=False
        Whether to move the middle of the data to the origin: (2, 1.5) is subtracted from the
        book's rows, and their own mean from yours. The problem is as hard, but the race changes.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.race([[0, 1], [1, 0], [0, 2], [2, 1]], ["cat", "dog", "cat", "dog"])
    <Interactive figure: The race of the four algorithms>
    """
    require_flag("centred", centred)
    moved = ", centred" * int(centred)
    if X is not None or y is not None:
        plane = own_plane(X, y, centred)
        n = len(plane.X)
        steps = range(1, n + 1) if n <= 200 else sorted({round(s) for s in np.geomspace(1, n, 100)})
        return Figure(
            TITLE, [Control("Step", steps, n, "stepper")], run(plane, "Your rows" + moved)
        )

    runs = {}
    for variance, draw in product(SCENARIOS, DRAWS):
        rows, labels = make_gaussians(variance=variance, random_state=draw)
        plane = Plane(rows - CENTRES.mean(axis=0) if centred else rows, labels)
        runs[variance, draw] = run(plane, f"Variance {variance}, draw {draw}{moved}")
    controls = [
        Control("Scenario", list(SCENARIOS), 2, "menu", lambda v: f"{SCENARIOS[v]} (variance {v})"),
        Control("Draw", DRAWS, 0),
        Control("Step", STEPS, 100, "stepper"),
    ]
    return Figure(TITLE, controls, lambda variance, draw, step: runs[variance, draw](step))


def run(plane: Plane, title: str) -> Callable[[int], State]:
    """Train all four on the plane's rows, and return a function that shows any step."""
    histories = {
        name: weight_history(new(), plane.X, plane.labels) for name, (new, _) in RUNNERS.items()
    }
    errors = {name: history["training_error"] for name, history in histories.items()}
    weights = {name: history[["w1", "w2", "b"]].to_numpy() for name, history in histories.items()}
    highest = max(error.max() for error in errors.values())
    chart = Axes(
        Axis("step (log scale)", 0.9, 1.1 * len(plane.X), ticks=[1, 10, 100, 1000], log=True),
        Axis("training error", -0.01, highest + 0.05, template="{:.0%}"),
    )
    curves = [
        curve(chart, error.index, error, algorithm_style(name)._replace(width=RUNNERS[name][1]))
        for name, error in errors.items()
    ]
    styles = {name: algorithm_style(name) for name in RUNNERS}
    styles["Pocket"] = styles["Pocket"]._replace(width=4)
    rows = plane.rows(opacity=0.6 if len(plane.X) > 300 else 0.9)
    hints = advice(plane, np.array([each[-1] for each in weights.values()]))

    def show(step: int) -> State:
        lines = {name: (each[step - 1, :2], each[step - 1, 2]) for name, each in weights.items()}
        order = sorted(errors, key=lambda name: errors[name][step])
        standings = ", ".join(f"{name} {percent(errors[name][step])}" for name in order)
        remarks = hidden(plane, lines) + hints
        return State(
            f"Training error at step {step}, lowest first: {standings}.{remarks}",
            plane.panel(
                title,
                *rows,
                *(plane.line(w, b, styles[name]) for name, (w, b) in lines.items()),
            ),
            chart.panel(
                "The error after each step",
                *curves,
                cursor(chart, step, veil=True),
                *(bead(chart, step, errors[name][step], styles[name], 7) for name in order[::-1]),
            ),
        )

    return show


def hidden(plane: Plane, lines: dict[str, tuple[np.ndarray, float]]) -> str:
    """Return sentences on why fewer than four lines can be seen, if that is so."""
    reasons = {name: plane.why_unseen(f"{name}'s line", *line) for name, line in lines.items()}
    if all(reasons.values()):
        return " No line crosses the picture."
    # The pocket's line is wide enough to show under any other.
    thin = [name for name in lines if name != "Pocket" and not reasons[name]]
    drawn = {plane.line(*lines[name], Style()).pieces[1] for name in thin}
    return "".join(reasons.values()) + " Some lines cover others." * (len(drawn) < len(thin))
