"""Record what the course's checks expect, for a site that holds their solutions back.

``recorded_topics.py`` turns each record into a check again.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mlcourse.exercises import Exercise, Prediction, RuleExercise
from mlcourse.exercises.mistakes import singly
from mlcourse.exercises.running.silence import quietly
from mlcourse.exercises.topics.grid_rules import GRIDS
from mlcourse.exercises.topics.pocket_outcomes import CONVENTIONS, Line, outcomes
from mlcourse.exercises.topics.pocket_rules import EXTREMES
from mlcourse.exercises.topics.stand_in import neighbours_model
from mlcourse.teaching.checks.recorded import Record
from mlcourse.teaching.checks.recording import record_whole

from .recorded_topics import POCKET_CASES, convert_first_argument, number_of_neighbours


def record(exercise: Exercise | RuleExercise | Prediction) -> Record:
    """Return what the page needs to judge an answer."""
    if isinstance(exercise, Prediction):
        return record_whole(exercise)
    if isinstance(exercise, Exercise):
        if exercise.name == "fold_scores":  # No record can hold its models.
            exercise = convert_first_argument(exercise, number_of_neighbours, neighbours_model)
        mistakes = singly(exercise.solution, exercise.mistakes)
        forgiven = [replace(known, imitation=forgiving(known.imitation)) for known in mistakes]
        return record_whole(replace(exercise, mistakes=forgiven))

    name, solution = exercise.name, exercise.solution
    assert solution is not None
    found: Record = {"name": name, "parameters": exercise.parameters}
    if name == "grid_cells":
        cases = [(grid,) for grid in GRIDS]
        found["cells"] = record(Exercise(name, solution, cases, "", exercise.mistakes))
    elif name == "pocket":
        found["lines"] = pocket_lines(solution)
    elif name not in ("kfold", "split"):  # Their rules need no results.
        raise SystemExit(f'The solution of "{name}" cannot be held back. Add it to {__file__}.')
    return found


def forgiving(imitation: Callable[..., Any]) -> Callable[..., Any]:
    """Let a mistake fail on a case, as some do on the extreme ones. It then explains nothing."""

    def attempt(*case: Any) -> Any:
        try:
            with quietly():
                return imitation(*case)
        except Exception:
            return "an error"

    return attempt


def pocket_lines(pocket: Callable[..., Any]) -> list[list[list[Line]]]:
    """Return the right results, for each convention and case. An extreme case may follow any."""
    allowed = []
    for convention in CONVENTIONS:
        by_case = []
        for case in POCKET_CASES:
            accepted = CONVENTIONS if case in EXTREMES else [convention]
            lines = {line for one in accepted for line in outcomes(pocket, *case, one)}
            by_case.append(sorted(lines))
        allowed.append(by_case)
    return allowed
