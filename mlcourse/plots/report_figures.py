"""The figures of a study's report, each returned as an address that holds the whole picture."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import precision_recall_curve, roc_curve

from mlcourse.plots.canvas import legend_below
from mlcourse.plots.look import Panel, Sheet
from mlcourse.plots.palette import FIGURE_SIZE, GREY, PHONE_WIDTH, ROLE_COLOURS, ROLE_LINES


def roc(real: np.ndarray, ranks: np.ndarray) -> str:
    ax = _axes("False-alarm rate", "Recall")
    ax.plot(*roc_curve(real, ranks)[:2], c=ROLE_COLOURS["test"], label="model")
    ax.plot([0, 1], [0, 1], ":", c=GREY, label="chance")
    return _address(ax)


def precision_recall(real: np.ndarray, ranks: np.ndarray) -> str:
    ax = _axes("Recall", "Precision")
    precision, recall, _ = precision_recall_curve(real, ranks)
    precision[-1] = precision[-2]  # scikit-learn ends at precision 1, which no threshold gave.
    ax.step(recall, precision, where="post", c=ROLE_COLOURS["test"], label="model")
    ax.plot([0, 1], [real.mean()] * 2, ":", c=GREY, label="chance")
    ax.set_ylim(-0.05, 1.05)
    return _address(ax)


def learning(sizes: np.ndarray, measure: str, wide: bool = False, **scores: np.ndarray) -> str:
    ax = _axes("Training rows", measure[0].upper() + measure[1:], wide)
    for role, line in scores.items():
        ax.plot(sizes, line, "o" + ROLE_LINES[role], c=ROLE_COLOURS[role], ms=3, label=role)
    return _address(ax)


def _axes(across: str, up: str, wide: bool = False) -> Axes:
    figure = Sheet((FIGURE_SIZE[0] if wide else PHONE_WIDTH, 3.1))
    return figure.add_subplot(axes_class=Panel, xlabel=across, ylabel=up)


def _address(ax: Axes) -> str:
    legend_below(ax)
    file = BytesIO()
    ax.figure.savefig(file, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + b64encode(file.getvalue()).decode()
