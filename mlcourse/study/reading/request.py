"""What the user asked a study to read."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real

import pandas as pd

from mlcourse.inputs.settings import require_flag
from mlcourse.study.reading.column import spell
from mlcourse.study.reading.gaps import Marks
from mlcourse.study.reading.names import simplified

Names = Hashable | Iterable[Hashable]
Mark = str | float
Gaps = Mark | Iterable[Mark] | Mapping[Hashable, Mark | Iterable[Mark]]


def as_list(given: object) -> list:
    """Let one thing stand for a list of one, and None for an empty list."""
    if given is None:
        return []
    if isinstance(given, Iterable) and pd.api.types.is_list_like(given):
        return list(given)
    return [given]


@dataclass(frozen=True)
class Request:
    """The arguments of ``Study`` that say how to read its table."""

    label: Hashable
    numbers: Names = ()
    categories: Names = ()
    groups: Hashable = None
    time: Hashable = None
    gaps: Gaps = ()
    merge_case: bool = False
    encoding: str | None = None

    def __post_init__(self) -> None:
        # A generator can be read only once, so keep its contents.
        object.__setattr__(self, "numbers", tuple(as_list(self.numbers)))
        object.__setattr__(self, "categories", tuple(as_list(self.categories)))
        require_flag("merge_case", self.merge_case)
        self._check_single_names()
        self._check_features()
        self._check_gaps()
        self._check_encoding()

    @property
    def label_name(self) -> str:
        return str(self.label)

    @property
    def number_names(self) -> list[str]:
        return [str(name) for name in as_list(self.numbers)]

    @property
    def category_names(self) -> list[str]:
        return [str(name) for name in as_list(self.categories)]

    @property
    def group_name(self) -> str | None:
        return None if self.groups is None else str(self.groups)

    @property
    def time_name(self) -> str | None:
        return None if self.time is None else str(self.time)

    @property
    def feature_names(self) -> list[str]:
        """The listed features. If there are none, the study picks them."""
        return self.number_names + self.category_names

    @property
    def text_names(self) -> list[str]:
        """The columns whose cells must reach us as they were typed."""
        names = [self.label_name, *self.category_names, self.group_name, self.time_name]
        return [name for name in names if name is not None]

    @property
    def gap_names(self) -> list[str]:
        """The columns that have marks of their own."""
        return [str(name) for name in self.gaps] if isinstance(self.gaps, Mapping) else []

    def marks(self, name: str) -> Marks:
        """Return a column's marks for a gap. A plain list of marks is for the features."""
        given = []
        if isinstance(self.gaps, Mapping):
            for key, marks in self.gaps.items():
                if simplified(key) == simplified(name):
                    given += as_list(marks)
        elif name not in (self.label_name, self.group_name, self.time_name):
            given = as_list(self.gaps)
        return Marks.of(spell(mark) for mark in given)

    def _check_single_names(self) -> None:
        for role, name in [("label", self.label), ("groups", self.groups), ("time", self.time)]:
            if not pd.api.types.is_hashable(name):
                raise ValueError(f'{role} is one column\'s name, as in {role}="name".')
        if self.groups is not None and self.time is not None:
            raise ValueError(
                "Give groups or time, not both. Choose by how the model will be used. If it will "
                f"meet people or places that it has never seen, keep groups={self.groups!r}. "
                f"If it will meet later rows of the same ones, keep time={self.time!r}."
            )
        if self.label_name in (self.group_name, self.time_name):
            raise ValueError(f"{self.label!r} is the label. Name another column as groups or time.")

    def _check_features(self) -> None:
        seen = set()
        for name in self.feature_names:
            if name == self.label_name:
                raise ValueError(f"{name!r} is the label. List no label among the features.")
            if name == self.group_name:
                raise ValueError(f"{name!r} gives the groups. Take it out of the features.")
            if name in seen:
                raise ValueError(f"{name!r} is listed twice. List each feature once.")
            seen.add(name)

    def _check_gaps(self) -> None:
        lists = self.gaps.values() if isinstance(self.gaps, Mapping) else [self.gaps]
        for marks in lists:
            if not all(isinstance(mark, str | Real) for mark in as_list(marks)):
                raise ValueError(
                    f"A mark for a gap is a number or text, which {marks!r} does not give. "
                    'Write gaps=[-999] for all features, or gaps={"insulin": [0]} for one.'
                )

    def _check_encoding(self) -> None:
        if self.encoding is None:
            return
        try:
            "".encode(self.encoding)
        except (LookupError, TypeError):
            raise ValueError(
                f'Python knows no encoding {self.encoding!r}. Name one such as "cp1250".'
            ) from None
