"""Find the checked tasks in a notebook, by reading its code and never running it."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING

from IPython.core.inputtransformer2 import TransformerManager

if TYPE_CHECKING:  # The grader's workers import this file, and nbformat is slow to load.
    from nbformat import NotebookNode


@dataclass(frozen=True)
class Task:
    """One call of ``check`` in a sheet.

    Attributes
    ----------
    name : str
        The check's name: ``"perceptron"`` in ``check("perceptron", my_perceptron)``.
    answer : str
        The sheet's name for the answer: ``"my_perceptron"`` there.
    starter : cell or None
        The last code cell tagged ``starter`` above the call, in which the student writes.
    call : cell
        The cell that calls ``check``.
    """

    name: str
    answer: str
    starter: NotebookNode | None
    call: NotebookNode


def list_tasks(sheet: NotebookNode) -> list[Task]:
    """List a sheet's checked tasks in order, each once.

    Parameters
    ----------
    sheet : notebook
        As ``nbformat.read(path, 4)`` returns it.

    Examples
    --------
    >>> from nbformat.v4 import new_code_cell, new_notebook
    >>> starter = new_code_cell("guess = ...", metadata={"tags": ["starter"]})
    >>> sheet = new_notebook(cells=[starter, new_code_cell('check("two_rows", guess)')])
    >>> [(task.name, task.answer, task.starter.source) for task in list_tasks(sheet)]
    [('two_rows', 'guess', 'guess = ...')]
    """
    tasks: dict[str, Task] = {}
    starter = None
    for cell in sheet.cells:
        if cell.cell_type != "code":
            continue
        if "starter" in tags(cell):
            starter = cell
        for name, answer in check_calls(cell.source):
            tasks.setdefault(name, Task(name, answer, starter, cell))
    return list(tasks.values())


def tags(cell: NotebookNode) -> list[str]:
    """Return a cell's tags, in lower case."""
    return [tag.strip().lower() for tag in cell.metadata.get("tags", [])]


def parse(source: str) -> ast.Module:
    """Parse a cell, magics and all. A cell that is not Python counts as empty."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def check_calls(source: str) -> list[tuple[str, str]]:
    """List the check's name and the answer's code for each ``check("name", answer)`` in a cell."""
    found = []
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "check":
            given = dict(zip(("name", "answer"), node.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in node.keywords}
            name, answer = given.get("name"), given.get("answer")
            if isinstance(name, ast.Constant) and isinstance(name.value, str) and answer:
                found.append((node.lineno, name.value, ast.unparse(answer)))
    return [(name, answer) for _, name, answer in sorted(found)]
