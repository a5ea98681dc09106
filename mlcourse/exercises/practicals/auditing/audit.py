"""What defines an audit: its worlds, the names of its columns, and the experiments on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlcourse.datasets import World

#: Enough to find one model's accuracy to within two points, and the mean of 20 far better.
NEW_ROWS = 600


class Measure(NamedTuple):
    """The name and the units of a column of numbers."""

    name: str
    mean: float
    spread: float
    decimals: int = 2


def numbered(name: str, count: int, mean: float, spread: float) -> list[Measure]:
    """Return columns in the same units, such as gene_1, gene_2 and so on."""
    return [Measure(f"{name}_{number}", mean, spread) for number in range(1, count + 1)]


class Accuracies(NamedTuple):
    """What an analysis claims, and what its model gets in use, as means over tables."""

    claimed: float
    true: float

    @property
    def overclaim(self) -> float:
        """How far the claim lies above the truth."""
        return self.claimed - self.true


class Switch(NamedTuple):
    """One thing to switch off in a world, and what to say if an overclaim goes with it.

    The three texts are given away in turn. Each must be true of any answer that behaves so.
    """

    settings: Mapping[str, Any]
    clue: str
    condition: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class Audit:
    """A setting in which an analysis is tried.

    Attributes
    ----------
    hard, easy : World
        The tables come from these in turn, so that no claim can be typed in.
    measures : list of Measure
        What the world's features x1, x2... stand for.
    renamed : dict
        The names of the world's other columns.
    switches : list of Switch
        The faults of the analysis as it is given.
    given : Accuracies
        How that analysis does. The tests hold it to the sheet, and `solved` to the solutions.
    solved : float
        The true accuracy of the solution's model.
    """

    name: str
    hard: World
    easy: World
    measures: Sequence[Measure]
    renamed: Mapping[str, str] = field(default_factory=dict)
    switches: Sequence[Switch] = ()
    given: Accuracies
    solved: float

    def draw(self, number: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return a shuffled table and its new rows. An even number gives a hard one."""
        world = self.easy if number % 2 else self.hard
        table, new_rows = world.draw(number, new_rows=NEW_ROWS)
        shuffled = table.iloc[np.random.default_rng(number).permutation(len(table))]
        return self._named(shuffled.reset_index(drop=True)), self._named(new_rows)

    def example(self, number: int) -> pd.DataFrame:
        """Return a table for a student to look at."""
        return self.draw(number)[0]

    def without(self, switches: Sequence[Switch]) -> "Audit":
        """Return the same audit, with these things switched off in its worlds."""
        hard, easy = self.hard, self.easy
        for switch in switches:
            hard = replace(hard, **switch.settings)
            easy = replace(easy, **switch.settings)
        return replace(self, hard=hard, easy=easy)

    def _named(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Give the world's columns the names and the units of this setting."""
        first = rows.columns.get_loc("x1")
        end = first + self.hard.features
        names, means, spreads, decimals = zip(*self.measures[: self.hard.features], strict=True)
        values = np.array(means) + np.array(spreads) * rows.iloc[:, first:end].to_numpy()
        steps = 10.0 ** np.array(decimals)
        measured = pd.DataFrame(np.round(values * steps) / steps, columns=list(names))
        named = pd.concat([rows.iloc[:, :first], measured, rows.iloc[:, end:]], axis="columns")
        return named.rename(columns=self.renamed)
