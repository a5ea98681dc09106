"""The report's figures. They hold none of the user's words, which go in the captions."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from sklearn.calibration import CalibrationDisplay
from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay
from sklearn.model_selection import LearningCurveDisplay, learning_curve

from mlcourse.plots.canvas import legend_below
from mlcourse.plots.look import Panel, Sheet
from mlcourse.plots.palette import GREY, PHONE_WIDTH, ROLE_COLOURS, ROLE_LINES
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.layout import Picture

COLOUR = ROLE_COLOURS["test"]


def draw_figures(findings: Findings) -> list[Picture]:
    """Return every figure that applies."""
    pictures = [calibration(findings), learning(findings)]
    if findings.goal.two_classes:
        outcome, goal = findings.outcome, findings.goal
        real = outcome.y == goal.positive
        ranks = goal.ranks(findings.model.pipeline_, outcome.features)
        pictures += [roc(real, ranks), precision_recall(real, ranks)]
    return pictures


def calibration(findings: Findings) -> Picture:
    outcome, goal = findings.outcome, findings.goal
    if goal.two_classes:
        said, happened = outcome.probabilities[:, goal.positive], outcome.y == goal.positive
        event = f"class {goal.class_names[goal.positive]!r}"
    else:
        said, happened = outcome.probabilities.max(axis=1), outcome.y == outcome.predicted
        event = "the predicted class"
    n_bins = int(np.clip(len(said) // 30, 2, 10))
    ax = _axes()
    shown = CalibrationDisplay.from_predictions(
        happened, said, n_bins=n_bins, strategy="quantile", pos_label=True, ref_line=False, ax=ax
    )
    shown.line_.set(color=COLOUR, label="model", markersize=4)
    ax.plot([0, 1], [0, 1], ":", color=GREY, label="perfect")
    points = zip(shown.prob_pred, shown.prob_true, strict=True)
    alt = "; ".join(f"said {chance:.0%}, happened in {share:.0%}" for chance, share in points)
    caption = (
        f"Calibration of the probability of {event}. Each point is a batch of test rows. Near the "
        "dotted line, a probability means what it says. Small batches stray from it by luck."
    )
    return Picture(_address(ax, "Probability given", "Share that happened"), alt + ".", caption)


def roc(real: np.ndarray, ranks: np.ndarray) -> Picture:
    ax = _axes()
    shown = RocCurveDisplay.from_predictions(real, ranks, ax=ax)
    shown.line_.set(color=COLOUR, label="model")
    ax.plot([0, 1], [0, 1], ":", color=GREY, label="chance")
    alt = f"Recall against the false positive rate. The area under it is {shown.roc_auc:.3f}."
    caption = "ROC curve. The nearer the top left corner, the better the model ranks the rows."
    return Picture(_address(ax, "False positive rate", "Recall"), alt, caption)


def precision_recall(real: np.ndarray, ranks: np.ndarray) -> Picture:
    ax = _axes()
    shown = PrecisionRecallDisplay.from_predictions(real, ranks, ax=ax)
    shown.line_.set(color=COLOUR, label="model")
    ax.plot([0, 1], [real.mean()] * 2, ":", color=GREY, label="chance")
    alt = (
        f"Precision against recall. The average precision is {shown.average_precision:.0%}, where "
        f"chance gets {real.mean():.0%}."
    )
    caption = "Precision against recall. A threshold picked from a curve would need new test rows."
    return Picture(_address(ax, "Recall", "Precision"), alt, caption)


def learning(findings: Findings) -> Picture:
    """Refit the chosen pipeline on more and more of the training rows."""
    training, goal = findings.training, findings.goal
    folds = findings.folds if training.times is None else findings.folds[-1:]  # The largest.
    most = min(len(fold.train) for fold in folds)
    sizes, train_scores, val_scores = learning_curve(
        findings.model.pipeline,
        training.features,
        training.y,
        train_sizes=np.ceil(np.linspace(0.2, 1, 5) * most).astype(int),
        cv=folds,
        scoring=lambda model, X, y: goal.score(y, goal.answers(model, X)),
    )
    fitted = ~np.isnan(val_scores).any(axis=1)  # A few rows may hold only one class.
    sizes, train_scores, val_scores = sizes[fitted], train_scores[fitted], val_scores[fitted]

    ax = _axes()
    curves = LearningCurveDisplay(
        train_sizes=sizes, train_scores=train_scores, test_scores=val_scores
    )
    curves.plot(ax, std_display_style=None)
    for role, line in zip(["training", "validation"], curves.lines_, strict=True):
        line.set(color=ROLE_COLOURS[role], linestyle=ROLE_LINES[role], marker=".", label=role)
    title, show = goal.measure.title, goal.measure.show
    alt = (
        f"The validation {title} goes from {show(val_scores[0].mean())} with {sizes[0]:,} rows "
        f"to {show(val_scores[-1].mean())} with {sizes[-1]:,}."
    )
    caption = (
        "Learning curve, from the training rows. If the validation score is still improving at the "
        "right, more rows would help. Read its shape, and not its height."
    )
    return Picture(_address(ax, "Training rows", title[0].upper() + title[1:]), alt, caption)


def _axes() -> Axes:
    return Sheet((PHONE_WIDTH, 3.1)).add_subplot(axes_class=Panel)


def _address(ax: Axes, across: str, up: str) -> str:
    ax.set(xlabel=across, ylabel=up, aspect="auto", xscale="linear")
    legend_below(ax)
    file = BytesIO()
    ax.figure.savefig(file, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + b64encode(file.getvalue()).decode()
