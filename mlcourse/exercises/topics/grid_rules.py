"""Judge a list of a grid's cells, which may come in any order."""

from typing import Any

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Declared, Function, singly
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import describe
from mlcourse.exercises.running.values import show

GRIDS: list[dict[str, list[Any]]] = [
    {"C": [1, 10], "gamma": [0.1, 0.5]},
    {"k": [1, 3, 5]},
    {"kernel": ["rbf", "poly"], "C": [1, 10, 100], "degree": [2, 3]},
    {"C": [1e-12]},
    {"a": [0, 1], "b": [2], "c": [3, 4], "d": [5, 6], "e": [7], "f": [1e-9, 1e9]},
    {"k": list(range(1, 61)), "p": [1, 2]},
]


def same_cells(returned: Any, expected: list[Any]) -> bool:
    """Say whether two lists hold the same cells, as often, in any order."""
    return (
        isinstance(returned, list)
        and len(returned) == len(expected)
        and all(returned.count(cell) == expected.count(cell) for cell in expected)
    )


def differences(cells: Any, expected: list[Any]) -> str:
    """Say what is missing from the cells, or should not be among them."""
    if not isinstance(cells, list):
        return f"Your result is {describe(cells)}."
    if odd := [cell for cell in cells if not isinstance(cell, dict)]:
        return f"One of your cells is {describe(odd[0])}."
    text = f"You return {len(cells)} cell(s), and this grid has {len(expected)}."
    if extra := [cell for cell in cells if cell not in expected]:
        return f"{text} {show(extra[0])} is not one of them."
    if missing := [cell for cell in expected if cell not in cells]:
        return f"{text} {show(missing[0])} is missing."
    return f"{text} Some come more than once."


def grid_rules(run: Attempt, solution: Function, mistakes: Declared) -> None:
    """Require every combination once, as a dictionary, in any order."""
    results = [run(grid) for grid in GRIDS]
    for grid, cells in zip(GRIDS, results, strict=True):
        expected = solution(grid)
        if same_cells(cells, expected):
            continue
        summary, cause = "The cells are not those of the grid.", ""
        notice = differences(cells, expected)
        hint = "Grids differ in their names, and in how many settings they have."
        if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
            summary = "The result does not have the expected form."
            hint = "Return one list, with a dictionary for each cell."
        for mistake in singly(solution, mistakes):
            if all(map(same_cells, results, map(mistake.imitation, GRIDS))):
                cause, hint = mistake.cause, mistake.hint
        raise NotYet(
            summary,
            cause=cause,
            notice="" if cause else notice,
            case=run.case(grid),
            expected=show(expected) + ", in any order",
            returned=show(cells),
            hint=hint,
        )
