"""The pocket algorithm (after Gallant, 1990): run the perceptron, and keep its best weights.

``activation(w, X, i)`` is the book's ``w @ X[i] + b``, and ``nudge`` is its update of ``w`` and
``b``. ``arithmetic.py`` has both, and says how to switch numba off and put a ``print`` in a loop.
"""

from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.classifiers.arithmetic import activation, nudge
from mlcourse.classifiers.compilation import compiled
from mlcourse.classifiers.linear import LinearClassifier, Snapshot
from mlcourse.classifiers.pocket_in_batches import pocket_at_steps, train_in_batches
from mlcourse.classifiers.progress import progress
from mlcourse.classifiers.scans import SCANS, Scan
from mlcourse.inputs.problem import as_problem
from mlcourse.inputs.settings import Seed, require_choice


def train_pocket(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, rate: float, scan: Scan, turns: Iterable[int]
) -> tuple[np.ndarray, int]:
    """Update ``w`` in place, once a turn. Return the best weights, and the number of updates."""
    best_w, best_error = w.copy(), error(w, X, y)
    n_updates = 0
    start = 0
    for _ in turns:
        i = scan.next_mistake(w, X, y, start)
        if i is None:
            break
        nudge(w, X, i, rate * y.item(i))
        n_updates += 1
        start = i + 1
        new_error = error(w, X, y)
        if new_error < best_error:
            best_w, best_error = w.copy(), new_error
    return best_w, n_updates


@compiled
def error(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """Return the share of the rows that the weights predict wrongly."""
    wrong = 0
    for i in range(len(y)):
        predicted = 1 if activation(w, X, i) > 0 else -1
        wrong += predicted != y[i]
    return wrong / len(y)


def is_small(X: np.ndarray) -> bool:
    """Whether the plain loop is at least as quick on ``X`` as scoring updates in batches."""
    n_rows, n_features = X.shape
    return n_rows * (n_features + 2) <= 6500  # Measured by benchmarks/pocket.py.


class PocketPerceptron(LinearClassifier):
    """The perceptron's weights of lowest training error.

    It has no ``partial_fit``: judging new weights takes all the rows.

    Parameters
    ----------
    learning_rate : float, default=1.0
        The size of an update. From zero weights it only scales ``w`` and ``b``.
    max_iter : int, default=1000
        The largest number of *updates*, not of epochs. Each costs a pass over the rows.
    scan : {"cyclic", "restart", "random"}, default="cyclic"
        Where the next mistake is sought: from the row after the last one, which follows the
        perceptron's own path; from the first row; or at random among all current mistakes.
    fit_intercept : bool, default=True
        Whether to learn a bias. Without one, the line passes through the origin.
    random_state : int, RandomState or None, default=None
        The seed for ``scan="random"``.
    verbose : bool, default=False
        Whether ``fit`` shows a progress bar.

    Attributes
    ----------
    last_coef_ : ndarray
        The weights where the run stopped. ``coef_`` holds those that it kept.
    last_intercept_ : ndarray
        The biases where the run stopped.

    See Also
    --------
    mlcourse.classifiers.LinearClassifier : The attributes that all four classifiers have.

    Examples
    --------
    >>> from mlcourse.datasets import make_noisy
    >>> X, y = make_noisy()
    >>> model = PocketPerceptron(max_iter=100).fit(X, y)
    >>> model.score(X, y), model.w.round(3).tolist(), model.b
    (0.86, [1.336, -0.698], 1.0)
    """

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_iter: int = 1000,
        *,
        scan: str = "cyclic",
        fit_intercept: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.scan = scan
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.verbose = verbose

    def _check_settings(self) -> None:
        super()._check_settings()
        require_choice("scan", self.scan, SCANS)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Update from zero weights until ``max_iter`` updates are made or no mistake is left."""
        self._check_settings()
        features, targets, classes = as_problem(X, y)
        lines = [self._learn_line(features, signs) for signs in targets]
        best, last, n_updates = zip(*lines, strict=True)
        last_coef, last_intercept = self._split_weights(np.array(last))
        self._store_weights(X, classes, np.array(best))
        self.last_coef_ = last_coef
        self.last_intercept_ = last_intercept
        self.n_iter_ = max(n_updates)
        self.n_updates_ = sum(n_updates)
        return self

    def _learn_line(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
        """Return the pocket's weights, the last weights and the number of updates."""
        w = self._zero_weights(X)
        scan = Scan(self.scan, int(self.max_iter), self.random_state)
        turns = progress(range(self.max_iter), self.verbose, unit="update")
        train = train_pocket if is_small(X) else train_in_batches
        best_w, n_updates = train(X, y, w, float(self.learning_rate), scan, turns)
        return best_w, w, n_updates

    def _follow(self, X: np.ndarray, y: np.ndarray, steps: list[int]) -> Iterator[Snapshot]:
        pockets = pocket_at_steps(X, y, self._zero_weights(X), float(self.learning_rate), steps)
        for step, (best_w, n_updates) in zip(steps, pockets, strict=True):
            yield best_w[np.newaxis], step, n_updates
