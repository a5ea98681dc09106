"""Turn and shift a line by hand."""

import numpy as np

from mlcourse.datasets import make_noisy
from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import curve, dots, ring
from mlcourse.explore.plane import Plane
from mlcourse.explore.states import State
from mlcourse.explore.styles import MISTAKE, Style, signed
from mlcourse.plots.palette import ALGORITHM_COLOURS

ANGLES = range(-180, 180, 5)
OFFSETS = [quarters / 4 for quarters in range(-6, 7)]


def be_the_classifier() -> Figure:
    """Turn and shift a line over the worked example, and see its mistakes counted.

    The angle is the direction of the weights, w = (cos angle, sin angle). The offset is the bias b.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.be_the_classifier()
    <Interactive figure: Be the classifier>
    """
    X, y = make_noisy()
    plane = Plane(X, y)
    rows = plane.rows()
    tally = Axes(
        Axis("angle of w", -190, 190, ticks=range(-180, 181, 90), template="{}°"),
        Axis("mistakes", 0, len(y)),
    )
    weights = {a: np.array([np.cos(np.radians(a)), np.sin(np.radians(a))]) for a in ANGLES}
    wrong = {(a, b): (X @ weights[a] + b > 0) != (y > 0) for a in ANGLES for b in OFFSETS}
    sweep = Style("every angle, at this offset", ALGORITHM_COLOURS["Perceptron"])
    sweeps = {b: curve(tally, ANGLES, [wrong[a, b].sum() for a in ANGLES], sweep) for b in OFFSETS}

    def show(angle: int, b: float) -> State:
        w, mistakes = weights[angle], wrong[angle, b].sum()
        return State(
            f"w = ({signed(w[0])}, {signed(w[1])}), b = {signed(b)}: "
            f"{mistakes} mistakes in {len(y)} rows.{plane.why_unseen('Your line', w, b)}",
            plane.panel(
                "Your line",
                *plane.sides(w, b),
                dots(plane, X[:, 0], X[:, 1], MISTAKE, "x", where=wrong[angle, b]),
                *rows,
                plane.line(w, b, Style("line")),
                plane.arrow(w, b, 36, Style("w")),
            ),
            tally.panel("Its mistakes", sweeps[b], ring(tally, angle, mistakes, "your line")),
        )

    controls = [
        Control("Angle", ANGLES, 45, text=lambda angle: f"{angle}°".replace("-", "−")),
        Control("Offset b", OFFSETS, 0, text=signed),
    ]
    return Figure("Be the classifier", controls, show)
