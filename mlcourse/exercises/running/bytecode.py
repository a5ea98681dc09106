"""Read which names a function uses, and where. This needs no source, which may not be there."""

import dis
import linecache
import re
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple


class Use(NamedTuple):
    """One reading of a name, or one assignment to it."""

    name: str
    stores: bool
    is_global: bool
    line: int
    after: str  # the instruction before it


def line_of(instruction: dis.Instruction) -> int:
    """Return the line that an instruction comes from, or 0."""
    return (instruction.positions and instruction.positions.lineno) or 0


def uses(code: CodeType) -> Iterator[Use]:
    """Yield each use of a variable in order, without those in nested functions."""
    after = ""
    for op in dis.get_instructions(code):
        # From Python 3.13, one instruction may handle two names.
        verbs = re.findall("(LOAD|STORE)_(FAST|DEREF|CLOSURE|GLOBAL)", op.opname)
        names = op.argval if len(verbs) > 1 else [op.argval]
        for (verb, scope), name in zip(verbs, names, strict=False):
            yield Use(name, verb == "STORE", scope == "GLOBAL", line_of(op), after)
            after = verb
        after = after if verbs else op.opname


def with_nested(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def quote(filename: str, line: int) -> str:
    """Point to a line of the student's, with its text if that is at hand."""
    text = linecache.getline(filename, line).strip()
    return f"line {line} ({text})" if 0 < len(text) <= 80 else f"line {line}"
