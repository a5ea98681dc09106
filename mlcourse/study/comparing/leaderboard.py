"""Set every model's scores against the leader's, with the paired test of chapter 9."""

import warnings

import numpy as np
import pandas as pd

from mlcourse.evaluation import corrected_t_test
from mlcourse.study.comparing.models import BASELINE
from mlcourse.study.goal import Goal
from mlcourse.study.splitting.folds import Fold

LEADER = "leader"
VERDICTS = {
    "A is better": "worse than the leader",
    "B is better": "better than the leader",
    "cannot tell": "cannot tell",
}


def leaderboard(
    gains: dict[str, dict[int, float]], folds: list[Fold], y: np.ndarray, goal: Goal
) -> pd.DataFrame:
    """Return a line for each model and for the baseline, the best first."""
    by_fold = pd.DataFrame(gains).sort_index()
    leader = by_fold.mean().round(12).idxmax()
    by_fold[BASELINE] = [_baseline_gain(fold, y, goal) for fold in folds]
    val_share = float(np.mean([len(val) / (len(train) + len(val)) for train, val in folds]))

    lines = {}
    for name, column in by_fold.items():
        score = column.mean() if goal.measure.higher_is_better else -column.mean()
        if name == leader:
            lines[name] = [score, 0.0, 0.0, 0.0, LEADER]
        else:
            # The test warns of a lead that is the same on every fold. Its verdict says enough.
            with warnings.catch_warnings(action="ignore"):
                test = corrected_t_test(by_fold[leader], column, val_share=val_share)
            behind = round(test.difference, 12)
            lines[name] = [score, behind, test.low, test.high, VERDICTS[test.verdict]]
    columns = ["score", "behind", "low", "high", "verdict"]
    table = pd.DataFrame.from_dict(lines, orient="index", columns=columns)
    return table.sort_values("behind", kind="stable")


def _baseline_gain(fold: Fold, y: np.ndarray, goal: Goal) -> float:
    constant = goal.best_constant(y[fold.train])
    return goal.gain(y[fold.val], np.full(len(fold.val), constant))


def choose_model(table: pd.DataFrame, wanted: str | None) -> str:
    """Return the name of the model to test: the one asked for, or else the leader."""
    if wanted is None:
        return table.index[table["verdict"] == LEADER][0]
    names = table.index.drop(BASELINE).tolist()
    if wanted not in names:
        raise ValueError(f"model is the name of a compared model, one of {names}, not {wanted!r}.")
    return wanted
