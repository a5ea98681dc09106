"""Facts about wrong results that need no list of mistakes. Each is tested on every case."""

import math
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np

from mlcourse.exercises.explaining.patterns import NOT_FINITE, pattern
from mlcourse.exercises.explaining.steps import Case, in_words
from mlcourse.exercises.feedback import Notice, NotYet
from mlcourse.exercises.mistakes import Function
from mlcourse.exercises.running.likeness import Likeness, in_label_order, same, same_shape
from mlcourse.exercises.running.values import is_number, labels_of, leaves, show

SUMMARIES: dict[str, Function] = {
    "the largest value in": np.max,
    "the smallest value in": np.min,
    "the mean of": np.mean,
    "the sum of": np.sum,
    "the length of": len,
    "the first item of": itemgetter(0),
    "the last item of": itemgetter(-1),
}


@dataclass
class Evidence:
    """What the student's function did on the cases. Each list has an item for each case."""

    parameters: tuple[str, ...]
    cases: list[Case]
    expected: list[Any]
    returned: list[Any]
    variables: list[dict[str, Any]]
    likeness: list[Likeness]
    has_extremes: bool = False  # They are tried only when all the small cases are right.

    def __post_init__(self) -> None:
        self.right = list(map(same, self.returned, self.expected, self.likeness))
        # A case that fails rules out most imitations at once, so those are tried first.
        self._order = sorted(range(len(self.cases)), key=self.right.__getitem__)
        self.constant = len(self.cases) > 2 and all(
            same(result, self.returned[0]) for result in self.returned
        )

    def reproduced_by(self, function: Function) -> bool:
        """Say whether a function gives the student's result on every case."""
        return all(
            same(self.returned[i], function(*deepcopy(self.cases[i])), self.likeness[i])
            for i in self._order
        )

    def sizes(self) -> dict[str, list[float]]:
        """Name the numbers that describe a case, and give each one's value in every case."""
        found = {}
        for name, column in zip(self.parameters, zip(*self.cases, strict=True), strict=False):
            if all(map(is_number, column)):
                found[name] = list(column)
            elif all(
                isinstance(value, list | np.ndarray) and np.ndim(value[:0]) for value in column
            ):
                found[f"the length of {name}"] = list(map(len, column))
                if all(getattr(value, "ndim", 1) == 2 for value in column):
                    found[f"the number of columns of {name}"] = [v.shape[1] for v in column]
        return found


def about_results(evidence: Evidence, names: tuple[str, ...]) -> Iterator[Notice]:
    """Yield what holds between the results and the expected ones, the most telling first."""
    returned, expected = evidence.returned, evidence.expected
    if evidence.likeness[0].ordered and all(map(same, returned, expected)):
        yield Notice("Each label has the right value, but they come in another order.", "", True)
        return
    if evidence.constant:
        hint = NOT_FINITE * any(is_number(n) and not math.isfinite(n) for n in leaves(returned[0]))
        yield Notice(f"Your function returns {show(returned[0])} on every case.", hint)
        return
    for name, column in zip(evidence.parameters, zip(*evidence.cases, strict=True), strict=False):
        with suppress(NotYet):  # an argument may be too large to be a result
            if len(column) > 1 and all(map(same, returned, column)):
                yield Notice(
                    f"On every case your function returns {name}, as it came in.", "", True
                )
                return
        for words, summary in SUMMARIES.items():
            with suppress(Exception):  # the argument need not hold numbers
                if len(column) > 2 and all(map(same, returned, map(summary, column))):
                    yield Notice(f"On every case your result is {words} {name}.", "", True)
                    return
    if all(isinstance(r, bool) for r in returned) and not isinstance(expected[0], bool):
        yield Notice("Your result is always True or False: the outcome of one comparison.")
    if not all(map(same_shape, returned, expected)):
        return
    is_labelled = all(map(labels_of, returned)) and all(map(labels_of, expected))
    if is_labelled and all(map(same, map(leaves, returned), map(leaves, expected))):
        hint = "Let pandas carry each label along with its value."
        yield Notice("The values are right, but they stand under the wrong labels.", hint, True)
        return
    returned = list(map(in_label_order, returned, expected))
    if names and all(same(a[::-1], b) for a, b in zip(returned, expected, strict=True)):
        yield Notice(
            "The values are right, but in reverse order.", "Look at your return line.", True
        )
        return
    parts = {
        name: ([a[i] for a in returned], [b[i] for b in expected]) for i, name in enumerate(names)
    }
    right = [
        name for name, (a, b) in parts.items() if all(map(same, map(leaves, a), map(leaves, b)))
    ]
    whole = None if right else pattern("your result", returned, expected, evidence.sizes())
    if right:
        verb = "are" if len(right) > 1 else "is"
        yield Notice(f"Your {' and '.join(right)} {verb} right on every case.")
    if whole:
        yield whole
    for name, (a, b) in parts.items():
        if name not in right and not (whole and whole.hint):
            found = pattern(f"your {name}", a, b, evidence.sizes())
            if found and (found.hint or not whole):
                yield found
    if not evidence.has_extremes:
        yield from where_it_is_right(evidence)


def where_it_is_right(evidence: Evidence) -> Iterator[Notice]:
    """Yield what sets the cases that pass apart from those that fail."""
    right = np.array(evidence.right)
    found = []
    for name, values in evidence.sizes().items():
        for value in set(values):
            group = np.array(values) == value
            others = right[~group]
            # One wrong case among the others would prove little, and so would one right case.
            if group.sum() >= 2 and right[group].all() and len(others) >= 2:
                text = (
                    f"It is right on all {group.sum()} cases in which {name} is {show(value)}, and "
                    f"wrong on {(~others).sum()} of the other {len(others)}."
                )
                found.append((others.mean(), text))
    if found and min(found)[0] <= 0.25:
        yield Notice(min(found, key=lambda pair: pair[0])[1])
    elif len(right) >= 8 and right.mean() >= 0.7:
        yield Notice(f"It is right on {right.sum()} of the {len(right)} cases.")


def about_steps(evidence: Evidence, ours: list[dict[str, list[Any]]]) -> Iterator[Notice]:
    """Yield which of the solution's intermediate values the student's function has reached."""
    held = {}
    for step in ours[0]:
        if any(len(values.get(step, ())) != 1 for values in ours):
            continue  # it changes in a loop
        wanted = [values[step][0] for values in ours]
        if all(same(value, wanted[0]) for value in wanted):
            continue
        if all(map(same, evidence.returned, wanted)):
            text = f'On every case your result is the value that the steps call "{in_words(step)}".'
            yield Notice(text, "What remains to be done with it?", True)
            return
        for name in evidence.variables[0]:
            theirs = [variables.get(name, math.nan) for variables in evidence.variables]
            if name not in evidence.parameters and all(map(same, theirs, wanted)):
                held[step] = name if name == step else f'{name} ("{in_words(step)}" in the steps)'
    if held:
        yield Notice(
            f"These variables of yours are right on every case: {', '.join(held.values())}.",
            "Compare the rest of your function with the other steps.",
        )
