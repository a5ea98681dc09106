"""Find the step at which an unlisted mistake sits, by trying every small change to the solution.

What is found is a notice, and not a cause: the student's function may be built quite otherwise.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from mlcourse.exercises.explaining.causes import fits
from mlcourse.exercises.explaining.steps import in_words
from mlcourse.exercises.feedback import Notice
from mlcourse.exercises.mistakes import Function, Splice, edited, source_of

# For each operator: its sign, its name, and the operators that are written for it by mistake.
OPERATORS: dict[type, tuple[str, str, tuple[type, ...]]] = {
    ast.Add: ("+", "an addition", (ast.Sub, ast.Mult)),
    ast.Sub: ("-", "a subtraction", (ast.Add,)),
    ast.Mult: ("*", "a multiplication", (ast.Div, ast.Add)),
    ast.Div: ("/", "a division", (ast.Mult, ast.FloorDiv)),
    ast.FloorDiv: ("//", "a division that rounds down", (ast.Div,)),
    ast.Pow: ("**", "a power", (ast.Mult,)),
    ast.MatMult: ("@", "a dot product", (ast.Mult,)),
}
COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
MAX_RIVALS = 3
ALIKE = [("mean", "sum", "max", "min", "median"), ("argmax", "argmin"), ("maximum", "minimum")]


def changes(node: ast.AST, names: list[str]) -> Iterator[tuple[str, str]]:
    """Yield other texts for one piece of an expression, each with what it does, in words."""
    text = ast.unparse
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        left, right, (sign, name, others) = node.left, node.right, OPERATORS[type(node.op)]
        for other in map(OPERATORS.__getitem__, others):
            yield f"({text(left)}) {other[0]} ({text(right)})", f"{name} becomes {other[1]}"
        yield text(left), f"{name} is left out"
        yield text(right), f"{name} is left out"
        if sign in ("-", "/"):
            yield f"({text(right)}) {sign} ({text(left)})", f"{name} is the other way round"
        yield f"{text(left)} {sign} ({text(right)})", "a pair of brackets is missing"
        yield f"({text(left)}) {sign} {text(right)}", "a pair of brackets is missing"
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        for sign in COMPARISONS.values():
            yield f"{text(node.left)} {sign} {text(node.comparators[0])}", "a comparison is changed"
    elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for number in dict.fromkeys([0, 1, -1, 2]):
            yield str(number), f"a {node.value!r} becomes {number}"
    elif isinstance(node, ast.Name) and node.id in names and isinstance(node.ctx, ast.Load):
        for name in names:
            yield name, f"{in_words(name)} is used in the place of {in_words(node.id)}"
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        called, owner = node.func.attr, text(node.func.value)
        arguments = ", ".join(map(text, [*node.args, *node.keywords]))
        if owner == "np" and len(node.args) == 1 and not node.keywords:
            yield text(node.args[0]), f"the {called} is left out"
        if any(keyword.arg == "axis" for keyword in node.keywords):
            yield f"{owner}.{called}({', '.join(map(text, node.args))})", "no axis is given"
        for name in (name for group in ALIKE if called in group for name in group):
            yield (
                f"{owner}.{name}({arguments})",
                f"the {name} is taken in the place of the {called}",
            )


def places(tree: ast.AST, steps: tuple[str, ...]) -> Iterator[tuple[str, ast.expr]]:
    """Yield the solution's expressions, each after words that say where it stands."""
    for statement in ast.walk(tree):
        if isinstance(statement, ast.Assign):
            parts = [(statement.targets[0], statement.value)]
            if isinstance(parts[0][0], ast.Tuple) and isinstance(parts[0][1], ast.Tuple):
                parts = list(zip(parts[0][0].elts, parts[0][1].elts, strict=True))
            for target, value in parts:
                made = [n.id for n in ast.walk(target) if isinstance(n, ast.Name)]
                shown = " and ".join(f'"{in_words(name)}"' for name in made if name in steps)
                yield f"in working out {shown}" if shown else "on the way", value
        elif isinstance(statement, ast.If):
            yield "in a test", statement.test
        elif isinstance(statement, ast.Return) and statement.value:
            yield "at the very end", statement.value


@cache
def near_misses(solution: Function, steps: tuple[str, ...]) -> list[tuple[Splice, str]]:
    """List each small change to the solution, with words that say where it is and what it does."""
    source = source_of(solution)
    tree = ast.parse(source)
    # A changed loop might never end, and the parser counts in bytes.
    if any(isinstance(node, ast.While) for node in ast.walk(tree)) or not source.isascii():
        return []
    starts = [0]
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    names = [*solution.__code__.co_varnames[: solution.__code__.co_argcount], *steps]
    found = []
    for where, expression in places(tree, steps):
        for node in (node for node in ast.walk(expression) if isinstance(node, ast.expr)):
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            for new, words in changes(node, names):
                if ast.unparse(ast.parse(new)) != ast.unparse(node):
                    found.append(((start, end, f"({new})"), f"{where}, {words}"))
    return found


def about_near_misses(
    solution: Function, steps: tuple[str, ...], reproduces: Callable[[Function], bool]
) -> Iterator[Notice]:
    """Name the small change that gives the student's results. If several do, none is preferred."""
    if not solution.__module__.startswith("mlcourse."):  # a teacher's solution may write files
        return
    fitting: list[str] = []
    for splice, words in near_misses(solution, steps):
        with suppress(SyntaxError):
            if words not in fitting and fits(reproduces, edited(solution, (splice,))):
                fitting.append(words)
    if fitting:
        either = "; or if, ".join(fitting[:MAX_RIVALS])
        yield Notice(
            f"On every case, your result is what the steps would give if, {either}.",
            "Find the matching place in your function, and compare it with the exercise.",
            explains=True,
        )
