"""Rows with two features, and the lines and boundaries that divide them."""

from collections.abc import Callable, Sequence

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from mlcourse.explore.axes import HEIGHT, WIDTH, Axes, Axis, Mark
from mlcourse.explore.marks import LINE_SAMPLE, dots, outlined, path, ring, through
from mlcourse.explore.styles import PAPER, Style
from mlcourse.plots.palette import CLASS_COLOURS, CLASS_MARKERS

SIZE = np.array([WIDTH, HEIGHT])
CORNERS = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]])


def tint(side: int, outline: str) -> Mark:
    """Shade an area with the colour of the first (0) or the second (1) class."""
    return Mark(
        [f"<path class='explore-tint' style='--c:{CLASS_COLOURS[side]}' d='", outline, "'/>"]
    )


class Plane(Axes):
    """Axes that fit the rows of X, whose labels y are -1 and +1."""

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        features: Sequence[str] = ("feature 1", "feature 2"),
        classes: Sequence[str] = ("−1", "+1"),
    ) -> None:
        self.X, self.labels, self.classes = X, y, classes
        middle, spread = (X.min(axis=0) + X.max(axis=0)) / 2, np.ptp(X, axis=0)
        spread = np.where(spread > 0, spread, np.maximum(abs(middle), 1))
        unit = 1.12 * spread / SIZE  # of each feature, per pixel
        if unit.max() < 3 * unit.min():  # Equal scales keep right angles right.
            unit[:] = unit.max()
        low, high = middle - unit * SIZE / 2, middle + unit * SIZE / 2
        self.top_left, self.unit = np.array([low[0], high[1]]), unit * [1, -1]
        super().__init__(Axis(features[0], low[0], high[0]), Axis(features[1], low[1], high[1]))

    def rows(self, opacity: float = 0.9, where: np.ndarray | None = None) -> list[Mark]:
        """Draw the rows, or only those for which ``where`` is true, in their class's style."""
        widths = (6.5, 2.6) if len(self.X) <= 300 else (3.6, 0.4)
        marks = []
        for i, label in enumerate((-1, +1)):
            name, members = f"class {self.classes[i]}", self.labels == label
            x1, x2 = self.X[members].T
            chosen = None if where is None else where[members]
            style = Style(name, CLASS_COLOURS[i], widths[i], fill=1, opacity=opacity)
            marks.append(dots(self, x1, x2, style, CLASS_MARKERS[i], chosen))
        return marks

    def rows_in_focus(self, where: np.ndarray) -> list[Mark]:
        """Draw the rows for which ``where`` is true in full colour, over the others, faded."""
        return [*(Mark(faded.pieces) for faded in self.rows(0.25)), *self.rows(1, where)]

    def spotlight(self, rows: list[int], label: str) -> list[Mark]:
        """Ring these rows, and draw them again, larger, over any that hide them."""
        marks = [dots(self, self.X[rows, 0], self.X[rows, 1], Style(colour=PAPER, width=16))]
        for i, sign in enumerate((-1, +1)):
            x1, x2 = self.X[[row for row in rows if self.labels[row] == sign]].T
            style = Style(colour=CLASS_COLOURS[i], width=(9, 4)[i], fill=1)
            marks.append(dots(self, x1, x2, style, CLASS_MARKERS[i]))
        return [*marks, ring(self, self.X[rows, 0], self.X[rows, 1], label)]

    def line(self, w: ArrayLike, b: float, style: Style) -> Mark:
        """Draw the line w·x + b = 0, if it crosses the picture."""
        return path(style, LINE_SAMPLE, through(self._cut(w, b)[0]))

    def sides(self, w: ArrayLike, b: float) -> list[Mark]:
        """Tint each side of a line with the colour of the class predicted there."""
        _, *areas = self._cut(w, b)
        return [tint(i, through(areas[i], 0)) for i in (0, 1)]

    def arrow(self, w: ArrayLike, b: float, length: float, style: Style) -> Mark:
        """Stand an arrow of ``length`` pixels on the line, pointing to the +1 side."""
        ends, numbers = self._cut(w, b)[0], ""
        if len(ends):
            normal = np.asarray(w) * self.unit
            along = normal / np.hypot(*normal)
            across = along[::-1] * [1, -1]
            foot = ends.mean(axis=0)
            tip = foot + length * along
            head = [tip - 8 * along + 3.5 * across, tip, tip - 8 * along - 3.5 * across]
            numbers = through(np.array([foot, tip])) + through(np.array(head)) + "z"
        return outlined(path(style._replace(fill=1), "M2 9h14m0-3 7 3-7 3z", numbers), style)

    def crosses(self, w: ArrayLike, b: float) -> bool:
        """Say whether the line can be seen."""
        return len(self._cut(w, b)[0]) > 0

    def why_unseen(self, name: str, w: ArrayLike, b: float) -> str:
        """Return a sentence to add to the readout if the line so named is not in the picture."""
        if self.crosses(w, b):
            return ""
        return f" {name} is out of view." if np.any(w) else f" {name} is missing: its w is zero."

    def boundary(self, activation: Callable[[np.ndarray], np.ndarray]) -> list[Mark]:
        """Tint where a function of the rows is below and above 0, and draw where it is 0."""
        across, down = np.meshgrid(np.linspace(0, WIDTH, 100), np.linspace(0, HEIGHT, 88))
        points = self.top_left + np.column_stack([across.ravel(), down.ravel()]) * self.unit
        contours = contour_generator(across, down, activation(points).reshape(across.shape))
        marks = []
        for side, levels in enumerate([(-np.inf, 0), (0, np.inf)]):
            loops = [
                loop
                for outline, starts in zip(*contours.filled(*levels), strict=True)
                for loop in np.split(outline, starts[1:-1])
            ]
            marks.append(tint(side, "".join(through(loop, 0) for loop in loops)))
        edges = "".join(through(np.asarray(edge)) for edge in contours.lines(0))
        return [*marks, path(Style("boundary", width=1.6), LINE_SAMPLE, edges)]

    def _cut(self, w: ArrayLike, b: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Walk round the frame. Return where the line cuts it, and the corners of both sides."""
        activations = (self.top_left + CORNERS * self.unit) @ np.asarray(w) + b
        ends: list[np.ndarray] = []
        negative: list[np.ndarray] = []
        positive: list[np.ndarray] = []
        for i in range(4):
            before, here = activations[i - 1], activations[i]
            if (before > 0) != (here > 0):
                cut = CORNERS[i - 1] + (CORNERS[i] - CORNERS[i - 1]) * before / (before - here)
                for points in (ends, negative, positive):
                    points.append(cut)
            (positive if here > 0 else negative).append(CORNERS[i])
        return np.array(ends), np.array(negative), np.array(positive)
