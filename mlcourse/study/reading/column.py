"""One column of cells, and the text that they hold."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlcourse.study.reading.gaps import Marks


def spell(value: object) -> str:
    """Spell a value one way: no spaces round it, and 1 for 1.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # An accent may be stored with its letter or after it. NFC joins the two.
    return unicodedata.normalize("NFC", str(value)).strip()


@dataclass(frozen=True, eq=False)
class Column:
    """A column under the name that the user calls it, with the user's own marks for a gap.

    A long column usually holds few different values. So we work on ``words``, which has each of
    them once, and ``spread`` the outcome over the rows.
    """

    name: str
    cells: pd.Series
    marks: Marks = Marks()

    @property
    def holds_numbers(self) -> bool:
        """Whether the cells are numbers already, with no text to be read."""
        return self.cells.dtype.kind in "iuf"

    @cached_property
    def _factorized(self) -> tuple[np.ndarray, np.ndarray]:
        try:
            return pd.factorize(self.cells.to_numpy(object))
        except TypeError:  # Some cell holds a list, or the like.
            return pd.factorize(self.cells.map(str, na_action="ignore").to_numpy(object))

    @cached_property
    def values(self) -> list[object]:
        """Each different value. The last is "", since pandas gives an empty cell the code -1."""
        _, values = self._factorized
        return [*values, ""]

    @cached_property
    def words(self) -> list[str]:
        """Each of the ``values`` as text, with "" for one that the user marked as a gap."""
        return self.marks.blank_out([spell(value) for value in self.values])

    def spread(self, outcomes: ArrayLike | Sequence[object], dtype: type = object) -> np.ndarray:
        """Turn an outcome for each of the ``words`` into an outcome for each row."""
        codes, _ = self._factorized
        return np.asarray(outcomes, dtype=dtype)[codes]

    def count(self, words: Sequence[str]) -> Counter[str]:
        """Count the rows of each word, given a spelling for each of the ``words``. Skip gaps."""
        codes, _ = self._factorized
        rows_of_word = np.bincount(codes[codes >= 0], minlength=len(words)).tolist()
        counts: Counter[str] = Counter()
        for word, n_rows in zip(words, rows_of_word, strict=True):
            if word:
                counts[word] += n_rows
        return counts


def as_text(values: ArrayLike | Sequence[object]) -> np.ndarray:
    """Spell each value one way: no spaces round it, 1 for 1.0, and "" for a gap.

    >>> as_text([" Yes", 1.0, None]).tolist()
    ['Yes', '1', '']
    """
    column = Column("", pd.Series(values, dtype=object))
    return column.spread(column.words)
