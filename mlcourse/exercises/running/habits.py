"""Facts about a function's names and lines. They explain a verdict, and never give one."""

import inspect
import linecache
from collections.abc import Iterator
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from mlcourse.exercises.running import bytecode
from mlcourse.exercises.running.watchdog import is_students

# These hand back a new value, and change nothing in place.
PURE = {"append", "concatenate", "delete", "hstack", "nan_to_num", "sort", "vstack", "where"}


class Habits(NamedTuple):
    """Sentences about a function, in three groups. Each group suits some kinds of fault."""

    inputs: list[str]
    operators: list[str]
    lines: list[str]


def habits_of(
    function: Any,
    parameters: tuple[str, ...],
    needed: list[bool] | None,
    reached: set[bytecode.Place],
) -> Habits:
    """Read a student's function. `reached` is empty if few cases have run."""
    if not readable(function) or not is_students(function.__code__.co_filename):
        return Habits([], [], [])
    return Habits(
        list(about_inputs(function, parameters, needed)),
        list(about_operators(function)),
        list(about_lines(function, reached)),
    )


def quote(filename: str, line: int) -> str:
    """Point to a line of the student's, with its text if that is at hand."""
    text = linecache.getline(filename, line).strip()
    return f"line {line} ({text})" if 0 < len(text) <= 80 else f"line {line}"


def readable(function: Any) -> bool:
    """Say whether a function's own code shows all that it does with its names."""
    return inspect.isfunction(function) and not (
        {"locals", "vars", "eval", "exec"} & set(function.__code__.co_names)
    )


def parameters_read(function: Any, count: int) -> list[bool] | None:
    """Say of each of the first parameters whether it is read. None if that cannot be told."""
    if not readable(function) or function.__code__.co_argcount < count:
        return None
    read = {use.name for use in bytecode.uses(function.__code__) if not use.stores}
    return [name in read for name in function.__code__.co_varnames[:count]]


def outside_data(function: FunctionType, seen: set[FunctionType]) -> Iterator[str]:
    """Yield the global variables that a function, or one that it calls, reads data from."""
    seen.add(function)
    for name in bytecode.globals_read(function.__code__):
        value = function.__globals__.get(name)
        is_constant = name.isupper() and len(name) > 1
        if inspect.isfunction(value):
            if value not in seen and is_students(value.__code__.co_filename):
                yield from outside_data(value, seen)
        elif holds_data(value) and not is_constant:
            yield name


def holds_data(value: Any) -> bool:
    """Say whether a value is a number, a container, a generator of numbers or a model."""
    if callable(value) or inspect.ismodule(value):  # scipy.stats has a `fit`, and is no model
        return False
    if isinstance(value, int | float | list | tuple | dict | np.random.Generator):
        return True
    return hasattr(value, "__array__") or hasattr(value, "fit")


def about_inputs(
    function: FunctionType, parameters: tuple[str, ...], needed: list[bool] | None
) -> Iterator[str]:
    """Yield what is odd about where a function gets its data from."""
    code = function.__code__
    own = code.co_varnames[: min(code.co_argcount, len(parameters))]
    if outside := list(dict.fromkeys(outside_data(function, set()))):
        yield (
            f"Your function reads {' and '.join(outside)} from outside itself. The check's cases "
            "reach it only through its parameters."
        )
    if own != parameters and sorted(own) == sorted(parameters):
        yield f"Your parameters are in another order than the check's ({', '.join(parameters)})."
    # Some tasks offer a parameter that a right answer leaves alone.
    for name, is_needed in zip(own, needed or [bool(outside)] * len(own), strict=False):
        mentions = [use for use in bytecode.uses(code) if use.name == name]
        if is_needed and not mentions:
            yield f"Your function never uses its parameter {name}."
        elif needed and not is_needed and mentions and not mentions[0].stores:
            yield f"Your function reads {name}, which a right answer does not need."
        elif is_needed and mentions[0].stores:
            where = quote(code.co_filename, mentions[0].line)
            yield f"The parameter {name} is replaced on {where}, before it has been read."


def about_operators(function: FunctionType) -> Iterator[str]:
    """Yield lines that do not do what they seem to."""
    code = function.__code__
    if carets := bytecode.lines_with_caret(code):
        where = quote(code.co_filename, carets[0])
        yield f"There is a ^ on {where}. It is not a power, which is written **."
    for line, words, is_call in bytecode.discarded_values(code):
        pure = words[:1] == ["sorted"] or (words[:1] == ["np"] and PURE & set(words[1:2]))
        if pure or not is_call:
            yield f"The value worked out on {quote(code.co_filename, line)} is not stored anywhere."


def about_lines(function: FunctionType, reached: set[bytecode.Place]) -> Iterator[str]:
    """Yield lines that have no effect."""
    code = function.__code__

    def where(line: int) -> str:
        return quote(code.co_filename, line)

    for line in bytecode.loops_left_at_once(code, reached):
        yield f"The loop on {where(line)} is always left in its first round."
    if idle := bytecode.assignments_not_reached(code, reached):
        yield f"No case ever reaches {where(idle[0])}."
    read = {use.name for use in bytecode.uses(code) if not use.stores}
    sizes = bytecode.lines_naming(code, ("len", "shape"))  # often unused, harmlessly
    for use in bytecode.uses(code):
        idle_name = use.name not in read and not use.name.startswith("_") and not use.is_global
        if use.stores and use.worked_out and idle_name and use.line not in sizes:
            yield f"{use.name} gets a value on {where(use.line)}, but is never used."
            break
