"""Find the known mistake, or the two, that an answer reproduces on every case."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from mlcourse.exercises.mistakes import Declared, Edit, Function, in_pairs, singly
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.silence import quietly

NO_CAUSE = ("", "")


def fits(test: Callable[..., bool], subject: object) -> bool:
    """Apply a test. An imitation that fails with an error is not what the student wrote."""
    with suppress(Exception):
        return test(subject)
    return False


def one_cause(
    run: Attempt, solution: Function, declared: Declared, reproduces: Callable[[Function], bool]
) -> tuple[str, str]:
    """Return the cause and the hint of the first mistake that fits."""
    with quietly():
        for mistake in singly(solution, declared):
            if fits(reproduces, mistake.imitation):
                return mistake.cause, mistake.hint
    for edit in declared:
        if isinstance(edit, Edit) and edit.symptom and fits(edit.symptom, run):
            return edit.cause, edit.hint
    return NO_CAUSE


def two_causes(
    solution: Function,
    declared: Declared,
    reproduces: Callable[[Function], bool],
    sample: Callable[[Function], list[tuple[bool, bool]]],
) -> tuple[str, str]:
    """Name two mistakes that fit together, if no other two fit as well.

    For each of a few small cases, `sample` says whether a function is right there, and whether it
    agrees with the student's. Where one mistake of a pair does no harm, the other alone should
    agree with the student's function. A pair for which it never does is not tried.
    """

    @cache
    def sampled(function: Function) -> list[tuple[bool, bool]]:
        with suppress(Exception):
            return sample(function)
        return []

    def leaves_room(one: Function, other: Function) -> bool:
        both = zip(sampled(one), sampled(other), strict=False)
        agreements = [agrees for (harmless, _), (_, agrees) in both if harmless]
        return not agreements or any(agreements)

    with quietly():
        made = in_pairs(solution, declared, lambda a, b: leaves_room(a, b) and leaves_room(b, a))
        pairs = {(first, second) for first, second, both in made if fits(reproduces, both)}
    if len(pairs) != 1:
        return NO_CAUSE
    first, second = pairs.pop()
    cause = f"{first.cause} Also: {second.cause}"
    if first.hint == second.hint:
        return cause, first.hint
    # A hint may say "it" of something in its cause, so each follows its own.
    return cause, f"(1) {first.cause} {first.hint} (2) {second.cause} {second.hint}"
