"""Which rows go to which of three parts. ``strata`` numbers each row's class from 0."""

import numpy as np

from mlcourse.inputs.settings import Seed


def split_rows(sizes: np.ndarray, strata: np.ndarray | None, seed: Seed) -> list[np.ndarray]:
    """Cut off the test rows, then cut the validation rows off the rest."""
    n_train, n_val, n_test = sizes.tolist()
    rows = np.arange(n_train + n_val + n_test)
    rest, test = _cut_off(rows, n_test, strata, seed, parts_left=2)
    train, val = _cut_off(rest, n_val, strata, seed, parts_left=1)
    return [train, val, test]


def _cut_off(
    rows: np.ndarray, size: int, strata: np.ndarray | None, seed: Seed, parts_left: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the rest, and ``size`` random rows. Each class keeps a row for every part left."""
    from sklearn.model_selection import train_test_split  # Here, to keep `import mlcourse` quick.

    classes = None if strata is None else strata[rows]
    rest, cut = train_test_split(rows, test_size=size, stratify=classes, random_state=seed)
    if strata is not None:  # A rare class's share can round down to no rows.
        _swap_in(cut, rest, strata, at_least=1)
        _swap_in(rest, cut, strata, at_least=parts_left)
    return rest, cut


def _swap_in(part: np.ndarray, other: np.ndarray, strata: np.ndarray, at_least: int) -> None:
    """Trade rows of the part's commonest class for the other's rows of a class that it lacks."""
    counts = np.bincount(strata[part], minlength=strata.max() + 1)
    while counts.min() < at_least:
        rare, common = counts.argmin(), counts.argmax()
        leaves = np.flatnonzero(strata[part] == common)[0]
        joins = np.flatnonzero(strata[other] == rare)[0]
        part[leaves], other[joins] = other[joins], part[leaves]
        counts[rare] += 1
        counts[common] -= 1
