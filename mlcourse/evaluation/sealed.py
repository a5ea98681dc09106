"""A test set that notices when it is being used to choose a model."""

import copy
import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.evaluation.measures import ACCURACY, BALANCED_ACCURACY, F1, PRECISION, RECALL, ROC_AUC
from mlcourse.evaluation.ranking import ranking_scores
from mlcourse.inputs.codings import require_same_coding
from mlcourse.inputs.columns import column_beside
from mlcourse.inputs.labels import some


class SecondLookWarning(UserWarning):
    """A sealed test set has scored more than one set of predictions."""


class FewRowsWarning(UserWarning):
    """A measure has no value on the test rows, as precision has none if nobody is flagged."""


class Look(NamedTuple):
    """The test rows, their labels, and what a model predicted for them."""

    X: Any
    y: np.ndarray
    predicted: np.ndarray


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
        How often ``look``, ``score`` or ``report`` has been called.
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

    def __init__(self, X_test: ArrayLike, y_test: ArrayLike) -> None:
        self._labels = column_beside(X_test, "X_test", "y_test", y_test).copy()
        self._X = copy.deepcopy(X_test)
        self._first_predictions: np.ndarray | None = None
        self._first_areas: dict[Any, float] = {}  # The ROC area, for each positive class.
        self._reused = False
        self.n_looks = 0
        self.correct: int | None = None
        self.total = len(self._labels)

    def look(self, model: Any) -> Look:
        """Return the test rows ``X``, their labels ``y``, and what a fitted model ``predicted``.

        Use it for a measure of your own. It counts as a look, as ``score`` and ``report`` do.
        """
        look = self._open(model)
        self._count(look)
        return copy.deepcopy(look)

    def score(self, model: Any) -> float:
        """Return the accuracy of a fitted model on the test rows."""
        look = self._open(model)
        self._count(look)
        return ACCURACY.score(look.y, look.predicted)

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
            The intervals are built from Wilson's, but roc_auc's from Newcombe's and DeLong's. They
            assume independent rows: for groups, use `bootstrap_interval`. A measure that these
            rows cannot give has the score NaN, the interval 0 to 1, and a `FewRowsWarning`.
        """
        look = self._open(model)
        test_classes = np.unique(look.y).tolist()
        model_classes = np.asarray(getattr(model, "classes_", test_classes)).tolist()
        positive = _positive_label(positive, {*test_classes, *model_classes})

        answers = {ACCURACY: look.predicted, BALANCED_ACCURACY: look.predicted}
        if positive is not None:
            answers |= {RECALL: look.predicted, PRECISION: look.predicted, F1: look.predicted}
        ranking = ranking_scores(model, look.X, model_classes, positive)
        if ranking is not None:
            answers[ROC_AUC] = ranking
            self._note_area(positive, ROC_AUC.score(look.y, ranking, positive))
        self._count(look)

        lines = {}
        for measure in answers:
            score = measure.score(look.y, answers[measure], positive)
            low, high = measure.interval(look.y, answers[measure], positive)
            lines[measure.name] = [score, low, high]
        table = pd.DataFrame.from_dict(lines, orient="index", columns=["score", "low", "high"])
        _explain_gaps(table, look, positive)
        return table

    def _open(self, model: Any) -> Look:
        """Let the model predict the test rows. If that fails, no look is counted."""
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise TypeError(
                f"This takes a fitted model, not a {type(model).__name__}. Call it as "
                "sealed.score(model) or sealed.report(model); the test rows are already inside."
            )
        predicted = np.array(model.predict(self._X)).ravel()
        if len(predicted) != self.total:
            raise ValueError(
                f"The model gave {len(predicted)} predictions for {self.total} rows. Its predict "
                "must return one label per row."
            )
        require_same_coding("The model", self._labels, predicted, getattr(model, "classes_", ()))
        return Look(self._X, self._labels, predicted)

    def _note_area(self, positive: Any, area: float) -> None:
        """Notice a second model that predicts as the first did, but ranks the rows otherwise."""
        first_area = self._first_areas.setdefault(positive, area)
        if abs(area - first_area) > 1e-9:
            self._reused = True

    def _count(self, look: Look) -> None:
        """Count a look, and warn if the test rows have judged more than one model."""
        self.n_looks += 1
        self.correct = int(np.sum(look.predicted == look.y))
        if self._first_predictions is None:
            self._first_predictions = look.predicted
        if not np.array_equal(look.predicted, self._first_predictions):
            self._reused = True
        if self._reused:
            warnings.warn(
                f"This is look {self.n_looks} at the test set, and it has now scored different "
                "predictions. If you choose a model by these scores, the winner's score will be "
                "optimistic. Choose on a validation set or by cross-validation, and report the "
                "first look.",
                SecondLookWarning,
                stacklevel=3,
            )

    def __repr__(self) -> str:
        return f"SealedTestSet(total={self.total}, n_looks={self.n_looks})"


def _positive_label(positive: Any, classes: set) -> Any:
    """Return the class to be found: the one named, the obvious one, or None among many."""
    if positive is None:
        if classes in ({0, 1}, {-1, 1}):
            return max(classes)
        if len(classes) != 2:
            return None
    elif positive in list(classes):
        return positive
    given = "" if positive is None else f", not {positive!r}"
    raise ValueError(
        "Recall and precision depend on which class is to be found. Pass positive= one of "
        f"{some(classes)}{given}."
    )


def _explain_gaps(table: pd.DataFrame, look: Look, positive: Any) -> None:
    """Say why each score that is NaN has no value."""
    for name in table.index[table["score"].isna()]:
        if name == PRECISION.name:
            reason = "no row is predicted as"
        elif np.all(look.y == positive):
            reason = "every row is of"
        else:
            reason = "no row is of"
        message = f"There is no {name}: {reason} class {positive!r}."
        warnings.warn(message, FewRowsWarning, stacklevel=3)
