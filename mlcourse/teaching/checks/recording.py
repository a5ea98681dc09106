"""Inside a master's kernel: find the exercises that it defines, and record what they return."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

import mlcourse.exercises
from mlcourse.exercises import Exercise, NotYet, Prediction, RuleExercise, add_exercise
from mlcourse.exercises.mistakes import Mistake, singly
from mlcourse.teaching.checks.recorded import Record, rebuild
from mlcourse.teaching.checks.stored import encode, save

KINDS = (Exercise, Prediction, RuleExercise)
MAX_BYTES = 20_000_000


class Recorder:
    """Collects the exercises that a master passes to `add_exercise`, or only gives a name."""

    def __init__(self) -> None:
        self.added: list[Any] = []
        setattr(mlcourse.exercises, "add_exercise", self.add)  # noqa: B010

    def add(self, exercise: Any) -> None:
        """Stand in for `add_exercise`."""
        add_exercise(exercise)
        self.added.append(exercise)

    def write(self, namespace: dict[str, Any], path: str) -> None:
        """Save every exercise's record, and the code of the functions that must stay private."""
        groups = [v if isinstance(v, list | tuple) else [v] for v in namespace.values()]
        named = [item for group in groups for item in group if isinstance(item, KINDS)]
        records, private = [], []
        for name, exercise in {item.name: item for item in named + self.added}.items():
            try:
                records.append(record(exercise))
            except ValueError as error:
                where = "" if f'"{name}"' in str(error) else f'In "{name}", '
                raise ValueError(f"{where}{error}") from None
            if isinstance(exercise, Exercise):
                for function in [exercise.solution, *(m.imitation for m in mistakes(exercise))]:
                    with suppress(OSError, TypeError):  # Not every callable has source code.
                        private.append(inspect.getsource(function).strip())
        save(Path(path), {"exercises": records, "private": private})


def record(exercise: Exercise | Prediction | RuleExercise) -> Record:
    """Write down all that is needed to judge an answer, and which cases students may see."""
    if isinstance(exercise, RuleExercise):
        raise ValueError(
            "the rules of a RuleExercise are code, which cannot be recorded. Ask for one right "
            "result for each input, and make it an Exercise."
        )
    common = {"name": exercise.name, "hint": exercise.hint}
    if isinstance(exercise, Prediction):
        add_exercise(exercise)  # for its checks on the definition
        return common | {"output": encode(exercise.output), "wrong": encode(exercise.wrong)}
    given = exercise.cases() if callable(exercise.cases) else exercise.cases
    if not given or not all(isinstance(case, tuple) for case in given):
        raise ValueError("each case must be a tuple: [(1,), (2,)], not [1, 2].")
    distinct = {json.dumps(encode(case)): case for case in given}
    if sum(map(len, distinct)) > MAX_BYTES:
        raise ValueError(f"the cases take over {MAX_BYTES // 10**6} MB. Use smaller ones.")
    cases = list(distinct.values())
    whole = common | {
        "parameters": list(inspect.signature(exercise.solution).parameters)[: len(cases[0])],
        "returns": list(exercise.returns),
        "row_numbers": exercise.row_numbers,
        "cases": encode(cases),
        "results": results(exercise.solution, cases, "the solution"),
        "mistakes": [
            {
                "cause": mistake.cause,
                "hint": mistake.hint,
                "results": results(mistake.imitation, cases, f'the mistake "{mistake.cause}"'),
            }
            for mistake in mistakes(exercise)
        ],
    }
    add_exercise(exercise)  # for its checks on the definition
    return whole | {"shown": cases_to_show(whole)}


def mistakes(exercise: Exercise) -> list[Mistake]:
    """List an exercise's mistakes, each with a function that makes it."""
    return list(singly(exercise.solution, exercise.mistakes))


def results(function: Callable[..., Any], cases: list[Any], title: str) -> list[Any]:
    """Run one of the teacher's functions on a copy of each case."""
    found = []
    for number, case in enumerate(cases, 1):
        try:
            with np.errstate(all="ignore"):
                result = function(*deepcopy(case))
        except Exception as error:
            raise ValueError(f"{title} stops on case {number} with {error!r}. Mend it.") from None
        found.append(encode(result))
    return found


def cases_to_show(whole: Record) -> list[int]:
    """Choose the first half of the cases, and any more that it takes to tell the causes apart."""
    exercise = rebuild(whole)
    assert isinstance(exercise, Exercise) and not callable(exercise.cases)
    cases = exercise.cases

    def differ(a: Callable[..., Any], b: Callable[..., Any], chosen: list[int]) -> bool:
        try:
            replace(exercise, solution=a, cases=[cases[i] for i in chosen], mistakes=()).judge(b)
        except NotYet:
            return True
        return False

    everything = list(range(len(cases)))
    shown = everything[: (len(cases) + 1) // 2]
    for mistake in mistakes(exercise):
        if not differ(exercise.solution, mistake.imitation, everything):
            raise ValueError(
                f'the mistake "{mistake.cause}" gives the right result on every case, and would '
                "get the mark. Add a case that shows it."
            )
    for a, b in combinations([exercise.solution, *(m.imitation for m in mistakes(exercise))], 2):
        if not differ(a, b, shown):
            shown += [i for i in everything if differ(a, b, [i])][:1]
    if len(set(shown)) == len(cases):
        raise ValueError(
            "students need every case, so none is left for the key alone. Add more cases: about "
            "half are held back."
        )
    return sorted(set(shown))
