from functools import cache
from pathlib import Path

import nbformat
import pytest

from mlcourse.teaching.sheets.course import course_sheet
from mlcourse.teaching.tasks import check_calls, tags

SOLUTIONS = Path(__file__).parents[3] / "book" / "solutions"


@pytest.fixture(scope="session")
def answers():
    """Return each task's function, as the "solutions" or the "exercises" define it."""

    @cache
    def defined_in(folder):
        found = {}
        for name in ("build_it.ipynb", "audit_it.ipynb"):
            notebook = nbformat.read(SOLUTIONS / name, 4)
            if folder == "exercises":
                notebook = course_sheet(notebook, name)
            space = {}
            for cell in notebook.cells:
                if cell.cell_type != "code" or "explanation" in tags(cell):
                    continue
                calls = check_calls(cell.source)
                found |= {task: space[answer] for task, answer in calls}
                if not calls:
                    exec(cell.source, space)
        return found

    return defined_in
