"""The mistakes that an exercise knows, each declared once with its cause and its hint."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from typing import Any

Function = Callable[..., Any]
# Where a stretch of source starts and ends, and the text that takes its place.
Splice = tuple[int, int, str]


@dataclass(frozen=True)
class Mistake:
    """A mistake that students make, recognised by what it does.

    Parameters
    ----------
    cause : str
        Shown only if the student's function agrees with `imitation` on every case.
    hint : str
        A nudge towards the cure.
    imitation : callable
        A function that makes this mistake.

    Examples
    --------
    >>> Mistake("The total is not divided.", "How many values went in?", sum).imitation([1, 3])
    4
    """

    cause: str
    hint: str
    imitation: Function


class Edit:
    """A mistake that is made by changing the text of the model solution.

    List it among an exercise's ``mistakes``, as you would a `Mistake`. Any two edits that change
    different text are also recognised together.

    Parameters
    ----------
    cause, hint : str
        What a student who makes this mistake is told, and what they might do about it.
    way, *ways : dict
        Each way to make it is a dictionary from old text to new, as in ``{"<= 0": "< 0"}``. The old
        text must occur exactly once below the solution's docstring. New lines take the indentation
        of the line that is changed.
    symptom : callable, optional
        For a mistake with random results, which cannot be imitated case by case: a test that is
        handed the student's function, and proves the mistake by calling it.
    """

    def __init__(
        self,
        cause: str,
        hint: str,
        way: dict[str, str],
        *ways: dict[str, str],
        symptom: Callable[[Function], bool] | None = None,
    ) -> None:
        self.cause, self.hint, self.ways, self.symptom = cause, hint, (way, *ways), symptom


Declared = Sequence[Mistake | Edit]


def singly(solution: Function | None, declared: Declared) -> Iterator[Mistake]:
    """Yield each way to make each mistake, in the order declared."""
    for mistake in declared:
        if isinstance(mistake, Mistake):
            yield mistake
            continue
        if solution is None:
            raise ValueError("An Edit needs a solution to change. Give the exercise one.")
        for way in mistake.ways:
            yield Mistake(mistake.cause, mistake.hint, edited(solution, splices(solution, way)))


def in_pairs(
    solution: Function, declared: Declared, worth_trying: Callable[[Function, Function], bool]
) -> Iterator[tuple[Edit, Edit, Function]]:
    """Yield each two edits that can be made together, and the function that results.

    Compiling is the slow part, so `worth_trying` is first shown the two edits made singly.
    """
    edits = [edit for edit in declared if isinstance(edit, Edit) and not edit.symptom]
    ways = [(edit, splices(solution, way)) for edit in edits for way in edit.ways]
    for (first, these), (second, those) in combinations(ways, 2):
        both = tuple(sorted(these + those))
        if first is second or any(a[1] > b[0] for a, b in pairwise(both)):
            continue
        if worth_trying(edited(solution, these), edited(solution, those)):
            try:
                yield first, second, edited(solution, both)
            except SyntaxError:  # each puts a condition before the same statement
                continue


@cache
def source_of(solution: Function) -> str:
    """Return a function's definition, starting at the left margin."""
    with suppress(OSError, TypeError):
        if (source := textwrap.dedent(inspect.getsource(solution))).startswith("def "):
            return source
    raise ValueError("Steps and edits need a solution that is a plain def, in a file or a cell.")


def splices(solution: Function, way: dict[str, str]) -> tuple[Splice, ...]:
    """Find the text that an edit changes, or refuse an edit that does not apply."""
    source = source_of(solution)
    body = source.rfind('"""') + 1 or source.index(":\n")
    found = []
    for old, new in way.items():
        if (count := source.count(old, body)) != 1 or old == new:
            raise ValueError(
                f"An Edit of {solution.__name__} turns {old!r} into {new!r}, but that text occurs "
                f"{count} times. It must occur exactly once, and be changed."
            )
        start = source.index(old, body)
        end = start + len(old)
        if "\n" not in old:
            line = source[source.rfind("\n", 0, start) + 1 :]
            new = new.replace("\n", "\n" + line[: len(line) - len(line.lstrip())])
        # Text that is only added leaves the old text free for a second edit.
        if new.startswith(old):
            found.append((end, end, new.removeprefix(old)))
        elif new.endswith(old):
            found.append((start, start, new.removesuffix(old)))
        else:
            found.append((start, end, new))
    return tuple(sorted(found))


@cache
def edited(solution: Function, changes: tuple[Splice, ...]) -> Function:
    """Compile the solution with these changes made."""
    source = source_of(solution)
    for start, end, text in reversed(changes):
        source = source[:start] + text + source[end:]
    defined: dict[str, Function] = {}
    exec(compile(source, f"<edited {solution.__name__}>", "exec"), solution.__globals__, defined)
    return defined[solution.__name__]
