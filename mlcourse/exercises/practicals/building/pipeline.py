"""The check of ``make_model()``: a pipeline for numbers with gaps, and categories."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.building.members import (
    draw_members,
    features_and_labels,
    with_wild_numbers,
)
from mlcourse.exercises.practicals.calling import Answer, guarded, predictions

TRAINING_ROWS, ROWS = 500, 1500
#: A model must gain this much over the commonest label, where a sound one gains about twice that.
LEAST_GAIN = 0.1


def judge_pipeline(answer: Any) -> str:
    """Return a sentence of approval, or raise `NotYet`."""
    model = Answer(answer)()
    if not hasattr(model, "fit"):
        raise NotYet(
            f"Your function should return a model, and returns a {type(model).__name__}.",
            hint="Join the preparation and the classifier with make_pipeline, and return that.",
        )
    table = draw_members(ROWS, seed=1)
    require_odd_rows_to_work(fitted(model, table), table)
    require_both_kinds_of_column(model)
    require_units_not_to_matter(model)
    return "It learns from numbers and categories, and copes with gaps, new categories and units."


def fitted(model: Any, table: pd.DataFrame) -> Any:
    """Fit a fresh copy of the model on a table's training rows, as cross-validation would."""
    with guarded("Your model stopped with an error when we fitted a copy of it."):
        copy = clone(model)
        copy.fit(*features_and_labels(table.iloc[:TRAINING_ROWS].copy()))
    return copy


def accuracy(model: Any, table: pd.DataFrame) -> float:
    """Fit on a table's training rows, and score on the rest."""
    X, y = features_and_labels(table.iloc[TRAINING_ROWS:])
    return float(np.mean(predictions(fitted(model, table), X, "new rows") == y))


def require_odd_rows_to_work(model: Any, table: pd.DataFrame) -> None:
    """New rows may be unlike the training rows, and none may affect another's prediction."""
    X, _ = features_and_labels(table.iloc[TRAINING_ROWS:].reset_index(drop=True))
    usual = predictions(model, X, "new rows")
    predictions(model, X.replace({"branch": {"east": "harbour"}}), "members of a new branch")
    for column in X:
        with_gaps = X.assign(**{column: X[column].mask(X.index % 2 == 0)})
        predictions(model, with_gaps, f"rows with a gap in {column}")
    half = len(X) // 2
    among_wild = predictions(model, with_wild_numbers(X, X.index[half:]), "very large numbers")
    if (among_wild[:half] != usual[:half]).any():
        raise NotYet(
            "A row's prediction changes when we change other rows that are predicted with it.",
            cause="A step scales or fills the rows by their own mean or spread. In "
            "cross-validation, that scaler sees the validation rows.",
            hint="Use transformers that learn those numbers in fit, and only apply them later.",
        )


def require_both_kinds_of_column(model: Any) -> None:
    """Try a table in which only the numbers tell anything, and one in which only the rest do."""
    tables = {
        "numbers": (
            draw_members(ROWS, seed=2, numbers=2, categories=0),
            "Does every column of numbers reach the classifier?",
        ),
        "categories": (
            draw_members(ROWS, seed=3, numbers=0, categories=3),
            "Do the categories reach the classifier, each as a column of its own? Numbering them "
            "0, 1 and 2 gives them an order that they do not have.",
        ),
    }
    for kind, (table, hint) in tables.items():
        share = table["label"].mean()
        baseline = max(share, 1 - share)
        score = accuracy(model, table)
        if score < baseline + LEAST_GAIN:
            raise NotYet(
                f"On a table in which only the {kind} tell anything, your model gets {score:.0%}. "
                f"Always guessing the commonest label gets {baseline:.0%}.",
                hint=hint,
            )


def require_units_not_to_matter(model: Any) -> None:
    """Write the most telling column in other units, and see whether the model suffers."""
    table = draw_members(ROWS, seed=2, numbers=2, categories=0)
    before = accuracy(model, table)
    after = accuracy(model, table.assign(visits=table["visits"] / 1000))
    if after < before - 0.05:
        raise NotYet(
            f"With visits counted in thousands, your model falls from {before:.0%} to {after:.0%}.",
            cause="The numbers reach the classifier in their own units, so small ones are ignored.",
            hint="Scale the numbers inside the pipeline.",
        )
