"""The two ends of a model: raw rows go in, and the table's own labels come out."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.utils.metaestimators import available_if

from mlcourse.inputs.cells import as_numbers, as_text, require_columns
from mlcourse.inputs.settings import require


class Tidy(TransformerMixin, BaseEstimator):
    """The pipeline's first step: pick the features, and tidy them. It warns of a new category."""

    def __init__(self, numbers: list, categories: list, merge_case: bool = False) -> None:
        self.numbers, self.categories, self.merge_case = numbers, categories, merge_case

    def fit(self, X: pd.DataFrame, y: Any = None) -> Self:
        self.seen_ = {name: set(as_text(X[name], self.merge_case)) for name in self.categories}
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        require_columns(X, [*self.numbers, *self.categories])
        columns = {str(name): as_numbers(X[name]) for name in self.numbers}
        for name in self.categories:
            columns[str(name)] = text = as_text(X[name], self.merge_case)
            if new := sorted(set(text) - self.seen_[name])[:5]:
                message = f"The model never saw {new} in {name!r}, and ignores the column in those"
                warnings.warn(f"{message} rows. Check the spelling; '' is a gap.", stacklevel=2)
        return pd.DataFrame(columns)


class TableModel(ClassifierMixin, BaseEstimator):
    """A pipeline that learns the classes as 0, 1, 2..., and answers in the table's own labels."""

    def __init__(self, pipeline: Any, labels: np.ndarray, merge_case: bool = False) -> None:
        self.pipeline, self.labels, self.merge_case = pipeline, labels, merge_case

    def _numbered(self, y: Any) -> np.ndarray:
        """Return each label's position in ``labels``."""
        known = pd.Index(as_text(self.labels, self.merge_case))
        numbers = known.get_indexer(as_text(y, self.merge_case))
        require(min(numbers) >= 0, f"Drop the rows whose label is not one of {list(known)}.")
        return numbers

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        self.pipeline_ = clone(self.pipeline).fit(X, self._numbered(y))
        self.classes_, self.format_version_ = self.labels[self.pipeline_.classes_], 1
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.labels[self.pipeline_.predict(X)]

    def score(self, X: pd.DataFrame, y: Any) -> float:
        """Return the accuracy, as every classifier's ``score`` does."""
        return float(np.mean(self.pipeline_.predict(X) == self._numbered(y)))

    @available_if(lambda self: hasattr(self.pipeline, "predict_proba"))
    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        return self.pipeline_.predict_proba(X)

    @available_if(lambda self: hasattr(self.pipeline, "decision_function"))
    def decision_function(self, X: pd.DataFrame) -> np.ndarray:
        return self.pipeline_.decision_function(X)
