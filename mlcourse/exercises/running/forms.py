"""Say in words what form a value has, and how that differs from the form expected."""

from itertools import islice
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import Notice, NotYet
from mlcourse.exercises.running.likeness import SHAPE, agree, by_label, same, same_shape
from mlcourse.exercises.running.values import Items, is_number, kind_of, labels_of, leaves, show

WHY_NOT = {
    "set": "A set has no order, and cannot index an array.",
    "generator": "A generator can be read only once, and does no arithmetic. Make a list of it.",
}


def describe(value: Any) -> str:
    """Name the form of a value, such as "a list of 3 numbers"."""
    if isinstance(value, bool | np.bool_) or value is None:
        return str(value)
    if isinstance(value, int | float | np.integer | np.floating):
        return "one number"
    if isinstance(value, str):
        return "text"
    if isinstance(value, dict):
        return f"a dictionary with the keys {show(list(value))}"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if callable(value):
        return f"the function {getattr(value, '__name__', 'itself')}, not called"
    if not isinstance(value, list | tuple | set):
        return f"an object of type {type(value).__name__}"
    kind = kind_of(value) if isinstance(value, list) else type(value).__name__
    noun = f"{'an' if kind.startswith('array') else 'a'} {kind}"
    if not value:
        return f"an empty {kind}"
    sample = list(islice(value, 1000))
    if all(isinstance(row, list) and all(map(is_number, row[:1000])) for row in sample):
        lengths = {len(row) for row in sample}
        if len(lengths) == 1 and kind not in ("tuple", "set"):
            return f"{noun} of shape ({len(value)}, {lengths.pop()})"
    what = "number" if all(isinstance(item, int | float | np.number) for item in sample) else "item"
    return f"{noun} of {len(value)} {what}{'s' * (len(value) != 1)}"


def has_parts(got: Any, wanted: Any, names: tuple[str, ...]) -> bool:
    """Say whether `got` can be read as the named parts, and is not just one of those parts."""
    if not names or not isinstance(got, list) or len(got) != len(names) or kind_of(got) == "set":
        return False
    return (
        kind_of(got) == "tuple"
        or any(
            isinstance(a, list) == isinstance(b, list) and isinstance(b, list)
            for a, b in zip(got, wanted, strict=True)
        )
        or same_shape(got, wanted)
    )


def wrong_form(got: Any, wanted: Any, names: tuple[str, ...], name: str = "Your result") -> Notice:
    """Say how the form of `got` differs from that of `wanted`. Both are plain values."""
    expected = f"{len(names)} results, {' and '.join(names)}, are" if names else ""
    if names and isinstance(got, list) and same_shape(Items(got[::-1], kind_of(got)), wanted):
        text = f"Your result has the form of {', '.join(names[::-1])}: the reverse order."
        return Notice(text, "Look at your return line.")
    if has_parts(got, wanted, names):
        for part, a, b in zip(names, got, wanted, strict=True):
            if not agree(a, b, SHAPE, inside="tuple"):
                return wrong_form(a, b, (), f"Your {part}")
    if labels_of(got) and labels_of(wanted):
        if labels_of(by_label(got)) != labels_of(by_label(wanted)):
            yours, ours = show(labels_of(got)), show(labels_of(wanted))
            text = f"{name} has the labels {yours}, where {ours} are expected."
            return Notice(text, "Print it, and look at its index and at the names of its columns.")
        got, wanted = by_label(got), by_label(wanted)
    if not names and describe(got) == describe(wanted) and isinstance(wanted, list | dict):
        for key in wanted if isinstance(wanted, dict) else range(len(wanted)):
            if not agree(got[key], wanted[key], SHAPE, inside="list"):
                return wrong_form(got[key], wanted[key], (), f"{name}, at {key!r},")
    text = f"{name} is {describe(got)}, where {expected or describe(wanted) + ' is'} expected."
    hint = WHY_NOT.get(kind_of(got), "Print it, and find the line where it takes that form.")
    flat, values = leaves(got), leaves(wanted)
    alone = [part for part, b in zip(names, wanted if names else (), strict=False) if same(got, b)]
    if callable(got):
        hint = "A function or method does its work only when brackets follow its name."
    elif got is None:
        hint = "Was it ever given a value? Methods such as append, sort and shuffle return None."
    elif isinstance(got, complex):
        hint = "A fractional power of a negative number is complex. What is under your root?"
    elif alone:
        text, hint = f"{text} On this case it equals {alone[0]} alone.", "Look at your return line."
    elif kind_of(got) not in WHY_NOT and len(flat) == len(values) and same(flat, values):
        text += " On this case the values themselves are right."
        hint = "The form matters to the caller: in arithmetic, a column and a row make a table."
    return Notice(text, hint)


def unfit_to_index(part: Any) -> Notice | None:
    """Say why ``X[part]`` would not pick one row for each item of a plain list."""
    kind = kind_of(part)
    if kind in ("tuple", "array of objects", "set", "generator") or kind.startswith("dict"):
        return Notice(
            f"is {describe(part)}, which cannot pick rows from an array.",
            "Row numbers must be in a list, or in an array of integers.",
        )
    if any(isinstance(item, list) for item in part):
        return Notice(
            "holds lists or arrays of row numbers, which have not been joined into one.",
            "Try to pick rows with it. Each item should be a single row number.",
        )
    if any(isinstance(item, bool) for item in part):
        return Notice(
            "holds True and False instead of row numbers.",
            "np.flatnonzero lists the positions at which a mask is True.",
        )
    for item in part:
        if not isinstance(item, int):
            return Notice(
                f"holds values of type {type(item).__name__}, and only integers can pick rows.",
                "Print its dtype. np.zeros makes floats, and so does joining an empty list to an "
                "array.",
            )
    return None


def require_row_numbers(parts: list[Any], names: tuple[str, ...], case: str) -> None:
    """Raise `NotYet` unless each part can pick rows from an array."""
    for name, part in zip(names, parts, strict=True):
        if unfit := unfit_to_index(part):
            raise NotYet(
                "The result cannot be used as row numbers.",
                notice=f"Your {name} {unfit.text}",
                case=case,
                expected=f"{', '.join(names)}: each one list or array of integers",
                returned=show(parts, names),
                hint=unfit.hint,
            )
