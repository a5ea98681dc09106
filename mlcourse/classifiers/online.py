"""What the three online learners share: epochs, and learning from a few rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from mlcourse.classifiers.linear import LinearClassifier, Snapshot
from mlcourse.classifiers.progress import progress
from mlcourse.inputs.labels import as_labels, find_classes
from mlcourse.inputs.problem import as_problem
from mlcourse.inputs.settings import require_flag

#: Several lines take turns on this many numbers of X, which stay in the processor's cache.
SHARED_BLOCK = 65_536
#: Compiled code cannot hear Ctrl-C, so even one line comes back to Python after this many.
LONGEST_BLOCK = 4_000_000


@dataclass(slots=True)
class Line:
    """One line in training: the only one for two classes, or one class's against the rest."""

    #: The labels, as -1 and +1.
    y: np.ndarray
    #: The weights, and any other vector that the update rule keeps.
    memory: np.ndarray
    #: How many rows it has visited, over all epochs.
    seen: int = 0
    updates: int = 0
    #: Whether its latest epoch made no update.
    settled: bool = False


def row_numbers(X: np.ndarray) -> np.ndarray:
    """Return 0, 1, 2... without a sign, which spares compiled code a test for a negative index."""
    return np.arange(len(X), dtype=np.uintp)


def block_size(X: np.ndarray, n_lines: int) -> int:
    """Return how many rows a line visits in one go."""
    n_numbers = SHARED_BLOCK if n_lines > 1 else LONGEST_BLOCK
    return 1 + n_numbers // X.shape[1]


def in_blocks(rows: np.ndarray, size: int) -> list[np.ndarray]:
    """Cut the row numbers into blocks. These are views, so shuffling ``rows`` shuffles them too."""
    return [rows[first : first + size] for first in range(0, len(rows), size)]


