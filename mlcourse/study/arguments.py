"""A study's arguments as Python, for the lines in the report that run it again."""

from collections.abc import Hashable, Mapping

from mlcourse.study.facts import Facts
from mlcourse.study.reading import Request
from mlcourse.study.reading.request import as_list


def as_written(request: Request, facts: Facts, positive: Hashable, test_size: float) -> list[str]:
    """Return each argument that differs from its default, as in ``"time='date'"``."""
    goal = facts.goal
    cost = goal.measure.miss_cost
    gaps = request.gaps
    if isinstance(gaps, Mapping):
        gaps = {str(name): _plain_marks(marks) for name, marks in gaps.items()}
    else:
        gaps = _plain_marks(gaps)

    given = {
        "numbers": request.number_names,
        "categories": request.category_names,
        "metric": None if cost or goal.measure.name == "accuracy" else goal.measure.name,
        "positive": None if positive is None else goal.class_names[goal.positive],
        "miss_cost": float(cost) if cost else None,
        "groups": request.group_name,
        "time": request.time_name,
        "gaps": gaps,
        "confirmed": [question.key for question in facts.confirmed],
        "encoding": request.encoding,
        "merge_case": bool(request.merge_case),
        "test_size": None if test_size == 0.25 else float(test_size),
        "random_state": goal.seed,
    }
    written = [_source(facts.training.file_name, "table"), repr(facts.label)]
    written += [f"{name}={value!r}" for name, value in given.items() if value]
    if facts.own_test:
        written.append(f"test={_source(facts.test.file_name, 'test_table')}")
    return written


def _source(file_name: str | None, variable: str) -> str:
    return variable if file_name is None else repr(file_name)


def _plain_marks(marks: object) -> list:
    """Turn NumPy's numbers into Python's, which print as they are typed."""
    return [mark.item() if hasattr(mark, "item") else mark for mark in as_list(marks)]
