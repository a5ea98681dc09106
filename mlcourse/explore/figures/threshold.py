"""Drag a threshold through two histograms of activations."""

from functools import cache

import numpy as np
from scipy.special import ndtr

from mlcourse.explore.axes import Axes, Axis, Mark
from mlcourse.explore.controls import Control
from mlcourse.explore.dragging import DraggableFigure, handle
from mlcourse.explore.figure import Figure
from mlcourse.explore.marks import band, bead, curve, ring, text
from mlcourse.explore.states import State
from mlcourse.explore.styles import Style, percent, signed
from mlcourse.plots.palette import CLASS_COLOURS, ROLE_COLOURS

PEOPLE = 10_000
THRESHOLDS = np.linspace(-4, 4, 33)  # also the edges of the histograms' bins
TRACED = np.linspace(-5, 5, 81)  # the thresholds along both curves; they include those above
SHARES = [0.01, 0.05, 0.1, 0.25, 0.5]
MISS_COSTS = [1, 5, 20]
COST_TICKS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10]

NEGATIVE, POSITIVE = CLASS_COLOURS[:2]
CURVE = Style("every threshold", ROLE_COLOURS["test"], 2.4)
GUESS = Style("guessing", width=1.4, line=":")


class Mirrored(Axis):
    """An axis of counts that grow both up and down from zero."""

    def labelled_ticks(self) -> list[tuple[float, str]]:
        """Return the ticks without their signs."""
        return [(share, label.lstrip("−")) for share, label in super().labelled_ticks()]


def outcomes(cut: float | np.ndarray, share: float) -> np.ndarray:
    """Return the expected numbers cleared, falsely alarmed, missed and found at each threshold."""
    negatives, positives = PEOPLE * (1 - share), PEOPLE * share
    cleared, missed = negatives * ndtr(cut + 1), positives * ndtr(cut - 1)
    return np.array([cleared, negatives - cleared, missed, positives - missed])


def whole_people(cut: float | np.ndarray, share: float) -> np.ndarray:
    """Return the outcomes, rounded. Every measure in the readout is worked out from these."""
    return outcomes(cut, share).round()


def readout(cut: float, share: float, miss_cost: int) -> str:
    """Return the measures that a reader would get from the four counts on show."""
    tn, fp, fn, tp = whole_people(cut, share)
    precision = f"precision {tp / (tp + fp):.1%}" if tp + fp else "no precision (nobody is flagged)"
    return (
        f"Recall {tp / (tp + fn):.1%}, false positive rate {fp / (fp + tn):.1%}, {precision}, "
        f"accuracy {(tp + tn) / PEOPLE:.1%}. Cost {(fp + miss_cost * fn) / PEOPLE:.3f} per person."
    )


