"""Ask a fitted model to rank rows, as the ROC area and a threshold need."""

from typing import Any

import numpy as np


def ranking_scores(model: Any, X: Any, classes: list, positive: Any) -> np.ndarray | None:
    """Return a score a row, higher for the positive class; None if the model cannot rank.

    ``classes`` lists the model's classes in its own order.
    """
    if positive not in classes:
        return None
    if len(classes) == 2:  # Probabilities round to 0 or 1 far from the line, which makes ties.
        methods = ["decision_function", "predict_proba"]
    else:  # Only a probability takes the other classes' scores into account.
        methods = ["predict_proba", "decision_function"]

    for method in methods:
        if not hasattr(model, method):
            continue
        scores = np.asarray(getattr(model, method)(X), dtype=float)
        if not np.isfinite(scores).all():
            raise ValueError(f"The model's {method} gave missing or infinite values. Refit it.")
        one_score_a_row = scores.size == len(scores)
        if len(classes) == 2 and one_score_a_row:  # It is higher for the second class.
            return scores.ravel() if positive == classes[1] else -scores.ravel()
        if scores.shape[1:] == (len(classes),):
            return scores[:, classes.index(positive)]
    return None
