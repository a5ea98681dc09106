"""The plain world, in which nothing is wrong. Every other world adds one fault to it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlcourse.inputs.settings import require_count, require_number

LABEL = "label"
MAX_CELLS = 200_000_000


class Draw(NamedTuple):
    """A table to analyse, and new rows on which to find the truth. Both have the label."""

    table: pd.DataFrame
    new_rows: pd.DataFrame


@dataclass(frozen=True, kw_only=True)
class World:
    """Independent rows from two round clouds, with features ``x1``, ``x2``... and a 0/1 ``label``.

    Parameters
    ----------
    rows : int, default=300
        The number of rows in a table.
    features : int, default=10
        The number of features. Each has a standard deviation of 1 within a class.
    informative : int, default=5
        The first so many features share the signal equally. The rest are noise.
    signal : float, default=2.0
        The distance between the centres of the classes. At 0 the features are pure noise.
        With equal classes, the best possible accuracy is 69% at 1, 84% at 2 and 93% at 3.
    balance : float, default=0.5
        The chance that a row's label is 1.

    Examples
    --------
    >>> table, new_rows = World(rows=100, features=3).draw(random_state=0)
    >>> list(table.columns), len(table), len(new_rows)
    (['x1', 'x2', 'x3', 'label'], 100, 2000)
    """

    rows: int = 300
    features: int = 10
    informative: int = 5
    signal: float = 2.0
    balance: float = 0.5

    def __post_init__(self) -> None:
        require_count("features", self.features, at_most=100_000)
        require_count("rows", self.rows, at_most=MAX_CELLS // self.features)
        require_count("informative", self.informative)
        require_number("signal", self.signal, at_least=0)
        require_number("balance", self.balance, above=0, below=1)

    def draw(self, random_state: int | None = None, *, new_rows: int = 2000) -> Draw:
        """Return a table, and ``new_rows`` rows as they will arrive in use.

        One seed gives one table, however many new rows are asked for.
        """
        require_count("new_rows", new_rows, at_most=MAX_CELLS // self.features)
        rng = np.random.default_rng(random_state)
        table = self._collected(rng)
        return Draw(table, self._in_use(new_rows, rng))

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        """Return the rows as they were collected."""
        return self._independent(self.rows, rng)

    def _in_use(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        """Return rows as the model will meet them."""
        return self._independent(rows, rng)

    def _independent(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        labels = self._labels(rows, rng)
        noise = rng.standard_normal((rows, self.features))
        return self._table(labels, noise)

    def _labels(self, rows: int, rng: np.random.Generator) -> np.ndarray:
        return (rng.random(rows) < self.balance).astype(int)

    def _between_centres(self) -> np.ndarray:
        """Return the step from the centre of class 0 to that of class 1."""
        informative = min(self.informative, self.features)
        step = np.zeros(self.features)
        step[:informative] = self.signal / np.sqrt(informative)
        return step

    def _table(self, labels: np.ndarray, noise: np.ndarray) -> pd.DataFrame:
        """Put each row at the centre of its class, and add its noise."""
        centres = np.outer(labels - 0.5, self._between_centres())
        names = [f"x{number}" for number in range(1, self.features + 1)]
        table = pd.DataFrame(centres + noise, columns=names)
        table[LABEL] = labels
        return table


def blend(shared: np.ndarray, own: np.ndarray, share: float) -> np.ndarray:
    """Mix two noises of variance 1 into a third, ``share`` of whose variance is ``shared``."""
    return np.sqrt(share) * shared + np.sqrt(1 - share) * own
