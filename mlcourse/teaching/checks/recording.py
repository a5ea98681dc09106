"""Inside a master's kernel: find the exercises that it defines, and record what they return."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

import mlcourse.exercises
from mlcourse.exercises import Exercise, NotYet, Prediction, RuleExercise, add_exercise
from mlcourse.exercises.exercise import every_case, listed
from mlcourse.exercises.mistakes import Mistake, singly
from mlcourse.exercises.running.models import as_function, is_model
from mlcourse.teaching.checks.recorded import Record, rebuild_exercise
from mlcourse.teaching.checks.rules import restore_rules, store_rules
from mlcourse.teaching.checks.stored import encode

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

    def gather(self, namespace: dict[str, Any]) -> dict[str, Any]:
        """Return every exercise's record, and the code of the functions that must stay private."""
        groups = [v if isinstance(v, list | tuple) else [v] for v in namespace.values()]
        named = [item for group in groups for item in group if isinstance(item, KINDS)]
        records, private = [], []
        for name, exercise in {item.name: item for item in named + self.added}.items():
            try:
                records.append(record(exercise))
            except ValueError as error:
                where = "" if f'"{name}"' in str(error) else f'In "{name}", '
                raise ValueError(f"{where}{error}") from None
            private += private_code(exercise)
        return {"exercises": records, "private": private}


def private_code(exercise: Exercise | Prediction | RuleExercise) -> list[str]:
    """List the source of an exercise's solution, its rules and its imitations of mistakes."""
    if isinstance(exercise, Prediction):
        return []
    functions: list[Any] = [exercise.solution]
    functions += [mistake.imitation for mistake in mistakes(exercise)]
    if isinstance(exercise, RuleExercise):
        functions.append(exercise.rules)
    found = []
    for function in functions:
        # Python cannot find the source of a class in a cell, but it can that of its methods.
        parts = [function.fit, function.predict] if is_model(function) else [function]
        for part in parts:
            with suppress(OSError, TypeError):  # Not every callable has source code.
                found.append(inspect.getsource(part).strip())
    return found


def record(exercise: Exercise | Prediction | RuleExercise) -> Record:
    """Write down all that is needed to judge an answer, and which cases students may see."""
    whole = record_rules(exercise) if isinstance(exercise, RuleExercise) else record_whole(exercise)
    add_exercise(exercise)  # for its checks on the definition
    return whole | {"shown": cases_to_show(whole)} if "cases" in whole else whole


def record_rules(exercise: RuleExercise) -> Record:
    """Write down the rules themselves, which only the key may hold."""
    rules = store_rules(exercise.rules)
    try:
        restore_rules(rules)
    except SyntaxError as error:
        raise ValueError(f"the rules cannot stand alone ({error.msg}). Pass values on.") from None
    common = {"name": exercise.name, "points": float(exercise.points)}
    return common | {"parameters": list(exercise.parameters), "rules": rules}


def record_whole(exercise: Exercise | Prediction) -> Record:
    """Write down a prediction, or the results of a solution and its mistakes on every case."""
    if isinstance(exercise, RuleExercise):
        raise ValueError("the rules of a RuleExercise are code, and have no results to record.")
    common = {
        "name": exercise.name,
        "hint": exercise.hint,
        "points": float(exercise.points),
        "tolerance": None if exercise.tolerance is None else float(exercise.tolerance),
    }
    if isinstance(exercise, Prediction):
        return common | {"output": encode(exercise.output), "wrong": encode(exercise.wrong)}
    distinct = distinct_cases(listed(exercise, exercise.cases))
    ordinary = len(distinct)
    if exercise.extremes:
        distinct |= distinct_cases(listed(exercise, exercise.extremes))
    if sum(map(len, distinct)) > MAX_BYTES:
        raise ValueError(f"the cases take over {MAX_BYTES // 10**6} MB. Use smaller ones.")
    cases = list(distinct.values())
    parameters = list(inspect.signature(as_function(exercise.solution)).parameters)
    return common | {
        "parameters": parameters[: len(cases[0])],
        "is_model": is_model(exercise.solution),
        "returns": list(exercise.returns),
        "row_numbers": exercise.row_numbers,
        "ordered": exercise.ordered,
        "cases": encode(cases),
        "ordinary": ordinary,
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


def distinct_cases(cases: list[Any]) -> dict[str, Any]:
    """Return each case once, under its stored text."""
    return {json.dumps(encode(case)): case for case in cases}


def mistakes(exercise: Exercise | RuleExercise) -> list[Mistake]:
    """List an exercise's mistakes, each with a function that makes it."""
    return list(singly(exercise.solution, exercise.mistakes))


def results(function: Callable[..., Any], cases: list[Any], title: str) -> list[Any]:
    """Run one of the teacher's functions on a copy of each case."""
    found = []
    for number, case in enumerate(cases, 1):
        try:
            with np.errstate(all="ignore"):
                result = as_function(function)(*deepcopy(case))
        except Exception as error:
            raise ValueError(f"{title} stops on case {number} with {error!r}. Mend it.") from None
        found.append(encode(result))
    return found


def cases_to_show(whole: Record) -> list[int]:
    """Choose the first half of the cases, and any more that it takes to tell the causes apart."""
    exercise = rebuild_exercise(whole)
    cases = every_case(exercise)

    def differ(a: Callable[..., Any], b: Callable[..., Any], chosen: list[int]) -> bool:
        try:
            some = [cases[i] for i in chosen]
            replace(exercise, solution=a, cases=some, mistakes=(), extremes=()).judge(b)
        except NotYet:
            return True
        return False

    everything = list(range(len(cases)))
    shown = everything[: (whole["ordinary"] + 1) // 2]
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
