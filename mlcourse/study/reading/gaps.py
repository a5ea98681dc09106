"""The marks that stand for a missing value."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

#: What programs write for a missing value or a failed formula, in lower case.
GAPS_ANYWHERE = frozenset(
    {"", "?", "n/a", "nan", "nat", "null", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
#: Among numbers these are gaps too. In a category, NA may be North America and None an answer.
GAPS_AMONG_NUMBERS = GAPS_ANYWHERE | {
    *("na", "n.a.", "none", "missing", "unknown"),
    *(".", "..", "...", "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}", "??"),
}


def as_number(word: str) -> float | None:
    """Return the number that a short word such as "-999" or "1,0" spells, if it spells one."""
    try:
        return float(word.replace(",", "."))
    except ValueError:
        return None


@dataclass(frozen=True)
class Marks:
    """The user's own marks for a gap in one column. Saved models name this class."""

    words: frozenset[str] = frozenset()
    numbers: frozenset[float] = frozenset()

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        lower_case = frozenset(word.casefold() for word in words)
        numbers = [as_number(word) for word in lower_case]
        return cls(lower_case, frozenset(number for number in numbers if number is not None))

    def blank_out(self, words: list[str]) -> list[str]:
        """Put "" in the place of each mark. The mark -999 also covers "-999.0"."""
        if not self.words:
            return words
        return ["" if self._covers(word) else word for word in words]

    def _covers(self, word: str) -> bool:
        if word.casefold() in self.words:
            return True
        # Only a point and one zero: "99.000" may be ninety-nine thousand.
        return word.endswith((".0", ",0")) and as_number(word) in self.numbers
