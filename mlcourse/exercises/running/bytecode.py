"""Read a function's compiled code. This needs no source, which may not be there.

Python changes its instructions in every version, so no other file knows their names or offsets.
"""

import dis
import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import groupby, pairwise
from types import CodeType, FrameType
from typing import NamedTuple

#: Where a frame has got to: which code it runs, and how far into it.
Place = tuple[int, int]
#: A long jump begins with one instruction more, which takes this many bytes.
PREFIX = 2
#: From Python 3.12, a comprehension ends with one of the last two.
ENDS_OF_EXPRESSIONS = ("BINARY", "CALL", "COMPARE", "LOAD", "END_FOR", "POP_ITER")


class Use(NamedTuple):
    """One reading of a name, or one assignment to it."""

    name: str
    stores: bool
    is_global: bool
    line: int
    worked_out: bool  # whether it follows an expression, as a loop's variable does not


class Discarded(NamedTuple):
    """A statement that works out a value and drops it."""

    line: int
    words: list[str]  # the names on its line, in the order in which they are read
    is_call: bool


def place_of(frame: FrameType) -> Place:
    """Say where a frame is. Hashing the code itself would be too slow to do on every line."""
    return id(frame.f_code), frame.f_lasti


def with_nested(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def uses(code: CodeType) -> Iterator[Use]:
    """Yield each use of a variable in order, without those in nested functions."""
    previous = ""
    for op in dis.get_instructions(code):
        verbs = re.findall("(LOAD|STORE)_(FAST|DEREF|CLOSURE|GLOBAL)", op.opname)
        for (verb, scope), name in zip(verbs, _words(op), strict=False):
            worked_out = previous.startswith(ENDS_OF_EXPRESSIONS)
            yield Use(name, verb == "STORE", scope == "GLOBAL", _line(op), worked_out)
            previous = verb
        if not verbs:
            previous = op.opname


def globals_read(code: CodeType) -> list[str]:
    """List the global names that the code reads, also in the functions inside it."""
    everywhere = [use for inner in with_nested(code) for use in uses(inner)]
    names = [use.name for use in everywhere if use.is_global and not use.stores]
    return list(dict.fromkeys(names))


def modules_imported(code: CodeType) -> list[str]:
    """List the modules that the code imports, also in the functions inside it."""
    return [op.argval for op in _every_instruction(code) if op.opname == "IMPORT_NAME"]


def lines_with_caret(code: CodeType) -> list[int]:
    """List the lines that use the operator ``^``, also in the functions inside the code."""
    operators = [op for op in _every_instruction(code) if op.opname == "BINARY_OP"]
    return [_line(op) for op in operators if op.argrepr == "^"]


def lines_naming(code: CodeType, names: tuple[str, ...]) -> set[int]:
    """Return the lines on which one of the names stands, as a variable or as an attribute."""
    return {_line(op) for op in dis.get_instructions(code) if op.argval in names}


def discarded_values(code: CodeType) -> Iterator[Discarded]:
    """Yield each calculation, comparison or call whose value is not kept."""
    for line, group in groupby(dis.get_instructions(code), _line):
        statement = list(group)
        words = [word for op in statement for word in _words(op)]
        for first, second in pairwise(statement):
            is_call = first.opname.startswith("CALL")
            is_operator = first.opname in ("BINARY_OP", "COMPARE_OP", "BINARY_SUBSCR")
            if second.opname == "POP_TOP" and (is_call or is_operator):
                yield Discarded(line, words, is_call)


def loops_left_at_once(code: CodeType, reached: Set[Place]) -> Iterator[int]:
    """Yield the line of each ``for`` loop that was entered, and never went round again."""
    ops, ran = list(dis.get_instructions(code)), _offsets(code, reached)
    for loop in ops:
        if loop.opname == "FOR_ITER":
            inside = [op for op in ops if loop.offset - PREFIX <= op.offset < loop.argval]
            lines_run = {_line(op) for op in inside if op.offset in ran}
            # Going round leads back to the loop's own line. So does a comprehension's first step.
            if lines_run and _line(loop) not in lines_run:
                yield _line(loop)


def assignments_not_reached(code: CodeType, reached: Set[Place]) -> list[int]:
    """List the lines that assign something and never ran. None, if the code never ran at all."""
    ran = _offsets(code, reached)
    if not ran:
        return []
    ops = list(dis.get_instructions(code))
    lines_run = {_line(op) for op in ops if op.offset in ran}
    assigning = {_line(op) for op in ops if "STORE" in op.opname and _line(op)}
    return sorted(assigning - lines_run)


@lru_cache(maxsize=256)
def jumps_on_the_spot(code: CodeType) -> bool:
    """Say whether the code has a loop of one instruction, which Python reports as no line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def _every_instruction(code: CodeType) -> Iterator[dis.Instruction]:
    for inner in with_nested(code):
        yield from dis.get_instructions(inner)


def _offsets(code: CodeType, reached: Set[Place]) -> set[int]:
    return {offset for which, offset in reached if which == id(code)}


def _words(instruction: dis.Instruction) -> list[str]:
    """List the names in an instruction. From Python 3.13, one may handle two variables."""
    if instruction.opname.count("FAST") > 1:
        return list(instruction.argval)
    return [instruction.argval] if isinstance(instruction.argval, str) else []


def _line(instruction: dis.Instruction) -> int:
    return (instruction.positions and instruction.positions.lineno) or 0
