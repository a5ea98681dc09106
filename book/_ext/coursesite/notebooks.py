"""The notebooks as the site publishes them, on their pages and as downloads."""

from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from .selection import unlink


def published(app: Sphinx, page: str) -> NotebookNode:
    """Return a page's notebook, with no link to what is left out.

    An exercise sheet is made afresh from its solutions. So a student's answers in the file neither
    stop the build nor are published.
    """
    path = Path(app.env.doc2path(page))
    solutions = path.parents[1] / "solutions" / path.name
    notebook = None
    if path.parent.name == "exercises" and solutions.exists():
        notebook = deepcopy(fresh_sheet(solutions))
    notebook = notebook or nbformat.read(path, as_version=4)
    unlink_notebook(app, page, notebook)
    return notebook


@cache  # A build asks for each sheet five times.
def fresh_sheet(solutions: Path) -> NotebookNode | None:
    """Return the sheet that the solutions make, or None if their sheet is written by hand."""
    notebook = nbformat.read(solutions, as_version=4)
    if "mlcourse" not in notebook.metadata:
        return None
    from mlcourse.teaching.sheets.course import course_sheet

    return course_sheet(notebook, solutions.name)


def unlink_notebook(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    """Turn links to what is left out into plain text, in prose and in the sentences cells write."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = unlink(cell.source, page, app.config.course_left_out)
        for output in cell.get("outputs", []):
            if text := output.get("data", {}).get("text/markdown"):
                output.data["text/markdown"] = unlink(text, page, app.config.course_left_out)


def notebook_pages(app: Sphinx) -> list[str]:
    """Return the pages of this build that are notebooks, chapters first."""
    paths = {page: Path(app.env.doc2path(page)) for page in app.env.found_docs}
    return sorted(page for page, path in paths.items() if path.suffix == ".ipynb")
