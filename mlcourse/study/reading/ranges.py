"""Where a column's numbers lay in training, and how far beyond that a new one can honestly lie.

Saved models name this module and its class, so both keep their names.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

#: Codes that often stand for "not measured".
NINES = [-99, -999, -9999, -99999, -999999, 999, 9999, 99999, 999999]


@dataclass(frozen=True)
class Range:
    """The smallest and largest value apart from zero, and the limits past which a value is wild.

    Zero is kept apart because it often stands for a gap. A few zeros among glucose values of
    44 to 199 would make the range 0 to 199, and 5.5, which is in other units, would lie inside.
    """

    low: float
    high: float
    has_zero: bool
    wild_below: float
    wild_above: float

    @classmethod
    def of(cls, values: np.ndarray, slack: float = 1) -> Self:
        """Describe numbers that hold no gap. More ``slack`` sets the wild limits further out."""
        different = np.unique(values)
        has_zero = bool((different == 0).any())
        if len(different) == 1:
            return cls(float(different[0]), float(different[0]), has_zero, -np.inf, np.inf)
        not_zero = different[different != 0]
        lowest, lower, middle, upper, highest = np.quantile(different, [0, 0.25, 0.5, 0.75, 1])
        # The fewer values we have seen, the less they say about how far a column can go.
        n_seen = np.count_nonzero(values) if len(different) >= 10 else len(different)
        least = np.clip(2000 / n_seen, 10, 100)
        below = middle - slack * _reach(middle - lowest, middle - lower, least)
        above = middle + slack * _reach(highest - middle, upper - middle, least)
        return cls(float(not_zero[0]), float(not_zero[-1]), has_zero, float(below), float(above))

    def is_outside(self, values: np.ndarray) -> np.ndarray:
        is_inside = (self.low <= values) & (values <= self.high)
        return ~(is_inside | (self.has_zero & (values == 0)))

    def is_wild(self, values: np.ndarray) -> np.ndarray:
        """Mark each value that is far out, or that is out and looks like a code for a gap."""
        is_far = (values < self.wild_below) | (values > self.wild_above)
        is_out = (values < 2 * min(self.low, 0)) | (values > 2 * max(self.high, 0))
        is_code = np.isin(values, NINES)
        return is_far | (is_out & is_code)

    def __str__(self) -> str:
        span = f"{self.low:.6g} to {self.high:.6g}"
        zero_lies_apart = self.has_zero and not self.low <= 0 <= self.high
        return f"{span}, and 0" if zero_lies_apart else span


def _reach(to_extreme: float, to_quartile: float, least: float) -> float:
    """Return how far from the middle a value may lie.

    That is many times as far as the farthest training value. The longer the tail that training
    shows, as fares and incomes have, the more times.
    """
    tail_length = to_extreme / to_quartile if to_quartile else 1
    return to_extreme * max(least, 3 * tail_length)
