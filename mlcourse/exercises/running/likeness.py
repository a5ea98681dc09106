"""Decide whether a result is the expected one."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcourse.exercises.running.values import Items, is_number, kind_of, labels_of, plain

#: The relative error that is allowed unless an exercise asks for another: five digits must agree.
TOLERANCE = 1e-5


@dataclass(frozen=True)
class Likeness:
    """How like the expected result an answer has to be."""

    tolerance: float | None = None
    ordered: bool = False  #: whether labelled rows and columns must come in the expected order
    scale: float = 1.0  #: the size of the numbers from which the result is worked out
    shape_only: bool = False

    def close(self, got: float, wanted: float) -> bool:
        """Say whether two numbers agree. NaN agrees with NaN."""
        if isinstance(got, int) and isinstance(wanted, int) and self.tolerance is None:
            return got == wanted
        if not math.isfinite(wanted):
            return got == wanted or (math.isnan(got) and math.isnan(wanted))
        tolerance = TOLERANCE if self.tolerance is None else self.tolerance
        # Without the last term, 1.01 would miss 1 by more than 1%, through its own rounding.
        if abs(got - wanted) <= abs(wanted) * (tolerance + 1e-15):
            return True
        return self._both_zero(got, wanted)

    def _both_zero(self, got: float, wanted: float) -> bool:
        """Allow for what is left when two equal numbers, each rounded, are subtracted.

        That grows with the numbers. The solution may leave such a remainder too, but then less
        is allowed, since its result might be a number that really is small.
        """
        if wanted == 0:
            return abs(got) <= min(1e-9 * self.scale, 1e-6)
        remainder = min(1e-13 * self.scale, 1e-9)
        return abs(wanted) <= remainder and abs(got) <= remainder


USUAL = Likeness()
SHAPE = Likeness(shape_only=True)


def scale_of(value: Any) -> float:
    """Return the size of the largest finite number in a case or a result, but at least 1."""
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind in "iuf":
            return float(np.abs(array[np.isfinite(array)].astype(float)).max(initial=1))
        return scale_of(array.ravel().tolist()) if array.dtype == object else 1.0
    if isinstance(value, dict):
        return scale_of(list(value.values()))
    if isinstance(value, list | tuple):
        return max(map(scale_of, value), default=1.0)
    return max(abs(value), 1.0) if is_number(value) and abs(value) < 1e300 else 1.0


def same_shape(returned: Any, expected: Any) -> bool:
    """Say whether `returned` could be used in the place of `expected`.

    Lists, tuples and arrays are alike. But a set has no order, a column is not a vector, and a
    generator will do only for the whole result, where a caller can loop over it. Where both have
    labels, as pandas' tables do, those must be the same.
    """
    return agree(plain(returned), plain(expected), SHAPE)


def same(returned: Any, expected: Any, likeness: Likeness = USUAL) -> bool:
    """Say whether two results agree, allowing for rounding."""
    return agree(plain(returned), plain(expected), likeness)


def agree(got: Any, wanted: Any, likeness: Likeness, inside: str = "") -> bool:
    """Compare two plain values, which are `inside` a container of that kind, if any."""
    if is_number(wanted):
        # scikit-learn keeps a bias in an array of one, which does all that a number does there.
        if inside == "tuple" and isinstance(wanted, float) and kind_of(got) == "array":
            got = got[0] if len(got) == 1 else got
        return is_number(got) and (likeness.shape_only or likeness.close(got, wanted))
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict)
            and got.keys() == wanted.keys()
            and all(agree(got[key], wanted[key], likeness, "dict") for key in wanted)
        )
    if isinstance(wanted, list):
        return isinstance(got, list) and lists_agree(got, wanted, likeness, inside)
    if type(got).__name__ != type(wanted).__name__:
        return False
    with suppress(Exception):  # a class of the student's own decides what == does
        return likeness.shape_only or bool(got == wanted)
    return False


def lists_agree(got: list[Any], wanted: list[Any], likeness: Likeness, inside: str) -> bool:
    """Compare two plain lists, item by item."""
    kind, wanted_kind = kind_of(got), kind_of(wanted)
    if len(got) != len(wanted) or (kind == "set") != (wanted_kind == "set"):
        return False
    if kind == "generator" and inside and wanted_kind != "generator":
        return False
    if labels_of(got) and labels_of(wanted):
        if not likeness.ordered:
            got, wanted = by_label(got), by_label(wanted)
        if labels_of(got) != labels_of(wanted):
            return False
    return all(agree(a, b, likeness, wanted_kind) for a, b in zip(got, wanted, strict=True))


def by_label(items: list[Any]) -> Items:
    """Sort labelled items by their labels. Those that share a label keep their order."""
    labels = labels_of(items)
    order = sorted(range(len(items)), key=lambda position: repr(labels[position]))
    return Items([items[i] for i in order], kind_of(items), [labels[i] for i in order])


def in_label_order(got: Any, wanted: Any) -> Any:
    """Put a plain result's labelled items in the order of `wanted`, which has the same shape."""
    if isinstance(wanted, dict):
        return {key: in_label_order(got[key], wanted[key]) for key in wanted}
    if not isinstance(wanted, list) or not isinstance(got, list):
        return got
    if labels_of(got) and labels_of(wanted):
        places = by_label(Items(range(len(wanted)), "list", labels_of(wanted)))
        at_place = dict(zip(places, by_label(got), strict=True))
        got = Items([at_place[place] for place in sorted(places)], kind_of(got), labels_of(wanted))
    return Items(map(in_label_order, got, wanted), kind_of(got), labels_of(got))