class OnlineClassifier(LinearClassifier):
    """A linear classifier that needs only one row at a time.

    All that it carries from row to row is its ``memory``: ``_n_vectors`` vectors of weights.
    """

    shuffle: bool
    _memories: np.ndarray
    _seen: np.ndarray
    _n_vectors = 1
    _stops_when_correct = False

    def _visit(
        self, X: np.ndarray, y: np.ndarray, rows: np.ndarray, memory: np.ndarray, seen: int
    ) -> int:
        """Run the update rule over ``rows``, after ``seen`` earlier rows. Count the updates."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from zero weights, for ``max_iter`` epochs."""
        self._run_epochs(X, y)
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Visit these rows once, in order. ``classes`` lists every label that may ever come.

        It continues from ``coef_`` and ``intercept_``, even if you have edited them. The averaged
        perceptron cannot continue from an edit, and says so.
        """
        self._check_settings()
        if classes is not None:
            classes = find_classes(as_labels(classes), listed=True)
        if hasattr(self, "coef_"):
            self._later_batch(X, y, classes)
        else:
            self._first_batch(X, y, classes)
        self.n_iter_ = 1
        if self._stops_when_correct:
            self.converged_ = False  # A batch cannot show that all the rows are right.
        return self

    def _first_batch(self, X: ArrayLike, y: ArrayLike, classes: np.ndarray | None) -> None:
        features, targets, classes = as_problem(X, y, classes)
        lines = [Line(signs, self._blank_memory(features)) for signs in targets]
        blocks = in_blocks(row_numbers(features), block_size(features, len(lines)))
        self._one_epoch(features, blocks, lines)
        self._remember(X, classes, lines)
        self.n_updates_ = sum(line.updates for line in lines)

    def _later_batch(self, X: ArrayLike, y: ArrayLike, classes: np.ndarray | None) -> None:
        memories = self._resume(classes)
        self._known_features(X)
        features, targets, classes = as_problem(X, y, self.classes_)
        lines = []
        for signs, memory, seen in zip(targets, memories, self._seen.tolist(), strict=True):
            lines.append(Line(signs, memory, seen))
        blocks = in_blocks(row_numbers(features), block_size(features, len(lines)))
        self._one_epoch(features, blocks, lines)
        self._remember(None, classes, lines)
        self.n_updates_ += sum(line.updates for line in lines)

    def _run_epochs(self, X: ArrayLike, y: ArrayLike) -> bool:
        """Fit from zero weights. Return whether every line's last epoch made no update."""
        self._check_settings()
        features, targets, classes = as_problem(X, y)
        lines = [Line(signs, self._blank_memory(features)) for signs in targets]

        # A whole-number seed gives every line the same order of rows. A generator does not.
        share_an_order = not self.shuffle or isinstance(self.random_state, Integral)
        if share_an_order:
            self._train_together(features, lines)
        else:
            for line in lines:
                self._train_together(features, [line])

        self._remember(X, classes, lines)
        self.n_iter_ = max(line.seen for line in lines) // len(features)
        self.n_updates_ = sum(line.updates for line in lines)
        return all(line.settled for line in lines)

    def _train_together(self, X: np.ndarray, lines: list[Line]) -> None:
        """Run the epochs, with one order of rows for all these lines."""
        rows = row_numbers(X)
        blocks = in_blocks(rows, block_size(X, len(lines)))
        rng = check_random_state(self.random_state) if self.shuffle else None
        for _ in progress(range(self.max_iter), self.verbose, unit="epoch"):
            if rng is not None:
                rng.shuffle(rows)
            self._one_epoch(X, blocks, lines)
            if self._stops_when_correct:
                lines = [line for line in lines if not line.settled]
                if not lines:
                    break

    def _one_epoch(self, X: np.ndarray, blocks: list[np.ndarray], lines: list[Line]) -> None:
        """Take the lines through the rows, all of them through one block before the next."""
        for line in lines:
            line.settled = True
        for block in blocks:
            for line in lines:
                updates = self._visit(X, line.y, block, line.memory, line.seen)
                line.seen += len(block)
                if updates:
                    line.updates += updates
                    line.settled = False

    def _remember(self, X: ArrayLike | None, classes: np.ndarray, lines: list[Line]) -> None:
        memories = np.array([line.memory for line in lines])
        seen = np.array([line.seen for line in lines])
        self._store_weights(X, classes, self._final_weights(memories, seen))
        self._memories = memories
        self._seen = seen

    def _follow(self, X: np.ndarray, y: np.ndarray, steps: list[int]) -> Iterator[Snapshot]:
        rows = row_numbers(X)
        longest = block_size(X, n_lines=1)
        memory = self._blank_memory(X)
        seen = 0
        updates = 0
        for step in steps:
            while seen < step:
                first = seen % len(rows)
                block = rows[first : first + min(step - seen, longest)]
                updates += self._visit(X, y, block, memory, seen)
                seen += len(block)
            yield memory.copy(), seen, updates

    def _blank_memory(self, X: np.ndarray) -> np.ndarray:
        n_weights = len(self._zero_weights(X))
        return np.zeros((self._n_vectors, n_weights))

    def _resume(self, classes: np.ndarray | None) -> np.ndarray:
        """Return a copy of the memories to go on from, with any edit of the weights in it."""
        if not hasattr(self, "_memories"):
            raise ValueError(
                "coef_ was set on a model that has seen no rows, so it does not know its classes. "
                "Call partial_fit once, then set coef_ and intercept_, and go on from there."
            )
        if classes is not None and not np.array_equal(classes, self.classes_):
            raise ValueError(
                f"classes={classes.tolist()} differs from the classes learned so far, "
                f"{self.classes_.tolist()}. Start again with a new model."
            )
        n_weights = self._memories.shape[2]
        if n_weights != self.n_features_in_ + self.fit_intercept:
            raise ValueError("fit_intercept has changed. Start again with fit or a new model.")

        coef, intercept = self._split_weights(self._final_weights(self._memories, self._seen))
        if np.array_equal(coef, self.coef_) and np.array_equal(intercept, self.intercept_):
            return self._memories.copy()
        edited = self._edited_weights(coef.shape)
        return self._memories_of(edited[:, :n_weights])

    def _edited_weights(self, shape: tuple[int, ...]) -> np.ndarray:
        """Return ``coef_`` with ``intercept_`` as its last column, if the user's edit is sound."""
        n_lines = shape[0]
        if np.shape(self.coef_) != shape or np.size(self.intercept_) != n_lines:
            raise ValueError(
                f"The edited coef_ must keep the shape {shape}, and intercept_ "
                f"{(n_lines,)}. Assign to their entries, as in model.coef_[0] = [1, 2]."
            )
        edited = np.column_stack([self.coef_, np.ravel(self.intercept_)]).astype(float)
        has_stray_bias = not self.fit_intercept and edited[:, -1].any()
        if has_stray_bias or not np.isfinite(edited).all():
            raise ValueError(
                "The edited coef_ and intercept_ must be finite numbers, and with "
                "fit_intercept=False intercept_ must stay 0. Correct the edit."
            )
        return edited

    def _memories_of(self, edited: np.ndarray) -> np.ndarray:
        """Return the memories that hold these weights."""
        return edited[:, np.newaxis].copy()

    def _check_settings(self) -> None:
        super()._check_settings()
        require_flag("shuffle", self.shuffle)
