"""Find the tasks of a notebook that can be done in the page."""

import ast
import sys
from dataclasses import dataclass

from nbformat import NotebookNode

import mlcourse

#: What the page's Python can import, besides the standard library.
LIBRARIES = ("numpy", "mlcourse.exercises")


@dataclass(frozen=True)
class PageTask:
    """What an editor needs. An investigation has no `answer` to check, and no `call`."""

    name: str
    title: str
    answer: str | None
    starter: str
    cell: str  #: the id of the starter's cell
    call: str | None  #: the id of the check's cell
    predicts: bool  #: whether the answer is an output, which may be typed as it is printed


def page_tasks(notebook: NotebookNode) -> list[PageTask]:
    """List the checked tasks, and then the investigation if it needs no more than the page has."""
    tasks = [
        PageTask(
            name=task.name,
            title=heading_above(task.starter, notebook),
            answer=task.answer,
            starter=task.starter.source,
            cell=task.starter.id,
            call=task.call.id,
            predicts=task.answer == "prediction",
        )
        for task in mlcourse.teaching.list_tasks(notebook)
        if task.starter
    ]
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    last = code_cells[-1]
    if "starter" in last.metadata.get("tags", []) and all(map(runs_in_the_page, code_cells)):
        title = heading_above(last, notebook)
        tasks.append(PageTask("investigation", title, None, last.source, last.id, None, False))
    return tasks


def heading_above(cell: NotebookNode, notebook: NotebookNode) -> str:
    """Return the heading of the section that a cell is in."""
    heading = ""
    for other in notebook.cells[: notebook.cells.index(cell)]:
        if other.cell_type == "markdown" and other.source.startswith("#"):
            heading = other.source.partition("\n")[0].lstrip("# ")
    return heading


def runs_in_the_page(cell: NotebookNode) -> bool:
    """Say whether the page's Python has all that a cell imports."""
    modules = []
    for node in ast.walk(ast.parse(cell.source)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return all(
        module.startswith(LIBRARIES) or module.partition(".")[0] in sys.stdlib_module_names
        for module in modules
    )
