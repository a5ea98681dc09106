"""The model that a study hands over: raw rows go in, and the table's own labels come out.

Saved models name this module and its two classes, so they keep their names.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if

from mlcourse.evaluation.measures import ACCURACY
from mlcourse.inputs.labels import check_same_rows
from mlcourse.study.comparing.running import steady_fitting
from mlcourse.study.concluding.calibration import Calibration, calibrate
from mlcourse.study.goal import Goal
from mlcourse.study.reading import (
    Familiar,
    Recipe,
    Source,
    as_text,
    class_numbers,
    describe_training,
    match_spellings,
    read_features,
    refuse_strange_rows,
)
from mlcourse.study.refusals import short_refusals
from mlcourse.study.splitting.sample import Sample

FORMAT_VERSION = 2
Columns = str | Iterable[Hashable]


@dataclass
class Tidy:
    """Reads new rows as the study's table was read, and refuses those that are unlike it."""

    recipe: Recipe
    familiar: Familiar

    def read(self, rows: Source, confirmed: Columns) -> pd.DataFrame:
        features = match_spellings(read_features(rows, self.recipe), self.familiar)
        refuse_strange_rows(features, self.familiar, confirmed)
        return features

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if "recipe" not in saved:  # Format 1 kept two lists, and the categories' values.
            recipe = Recipe.of_lists(saved["numbers"], saved["categories"], saved["merge_case"])
            saved = {"recipe": recipe, "familiar": Familiar.of_seen(saved.get("seen_", {}))}
        self.__dict__.update(saved)


class TableModel(ClassifierMixin, BaseEstimator):
    """A pipeline that learns the classes as 0, 1, 2..., and answers in the table's own labels.

    A model saved in format 1 has no ``positive`` class, and no calibration.
    """

    def __init__(
        self, pipeline: Pipeline, labels: np.ndarray, recipe: Recipe, positive: int | None
    ) -> None:
        self.pipeline = pipeline
        self.labels = labels
        self.recipe = recipe
        self.positive = positive

    @short_refusals
    def fit(self, X: Source, y: ArrayLike) -> Self:
        """Learn again, with the same settings, from other rows that are independent."""
        features = read_features(X, self.recipe)
        sample = Sample(features, self._classes_beside(X, features, y), np.arange(len(features)))
        if len(np.unique(sample.y)) < len(self.labels):
            raise ValueError(f"y lacks one of the classes {self.labels.tolist()}. Add rows of it.")
        return self.learn(sample, describe_training(features))

    def learn(self, training: Sample, familiar: Familiar) -> Self:
        """Fit the pipeline on rows that have been read, and calibrate its probabilities."""
        self.tidy_ = Tidy(self.recipe, familiar)
        self.classes_ = self.labels
        self.format_version_ = FORMAT_VERSION
        self.calibration_: Calibration | None = None
        with steady_fitting():
            self.pipeline_ = clone(self.pipeline).fit(training.features, training.y)
            if self.positive is not None:
                X_train = self.encode(training.features)
                goal = Goal(ACCURACY, as_text(self.labels).tolist(), self.positive, seed=0)
                self.calibration_ = calibrate(self.pipeline_["model"], X_train, training, goal)
        return self

    @short_refusals
    def predict(self, X: Source, confirmed: Columns = ()) -> np.ndarray:
        """Return a label for each row. ``confirmed`` names columns that really have moved."""
        return self.labels[self.pipeline_.predict(self.tidy_.read(X, confirmed))]

    @available_if(lambda self: self.positive is not None or hasattr(self.pipeline, "predict_proba"))
    @short_refusals
    def predict_proba(self, X: Source, confirmed: Columns = ()) -> np.ndarray:
        """Return each row's probability of each class, in the order of ``classes_``."""
        return self.probabilities(self.tidy_.read(X, confirmed))

    @available_if(lambda self: hasattr(self.pipeline, "decision_function"))
    @short_refusals
    def decision_function(self, X: Source, confirmed: Columns = ()) -> np.ndarray:
        """Return the model's own scores."""
        return self.pipeline_.decision_function(self.tidy_.read(X, confirmed))

    @short_refusals
    def score(self, X: Source, y: ArrayLike, confirmed: Columns = ()) -> float:
        """Return the accuracy, as every classifier's ``score`` does."""
        features = self.tidy_.read(X, confirmed)
        truth = self._classes_beside(X, features, y)
        return float(np.mean(self.pipeline_.predict(features) == truth))

    def _classes_beside(self, X: Source, features: pd.DataFrame, y: ArrayLike) -> np.ndarray:
        """Return each label's class number, if the labels line up with the rows of ``X``."""
        rows = X if isinstance(X, pd.DataFrame) else features.to_numpy()
        check_same_rows(rows, y)
        return class_numbers(y, self.labels)

    @property
    def threshold(self) -> float | None:
        """With two classes, the probability from which ``predict`` answers the positive one."""
        return None if self.calibration_ is None else self.calibration_.threshold

    def encode(self, features: pd.DataFrame) -> np.ndarray:
        """Return the matrix that the model itself sees, for rows that have been read."""
        return self.pipeline_["prepare"].transform(features)

    def probabilities(self, features: pd.DataFrame) -> np.ndarray:
        """Return the probabilities for rows that have been read."""
        if self.calibration_ is None:
            return self.pipeline_.predict_proba(features)
        X = self.encode(features)
        return self.calibration_.probabilities(self.pipeline_["model"], X, len(self.labels))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        version = saved.get("format_version_", FORMAT_VERSION)
        if version > FORMAT_VERSION:
            raise ValueError(
                "This model was saved by a newer mlcourse. Upgrade, and load it again."
            )
        super().__setstate__(_from_format_1(saved) if version == 1 else saved)


def _from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    """In format 1, `Tidy` was the pipeline's first step."""
    tidy = saved["pipeline_"]["tidy"]
    return saved | {
        "pipeline": saved["pipeline"][1:],
        "pipeline_": saved["pipeline_"][1:],
        "tidy_": tidy,
        "recipe": tidy.recipe,
        "positive": None,
        "calibration_": None,
        "format_version_": FORMAT_VERSION,
    }
