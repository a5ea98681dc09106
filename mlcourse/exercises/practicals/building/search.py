"""The checks of ``tune`` and ``nested_scores``: a grid search, and cross-validation round it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.building.blindness import (
    GOOD_C,
    POOR_C,
    SECOND_SPLIT,
    SPLIT,
    UNUSED,
    Score,
    Split,
    clear_table,
    close,
    require_blind,
    score_of_poor_c,
)
from mlcourse.exercises.practicals.building.members import (
    features_and_labels,
    with_flipped_labels,
)
from mlcourse.exercises.practicals.calling import Answer, as_numbers, model_and, predictions

PARAMETERS = ("X", "y", "folds", "C_values")
#: The best is neither the first nor the last.
THREE_VALUES = [POOR_C, GOOD_C, POOR_C / 10]


def as_scores(value: Any, count: int, each: str) -> np.ndarray:
    """Refuse anything but `count` accuracies."""
    scores = as_numbers(value)
    if scores.shape != (count,) or not ((scores >= 0) & (scores <= 1)).all():
        raise NotYet(
            f"The scores should be a list or an array, with one accuracy for each {each}.",
            expected=f"{count} number(s) from 0 to 1",
            returned=repr(value)[:200],
        )
    return scores


def judge_search(answer: Any) -> str:
    """Return a sentence of approval, or raise `NotYet`."""
    function = Answer(answer, *PARAMETERS)

    def tune(
        table: pd.DataFrame, folds: list[Split], values: Sequence[float]
    ) -> tuple[Any, np.ndarray]:
        model, scores = model_and("scores", function(*features_and_labels(table), folds, values))
        return model, as_scores(scores, len(values), "value of C")

    def score(table: pd.DataFrame, split: Split, values: Sequence[float]) -> float:
        return tune(table, [split], values)[1][0]

    table = clear_table()
    good = require_blind(score, table)
    second = score(table, SECOND_SPLIT, [GOOD_C])
    if not close(tune(table, [SPLIT, SECOND_SPLIT], [GOOD_C])[1], (good + second) / 2):
        raise NotYet("With two folds, a value's score should be the mean of its two accuracies.")

    poor = score_of_poor_c(score, table, good)
    winner, scores = tune(table, [SPLIT], THREE_VALUES)
    if poor is not None and not close(scores, [poor, good, poor]):
        raise NotYet(
            "The scores should come in the order of C_values.",
            case=f"C_values = {THREE_VALUES}",
            expected=str(np.round([poor, good, poor], 2)),
            returned=str(scores.round(2)),
        )
    if (true := true_accuracy(winner)) < good - 0.12:
        raise NotYet(
            f"The best value of C scores {good:.0%}, but on new rows your model gets {true:.0%}.",
            hint="Return the model with the best value, not the first or the last that you tried.",
        )
    # Most rows now teach the opposite, and a model that has trained on all the rows believes them.
    if true_accuracy(tune(with_flipped_labels(table, UNUSED), [SPLIT], [GOOD_C])[0]) > 0.5:
        raise NotYet(
            "The model that you return has not learned from all the rows.",
            hint="Once C is chosen, fit the model again on the whole of X and y.",
        )
    return "Each fold prepares its own rows, and the winner is fitted again on all of them."


def true_accuracy(model: Any) -> float:
    """Score a model on new members."""
    X, y = features_and_labels(clear_table(seed=5))
    return float(np.mean(predictions(model, X, "new rows, as raw as X") == y))


def judge_nested(answer: Any) -> str:
    """Return a sentence of approval, or raise `NotYet`."""
    function = Answer(answer, *PARAMETERS)

    def nested(table: pd.DataFrame, folds: list[Split], values: Sequence[float]) -> np.ndarray:
        scores = function(*features_and_labels(table), folds, values)
        return as_scores(scores, len(folds), "outer fold")

    def score(table: pd.DataFrame, split: Split, values: Sequence[float]) -> float:
        return nested(table, [split], values)[0]

    table = clear_table()
    good = require_blind(score, table)
    second = score(table, SECOND_SPLIT, [GOOD_C])
    if not close(nested(table, [SPLIT, SECOND_SPLIT], [GOOD_C]), [good, second]):
        raise NotYet("With two folds, the scores should be their two accuracies, in order.")
    if score_of_poor_c(score, table, good) is not None:
        require_blind_choice(score, table, good)
    return "Each outer fold chooses C, and prepares its rows, from its own training rows alone."


def require_blind_choice(score: Score, table: pd.DataFrame, good: float) -> None:
    """Make the poor value of C look best outside the training rows. It must not be chosen."""
    if not close(chosen := score(table, SPLIT, THREE_VALUES), good):
        raise NotYet(
            f"One of the values {THREE_VALUES} scores {good:.0%}, and your choice scores "
            f"{chosen:.0%}.",
            hint="In each outer fold, search the training rows for the value with the best score.",
        )
    hint = "The search belongs inside each outer fold, with inner folds of its training rows."
    if not close(
        score(with_flipped_labels(table, SPLIT.validation), SPLIT, THREE_VALUES), 1 - good
    ):
        raise NotYet(
            "A fold chooses another C when we flip the labels of its validation rows.",
            cause="The rows that give the score also choose C: it is the best of a search.",
            hint=hint,
        )
    nobody_leaves = table.copy()
    nobody_leaves.loc[UNUSED, "label"] = 0
    if not close(score(nobody_leaves, SPLIT, THREE_VALUES), good):
        raise NotYet(
            "A fold chooses another C when we change labels outside its training rows.",
            cause="C is chosen on the whole table, so that choice saw the validation rows.",
            hint=hint,
        )
