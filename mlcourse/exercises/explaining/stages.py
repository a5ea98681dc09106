"""Find where a loop over rows first goes wrong, by running it on ever longer beginnings."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy

from mlcourse.exercises.explaining.steps import Case
from mlcourse.exercises.feedback import Notice, NotYet
from mlcourse.exercises.mistakes import Function
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import has_parts
from mlcourse.exercises.running.likeness import same
from mlcourse.exercises.running.values import plain, show

# Given a case's arguments, yields shorter runs, each under the heading of its last line of steps.
Stages = Callable[..., Iterator[tuple[str, Case]]]


def departure(
    run: Attempt, solution: Function, stages: Iterator[tuple[str, Case]], returns: tuple[str, ...]
) -> tuple[str, str, list[Notice]]:
    """Return the first stage that differs, a sentence for the steps, and a notice."""
    agreed, before, untried = "", None, False
    for heading, case in stages:
        try:
            got, wanted = run(*case), plain(solution(*deepcopy(case)))
        except NotYet as fault:
            if "Error" not in fault.details:
                break
            untried = True  # an error on so few rows says nothing about the whole case
            continue
        if same(got, wanted):
            agreed, before, untried = heading, wanted, False
            continue
        names = returns * has_parts(got, wanted, returns)
        yours, ours = show(got, names), show(wanted, returns)
        sentence = f"Stopped after {heading}, the result should be {ours}, and yours is {yours}."
        sentence = sentence.replace("\n", ", ")
        if untried:
            return heading, sentence, []
        right = [name for i, name in enumerate(names) if same(got[i], wanted[i])]
        what = f", where {' and '.join(right)} is still right" * bool(right)
        if agreed and same(got, before):
            what = ", which should change the result and changes nothing"
        elif agreed and same(wanted, before):
            what = ", which should change nothing and changes the result"
        start = f"We agree up to {agreed}." if agreed else "We differ from the start."
        notice = Notice(f"On this case it first goes wrong at {heading}{what}.")
        return heading, f"{start} {sentence}", [notice]
    return "", "", []


def first_pass(run: Attempt, solution: Function, stages: Stages, cases: list[Case]) -> list[Notice]:
    """Notice an answer that is right, on every case, for the first round of its outer loop."""
    with suppress(NotYet):
        for case in cases:
            inner = [
                (heading.split(",")[0], cut) for heading, cut in stages(*case) if "," in heading
            ]
            if not inner:
                return []
            outer, cut = [stage for stage in inner if stage[0] == inner[0][0]][-1]
            if not same(run(*cut), solution(*deepcopy(cut))):
                return []
        text = f"On every case it is right to the end of {outer}, and goes wrong only later."
        return [Notice(text, "What is reset, changed or used up before the next one begins?", True)]
    return []
