"""Read, compare and show what a function returned, whichever containers it used."""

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

    def __init__(self, items: Iterable[Any], kind: str) -> None:
        super().__init__(items)
        self.kind = kind


AS_THEY_ARE = (int, float, str, bytes, Items, type)


def kind_of(value: Any) -> str:
    """Name the container that a plain list came from."""
    return value.kind if isinstance(value, Items) else "list"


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
                return Items([read(item, depth + 1) for item in array], "array of objects")
            return Items(array.tolist(), "array")
        if isinstance(value, Mapping):
            take(len(value), depth)
            return {key: read(item, depth + 1) for key, item in value.items()}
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


def same_shape(returned: Any, expected: Any) -> bool:
    """Say whether `returned` could be used in the place of `expected`.

    Lists, tuples and arrays are alike. But a set has no order, a column is not a vector, and a
    generator will do only for the whole result, where a caller can loop over it.
    """
    return agree(plain(returned), plain(expected), values=False)


def same(returned: Any, expected: Any) -> bool:
    """Say whether two results agree, allowing for rounding."""
    return agree(plain(returned), plain(expected), values=True)


def agree(got: Any, wanted: Any, values: bool, inside: str = "") -> bool:
    """Compare two plain values, which are `inside` a container of that kind, if any."""
    if is_number(wanted):
        # scikit-learn keeps a bias in an array of one, which does all that a number does there.
        if inside == "tuple" and isinstance(wanted, float) and kind_of(got) == "array":
            got = got[0] if len(got) == 1 else got
        return is_number(got) and (not values or close(got, wanted))
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict)
            and got.keys() == wanted.keys()
            and all(agree(got[key], wanted[key], values, "dict") for key in wanted)
        )
    if isinstance(wanted, list):
        kind, other = kind_of(got), kind_of(wanted)
        return (
            isinstance(got, list)
            and len(got) == len(wanted)
            and (kind == "set") == (other == "set")
            and (kind != "generator" or not inside or other == "generator")
            and all(agree(a, b, values, other) for a, b in zip(got, wanted, strict=True))
        )
    with suppress(Exception):  # a class of the student's own decides what == does
        return type(got).__name__ == type(wanted).__name__ and (not values or bool(got == wanted))
    return False


def close(got: float, wanted: float) -> bool:
    """Say whether two numbers differ by rounding at most. NaN agrees with NaN."""
    if isinstance(got, int) and isinstance(wanted, int):
        return got == wanted
    both_nan = math.isnan(got) and math.isnan(wanted)
    return both_nan or math.isclose(got, wanted, rel_tol=1e-5, abs_tol=1e-6)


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
        brackets = "{}" if isinstance(value, dict) or kind_of(value) == "set" else "[]"
        yield brackets[0]
        for position, item in enumerate(value):
            yield ", " * (position > 0)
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
