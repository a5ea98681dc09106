"""Put together the feedback on a wrong answer: its cause, what else is true of it, the steps."""

from copy import deepcopy
from typing import Any, NamedTuple

from mlcourse.exercises.explaining.causes import NO_CAUSE, one_cause, two_causes
from mlcourse.exercises.explaining.near_misses import about_near_misses
from mlcourse.exercises.explaining.notices import Evidence, about_results, about_steps
from mlcourse.exercises.explaining.stages import Stages, departure, first_pass
from mlcourse.exercises.explaining.steps import Case, excerpt, work
from mlcourse.exercises.feedback import Notice, NotYet
from mlcourse.exercises.mistakes import Declared, Function
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.errors import UNEXPLAINED
from mlcourse.exercises.running.failures import NOT_ATTEMPTED
from mlcourse.exercises.running.forms import has_parts, wrong_form
from mlcourse.exercises.running.habits import parameters_read
from mlcourse.exercises.running.likeness import same, same_shape
from mlcourse.exercises.running.silence import quietly
from mlcourse.exercises.running.values import is_number, leaves, plain, show

MAX_NOTICES = 3
SAMPLED = 7
UNSTEADY = Notice(
    "The same input gives a different result on a second call.",
    "Nothing here should be random, or kept from one call to the next.",
)


class Reference(NamedTuple):
    """What an exercise knows of right and wrong answers. `Exercise` describes each field."""

    solution: Function
    hint: str
    mistakes: Declared
    returns: tuple[str, ...]
    steps: tuple[str, ...]
    stages: Stages | None


def require_size(task: Reference, run: Attempt, case: Case, got: Any, wanted: Any) -> None:
    """Refuse a result of far too many values at once, before the other cases make more of them."""
    if len(leaves(got)) > 1000 + 10 * len(leaves(wanted)):
        notice = wrong_form(got, wanted, task.returns)
        raise NotYet(
            "The result does not have the expected form.",
            notice=notice.text,
            case=run.case(*case),
            expected=show(wanted, task.returns),
            returned=show(got),
            hint=notice.hint,
        )


def explain(task: Reference, run: Attempt, evidence: Evidence) -> NotYet:
    """Explain the first case on which the results differ."""
    first = evidence.right.index(False)
    case, got, wanted = evidence.cases[first], evidence.returned[first], evidence.expected[first]
    steady = is_steady(run, evidence, first)
    cause, hint = find_cause(task, run, evidence, steady)
    well_formed = same_shape(got, wanted)
    notices = [] if well_formed else [wrong_form(got, wanted, task.returns)]
    heading = sentence = ""
    departed: list[Notice] = []
    if task.steps and task.stages and steady and well_formed:
        heading, sentence, departed = departure(
            run, task.solution, task.stages(*case), task.returns
        )
    others = [] if cause else facts(task, run, evidence) + departed if steady else [UNSTEADY]
    hints = [hint, *(notice.hint for notice in others + notices), task.hint]
    notices = (notices + others)[:MAX_NOTICES]
    fault = NotYet(
        "The result differs from the expected one."
        if well_formed
        else "The result does not have the expected form.",
        cause=cause,
        notice=" ".join(notice.text for notice in notices),
        case=run.case(*case),
        expected=show(wanted, task.returns),
        returned=show(got, task.returns * has_parts(got, wanted, task.returns)),
        hint=next(filter(None, hints), ""),
    )
    if sentence:
        lines = excerpt(work(task.solution, task.steps, case).lines, heading)
        fault.add("Steps", "\n".join([*lines, sentence]).strip())
    return fault


def facts(task: Reference, run: Attempt, evidence: Evidence) -> list[Notice]:
    """List what is true of the results on all the cases, the most telling first."""
    found = list(about_results(evidence, task.returns))
    if not task.steps or evidence.constant:
        return found
    with quietly():
        ours = [work(task.solution, task.steps, case).values for case in evidence.cases]
        found += about_steps(evidence, ours)
        if not any(notice.explains for notice in found):
            found += about_near_misses(task.solution, task.steps, evidence.reproduced_by)
        if task.stages:
            found += first_pass(run, task.solution, task.stages, evidence.cases)
    return sorted(found, key=lambda notice: not notice.explains)


def is_steady(run: Attempt, evidence: Evidence, first: int) -> bool:
    """Say whether a second call gives the same numbers. Other objects differ for no reason."""

    def numbers(result: Any) -> list[Any]:
        return [leaf for leaf in leaves(result) if is_number(leaf)]

    # Where results take few values, chance can repeat one. So cheap cases are tried in dozens.
    again = range(len(evidence.cases)) if len(evidence.cases) > 8 else (first, -1)
    return all(same(numbers(run(*evidence.cases[i])), numbers(evidence.returned[i])) for i in again)


def find_cause(task: Reference, run: Attempt, evidence: Evidence, steady: bool) -> tuple[str, str]:
    """Return a cause and its hint, or two empty strings."""

    def sample(imitation: Function) -> list[tuple[bool, bool]]:
        results = [plain(imitation(*deepcopy(case))) for case in evidence.cases[:SAMPLED]]
        rows = zip(results, evidence.expected, evidence.returned, strict=False)
        return [(same(result, wanted), same(got, result)) for result, wanted, got in rows]

    found = one_cause(run, task.solution, task.mistakes, evidence.reproduced_by)
    # Many pairs of mistakes wreck a result altogether, and one wreck looks like another.
    telling = {abs(n) for n in leaves(evidence.returned) if is_number(n) and abs(n) < 1e300}
    if found[0] or not steady or evidence.constant or not any(telling):
        return found
    found = two_causes(task.solution, task.mistakes, evidence.reproduced_by, sample)
    if found[0] and task.steps:
        with quietly():  # one unlisted change that gives the same results is the likelier story
            if any(about_near_misses(task.solution, task.steps, evidence.reproduced_by)):
                return NO_CAUSE
    return found


def add_facts(
    fault: NotYet, run: Attempt, solution: Function | None, steps: tuple[str, ...], title: str = ""
) -> None:
    """Add what the function's own names and lines show, and the steps if they are missing."""
    if fault.summary == NOT_ATTEMPTED:
        return
    details = fault.details
    needed = parameters_read(solution, len(run.parameters))
    habits = run.answer.habits(needed, finished="Returned" in details)
    found = list(habits.inputs)
    if "Your line" not in details:
        found += habits.operators
    if "Cause" not in details and "Your line" not in details:
        found += habits.lines
    fault.add("Notice", " ".join(found[:MAX_NOTICES]))
    fault.add("Printed", run.printed(details.get("Case", "")))
    case = run.arguments_of.get(details.get("Case", ""))
    wanted = "Returned" in details or details.get("Hint") == UNEXPLAINED
    if solution and steps and case and wanted and "Steps" not in details:
        with quietly():
            lines = excerpt(work(solution, steps, case).lines)
        fault.add("Steps", "\n".join([title, *lines]).strip())
