"""Worlds whose rows depend on each other, so that shuffled folds flatter a model."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from mlcourse.datasets.worlds.world import World, blend
from mlcourse.inputs.settings import require_count, require_number

FIRST_DAY = np.datetime64("2020-01-01", "s")


@dataclass(frozen=True, kw_only=True)
class SubjectWorld(World):
    """Several rows from each subject, named in the column ``subject``. In use, subjects are new.

    A subject's rows share a label, and resemble each other. The other settings are `World`'s.

    Parameters
    ----------
    rows_per_subject : int, default=5
        At 1 the fault is off.
    likeness : float, default=0.6
        The correlation between two rows of a subject, in each feature.
    together : bool, default=False
        Whether a subject's rows follow each other. Otherwise the table is shuffled.

    Examples
    --------
    >>> SubjectWorld().draw(0).table["subject"].nunique()
    60
    """

    rows_per_subject: int = 5
    likeness: float = 0.6
    together: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count("rows_per_subject", self.rows_per_subject)
        require_number("likeness", self.likeness, at_least=0, at_most=1)

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        subject_of_row = np.arange(self.rows) // self.rows_per_subject
        if not self.together:
            rng.shuffle(subject_of_row)
        subjects = subject_of_row.max() + 1
        labels = self._labels(subjects, rng)
        traits = rng.standard_normal((subjects, self.features))
        own = rng.standard_normal((self.rows, self.features))
        noise = blend(traits[subject_of_row], own, self.likeness)
        table = self._table(labels[subject_of_row], noise)
        table.insert(0, "subject", _subject_names(subject_of_row))
        return table

    def _in_use(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        new_rows = self._independent(rows, rng)
        new_rows.insert(0, "subject", _subject_names(self.rows + np.arange(rows)))
        return new_rows


def _subject_names(numbers: np.ndarray) -> list[str]:
    return [f"S{number + 1:04}" for number in numbers]


@dataclass(frozen=True, kw_only=True)
class DriftWorld(World):
    """Rows in the order of their ``date``, whose features and labels wander. Use comes later.

    Each feature wanders by itself, and so does the chance of the label. So rows that are close
    in time look alike and tend to share a label, although the wandering tells nothing about a
    later row. The other settings are `World`'s.

    Parameters
    ----------
    drift : float, default=0.84
        The share of the noise that wanders. At 0 the fault is off.
    memory : float, default=30
        After this many rows, the correlation of the wandering part has fallen to 0.37.
    rows_per_day : int, default=1
        How many rows share a date.

    Examples
    --------
    >>> table, new_rows = DriftWorld().draw(0)
    >>> table["date"].max() < new_rows["date"].min()
    True
    """

    drift: float = 0.84
    memory: float = 30
    rows_per_day: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("drift", self.drift, at_least=0, at_most=1)
        require_number("memory", self.memory, above=0)
        require_count("rows_per_day", self.rows_per_day)

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        # The last column decides the label.
        shape = (self.rows, self.features + 1)
        noise = blend(self._wander(shape, rng), rng.standard_normal(shape), self.drift)
        labels = (noise[:, -1] < NormalDist().inv_cdf(self.balance)).astype(int)
        table = self._table(labels, noise[:, :-1])
        table.insert(0, "date", self._dates(np.arange(self.rows)))
        return table

    def _in_use(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        """Return rows from a time when the table's wandering is forgotten.

        They are independent, so that their mean score is the model's score in the long run.
        """
        first = self.rows + self.rows_per_day + round(5 * self.memory)
        new_rows = self._independent(rows, rng)
        new_rows.insert(0, "date", self._dates(first + np.arange(rows)))
        return new_rows

    def _wander(self, shape: tuple[int, int], rng: np.random.Generator) -> np.ndarray:
        """Return noise of variance 1, in which each row keeps most of the row before it."""
        kept = np.exp(-2 / self.memory)
        path = rng.standard_normal(shape)
        for row in range(1, len(path)):
            path[row] = blend(path[row - 1], path[row], kept)
        return path

    def _dates(self, positions: np.ndarray) -> np.ndarray:
        return FIRST_DAY + (positions // self.rows_per_day).astype("timedelta64[D]")


@dataclass(frozen=True, kw_only=True)
class CopyWorld(World):
    """A shuffled table in which some rows are exact copies of others. In use, every row is new.

    Parameters
    ----------
    copies : int, default=70
        How many of the ``rows`` are copies. At 0 the fault is off. The other settings are
        `World`'s.

    Examples
    --------
    >>> int(CopyWorld().draw(0).table.duplicated().sum())
    70
    """

    copies: int = 70

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count("copies", self.copies, at_least=0, at_most=self.rows - 1)

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        originals = self._independent(self.rows - self.copies, rng)
        copied = rng.integers(len(originals), size=self.copies)
        positions = np.concatenate([np.arange(len(originals)), copied])
        return originals.iloc[rng.permutation(positions)].reset_index(drop=True)
