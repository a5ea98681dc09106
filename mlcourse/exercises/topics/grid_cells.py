"""Listing every cell of a grid, in any order."""

from itertools import product
from typing import Any

from mlcourse.exercises.exercise import RuleExercise
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Edit, singly
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import describe
from mlcourse.exercises.running.values import show

GRIDS: list[dict[str, list[Any]]] = [
    {"C": [1, 10], "gamma": [0.1, 0.5]},
    {"k": [1, 3, 5]},
    {"kernel": ["rbf", "poly"], "C": [1, 10, 100], "degree": [2, 3]},
]


def grid_cells(grid: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Combine each value of each setting with all the values of the others."""
    combinations = list(product(*grid.values()))
    cells = [dict(zip(grid, values, strict=True)) for values in combinations]
    return cells


MISTAKES = [
    Edit(
        "Every cell is the same, as when one dictionary is changed and added again.",
        "A list holds references to dictionaries, not copies of them.",
        {"return cells": "return cells[-1:] * len(cells)"},
    ),
    Edit(
        "The values are paired off, first with first, instead of being combined.",
        "That is the diagonal of the heatmap. What about the other cells?",
        {"product(": "zip("},
    ),
    Edit(
        "The settings are varied one at a time.",
        "A cell gives a value to every setting at once.",
        {"return cells": "return [{name: value} for name in grid for value in grid[name]]"},
    ),
    Edit(
        "Some values are under the wrong name.",
        "Are names and values in the same order?",
        {"zip(grid,": "zip(sorted(grid),"},
        {"zip(grid,": "zip(reversed(grid),"},
    ),
    Edit(
        "Numbers have been turned into text where the grid holds both.",
        "A NumPy array holds only one type.",
        {"grid, values": "grid, map(str, values) if str in map(type, values) else values"},
    ),
    Edit(
        "The cells hold the values without their names.",
        "Each cell is a dictionary, so that its values keep their names.",
        {"return cells": "return [list(values) for values in combinations]"},
    ),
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


def grid_rules(run: Attempt) -> None:
    """Require every combination once, as a dictionary, in any order."""
    results = [run(grid) for grid in GRIDS]
    for grid, cells in zip(GRIDS, results, strict=True):
        expected = grid_cells(grid)
        if same_cells(cells, expected):
            continue
        summary, cause = "The cells are not those of the grid.", ""
        notice = differences(cells, expected)
        hint = "Grids differ in their names, and in how many settings they have."
        if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
            summary = "The result does not have the expected form."
            hint = "Return one list, with a dictionary for each cell."
        for mistake in singly(grid_cells, MISTAKES):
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


GRID_CELLS = RuleExercise(
    "grid_cells", ("grid",), grid_rules, MISTAKES, grid_cells, steps=("combinations",)
)
