"""Recognise the columns that say who a row is, and nothing about new rows: IDs, names, remarks."""

import re
from collections import Counter
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

#: A column with fewer values than this, such as a species, tells nobody apart.
FEWEST_VALUES = 8
MANY_VALUES = 20

ID_WORDS = {"id", "uuid", "identifier"}
PERSONS = {
    *("patient", "subject", "participant", "respondent", "person"),
    *("student", "customer", "client", "user", "employee"),
}
PERSONAL = {"name", "surname", "firstname", "lastname", "username", "email", "phone", "address"}
#: Words that go with those, as in "patient no" and "first name".
QUALIFIERS = {"no", "nr", "number", "code", "first", "last", "full"}


def looks_like_id(values: ArrayLike) -> bool:
    """Whether numbers count the rows off, as an ID does, and measure nothing.

    >>> looks_like_id(range(100)), looks_like_id([170, 165, 181, 165] * 25)
    (True, False)
    """
    numbers = np.asarray(values, dtype=float)
    if (numbers[:100] % 1 > 0).any():  # This settles most long columns at once.
        return False
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < 20 or not _are_whole(numbers):
        return False
    different = np.unique(numbers)
    if len(different) <= 0.98 * len(numbers):
        return False
    # Measurements packed this closely would often coincide. IDs do not, even with rows deleted.
    packed = np.median(np.diff(different)) < len(numbers) / 15
    steps = np.diff(numbers)
    in_order = (steps >= 0).all() or (steps <= 0).all()
    return bool(packed or in_order)


def numbers_identify(name: str, values: np.ndarray) -> bool:
    """Whether numbers are an ID, going by the column's name too. A subject's number repeats."""
    if _names_an_id(name) or _names_a_person(name):
        numbers = np.unique(values[~np.isnan(values)])
        if _are_whole(numbers) and len(numbers) >= FEWEST_VALUES:
            return True
    return looks_like_id(values)


def text_identifies(name: str, counts: Counter[str]) -> bool:
    """Whether the column's name says that its text is an ID, even though the values repeat."""
    return len(counts) >= FEWEST_VALUES and (_names_an_id(name) or _names_a_person(name))


def why_private(name: str, counts: Counter[str]) -> str | None:
    """Say why text may be neither printed nor stored, if it is free text, a name or an ID."""
    n_values = len(counts)
    n_rows = counts.total()
    if _is_free_text(counts):
        return "free text"
    nearly_all_differ = n_values >= FEWEST_VALUES and n_values > 0.9 * n_rows
    most_differ = n_values > MANY_VALUES and n_values > n_rows / 2
    if nearly_all_differ or most_differ:
        return f"an ID or a name, with {n_values:,} different values in {n_rows:,} rows"
    if n_values > MANY_VALUES and _names_a_person(name):
        return f"an ID or a name, for {n_values:,} people"
    return None


def _is_free_text(counts: Counter[str]) -> bool:
    """Whether the values are sentences. Beside many a "none", a few remarks are enough."""
    once = [text for text, n_rows in counts.items() if n_rows == 1]
    if len(once) >= max(3, len(counts) / 2) and _mean_words(once) >= 4:
        return True
    return len(counts) > MANY_VALUES and _mean_words(list(counts)) >= 7


def _mean_words(texts: list[str]) -> float:
    return fmean(len(text.split()) for text in texts[:1000])


def _are_whole(numbers: np.ndarray) -> bool:
    return bool((numbers == np.round(numbers)).all())


def _words_in(name: str) -> list[str]:
    """Split "customerID" and "customer_id" alike, into "customer" and "id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold())


def _names_an_id(name: str) -> bool:
    if name == "Unnamed: 0":  # the index of a table that pandas saved
        return True
    words = _words_in(name)
    return bool(words) and (words[0] in ID_WORDS or words[-1] in ID_WORDS)


def _names_a_person(name: str) -> bool:
    """Whether the name is one like "Patient no" or "Last name", but not "Patient age"."""
    words = {word.removesuffix("id") for word in _words_in(name)} - {""}
    words -= QUALIFIERS | ID_WORDS
    return bool(words) and words <= PERSONS | PERSONAL
