"""Work a case in numbers, by recording the named variables of the model solution as it runs."""

import ast
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from types import CodeType
from typing import Any

from mlcourse.exercises.mistakes import Function, source_of
from mlcourse.exercises.running.values import plain, show

Case = tuple[Any, ...]
MAX_LINES = 14


def in_words(name: str) -> str:
    """Write a variable's name as words."""
    return name.replace("_", " ")


@dataclass
class Working:
    """The values that one run gave to the named variables: a line for each round of a loop."""

    lines: list[str] = field(default_factory=list)
    values: dict[str, list[Any]] = field(default_factory=dict)
    _headings: list[str] = field(default_factory=list)
    _open_depth: int = 0

    def note(self, depth: int, new_round: bool, /, **values: Any) -> None:
        """Record an assignment inside `depth` loops, or the start of a round of the innermost."""
        for name, value in values.items():
            self.values.setdefault(name, []).append(plain(value))
        sign = " " if new_round else " = "
        text = ", ".join(f"{in_words(n)}{sign}{show(self.values[n][-1])}" for n in values)
        if new_round:
            self._headings[depth - 1 :] = [text]
            self._open_depth = 0
        elif depth and depth == self._open_depth:
            self.lines[-1] += f", {text}"
        else:
            heading = ", ".join(filter(None, self._headings[:depth]))
            self.lines.append(f"{heading}: {text}" if heading else text)
            self._open_depth = depth


def recording(body: list[ast.stmt], names: tuple[str, ...], depth: int) -> list[ast.stmt]:
    """Follow each statement that assigns one of the names with a call that records it."""

    def note(targets: list[ast.expr], depth: int, new_round: bool) -> list[ast.stmt]:
        written = [n for t in targets for n in (t.elts if isinstance(t, ast.Tuple) else [t])]
        bases = [ast.unparse(node).split("[")[0] for node in written]  # a[i] = 0 changes a
        found = "".join(f", {name}={name}" for name in dict.fromkeys(bases) if name in names)
        return ast.parse(f"_note({depth}, {new_round}{found})").body if found or new_round else []

    result = []
    for statement in body:
        result.append(statement)
        if isinstance(statement, ast.For | ast.While):
            targets = [statement.target] if isinstance(statement, ast.For) else []
            inner = recording(statement.body, names, depth + 1)
            statement.body = note(targets, depth + 1, True) + inner
        elif isinstance(statement, ast.If):
            statement.body = recording(statement.body, names, depth)
            statement.orelse = recording(statement.orelse, names, depth)
        elif isinstance(statement, ast.With):
            statement.body = recording(statement.body, names, depth)
        elif isinstance(statement, ast.Assign):
            result += note(statement.targets, depth, False)
        elif isinstance(statement, ast.AugAssign | ast.AnnAssign) and statement.value:
            result += note([statement.target], depth, False)
        elif isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            method = statement.value.func
            if isinstance(method, ast.Attribute) and method.attr in ("append", "extend", "sort"):
                result += note([method.value], depth, False)
    return result


@cache
def compiled(solution: Function, names: tuple[str, ...]) -> CodeType:
    """Compile the solution so that it reports the values of these variables."""
    module = ast.parse(source_of(solution))
    definition = module.body[0]
    assert isinstance(definition, ast.FunctionDef)
    definition.body = recording(definition.body, names, 0)
    return compile(ast.unparse(module), f"<steps of {solution.__name__}>", "exec")


def work(solution: Function, names: tuple[str, ...], case: Case) -> Working:
    """Run the solution on one case."""
    working, code = Working(), compiled(solution, names)
    space = {**solution.__globals__, **closure_of(solution), "_note": working.note}
    exec(code, space)
    plain(space[solution.__name__](*deepcopy(case)))
    return working


def closure_of(function: Function) -> dict[str, Any]:
    """Return the variables that a function takes from the one around it."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}


def excerpt(lines: list[str], heading: str = "") -> list[str]:
    """Shorten a long working: to the lines that end with `heading`, or else to its two ends."""
    if len(lines) <= MAX_LINES:
        return lines
    ends = [
        i + 1 for i, line in enumerate(lines) if line.startswith((f"{heading}:", f"{heading},"))
    ]
    if not ends:
        return [*lines[: MAX_LINES - 4], "...", *lines[-3:]]
    start = max(0, ends[-1] - MAX_LINES)
    return ["..."] * (start > 0) + lines[start : ends[-1]] + ["..."] * (ends[-1] < len(lines))
