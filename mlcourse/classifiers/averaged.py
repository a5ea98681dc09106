"""The averaged perceptron (Freund and Schapire, 1999): return the mean of all the weights."""

import numpy as np

from mlcourse.classifiers.arithmetic import activation, nudge
from mlcourse.classifiers.compilation import compiled
from mlcourse.classifiers.online import OnlineClassifier
from mlcourse.inputs.settings import Seed


@compiled
def averaged_epoch(
    X: np.ndarray,
    y: np.ndarray,
    rows: np.ndarray,
    w: np.ndarray,
    total: np.ndarray,
    learning_rate: float,
) -> int:
    """Run the perceptron, adding ``w`` to ``total`` after every row. Return the mistakes."""
    mistakes = 0
    for i in rows:
        if y[i] * activation(w, X, i) <= 0:
            nudge(w, X, i, learning_rate * y[i])
            mistakes += 1
        for j in range(len(w)):
            total[j] += w[j]
    return mistakes


class AveragedPerceptron(OnlineClassifier):
    """The mean of the perceptron's weights after every row, over all ``max_iter`` epochs.

    Parameters
    ----------
    learning_rate : float, default=1.0
        The size of an update. From zero weights it only scales ``w`` and ``b``.
    max_iter : int, default=1000
        The number of epochs. All are run: the mean goes on moving after the last mistake.
    shuffle : bool, default=False
        Whether ``fit`` visits the rows in a new random order in each epoch.
    fit_intercept : bool, default=True
        Whether to learn a bias. Without one, the line passes through the origin.
    random_state : int, RandomState or None, default=None
        The seed for shuffling.
    verbose : bool, default=False
        Whether ``fit`` shows a progress bar.

    See Also
    --------
    mlcourse.classifiers.LinearClassifier : The attributes that all four classifiers have.

    Examples
    --------
    >>> from mlcourse.datasets import make_noisy
    >>> X, y = make_noisy()
    >>> model = AveragedPerceptron(max_iter=100).fit(X, y)
    >>> model.score(X, y), round(model.b, 2)
    (0.86, 2.02)
    """

    _n_vectors = 2  # The perceptron's weights, and their running total.

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_iter: int = 1000,
        *,
        shuffle: bool = False,
        fit_intercept: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.fit_intercept = fit_intercept
        self.random_state = random_state
        self.verbose = verbose

    def _visit(
        self, X: np.ndarray, y: np.ndarray, rows: np.ndarray, memory: np.ndarray, seen: int
    ) -> int:
        return averaged_epoch(X, y, rows, memory[0], memory[1], float(self.learning_rate))

    def _final_weights(self, memories: np.ndarray, seen: np.ndarray) -> np.ndarray:
        return memories[:, 1] / seen[:, np.newaxis]

    def _memories_of(self, edited: np.ndarray) -> np.ndarray:
        raise ValueError(
            "coef_ or intercept_ was edited, and the averaged perceptron cannot continue from "
            "that: they are a mean over all its steps, not the weights that it updates. Undo the "
            "edit, call fit to start again, or use Perceptron or Pegasos, which can."
        )
