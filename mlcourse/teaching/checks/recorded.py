"""Exercises that judge by recorded results, and so can be handed out without their solutions."""

import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from mlcourse.exercises import Exercise, Mistake, Prediction, RuleExercise, add_exercise
from mlcourse.exercises.feedback import Unjudged
from mlcourse.exercises.prediction import read_prediction
from mlcourse.exercises.running.values import leaves, show
from mlcourse.teaching.checks.rules import restore_rules
from mlcourse.teaching.checks.stored import decode, encode, load

Record = dict[str, Any]
NOTED = "Your answer has the right form. Whether it is right, only the teacher's key can tell."


def load_checks(file: str | Path) -> None:
    """Make a homework's checks known to `check`. The sheet's first cell calls this.

    Parameters
    ----------
    file : str or Path
        The file that ``mlcourse assign`` wrote beside the sheet.

    Examples
    --------
    >>> load_checks("homework.checks.json")  # doctest: +SKIP
    """
    if not Path(file).is_file():
        raise FileNotFoundError(
            f"{file} came with this notebook, and is not in {Path.cwd()}. Put the two in one "
            "folder. In Colab, upload it in the Files panel."
        )
    for record in load(Path(file))["exercises"]:
        add_exercise(rebuild(record))


def rebuild(record: Record) -> Exercise | RuleExercise | Prediction:
    """Make an exercise from its record. What version 1 did not record is as it was then."""
    name, points, tolerance = record["name"], record.get("points", 1), record.get("tolerance")
    if "cases" in record:
        return rebuild_exercise(record)
    if "output" in record:
        output, wrong = decode(record["output"]), decode(record["wrong"])
        return Prediction(name, output, record["hint"], wrong, points=points, tolerance=tolerance)
    if "form" in record:
        return HiddenPrediction(name, decode(record["form"]), "", points=points)
    rules = restore_rules(record["rules"]) if "rules" in record else hidden_rules
    return RuleExercise(name, tuple(record["parameters"]), rules, points=points)


def rebuild_exercise(record: Record) -> Exercise:
    """Make an `Exercise` with tables of results in the place of its functions."""
    cases = decode(record["cases"])
    ordinary = record.get("ordinary", len(cases))

    def table(results: list[Any]) -> Callable[..., Any]:
        if record.get("is_model"):
            return recorded_model(cases, results)
        return recorded_function(cases, results, record["parameters"])

    return Exercise(
        record["name"],
        solution=table(record["results"]),
        cases=cases[:ordinary],
        hint=record["hint"],
        mistakes=[Mistake(m["cause"], m["hint"], table(m["results"])) for m in record["mistakes"]],
        returns=tuple(record["returns"]),
        row_numbers=record.get("row_numbers", False),
        points=record.get("points", 1),
        tolerance=record.get("tolerance"),
        ordered=record.get("ordered", True),
        extremes=cases[ordinary:],
    )


def recorded_function(
    cases: list[Any], results: list[Any], parameters: list[str]
) -> Callable[..., Any]:
    """Return a function that looks up the result of each case."""
    known = dict(zip((json.dumps(encode(case)) for case in cases), results, strict=True))

    def look_up(*case: Any) -> Any:
        return decode(known[json.dumps(encode(case))])

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(name, kind) for name in parameters])
    setattr(look_up, "__signature__", signature)  # noqa: B010
    return look_up


def recorded_model(cases: list[Any], results: list[Any]) -> type:
    """Return a class that looks up the predictions of each case."""
    look_up = recorded_function(cases, results, [])

    class Recorded:
        def __init__(self, **settings: Any) -> None:
            self.settings = settings

        def fit(self, X: Any, y: Any) -> None:
            self.X, self.y = X, y

        def predict(self, X_new: Any) -> Any:
            return look_up(self.X, self.y, X_new, self.settings)

    return Recorded


class HiddenPrediction(Prediction):
    """A homework's prediction as students have it: its output has only the right form."""

    def judge(self, answer: Any) -> NoReturn:
        """Show how the answer is read, or raise `NotYet` if it cannot be."""
        raise Unjudged(NOTED, your_answer=show(read_prediction(answer, self.output)))


def hidden_rules(run: Any) -> NoReturn:
    """Stand in for a homework's rules, which only the key has."""
    raise Unjudged(NOTED)


def for_students(record: Record) -> Record:
    """Return a record of the key without what is held back: cases, rules or a right answer."""
    common = {"name": record["name"], "points": record.get("points", 1)}
    if "rules" in record:
        return common | {"parameters": record["parameters"]}
    if "output" in record:
        output = decode(record["output"])
        form = "a" if isinstance(output, str) else [0] * len(leaves(output))
        return common | {"form": form}

    def shown(items: list[Any]) -> list[Any]:
        return [items[i] for i in record["shown"]]

    ordinary = record.get("ordinary", len(record["cases"]))
    return {key: value for key, value in record.items() if key != "shown"} | {
        "cases": shown(record["cases"]),
        "ordinary": sum(i < ordinary for i in record["shown"]),
        "results": shown(record["results"]),
        "mistakes": [m | {"results": shown(m["results"])} for m in record["mistakes"]],
    }