def threshold() -> Figure:
    """Drag the threshold, and see the confusion matrix, the cost and both curves follow.

    The activations of 10,000 people are normal with a standard deviation of 1, around -1 for the
    negatives and +1 for the positives. The counts are expected values, rounded to whole people,
    so none holds any luck.

    Examples
    --------
    >>> from mlcourse import explore
    >>> explore.threshold()
    <Interactive figure: The threshold>
    """
    along = Axis("threshold", -4, 4, ticks=range(-4, 5, 2))
    rows = Axes(
        Axis("activation", -4, 4, ticks=along.ticks),
        Mirrored("people in each bin", -850, 1350, ticks=[-500, 0, 500, 1000]),
    )
    roc = Axes(shares("false positive rate"), shares("recall"))
    precise = Axes(shares("recall"), shares("precision"))

    def bars(heights: np.ndarray, first: int, last: int, style: Style) -> Mark:
        edges = np.repeat(THRESHOLDS[first : last + 1], 2)[1:-1]
        return band(rows, edges, np.zeros(len(edges)), np.repeat(heights[first:last], 2), style)

    @cache
    def matrix_panel(cut: float, share: float) -> list[str]:
        cleared, _, missed, _ = outcomes(THRESHOLDS, share)
        up, down = np.diff(cleared), -np.diff(missed)
        place, end = int(np.searchsorted(THRESHOLDS, cut)), len(up)
        corners = [(-2.9, 1240), (2.7, 1240), (-2.9, -620), (2.7, -620)]
        names = ["cleared", "false alarms", "missed", "found"]
        cells = zip(corners, names, ["TN", "FP", "FN", "TP"], whole_people(cut, share), strict=True)
        counts = []
        for (x, y), name, letters, count in cells:
            counts.append(text(rows, x, y, name))
            counts.append(text(rows, x, y - 135, f"{letters} {count:,.0f}", bold=True))
        return rows.panel(
            "The confusion matrix",
            bars(up, 0, end, Style("negative", NEGATIVE, 1.2, fill=0.15)),
            bars(down, 0, end, Style("positive", POSITIVE, 1.2, fill=0.15)),
            bars(up, place, end, Style(colour=NEGATIVE, width=0, fill=0.75)),
            bars(down, 0, place, Style(colour=POSITIVE, width=0, fill=0.75)),
            handle(rows, cut, -520, 930, "threshold"),  # It stops short of the counts.
            *counts,
        )

    @cache
    def cost_curve(share: float, miss_cost: int) -> tuple[Axes, list[Mark]]:
        _, alarms, missed, _ = outcomes(THRESHOLDS, share)
        costs = (alarms + miss_cost * missed) / PEOPLE
        baseline = min(1 - share, miss_cost * share)
        low, high = costs.min() / 1.3, costs.max() * 1.6
        axes = Axes(along, Axis("cost per person (log scale)", low, high, COST_TICKS, log=True))
        return axes, [
            curve(axes, [-4, 4], [baseline] * 2, GUESS._replace(label="baseline")),
            curve(axes, THRESHOLDS, costs, CURVE._replace(label="cost")),
            ring(axes, THRESHOLDS[costs.argmin()], costs.min(), "cheapest"),
        ]

    @cache
    def roc_panel(cut: float, share: float) -> list[str]:
        tn, fp, fn, tp = outcomes(TRACED, share)
        rate, recall = fp / (fp + tn), tp / (tp + fn)
        here = np.searchsorted(TRACED, cut)
        return roc.panel(
            "The ROC curve",
            curve(roc, [0, 1], [0, 1], GUESS),
            curve(roc, rate, recall, CURVE),
            bead(roc, rate[here], recall[here], CURVE, 12),
        )

    @cache
    def precision_panel(cut: float, share: float) -> list[str]:
        _, fp, fn, tp = whole_people(TRACED, share)
        flags = tp + fp
        # Past the last threshold that flags anybody, there is no precision to draw.
        end = np.count_nonzero(flags)
        recall, precision = tp[:end] / (tp + fn)[:end], tp[:end] / flags[:end]
        marks = [
            curve(precise, [0, 1], [share] * 2, GUESS),
            curve(precise, recall, precision, CURVE),
        ]
        here = np.searchsorted(TRACED, cut)
        if here < end:
            marks.append(bead(precise, recall[here], precision[here], CURVE, 12))
        return precise.panel("The precision-recall curve", *marks)

    def show(cut: float, share: float, miss_cost: int) -> State:
        _, alarms, missed, _ = outcomes(cut, share)
        cost = (alarms + miss_cost * missed) / PEOPLE
        axes, marks = cost_curve(share, miss_cost)
        return State(
            readout(cut, share, miss_cost),
            matrix_panel(cut, share),
            axes.panel(
                "The cost",
                *marks,
                handle(axes, cut, axes.y.low, axes.y.low * (axes.y.high / axes.y.low) ** 0.95),
                bead(axes, cut, cost, CURVE),
            ),
            roc_panel(cut, share),
            precision_panel(cut, share),
        )

    controls = [
        Control("Threshold", THRESHOLDS.tolist(), 0.0, text=signed),
        Control("Positives", SHARES, 0.5, text=percent),
        Control("Miss cost", MISS_COSTS, 1, "menu"),
    ]
    return DraggableFigure("The threshold", controls, show)


def shares(label: str) -> Axis:
    """Return an axis from 0% to 100%, with room for a bead at either end."""
    return Axis(label, -0.04, 1.04, ticks=np.linspace(0, 1, 5).tolist(), template="{:.0%}")
