"""K-fold cross-validation's row numbers, written to be read."""

from collections.abc import Iterator

import numpy as np
from sklearn.utils import check_random_state

from mlcourse.inputs.settings import Seed, require_count, require_flag


def kfold_indices(
    n_samples: int, k: int = 5, *, shuffle: bool = False, random_state: Seed = None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield ``train, val`` row numbers for each of ``k`` folds, as scikit-learn's ``KFold`` does.

    Parameters
    ----------
    n_samples : int
        The number of rows. Each is validated exactly once; the first folds take the leftovers.
    k : int, default=5
        The number of folds, from 2 to ``n_samples`` (leave-one-out).
    shuffle : bool, default=False
        Whether to deal the rows at random instead of in blocks.
    random_state : int, RandomState or None, default=None
        The seed for shuffling.

    Examples
    --------
    >>> for train, val in kfold_indices(7, k=3):
    ...     print(train, val)
    [3 4 5 6] [0 1 2]
    [0 1 2 5 6] [3 4]
    [0 1 2 3 4] [5 6]
    """
    if hasattr(n_samples, "__len__"):
        raise ValueError("n_samples is the number of rows, not the rows themselves. Pass len(X).")
    require_count("n_samples", n_samples)
    require_count("k", k, at_least=2)
    require_flag("shuffle", shuffle)
    if k > n_samples:
        raise ValueError(
            f"There are more folds (k={k}) than rows ({n_samples}), so a fold would be empty. "
            "Use fewer folds; one per row is leave-one-out."
        )
    if random_state is not None and not shuffle:
        raise ValueError(
            "random_state does nothing unless the rows are shuffled. Add shuffle=True."
        )

    order = np.arange(n_samples)
    if shuffle:
        order = check_random_state(random_state).permutation(order)
    return _take_turns(order, k)


def _take_turns(order: np.ndarray, k: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Cut the row numbers into ``k`` folds, and let each fold be the validation rows once."""
    rows = np.arange(len(order))
    for fold in np.array_split(order, k):
        train = np.delete(rows, fold)
        yield train, np.sort(fold)
