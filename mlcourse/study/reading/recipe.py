"""How a table was read, so that new rows can be read alike.

Saved models name this module and its class, so both keep their names.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Self

from mlcourse.study.reading.gaps import Marks


@dataclass(frozen=True)
class Recipe:
    """The features and the label, and how their cells were read. It holds no rows."""

    numbers: tuple[str, ...]
    categories: tuple[str, ...]
    label: str | None = None
    merge_case: bool = False
    gaps: dict[str, Marks] = field(default_factory=dict)
    #: Whether marks such as "?" are gaps in a category, too.
    usual_gaps: bool = True
    units: dict[str, str] = field(default_factory=dict)
    decimal: str | None = None
    encoding: str | None = None
    version: int = 1

    @classmethod
    def of_lists(
        cls, numbers: Iterable[Hashable], categories: Iterable[Hashable], merge_case: bool
    ) -> Self:
        """Return the recipe of a saved model of version 1, which kept only these three."""
        return cls(
            numbers=tuple(str(name) for name in numbers),
            categories=tuple(str(name) for name in categories),
            merge_case=merge_case,
            usual_gaps=False,
        )

    def marks(self, name: str) -> Marks:
        """Return the user's own marks for a gap in this column."""
        return self.gaps.get(name, Marks())
