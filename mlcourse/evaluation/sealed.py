"""A test set that notices when it is being used to choose a model."""

import copy
import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.evaluation.measures import measure_interval, positive_label, ranking_scores
from mlcourse.inputs.columns import as_predictions, one_per_row
from mlcourse.inputs.labels import warn_of_unknown_labels


class SecondLookWarning(UserWarning):
    """A sealed test set has scored more than one set of predictions."""


class SealedTestSet:
    """Test rows that are meant to be scored once.

    Scoring the same predictions again, as when you rerun a cell, tells you nothing new and is
    harmless. Once other predictions have been scored, whether from another model or from the same
    one refitted, every look gives a `SecondLookWarning`.

    Parameters
    ----------
    X_test, y_test : array-like
        The test rows and their labels. They are copied.

    Attributes
    ----------
    n_looks : int
        How often ``score`` or ``report`` has been called.
    correct : int or None
        The number of rows predicted correctly at the latest look; None before the first.
    total : int
        The number of test rows.

    Examples
    --------
    >>> from mlcourse import Perceptron
    >>> test = SealedTestSet([[-3], [2], [5]], ["cold", "warm", "cold"])
    >>> round(test.score(Perceptron().fit([[-1], [1]], ["cold", "warm"])), 2)
    0.67
    >>> test.correct, test.total, test.n_looks
    (2, 3, 1)
    """

    _areas: dict[Any, float] = {}  # The first roc_auc for each positive class; never edited.

    def __init__(self, X_test: ArrayLike, y_test: ArrayLike) -> None:
        self._labels = one_per_row("y_test", y_test, X_test, beside="X_test").copy()
        self._X = copy.deepcopy(X_test)
        self._first: np.ndarray | None = None
        self._reused = False
        self.n_looks = 0
        self.correct: int | None = None
        self.total = len(self._labels)

    def score(self, model: Any) -> float:
        """Return the accuracy of a fitted model on the test rows."""
        return self._count_look(self._predict(model)) / self.total

    def report(self, model: Any, *, positive: Any = None) -> pd.DataFrame:
        """Return each measure that applies, with its 95% interval, in one look.

        Parameters
        ----------
        model : classifier
            A fitted model.
        positive : label, optional
            The class to be found. Of 0 and 1, -1 and +1, or False and True it is the second; of
            any other two it must be named. Of more than two it is set against all the rest.

        Returns
        -------
        DataFrame
            Columns ``score``, ``low`` and ``high``. Rows accuracy and balanced_accuracy; with a
            positive class, recall, precision and f1; and roc_auc if the model can rank rows too.
            The intervals are Wilson's, or built from his, except that roc_auc's is a bootstrap's.
            They assume independent rows: for groups, use `bootstrap_interval`.
        """
        predicted = self._predict(model)
        classes = np.asarray(getattr(model, "classes_", np.unique(self._labels))).tolist()
        positive = positive_label(positive, [*np.unique(self._labels).tolist(), *classes])
        answers = dict.fromkeys(["accuracy", "balanced_accuracy"], predicted)
        if positive is not None:
            answers |= dict.fromkeys(["recall", "precision", "f1"], predicted)
            if (ranking := ranking_scores(model, self._X, classes, positive)) is not None:
                answers["roc_auc"] = ranking
        rows = [measure_interval(name, self._labels, answers[name], positive) for name in answers]
        if "roc_auc" in answers:  # Two models can predict alike, and still be chosen by this.
            area = rows[-1][0]
            self._areas = {positive: area} | self._areas
            self._reused |= abs(area - self._areas[positive]) > 1e-9
        self._count_look(predicted)
        return pd.DataFrame(rows, index=list(answers), columns=["score", "low", "high"])

    def _predict(self, model: Any) -> np.ndarray:
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise TypeError(
                f"This takes a fitted model, not a {type(model).__name__}. Call it as "
                "sealed.score(model) or sealed.report(model); the test rows are already inside."
            )
        classes = getattr(model, "classes_", [])
        predicted = as_predictions("The model", model.predict(self._X), self._labels, classes)
        if len(classes):
            warn_of_unknown_labels(self._labels, np.asarray(classes))
        return predicted

    def _count_look(self, predicted: np.ndarray) -> int:
        self.n_looks += 1
        self.correct = int(np.sum(predicted == self._labels))
        if self._first is None:
            self._first = predicted
        self._reused = self._reused or not np.array_equal(predicted, self._first)
        if self._reused:
            warnings.warn(
                f"This is look {self.n_looks} at the test set, and it has now scored different "
                "predictions. If you choose a model by these scores, the winner's score will be "
                "optimistic. Choose on a validation set or by cross-validation, and report the "
                "first look.",
                SecondLookWarning,
                stacklevel=3,
            )
        return self.correct

    def __repr__(self) -> str:
        return f"SealedTestSet(total={self.total}, n_looks={self.n_looks})"
