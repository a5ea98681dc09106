"""Gather a table's features: those that the user listed, or else those that we pick."""

import numpy as np

from mlcourse.study.reading import roles
from mlcourse.study.reading.categories import Categories, read_categories
from mlcourse.study.reading.column import Column
from mlcourse.study.reading.identifiers import why_private
from mlcourse.study.reading.numbers import Numbers, read_numbers


class Features:
    """The features so far, by name, and the columns that were left out."""

    def __init__(self, decimal: str | None, merge_case: bool) -> None:
        self.decimal = decimal
        self.merge_case = merge_case
        self.numbers: dict[str, Numbers] = {}
        self.categories: dict[str, Categories] = {}
        self.others: dict[str, np.ndarray] = {}
        self.reasons: dict[str, str] = {}

    def add_numbers(self, column: Column) -> None:
        """Add a column that the user listed under ``numbers``."""
        numbers = read_numbers(column, self.decimal)
        if np.isnan(numbers.values).all():
            raise ValueError(f"{column.name!r} is empty. Fill it in, or leave it out.")
        self.numbers[column.name] = numbers

    def add_categories(self, column: Column) -> None:
        """Add a column that the user listed under ``categories``."""
        categories = read_categories(column, self.merge_case)
        if not categories.counts:
            raise ValueError(f"{column.name!r} is empty. Fill it in, or leave it out.")
        if reason := why_private(column.name, categories.counts):
            raise ValueError(
                f"{column.name!r} looks like {reason}. As a category it would say nothing of new "
                "rows, and the report and the saved model would show its values. Leave it out. "
                "A measurement belongs under numbers, and a subject's ID in groups."
            )
        self.categories[column.name] = categories

    def add_if_useful(self, column: Column) -> None:
        """Add a column, unless it is an ID, free text, a date or a constant."""
        name = column.name
        kind = roles.kind_of(column)
        if kind == "dates":
            self.leave_out(column, "dates")
        elif kind == "numbers":
            numbers = read_numbers(column, self.decimal)
            if reason := roles.why_not_numbers(name, numbers.values):
                self.others[name] = numbers.values
                self.reasons[name] = reason
            else:
                self.numbers[name] = numbers
        elif len(column.words) > max(1000, len(column.cells) / 2):
            # So many different words are not worth the time that their spellings would take.
            self.others[name] = column.spread(column.words)
            self.reasons[name] = "an ID or free text"
        else:
            categories = read_categories(column, self.merge_case)
            if reason := roles.why_not_categories(name, categories):
                self.others[name] = categories.values
                self.reasons[name] = reason
            else:
                self.categories[name] = categories

    def leave_out(self, column: Column, reason: str) -> None:
        self.others[column.name] = roles.read_without_role(column, self.decimal)
        self.reasons[column.name] = reason

    def columns(self) -> dict[str, np.ndarray]:
        """Return the features' values, with the numbers first."""
        numbers = {name: read.values for name, read in self.numbers.items()}
        categories = {name: read.values for name, read in self.categories.items()}
        return numbers | categories

    def notes(self) -> list[str]:
        notes = []
        for name, numbers in self.numbers.items():
            if numbers.unit:
                notes.append(f"{name!r} was read as numbers, without its unit {numbers.unit!r}.")
        for categories in self.categories.values():
            notes += categories.notes
        return notes
