"""Read and show what a function returned, whichever containers it used."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import NotYet

MAX_VALUES = 1_000_000
MAX_YIELDED = 10_000
MAX_DEPTH = 20
MAX_CHARACTERS = 300


class Items(list[Any]):
    """A list that remembers what it was read from: a set, for one, cannot stand in for an array."""

    def __init__(self, items: Iterable[Any], kind: str, labels: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.kind = kind
        self.labels = list(labels)  # one for each item, if they came from pandas


AS_THEY_ARE = (int, float, str, bytes, Items, type)


def kind_of(value: Any) -> str:
    """Name the container that a plain list came from."""
    return value.kind if isinstance(value, Items) else "list"


def labels_of(value: Any) -> list[Any]:
    """Return the labels that pandas gave to the items of a plain list, if it gave any."""
    return value.labels if isinstance(value, Items) else []


def as_label(key: Any) -> Any:
    """Return a label, or a dictionary's key, as a number, a text or a tuple of those."""
    if isinstance(key, np.generic):
        key = key.item()
    if isinstance(key, tuple):
        return tuple(map(as_label, key))
    if isinstance(key, float) and math.isnan(key):
        return "nan"  # which, unlike the number, equals itself
    if isinstance(key, float) and key.is_integer():
        return int(key)
    if key is None or isinstance(key, int | float | str):
        return key
    return show(in_order(list(key))) if isinstance(key, frozenset) else str(key)


def with_labels(items: Items, source: Any) -> Items:
    """Give the items that were read from a Series or a DataFrame its labels."""
    if hasattr(source, "iloc"):
        items.labels = [as_label(label) for label in source.index]
        if source.ndim == 2:
            columns = [as_label(label) for label in source.columns]
            items[:] = [Items(row, "list", columns) for row in items]
    return items


def plain(value: Any) -> Any:
    """Copy arrays, tables, sets and generators into nested lists of Python values."""
    if isinstance(value, Items):
        return value
    room = MAX_VALUES

    def take(count: int, depth: int) -> None:
        nonlocal room
        room -= count
        if room < 0 or depth > MAX_DEPTH:
            raise NotYet(
                "The result is too large to check.",
                notice=f"It holds more than {MAX_VALUES:,} values, or it holds itself.",
                hint="Look for a list that is added to itself, or a size that is multiplied.",
            )

    def read(value: Any, depth: int) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, int) and value.bit_length() > 1000:  # too large for any float
            return math.inf if value > 0 else -math.inf
        if isinstance(value, AS_THEY_ARE):
            return value
        if hasattr(value, "__array__"):
            array = np.asarray(value)
            take(array.size, depth)
            if array.ndim == 0:
                return read(array.item(), depth + 1)
            if array.dtype == object:
                items = [read(item, depth + 1) for item in array]
                return with_labels(Items(items, "array of objects"), value)
            return with_labels(Items(array.tolist(), "array"), value)
        if isinstance(value, Mapping):
            take(len(value), depth)
            return {as_label(key): read(item, depth + 1) for key, item in value.items()}
        if not isinstance(value, Iterable):
            return float(value) if isinstance(value, Fraction | Decimal) else value
        if isinstance(value, Sequence | Set):
            items = list(islice(value, MAX_VALUES + 1))
            kind = "set" if isinstance(value, set | frozenset) else type(value).__name__
            kind = "tuple" if isinstance(value, tuple) else kind
            take(len(items), depth)
            items = [read(item, depth + 1) for item in items]
            return Items(in_order(items) if kind == "set" else items, kind)
        take(1, depth)
        # As in list(value), all the items are taken before any is read.
        items = list(islice(value, MAX_YIELDED + 1))
        if len(items) > MAX_YIELDED:
            raise NotYet(
                "Your function may never stop giving items.",
                notice=f"It had given {MAX_YIELDED:,} when the check stopped asking.",
                hint="What ends the loop that produces them?",
            )
        take(len(items), depth)
        return Items([read(item, depth + 1) for item in items], "generator")

    return read(value, 0)


def in_order(items: list[Any]) -> list[Any]:
    """Give the members of a set one fixed order."""
    with suppress(TypeError):
        return sorted(items)
    return sorted(items, key=show)


def leaves(value: Any) -> list[Any]:
    """List the single values inside nested lists and tuples, in order."""
    if isinstance(value, np.ndarray):
        return list(value.ravel())
    if not isinstance(value, list | tuple):
        return [value]
    found = []
    for item in value:
        if isinstance(item, (list, tuple, np.ndarray)):
            found += leaves(item)
        else:
            found.append(item)
    return found


def is_number(value: Any) -> bool:
    """Say whether a plain value is one real number."""
    return isinstance(value, (int, float))


def show(value: Any, names: tuple[str, ...] = ()) -> str:
    """Write a value briefly. Its parts get the `names`, if there is one for each."""
    if names and isinstance(value, list | tuple) and len(names) == len(value):
        return "\n".join(f"{n} = {show(v)}" for n, v in zip(names, value, strict=True))
    text = ""
    for piece in pieces(value):
        text += piece
        if len(text) > MAX_CHARACTERS:
            return text[:MAX_CHARACTERS] + " ..."
    return text


def pieces(value: Any) -> Iterator[str]:
    """Write a value bit by bit, so that a huge one costs no more than a small one."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, list | tuple | np.ndarray | dict):
        labels = labels_of(value)
        brackets = "{}" if isinstance(value, dict) or kind_of(value) == "set" or labels else "[]"
        yield brackets[0]
        for position, item in enumerate(value):
            yield ", " * (position > 0)
            if labels:
                yield f"{show(labels[position])}: "
            yield from pieces(item)
            if isinstance(value, dict):
                yield ": "
                yield from pieces(value[item])
        yield brackets[1]
    elif isinstance(value, float):
        yield f"{value + 0.0:.6g}"
    else:
        try:
            yield re.sub(r" at 0x\w+", "", repr(value)[: 2 * MAX_CHARACTERS])
        except Exception:  # a class of the student's own decides what repr does
            yield f"<{type(value).__name__}>"
