"""Step through the pocket algorithm's updates."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.comparison import pocket_history
from mlcourse.datasets import make_noisy
from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import bead, cursor, curve, dots, outlined
from mlcourse.explore.own_data import advice, own_plane
from mlcourse.explore.plane import Plane
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, algorithm_style, percent, signed

CURRENT = algorithm_style("Perceptron")._replace(label="current line", width=3.2)
POCKET = algorithm_style("Pocket")._replace(label="pocket's line", width=5)
POCKET_ERROR = POCKET._replace(label="pocket's error", width=3.4)
BEFORE = Style("line before", width=1.2, line="--", opacity=0.7)
ARROW = Style("w", CURRENT.colour, 2.2)


def training_stepper(
    X: ArrayLike | None = None, y: ArrayLike | None = None, *, start: int | None = None
) -> Figure:
    """Step or play through up to 100 updates of the perceptron, with the pocket beside it.

    The arrow stands on the current line and points to the side predicted as the second class.
    It grows and shrinks with the length of w.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_rows, 2), optional
        Your own rows, at most 5,000, used unscaled and in order. By default, the worked example.
        A DataFrame's rows are called by its index.
    y : array-like of shape (n_rows,), optional
        Their labels, of any two classes.
    start : int, optional
        The update shown first; 0 is before any. Your own rows open at 0, and the worked example
        where the current line first parts from the pocket's, which has moves still to make.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.training_stepper([[0, 1], [1, 0], [2, 1]], ["cat", "dog", "dog"])
    <Interactive figure: The training stepper>
    """
    plane = Plane(*make_noisy()) if X is None and y is None else own_plane(X, y)
    history = pocket_history(plane.X, plane.labels, max_iter=100, scan="cyclic")
    weights = history[["w1", "w2", "b"]].to_numpy()
    lines = [(each[:2], each[2]) for each in weights]
    kept = history[["pocket_w1", "pocket_w2", "pocket_b"]].to_numpy()
    error, best = history["error"].to_numpy(), history["pocket_error"].to_numpy()
    culprits = history["row"].to_numpy()
    names = X.index if isinstance(X, pd.DataFrame) else range(len(plane.X))
    updates = range(len(history))
    records = np.flatnonzero(np.diff(best) < 0) + 1
    longest = max(np.hypot(*w) for w, _ in lines) or 1
    hints = advice(plane, weights[1:])

    rows = plane.rows(opacity=0.5 if len(plane.X) > 300 else 0.9)
    chart = Axes(
        Axis("update", -0.03 * updates[-1], 1.03 * updates[-1], whole=True),
        Axis("training error", -0.025, error.max() + 0.05, template="{:.0%}"),
    )
    curves = [
        curve(chart, updates, error, Style("current error", CURRENT.colour, 1.3)),
        curve(chart, np.repeat(updates, 2)[1:], np.repeat(best, 2)[:-1], POCKET_ERROR),
        dots(chart, records, best[records], Style("new best", width=4.5)),
    ]

    def put_right(t: int) -> bool:
        w, b = lines[t]
        return plane.labels[culprits[t]] * (plane.X[culprits[t]] @ w + b) > 0

    def describe(t: int) -> str:
        if t == 0:
            return (
                "Update 0: the weights are zero, so there is no line yet, and every row is "
                f"predicted to be class {plane.classes[0]}. Error {percent(error[0])}."
            )
        change = "stays at" if error[t] == error[t - 1] else f"goes from {percent(error[t - 1])} to"
        return (
            f"Update {t}: row {names[culprits[t]]} was a mistake, and "
            f"{'is now right' if put_right(t) else 'still is'}. "
            f"The error {change} {percent(error[t])}"
            + (
                ": a new best, so the pocket takes this line."
                if t in records
                else f"; the pocket keeps its {percent(best[t])}."
            )
            + plane.why_unseen("The current line", *lines[t])
            + plane.why_unseen("The pocket's line", kept[t, :2], kept[t, 2])
            + " No mistake is left, so training stops." * bool(t == updates[-1] and error[t] == 0)
        )

    def show(t: int) -> State:
        w, b = lines[t]
        return State(
            describe(t) + hints,
            plane.panel(
                f"w = ({signed(w[0])}, {signed(w[1])}), b = {signed(b)}",
                *plane.sides(w, b),
                *rows,
                plane.line(kept[t, :2], kept[t, 2], POCKET),
                plane.line(*lines[max(t - 1, 0)], BEFORE),
                outlined(plane.line(w, b, CURRENT), CURRENT),
                plane.arrow(w, b, 16 + 64 * np.hypot(*w) / longest, ARROW),
                *plane.spotlight([culprits[t]] if t else [], "the mistake"),
            ),
            chart.panel(
                "The error after each update",
                *curves,
                cursor(chart, t, veil=True),
                bead(chart, t, best[t], POCKET, 12),
                bead(chart, t, error[t], CURRENT, 7),
            ),
        )

    if start is None:
        start = next(t for t in updates[1:] if t not in records) if X is None else 0
    if start not in updates:
        raise ValueError(f"start is {start!r}, and this run has updates 0 to {updates[-1]}.")
    return Figure("The training stepper", [Control("Update", updates, start, "stepper")], show)
