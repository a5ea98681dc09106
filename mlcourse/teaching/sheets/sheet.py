"""Turn a master notebook, which holds the answers, into the sheet that students get."""

import ast
import hashlib
import json
from copy import copy, deepcopy
from itertools import groupby
from pathlib import Path

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.teaching.tasks import check_calls, list_tasks, parse, tags

FORMAT = 1
#: Cells with one of these tags never reach a student.
PRIVATE = {"answer", "explanation", "key"}
YOUR_CODE = "# Your code goes here."
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def make_sheet(master: NotebookNode) -> NotebookNode:
    """Return the students' copy of a master notebook, with no outputs.

    Cells tagged ``answer``, ``explanation`` or ``key`` are left out. A cell tagged ``starter``
    is what students begin from. An answer with no starter next to it gets a blank one: the
    ``def`` line of a checked function, or ``name = ...`` for a checked value.

    Parameters
    ----------
    master : notebook
        As ``nbformat.read(path, 4)`` returns it. It is not changed.

    Examples
    --------
    >>> from nbformat.v4 import new_code_cell, new_notebook
    >>> answer = new_code_cell("def double(x):\\n    return 2 * x", metadata={"tags": ["answer"]})
    >>> master = new_notebook(cells=[answer, new_code_cell('check("double", double)')])
    >>> print(make_sheet(master).cells[0].source)
    def double(x):
        # Your code goes here.
        ...
    """
    checked = {task.answer for task in list_tasks(master)}
    cells = []
    for is_work, group in groupby(master.cells, lambda c: bool({"answer", "starter"} & {*tags(c)})):
        run = list(group)
        given = [clean_copy(cell) for cell in run if not PRIVATE & {*tags(cell)}]
        cells += given or (blanks(run, checked) if is_work else [])
    for number, cell in enumerate(cells):
        cell.id = cell.id or f"cell-{number}"  # Older notebooks, and Colab's, have no ids.
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=from_dict(metadata))


def clean_copy(cell: NotebookNode) -> NotebookNode:
    """Copy a cell, without the traces of having been run."""
    cell = deepcopy(cell)
    cell.id = cell.get("id", "")
    kept = {key: cell.metadata[key] for key in ("jupyter", "mystnb") if key in cell.metadata}
    labels = tags(cell)
    if cell.cell_type == "code":
        cell.outputs, cell.execution_count = [], None
        # The site would otherwise print the feedback on the starter, which names its bug.
        if check_calls(cell.source) and "remove-output" not in labels:
            labels.append("remove-output")
    cell.metadata = from_dict(kept | ({"tags": labels} if labels else {}))
    return cell


def blanks(answers: list[NotebookNode], checked: set[str]) -> list[NotebookNode]:
    """Make the starters for neighbouring answer cells: one for each kind of cell among them."""
    cells = []
    for kind, group in groupby(answers, lambda cell: cell.cell_type):
        run = list(group)
        if kind == "code":
            body = [statement for cell in run for statement in parse(cell.source).body]
            stubs = {name: stub(name, s) for s in body for name in defined(s) if name in checked}
            cell = new_code_cell("\n\n\n".join(stubs.values()) or YOUR_CODE)
        else:
            cell = new_markdown_cell("*Your answer goes here.*")
        cell.id, cell.metadata.tags = run[0].get("id", ""), ["starter"]
        cells.append(cell)
    return cells


def defined(statement: ast.stmt) -> list[str]:
    """List the names to which a statement gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def stub(name: str, statement: ast.stmt) -> str:
    """Write a definition with its content left out. A docstring goes too: it may tell how."""
    if not isinstance(statement, ast.FunctionDef):
        return f"{name} = ..."
    empty = copy(statement)
    empty.body, empty.decorator_list = [], []
    return f"{ast.unparse(empty)}\n    {YOUR_CODE}\n    ..."


def seal(sheet: NotebookNode) -> NotebookNode:
    """Note in a finished sheet what its cells are, for `is_untouched`."""
    sheet.metadata.mlcourse = {"format": FORMAT, "fingerprint": fingerprint(sheet)}
    return sheet


def fingerprint(sheet: NotebookNode) -> str:
    """Sum up a notebook's cells, so that any later change to them shows."""
    return hashlib.sha256(json.dumps(sheet.cells, sort_keys=True).encode()).hexdigest()[:16]


def is_untouched(path: Path) -> bool:
    """Say whether a file is a generated sheet in which nobody has worked since."""
    try:
        sheet = nbformat.read(path, 4)
        return sheet.metadata.mlcourse.fingerprint == fingerprint(sheet)
    except Exception:  # Whatever cannot be read as ours is somebody else's.
        return False
