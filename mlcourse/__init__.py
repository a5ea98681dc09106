"""Four linear classifiers and the tools to evaluate them honestly, written to be read.

>>> from mlcourse import PocketPerceptron
>>> from mlcourse.datasets import make_noisy
>>> X, y = make_noisy()
>>> PocketPerceptron(max_iter=100).fit(X, y).score(X, y)
0.86

Read the library in this order. Each algorithm's file begins with its rule.

1. ``classifiers/perceptron.py``, with ``arithmetic.py`` beside it for the sums that it uses.
2. ``classifiers/pocket.py``, ``averaged.py`` and ``pegasos.py``.
3. ``evaluation/``: ``folds.py``, ``intervals.py``, ``sealed.py``, ``t_test.py``, ``measures.py``.
4. ``comparison/curves.py`` and ``experiment.py``: the algorithms side by side.
5. ``study/workflow.py``, and then ``study/comparing/comparison.py``: the course, on one table.

``datasets``, ``plots`` and ``inputs`` serve those. The other folders are the course's machinery,
which nobody needs to read in order to learn.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlcourse.classifiers import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron
    from mlcourse.comparison import compare_algorithms, training_curves
    from mlcourse.evaluation import (
        SealedTestSet,
        accuracy_interval,
        kfold_indices,
        train_val_test_split,
    )
    from mlcourse.study import Study

__all__ = [
    "AveragedPerceptron",
    "Pegasos",
    "Perceptron",
    "PocketPerceptron",
    "SealedTestSet",
    "Study",
    "accuracy_interval",
    "compare_algorithms",
    "kfold_indices",
    "train_val_test_split",
    "training_curves",
]

_HOMES = {
    "classifiers": ("AveragedPerceptron", "Pegasos", "Perceptron", "PocketPerceptron"),
    "comparison": ("compare_algorithms", "training_curves"),
    "evaluation": ("SealedTestSet", "accuracy_interval", "kfold_indices", "train_val_test_split"),
    "study": ("Study",),
}


def __getattr__(name: str) -> Any:
    """Load a part when it is first used, so that the exercises' checks need NumPy alone."""
    for part, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"mlcourse.{part}"), name)
    if name.isidentifier() and not name.startswith("_") and find_spec(f"mlcourse.{name}"):
        return import_module(f"mlcourse.{name}")
    raise AttributeError(f"module 'mlcourse' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
