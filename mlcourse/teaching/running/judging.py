"""Judge one answer, in the grader's own process: only this holds what is expected."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple, NoReturn

from mlcourse.exercises import Exercise, Feedback, NotYet, Prediction, RuleExercise, catalogue
from mlcourse.exercises.exercise import every_case
from mlcourse.exercises.practical import Practical
from mlcourse.exercises.running.failures import NOT_ATTEMPTED, SO_STOPPED
from mlcourse.teaching.checks.recorded import NOTED, Record, for_students, rebuild
from mlcourse.teaching.checks.stored import encode
from mlcourse.teaching.running.remote import RemoteAnswer, Unfinished
from mlcourse.teaching.running.results import HELD_BACK, UNFINISHED, Verdict
from mlcourse.teaching.running.seeds import seed_everything

FAILURE = "The check's own error"


class Judgement(NamedTuple):
    """A verdict. The kernel is only `told` what the student's own check would have said."""

    verdict: Verdict
    told: Feedback
    used_key: bool = False


def judge(name: str, record: Record | None, answer: RemoteAnswer, seconds: float) -> Judgement:
    """Judge an answer by its record in the key, or else by the course's exercise of that name."""
    seed_everything()  # A teacher's rules may draw their cases.
    try:
        with processor_limit(seconds):
            if record:
                return by_the_key(record, answer)
            if stays_in_kernel(name):
                return openly(name, answer.judged_in_kernel())
            return openly(name, verdict_of(catalogue.CATALOGUE[name], answer))
    except NotYet as fault:
        verdict = Verdict(False, fault.summary, fault.details)
    except Unfinished:
        verdict = Verdict(False, UNFINISHED, stopped=True)
    except Exception as error:  # as when a teacher's rules take a number for granted
        summary = "The check could not judge what this answer returned."
        verdict = Verdict(False, summary, {FAILURE: f"{type(error).__name__}: {error}"[:300]})
    return Judgement(verdict, Feedback(name, False, verdict.summary), used_key=bool(record))


def openly(name: str, verdict: Verdict) -> Judgement:
    """Tell the kernel the verdict itself."""
    return Judgement(verdict, Feedback(name, verdict.passed, verdict.summary, verdict.details))


def by_the_key(record: Record, answer: RemoteAnswer) -> Judgement:
    """Judge a homework's answer: first as the students' file does, and then by the whole key."""
    name = record["name"]
    if "shown" not in record:
        verdict = verdict_of(rebuild(record), answer)
        told = Feedback(name, False, NOTED, judged=False)
        return Judgement(verdict, told, used_key=verdict.summary != NOT_ATTEMPTED)
    shown = openly(name, verdict_of(rebuild(for_students(record)), answer))
    if not shown.verdict.passed:
        return shown
    verdict = verdict_of(rebuild(record), answer)
    return Judgement(verdict if verdict.passed else held_back(verdict), shown.told, used_key=True)


def held_back(verdict: Verdict) -> Verdict:
    """Take out of a verdict all that would give the key's further cases away."""
    details = {}
    if "Cause" in verdict.details:
        details = {label: verdict.details.get(label, "") for label in ("Cause", "Hint")}
    elif verdict.stopped:
        details = {"Notice": "On one of those it took too much time or memory, and was stopped."}
    elif "Error" in verdict.details:
        details = {"Notice": "On one of those it ended with an error."}
    return replace(verdict, summary=HELD_BACK, details=details)


def verdict_of(
    exercise: Exercise | RuleExercise | Prediction | Practical, answer: RemoteAnswer
) -> Verdict:
    """Judge an answer as `check` would."""
    given = answer.value() if isinstance(exercise, Prediction) else answer
    feedback = catalogue.feedback_on(exercise, given)
    out_of_memory = "MemoryError" in feedback.details.get("Error", "")
    stopped = feedback.summary.endswith(SO_STOPPED) or out_of_memory
    return Verdict(feedback.passed, feedback.summary, feedback.details, stopped=stopped)


def is_practical(name: str) -> bool:
    """Say whether one of the course's tasks is an analysis, to be written with scikit-learn."""
    return isinstance(catalogue.CATALOGUE[name], Practical)


@cache
def stays_in_kernel(name: str) -> bool:
    """Say whether one of the course's checks hands the answer, or takes from it, a live object."""
    exercise = catalogue.CATALOGUE[name]
    if not isinstance(exercise, Exercise):
        return is_practical(name)
    try:
        encode(every_case(exercise))
    except ValueError:
        return True
    return False


@contextmanager
def processor_limit(seconds: float) -> Iterator[None]:
    """Raise `Unfinished` if our own work takes this long, as rules might on an absurd result."""
    if sys.platform == "win32":
        yield
        return

    def give_up(*signal_and_frame: object) -> NoReturn:
        raise Unfinished

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
