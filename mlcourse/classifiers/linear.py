"""What the four classifiers share: how they take their data, and how weights become answers."""

from collections.abc import Iterator
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from mlcourse.classifiers.arithmetic import fill_activations, refuse_overflow
from mlcourse.classifiers.scoring import batches
from mlcourse.inputs.codings import require_same_coding
from mlcourse.inputs.features import as_features
from mlcourse.inputs.labels import as_labels, check_same_rows
from mlcourse.inputs.problem import two_class_problem
from mlcourse.inputs.settings import (
    Seed,
    as_steps,
    require_count,
    require_flag,
    require_number,
    require_seed,
)

#: A run at one step: the vectors that its rule remembers, the rows seen, and the updates made.
#: It is a plain tuple, since a path can have millions of them.
Snapshot = tuple[np.ndarray, int, int]


class LinearClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that predicts by the sign of w·x + b.

    Any labels go in, and the same labels come out. With more than two classes, one line is learned
    for each class against all the rest, and the largest activation wins.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted. Of two, ``classes_[0]`` is the book's -1 and ``classes_[1]`` its +1.
    coef_ : ndarray of shape (n_lines, n_features)
        The weights: one line for two classes, otherwise one per class.
    intercept_ : ndarray of shape (n_lines,)
        The biases.
    n_iter_ : int
        The epochs run (for the pocket, the updates), by the line that took the most.
    n_updates_ : int
        How often a row was added to the weights, summed over the lines.
    """

    learning_rate: float
    max_iter: int
    fit_intercept: bool
    random_state: Seed
    n_updates_: int
    verbose = False  # A new setting needs a default here, for models saved before it existed.

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return w·x + b for each row; with more than two classes, one column per class."""
        check_is_fitted(self)
        features = self._known_features(X)
        activations = np.empty((len(features), len(self.coef_)))
        # The training loops' own sum, so that a row on the line is rounded as it was in training.
        lines = np.column_stack([self.coef_, self.intercept_])
        fill_activations(lines, features, activations)
        return activations[:, 0] if len(self.coef_) == 1 else activations

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return a label for each row. An activation of exactly 0 gives ``classes_[0]``."""
        activations = self.decision_function(X)
        if activations.ndim == 1:
            return self.classes_[(activations > 0).astype(int)]
        return self.classes_[activations.argmax(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy: the share of rows whose label is predicted correctly."""
        predicted = self.predict(X)
        labels = as_labels(y)
        check_same_rows(X, y)
        require_same_coding("The model", labels, predicted, self.classes_)
        weights = None if sample_weight is None else np.asarray(sample_weight, dtype=float)
        return float(np.average(predicted == labels, weights=weights))

    def path(
        self, X: ArrayLike, y: ArrayLike, steps: ArrayLike
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Run the update rule from zero weights, and report the weights at the chosen steps.

        The model is left as it is, and its ``max_iter`` is not used. `training_curves`,
        `weight_history` and `compare_algorithms` are all built on this.

        Parameters
        ----------
        X, y : array-like
            Rows of two classes. They are visited in order, starting over after the last.
        steps : sequence of int
            When to report, in rising order. A step is one row visited.

        Yields
        ------
        weights : ndarray
            A row for each of the next few steps: the ``w`` and then the ``b`` that the model would
            hand back there. Steps come in batches, so that a long path needs little memory.
        n_updates : ndarray
            The updates made up to each of those steps.

        Examples
        --------
        >>> from mlcourse import Perceptron
        >>> for weights, n_updates in Perceptron().path([[2], [1], [3]], [1, -1, 1], [1, 3]):
        ...     print(weights.tolist(), n_updates.tolist())
        [[2.0, 1.0], [1.0, 0.0]] [1, 2]
        """
        self._check_settings()
        shuffles = getattr(self, "shuffle", False)
        scan = getattr(self, "scan", "cyclic")
        if shuffles or scan != "cyclic":
            raise ValueError(
                "A step-by-step record visits the rows in the order given, so it needs "
                'shuffle=False and scan="cyclic". To try another order, shuffle X and y yourself.'
            )
        features, signs, _ = two_class_problem(X, y)
        snapshots = self._follow(features, signs, as_steps(steps))
        for batch in batches(snapshots, features):
            memories, seen, updates = zip(*batch, strict=True)
            weights = self._final_weights(np.array(memories), np.array(seen))
            coef, intercept = self._split_weights(weights)
            yield np.column_stack([coef, intercept]), np.array(updates)

    @property
    def w(self) -> np.ndarray:
        """The weights under the book's name, one per feature. For two classes only."""
        self._require_one_line()
        return self.coef_[0]

    @property
    def b(self) -> float:
        """The bias under the book's name. For two classes only."""
        self._require_one_line()
        return float(self.intercept_[0])

    def _follow(self, X: np.ndarray, y: np.ndarray, steps: list[int]) -> Iterator[Snapshot]:
        """Run the update rule from zero weights, and yield a snapshot at each of the steps."""
        raise NotImplementedError

    def _final_weights(self, memories: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """Return the weights to predict with, for each memory after ``seen`` rows."""
        return memories[:, 0]

    def _require_one_line(self) -> None:
        check_is_fitted(self)
        if len(self.coef_) > 1:
            raise AttributeError(
                f"w and b describe one line, but this model has one for each of its "
                f"{len(self.coef_)} classes. Use coef_ and intercept_."
            )

    def _check_settings(self) -> None:
        self._check_step()
        require_count("max_iter", self.max_iter)
        require_flag("fit_intercept", self.fit_intercept)
        require_seed(self.random_state)
        if not isinstance(self.verbose, Integral):  # scikit-learn's users write verbose=1.
            require_flag("verbose", self.verbose)

    def _check_step(self) -> None:
        require_number("learning_rate", self.learning_rate, above=0)

    def _known_features(self, X: ArrayLike) -> np.ndarray:
        """Return ``X`` as an array, if it has the columns that the model was fitted on."""
        if not hasattr(X, "columns"):
            return validate_data(self, as_features(X), reset=False, skip_check_array=True)
        # scikit-learn compares column names only when they are strings.
        columns = list(X.columns)
        numbered = not hasattr(self, "feature_names_in_")
        if numbered and columns != self._columns and set(columns) == set(self._columns):
            raise ValueError(
                "The columns of X are in another order than they were in fit. Reorder them with "
                "X[X_train.columns]."
            )
        return as_features(validate_data(self, X, reset=False, skip_check_array=True))

    def _zero_weights(self, X: np.ndarray) -> np.ndarray:
        return np.zeros(X.shape[1] + int(self.fit_intercept))

    def _split_weights(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Turn the loops' weights, a row per line, into ``coef_`` and ``intercept_``."""
        refuse_overflow(weights)
        if self.fit_intercept:
            return weights[:, :-1].copy(), weights[:, -1].copy()
        return weights.copy(), np.zeros(len(weights))

    def _store_weights(self, X: ArrayLike | None, classes: np.ndarray, weights: np.ndarray) -> None:
        """Store a finished run, and the columns of ``X``. A run that fails never gets here."""
        coef, intercept = self._split_weights(weights)
        if X is not None:
            validate_data(self, X, skip_check_array=True)
            self._columns = list(getattr(X, "columns", []))
        self.coef_ = coef
        self.intercept_ = intercept
        self.classes_ = classes
