"""Find columns by name, whatever the header's case and spaces."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from mlcourse.study.reading.problems import examples


def simplified(name: object) -> str:
    """Return a name in lower case, without spaces."""
    return "".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


class Header:
    """The names of a table's columns. A DataFrame may have more names in its index."""

    def __init__(self, names: Iterable[object], in_index: Iterable[object] = ()) -> None:
        self.names = [str(name) for name in names]
        self._in_index = {simplified(name) for name in in_index if name is not None}
        self._places = defaultdict(list)
        for place, name in enumerate(self.names):
            self._places[simplified(name)].append(place)

    def places(self, name: str) -> list[int]:
        """Return the position of each column that the name can mean. Its exact spelling wins."""
        alike = self._places.get(simplified(name), [])
        exact = [place for place in alike if self.names[place] == name]
        return exact or alike

    def place(self, name: str) -> int:
        """Return the position of the one column of this name."""
        places = self.places(name)
        if len(places) > 1:
            raise ValueError(f"Two columns are called {name!r}. Rename one.")
        if not places:
            raise ValueError(f"No column {name!r} among {self._shown()}. {self._advice(name)}")
        return places[0]

    def _shown(self) -> str:
        return examples(self.names, at_most=30) + (", ..." if len(self.names) > 30 else "")

    def _advice(self, name: str) -> str:
        if simplified(name) in self._in_index:
            return "It is in the index. Pass table.reset_index(), which makes a column of it."
        if len(self.names) == 1 and simplified(name) in simplified(self.names[0]):
            return (
                "The names run together. Give the study the path of a file in which commas, "
                "semicolons, tabs or bars separate the cells."
            )
        if close := get_close_matches(name, self.names[:1000], n=1):
            return f"Did you mean {close[0]!r}?"
        return "Check its spelling, and that the table has a row of names above its values."


class HeaderRow(NamedTuple):
    """A row that may be the header. Of two such rows, the greater is the likelier."""

    names_found: int
    is_full: bool
    minus_position: int

    @property
    def position(self) -> int:
        return -self.minus_position


def find_header_row(rows: Sequence[Sequence[object]], wanted: Iterable[str]) -> HeaderRow:
    """Return the first row that has the most of the wanted names. Rows above it are a title."""
    wanted = {simplified(name) for name in wanted}
    filled = [[cell for cell in row if str(cell).strip()] for row in rows]
    widest = max((len(row) for row in filled), default=0)
    candidates = []
    for position, row in enumerate(filled):
        found = wanted.intersection(simplified(cell) for cell in row)
        candidates.append(HeaderRow(len(found), len(row) > 0.6 * widest, -position))
    return max(candidates, default=HeaderRow(0, False, 0))
