"""The weights themselves, step by step or update by update."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.classifiers import LinearClassifier
from mlcourse.classifiers.pocket_in_batches import keep_best, make_updates
from mlcourse.classifiers.scans import SCANS, Scan
from mlcourse.classifiers.scoring import error_rates
from mlcourse.comparison.learners import check_own_learner, learns_by_its_path, row_by_row
from mlcourse.comparison.plan import affordable_lines, check_pocket_cost, steps_to_score
from mlcourse.inputs.problem import two_class_problem
from mlcourse.inputs.settings import Seed, require_choice, require_count, require_seed

#: The most weights that one history may hold.
MAX_WEIGHTS = 50_000_000


def weight_history(
    model: Any, X: ArrayLike, y: ArrayLike, *, epochs: int = 1, every: int = 1
) -> pd.DataFrame:
    """Return the weights that one of the four classifiers, or a subclass, holds after each step.

    ``model`` supplies its rule and settings, and is left as it is. The other arguments, and the
    limits, are those of `training_curves`; the table may hold up to 50 million weights.

    Returns
    -------
    DataFrame
        Index "step"; columns w1, w2, ..., b, training_error (of that line) and n_updates (so far).

    Examples
    --------
    >>> from mlcourse import Perceptron
    >>> weight_history(Perceptron(), [[2], [1], [3]], [1, -1, 1])["w1"].to_dict()
    {1: 2.0, 2: 1.0, 3: 1.0}
    """
    if not isinstance(model, LinearClassifier):
        raise TypeError(
            "weight_history takes one of mlcourse's four classifiers, such as Perceptron(). For a "
            "learner of your own, use training_curves(X, y, learners={name: learner})."
        )
    features, signs, classes = two_class_problem(X, y)
    steps = steps_to_score(features, epochs, every)
    if len(steps) * features.shape[1] > MAX_WEIGHTS:
        raise ValueError(f"The table would hold over {MAX_WEIGHTS:,} weights. Raise `every`.")
    if learns_by_its_path(model):
        check_pocket_cost(model, features, signs, steps)
        path = model.path(features, signs, steps)
    else:
        check_own_learner(type(model).__name__, model, steps)
        stages = row_by_row(model, features, classes[(signs + 1) // 2], steps)
        path = ((np.append(m.w, m.b), getattr(m, "n_updates_", np.nan)) for m in stages)
    weights, updates = zip(*path, strict=True)
    history = _weights_table(np.vstack(weights), "training_error", features, signs)
    history["n_updates"] = np.hstack(updates)
    return history.set_axis(pd.Index(steps, name="step"))


def pocket_history(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_iter: int = 100,
    scan: str = "cyclic",
    random_state: Seed = None,
) -> pd.DataFrame:
    """Return a run of `PocketPerceptron`, with these settings, update by update.

    Returns
    -------
    DataFrame
        Index "update", from 0 (the zero weights). Column row is the position of the mistake that
        caused the update (-1 at the start); w1, w2, ..., b and error describe the current line; the
        same names after ``pocket_`` describe the line in the pocket.

    Examples
    --------
    >>> from mlcourse.datasets import make_noisy
    >>> history = pocket_history(*make_noisy(), scan="restart")
    >>> history["row"].iloc[1:].nunique(), history["pocket_error"].min().item()
    (9, 0.14)
    """
    require_choice("scan", scan, SCANS)
    require_seed(random_state)
    features, signs, _ = two_class_problem(X, y)
    limit = min(affordable_lines(features), MAX_WEIGHTS // (features.shape[1] + 50))
    require_count("For these rows, max_iter", max_iter, at_most=limit)
    w = np.zeros(features.shape[1] + 1)
    search = Scan(scan, int(max_iter), random_state)
    updates = make_updates(features, signs, w, 1.0, search, range(max_iter))
    run = list(keep_best(updates, features, signs))
    rows = [update.row for update, _ in run]
    current = np.array([update.w for update, _ in run])
    kept = np.array([best_w for _, best_w in run])
    columns = [
        pd.Series(rows, name="row"),
        _weights_table(current, "error", features, signs),
        _weights_table(kept, "error", features, signs).add_prefix("pocket_"),
    ]
    return pd.concat(columns, axis=1).rename_axis("update")


def _weights_table(weights: np.ndarray, error: str, X: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    names = [f"w{j}" for j in range(1, weights.shape[1])]
    values = np.column_stack([weights, error_rates(weights, X, y)])
    return pd.DataFrame(values, columns=[*names, "b", error])
