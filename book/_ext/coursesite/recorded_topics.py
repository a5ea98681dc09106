"""In the site's editors: judge by recorded results the tasks whose solutions are held back."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import Any

import numpy as np

from mlcourse.exercises import Exercise, NotYet, RuleExercise
from mlcourse.exercises.catalogue import CATALOGUE
from mlcourse.exercises.exercise import listed
from mlcourse.exercises.mistakes import singly
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.values import show
from mlcourse.exercises.topics.grid_rules import grid_rules
from mlcourse.exercises.topics.kfold_rules import kfold_rules
from mlcourse.exercises.topics.pocket_outcomes import table
from mlcourse.exercises.topics.pocket_rules import CHOSEN, DRAWN, EXTREMES, try_on
from mlcourse.exercises.topics.split_rules import split_rules
from mlcourse.exercises.topics.stand_in import neighbours_model
from mlcourse.teaching.checks.recorded import Record, rebuild

POCKET_CASES = [*CHOSEN, *DRAWN, *EXTREMES]


def add_checks(records: str) -> None:
    """Make the recorded checks known to `check`."""
    for record in json.loads(records, object_hook=with_native_integers):
        is_prediction = "output" in record
        CATALOGUE[record["name"]] = check_from(record) if is_prediction else Unopened(record)


class Unopened:
    """Stands for a check, and makes it at its first use. Making them all would take seconds."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @cached_property
    def opened(self) -> Any:
        """The check itself."""
        return check_from(self.record)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.opened, name)


def with_native_integers(stored: dict[str, Any]) -> dict[str, Any]:
    """Give a stored array the browser's 32-bit integers. ``np.bincount`` there takes no others."""
    if "array" in stored and stored["array"][0] == "<i8":
        _, shape, items = stored["array"]
        if all(abs(item) <= np.iinfo(int).max for item in items):
            return {"array": [np.dtype(int).str, shape, items]}
    return stored


def check_from(record: Record) -> Any:
    """Make one check from its record."""
    name = record["name"]
    rules: Callable[[Attempt], None]
    if name == "kfold":
        rules = kfold_rules
    elif name == "split":
        rules = split_rules
    elif name == "pocket":
        rules = partial(pocket_rules, allowed=record["lines"])
    elif name == "grid_cells":
        cells: Any = rebuild(record["cells"])
        rules = partial(grid_rules, solution=cells.solution, mistakes=cells.mistakes)
    else:
        exercise: Any = rebuild(record)
        if name == "fold_scores":
            return convert_first_argument(exercise, neighbours_model, number_of_neighbours)
        return exercise
    return RuleExercise(name, tuple(record["parameters"]), rules)


def pocket_rules(run: Attempt, allowed: list[list[list[list[float]]]]) -> None:
    """Require every result to be one that is `allowed` for its case, by one book's conventions."""
    lines = [list(try_on(run, *case).line) for case in POCKET_CASES]
    wrong_cases = []
    for by_case in allowed:
        wrong_cases.append([i for i, line in enumerate(lines) if line not in by_case[i]])
    if not all(wrong_cases):
        return
    first = min(wrong_cases, key=len)[0]
    rows, max_updates = POCKET_CASES[first]
    one_right = next(by_case[first][0] for by_case in allowed if lines[first] not in by_case[first])
    raise NotYet(
        "No order of search leads the pocket algorithm to this result.",
        case=run.case(*table(rows), max_updates),
        expected=show((one_right[:-1], one_right[-1]), ("w", "b")) + ", in one order of search",
        returned=show((lines[first][:-1], lines[first][-1]), ("w", "b")),
        hint="Print the row, the weights and their error at each update of this case.",
    )


def number_of_neighbours(model: Any) -> int:
    """Undo `neighbours_model`."""
    return model.n_neighbors


def convert_first_argument(
    exercise: Exercise, convert: Callable[[Any], Any], undo: Callable[[Any], Any]
) -> Exercise:
    """Return the same exercise, with the first argument of every case in another form."""

    def function(original: Callable[..., Any]) -> Callable[..., Any]:
        return wraps(original)(lambda first, *others: original(undo(first), *others))

    def cases(given: Any) -> list[tuple[Any, ...]]:
        return [(convert(first), *others) for first, *others in listed(exercise, given)]

    mistakes = singly(exercise.solution, exercise.mistakes)
    return replace(
        exercise,
        solution=function(exercise.solution),
        cases=cases(exercise.cases),
        extremes=cases(exercise.extremes) if exercise.extremes else (),
        mistakes=[replace(known, imitation=function(known.imitation)) for known in mistakes],
        steps=(),
    )
