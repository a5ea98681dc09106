"""Worlds with independent rows, where it matters what was recorded, when, and about whom."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.datasets.worlds.world import LABEL, World
from mlcourse.inputs.settings import require_number


@dataclass(frozen=True, kw_only=True)
class GapWorld(World):
    """The column ``test`` is filled in mostly where the label is 1, in the table and in use.

    Its values are noise: only the gap tells anything. With ``signal=0`` nothing else does.

    Parameters
    ----------
    telling : float, default=0.81
        The accuracy of the rule "1 if ``test`` has a value". At 0.5 the gap tells nothing.
        The other settings are `World`'s.

    Examples
    --------
    >>> table = GapWorld(telling=1).draw(0).table
    >>> bool((table["test"].notna() == table["label"]).all())
    True
    """

    telling: float = 0.81

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("telling", self.telling, at_least=0, at_most=1)

    def _independent(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        table = super()._independent(rows, rng)
        chance = np.where(table[LABEL] == 1, self.telling, 1 - self.telling)
        tested = rng.random(rows) < chance
        table.insert(self.features, "test", np.where(tested, rng.standard_normal(rows), np.nan))
        return table


@dataclass(frozen=True, kw_only=True)
class HindsightWorld(World):
    """The column ``follow_ups`` counts what was done once the label was known. In use it is 0.

    Parameters
    ----------
    hindsight : float, default=2.0
        The mean count where the label is 1. Where it is 0, the mean is a tenth of that.
        At 0 the fault is off. The other settings are `World`'s.

    Examples
    --------
    >>> int(HindsightWorld().draw(0).new_rows["follow_ups"].max())
    0
    """

    hindsight: float = 2.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("hindsight", self.hindsight, at_least=0)

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        table = self._independent(self.rows, rng)
        mean_counts = np.where(table[LABEL] == 1, self.hindsight, self.hindsight / 10)
        table.insert(self.features, "follow_ups", rng.poisson(mean_counts))
        return table

    def _in_use(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        new_rows = self._independent(rows, rng)
        new_rows.insert(self.features, "follow_ups", 0)
        return new_rows


@dataclass(frozen=True, kw_only=True)
class PopulationWorld(World):
    """Part of the table is clear-cut cases, marked in the column ``source``. In use there are none.

    ``source`` is ``"archive"`` for those, and ``"routine"`` for rows like the ones in use.

    Parameters
    ----------
    outsiders : float, default=0.6
        The chance that a row of the table is from the archive. At 0 the fault is off.
    clearer : float, default=3.0
        The classes are this many times as far apart in the archive. The other settings are
        `World`'s.

    Examples
    --------
    >>> set(PopulationWorld().draw(0).new_rows["source"])
    {'routine'}
    """

    outsiders: float = 0.6
    clearer: float = 3.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("outsiders", self.outsiders, at_least=0, at_most=1)
        require_number("clearer", self.clearer, at_least=0)

    def _collected(self, rng: np.random.Generator) -> pd.DataFrame:
        labels = self._labels(self.rows, rng)
        noise = rng.standard_normal((self.rows, self.features))
        archived = rng.random(self.rows) < self.outsiders
        further = np.outer(archived * (labels - 0.5), (self.clearer - 1) * self._between_centres())
        table = self._table(labels, noise + further)
        table.insert(0, "source", np.where(archived, "archive", "routine"))
        return table

    def _in_use(self, rows: int, rng: np.random.Generator) -> pd.DataFrame:
        new_rows = self._independent(rows, rng)
        new_rows.insert(0, "source", "routine")
        return new_rows
