"""The check of ``decide``: a threshold that is chosen from costs, inside the folds."""

from typing import Any

import numpy as np
import pandas as pd

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.building.members import (
    draw_members,
    features_and_labels,
    with_flipped_labels,
    with_wild_numbers,
)
from mlcourse.exercises.practicals.calling import Answer, as_labels

ROWS = 2400
FIRST, SECOND = np.arange(0, ROWS, 2), np.arange(1, ROWS, 2)
FOLDS = [(SECOND, FIRST), (FIRST, SECOND)]
DEAR, CHEAP = 8, 0.25
#: The share of the cost of deciding alike for everybody that may remain. The best threshold
#: leaves about 0.66 where a miss is dear, and 0.84 where it is cheap.
MAX_SHARE = {DEAR: 0.8, CHEAP: 0.95}


def judge_threshold(answer: Any) -> str:
    """Return a sentence of approval, or raise `NotYet`."""
    function = Answer(answer, "X", "y", "folds", "miss_cost")

    def decide(table: pd.DataFrame, miss_cost: float) -> np.ndarray:
        decisions = function(*features_and_labels(table), FOLDS, miss_cost)
        return as_labels(decisions, ROWS, "Your function")

    table = draw_members(ROWS, seed=6)
    labels = table["label"].to_numpy()
    usual = decide(table, DEAR)
    require_cheap(usual, labels, DEAR)
    require_cheap(decide(table, CHEAP), labels, CHEAP)

    if (decide(with_flipped_labels(table, FIRST), DEAR)[FIRST] != usual[FIRST]).any():
        raise NotYet(
            "The decisions on a fold's validation rows change when we flip those rows' labels.",
            cause="The threshold, or the model, is fitted with the help of the validation labels.",
            hint="Use the folds that you are given, and choose each fold's threshold from its "
            "training rows alone.",
        )
    wild, others = FIRST[0::2], FIRST[1::2]
    if (decide(with_wild_numbers(table, wild), DEAR)[others] != usual[others]).any():
        raise NotYet(
            "The decision on a validation row changes when we change other validation rows.",
            cause="A scaler, or another step that learns from numbers, saw the validation rows.",
            hint="Fit the whole pipeline, and choose the threshold, on each fold's training rows.",
        )
    return "The decisions follow the costs, and no validation row has a say in its own."


def require_cheap(decisions: np.ndarray, labels: np.ndarray, miss_cost: float) -> None:
    """Refuse decisions that save too little, against calling everybody or nobody."""
    misses = np.sum((labels == 1) & (decisions == 0))
    false_alarms = np.sum((labels == 0) & (decisions == 1))
    cost = miss_cost * misses + false_alarms
    alike = min(miss_cost * np.sum(labels == 1), np.sum(labels == 0))
    if cost > MAX_SHARE[miss_cost] * alike:
        raise NotYet(
            f"With miss_cost = {miss_cost}, your {misses} misses and {false_alarms} false alarms "
            f"cost {cost:g}. Deciding alike for everybody costs {alike:g}, and a good threshold "
            f"costs under {MAX_SHARE[miss_cost] * alike:.0f}.",
            hint="The dearer a miss, the lower the threshold. Does yours depend on miss_cost, and "
            "does it seek the lowest cost? Are the decisions in the order of the rows of X?",
        )
