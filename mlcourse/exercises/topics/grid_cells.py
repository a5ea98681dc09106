"""Listing every cell of a grid, in any order."""

from itertools import product
from typing import Any

from mlcourse.exercises.exercise import RuleExercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics.grid_rules import grid_rules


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


GRID_CELLS = RuleExercise(
    "grid_cells",
    ("grid",),
    lambda run: grid_rules(run, grid_cells, MISTAKES),
    MISTAKES,
    grid_cells,
    steps=("combinations",),
)
