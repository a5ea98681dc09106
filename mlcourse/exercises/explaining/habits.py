"""Facts about a function's names and lines. They explain a verdict, and never give one."""

import dis
import inspect
from collections.abc import Iterator
from itertools import groupby, pairwise
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from mlcourse.exercises.running.bytecode import line_of, quote, uses, with_nested
from mlcourse.exercises.running.watchdog import is_students

# These hand back a new value, and change nothing in place.
PURE = {"append", "concatenate", "delete", "hstack", "nan_to_num", "sort", "vstack", "where"}


def readable(function: Any) -> bool:
    """Say whether a function's own code shows all that it does with its names."""
    return inspect.isfunction(function) and not (
        {"locals", "vars", "eval", "exec"} & set(function.__code__.co_names)
    )


def parameters_read(function: Any, count: int) -> list[bool] | None:
    """Say of each of the first parameters whether it is read. None if that cannot be told."""
    if not readable(function) or function.__code__.co_argcount < count:
        return None
    read = {use.name for use in uses(function.__code__) if not use.stores}
    return [name in read for name in function.__code__.co_varnames[:count]]


def notebook_data(function: FunctionType, seen: set[FunctionType]) -> Iterator[str]:
    """Yield the notebook's variables that a function, or one that it calls, reads data from."""
    seen.add(function)
    for code in with_nested(function.__code__):
        for use in uses(code):
            value = function.__globals__.get(use.name) if use.is_global else None
            if inspect.isfunction(value):
                if value not in seen and is_students(value.__code__.co_filename):
                    yield from notebook_data(value, seen)
            elif not callable(value) and not (use.name.isupper() and len(use.name) > 1):
                numbers = isinstance(value, int | float | list | tuple | dict | np.random.Generator)
                if numbers or hasattr(value, "__array__") or hasattr(value, "fit"):
                    yield use.name


def about_inputs(function: Any, parameters: tuple[str, ...], solution: Any) -> Iterator[str]:
    """Yield what is odd about where a function gets its data from."""
    if not readable(function) or not is_students(function.__code__.co_filename):
        return
    code = function.__code__
    own = code.co_varnames[: min(code.co_argcount, len(parameters))]
    if outside := list(dict.fromkeys(notebook_data(function, set()))):
        yield (
            f"Your function reads {' and '.join(outside)} from the notebook. The check's cases "
            "reach it only through its parameters."
        )
    if own != parameters and sorted(own) == sorted(parameters):
        yield f"Your parameters are in another order than the check's ({', '.join(parameters)})."
    # Some tasks offer a parameter that a right answer leaves alone.
    told = parameters_read(solution, len(parameters))
    needed = told or [bool(outside)] * len(parameters)
    for name, is_needed in zip(own, needed, strict=False):
        mentions = [use for use in uses(code) if use.name == name]
        if is_needed and not mentions:
            yield f"Your function never uses its parameter {name}."
        elif told and not is_needed and mentions and not mentions[0].stores:
            yield f"Your function reads {name}, which a right answer does not need."
        elif is_needed and mentions[0].stores:
            where = quote(code.co_filename, mentions[0].line)
            yield f"The parameter {name} is replaced on {where}, before it has been read."


def about_operators(function: Any) -> Iterator[str]:
    """Yield lines that do not do what they seem to."""
    if not readable(function) or not is_students(function.__code__.co_filename):
        return
    code = function.__code__
    ops = list(dis.get_instructions(code))

    def where(line: int) -> str:
        return quote(code.co_filename, line)

    for op in (op for inner in with_nested(code) for op in dis.get_instructions(inner)):
        if op.opname == "BINARY_OP" and op.argrepr == "^":
            yield f"There is a ^ on {where(line_of(op))}. It is not a power, which is written **."
            break
    for line, group in groupby(ops, line_of):
        statement = list(group)
        words = [op.argval for op in statement if isinstance(op.argval, str)]
        pure = words[:1] == ["sorted"] or (words[:1] == ["np"] and PURE & set(words[1:2]))
        for first, second in pairwise(op.opname for op in statement):
            if second == "POP_TOP" and (
                first in ("BINARY_OP", "COMPARE_OP") or (pure and first.startswith("CALL"))
            ):
                yield f"The value worked out on {where(line)} is not stored anywhere."


def about_lines(function: Any, reached: set[tuple[CodeType, int]]) -> Iterator[str]:
    """Yield lines that have no effect. `reached` is empty if few cases have run."""
    if not readable(function) or not is_students(function.__code__.co_filename):
        return
    code = function.__code__
    ops = list(dis.get_instructions(code))

    def where(line: int) -> str:
        return quote(code.co_filename, line)

    if ran := {offset for where_from, offset in reached if where_from == code}:
        for loop in (op for op in ops if op.opname == "FOR_ITER"):
            entered = any(loop.offset < offset < loop.argval for offset in ran)
            if entered and not {loop.offset, loop.offset - 2} & ran:  # a long jump has a prefix
                yield f"The loop on {where(line_of(loop))} is always left in its first round."
        lines_run = {line_of(op) for op in ops if op.offset in ran}
        idle = [line_of(op) for op in ops if "STORE" in op.opname and line_of(op) not in lines_run]
        if any(idle):
            yield f"No case ever reaches {where(min(filter(None, idle)))}."
    read = {use.name for use in uses(code) if not use.stores}
    sizes = {line_of(op) for op in ops if op.argval in ("len", "shape")}  # often unused, harmlessly
    for use in uses(code):
        worked_out = use.after.startswith(("BINARY", "CALL", "COMPARE", "LOAD"))
        idle_name = use.name not in read and not use.name.startswith("_") and not use.is_global
        if use.stores and worked_out and idle_name and use.line not in sizes:
            yield f"{use.name} gets a value on {where(use.line)}, but is never used."
            break
