"""Exercises that judge by recorded results, and so can be handed out without their solutions."""

import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mlcourse.exercises import Exercise, Mistake, Prediction, add_exercise
from mlcourse.teaching.checks.stored import decode, encode, load

Record = dict[str, Any]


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


def rebuild(record: Record) -> Exercise | Prediction:
    """Make an exercise from its record, with tables of results in place of its functions."""
    if "output" in record:
        output, wrong = decode(record["output"]), decode(record["wrong"])
        return Prediction(record["name"], output, record["hint"], wrong)
    cases = decode(record["cases"])

    def table(results: list[Any]) -> Callable[..., Any]:
        known = dict(zip((json.dumps(encode(case)) for case in cases), results, strict=True))

        def look_up(*case: Any) -> Any:
            return decode(known[json.dumps(encode(case))])

        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        signature = inspect.Signature([inspect.Parameter(p, kind) for p in record["parameters"]])
        setattr(look_up, "__signature__", signature)  # noqa: B010
        return look_up

    return Exercise(
        record["name"],
        solution=table(record["results"]),
        cases=cases,
        hint=record["hint"],
        mistakes=[Mistake(m["cause"], m["hint"], table(m["results"])) for m in record["mistakes"]],
        returns=tuple(record["returns"]),
        row_numbers=record.get("row_numbers", False),
    )


def for_students(record: Record) -> Record:
    """Return a record of the key without the cases that are held back."""
    if "output" in record:
        return record

    def shown(items: list[Any]) -> list[Any]:
        return [items[i] for i in record["shown"]]

    return {key: value for key, value in record.items() if key != "shown"} | {
        "cases": shown(record["cases"]),
        "results": shown(record["results"]),
        "mistakes": [m | {"results": shown(m["results"])} for m in record["mistakes"]],
    }
