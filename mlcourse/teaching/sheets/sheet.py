"""Turn a master notebook, which holds the answers, into the sheet that students get."""

import ast
import hashlib
import json
import re
from copy import copy, deepcopy
from itertools import groupby
from pathlib import Path
from textwrap import indent

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.teaching.sheets.leaks import PRIVATE, refuse_marked_answers
from mlcourse.teaching.tasks import check_calls, list_tasks, parse, tags
from mlcourse.teaching.written import points_of, points_tags

FORMAT = 1
YOUR_CODE = "# Your code goes here."
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def make_sheet(master: NotebookNode) -> NotebookNode:
    """Return the students' copy of a master notebook, with no outputs.

    Cells tagged ``answer``, ``explanation`` or ``key`` are left out. A cell tagged ``starter``
    is what students begin from. An answer with no starter next to it gets a blank one: the
    ``def`` lines of a checked function or class, or ``name = ...`` for a checked value.

    A cell that seems to hold an answer but lacks these tags, such as one tagged ``solution``,
    is refused with a ValueError.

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
    refuse_marked_answers(master)
    refuse_misspelled_points(master)
    checked = {task.answer for task in list_tasks(master)}
    cells = []
    for is_work, group in groupby(master.cells, lambda c: bool({"answer", "starter"} & {*tags(c)})):
        run = list(group)
        given = [clean_copy(cell) for cell in run if not PRIVATE & {*tags(cell)}]
        if is_work and given:
            hand_on_points(run, given)
        cells += given or (blanks(run, checked) if is_work else [])
    for number, cell in enumerate(cells):
        cell.id = cell.id or f"cell-{number}"  # Older notebooks, and Colab's, have no ids.
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=from_dict(metadata))


def refuse_misspelled_points(master: NotebookNode) -> None:
    """Stop at a tag that was meant to give points, and would give none."""
    for number, cell in enumerate(master.cells, 1):
        for tag in tags(cell):
            if re.search(r"\bpoints?(?![a-z])", tag) and tag not in points_tags(cell):
                raise ValueError(
                    f'Cell {number} of the master has the tag "{tag}". To give points, write a tag '
                    "of its own such as points=3 or points=1.5."
                )


def hand_on_points(run: list[NotebookNode], starters: list[NotebookNode]) -> None:
    """Move the points of each answer cell to a starter: one of its own kind, if there is one."""
    for cell in run:
        if "answer" in tags(cell):
            alike = [starter for starter in starters if starter.cell_type == cell.cell_type]
            add_points((alike or starters)[-1], [cell])


def add_points(starter: NotebookNode, answers: list[NotebookNode]) -> None:
    """Give a starter one tag with its own points and those of these answers."""
    if total := points_of([starter, *answers]):
        others = [tag for tag in tags(starter) if tag not in points_tags(starter)]
        starter.metadata.tags = [*others, f"points={total:g}"]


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
        add_points(cell, run)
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
    if isinstance(statement, ast.ClassDef):
        return class_stub(statement)
    if not isinstance(statement, ast.FunctionDef):
        return f"{name} = ..."
    empty = copy(statement)
    empty.body, empty.decorator_list = [], []
    return f"{ast.unparse(empty)}\n    {YOUR_CODE}\n    ..."


def class_stub(definition: ast.ClassDef) -> str:
    """Write a class with its methods left blank. Private methods go: they may tell how."""
    empty = copy(definition)
    empty.body, empty.decorator_list = [], []
    methods = [node for node in definition.body if isinstance(node, ast.FunctionDef)]
    public = [method for method in methods if not re.match(r"_[^_]", method.name)]
    body = "\n\n".join(stub(method.name, method) for method in public) or f"{YOUR_CODE}\n..."
    return f"{ast.unparse(empty)}\n{indent(body, '    ')}"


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
