"""Find a sheet's written tasks: those that have no check, and that the teacher marks."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from nbformat import NotebookNode

from mlcourse.teaching.tasks import check_calls, tags

POINTS = re.compile(r"points\s*=\s*(\d+(?:\.\d+)?)")
HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
FENCED = re.compile(r"```.*?```", re.DOTALL)


@dataclass(frozen=True)
class WrittenTask:
    """An essay, a plot or an investigation. Cells are given by their places in the sheet."""

    name: str
    points: float
    question: str
    #: From the cell that asks the question up to the next task. Students answer somewhere here.
    cells: range


def points_tags(cell: NotebookNode) -> list[str]:
    """Return a cell's tags of the form ``points=3``."""
    return [tag for tag in tags(cell) if POINTS.fullmatch(tag)]


def points_of(cells: Iterable[NotebookNode]) -> float:
    """Add up the points that the tags of these cells give."""
    given = [tag for cell in cells for tag in points_tags(cell)]
    return sum(float(tag.partition("=")[2]) for tag in given)


def heading_of(cell: NotebookNode) -> str:
    """Return the last heading in a cell of the teacher's text, or an empty string."""
    if cell.cell_type != "markdown" or "starter" in tags(cell):
        return ""
    headings = HEADING.findall(FENCED.sub("", cell.source))
    return headings[-1].strip() if headings else ""


def runs_of_starters(cells: list[NotebookNode]) -> list[list[int]]:
    """Return the places of the cells in which students write, with neighbours in one list."""
    groups = groupby(range(len(cells)), lambda place: "starter" in tags(cells[place]))
    return [list(places) for is_starter, places in groups if is_starter]


def is_checked(cells: list[NotebookNode], run: list[int]) -> bool:
    """Say whether a check follows these starters, before another task or more code to write."""
    for place, cell in enumerate(cells[run[0] :], run[0]):
        is_code = cell.cell_type == "code"
        if is_code and check_calls(cell.source):
            return True
        if place not in run and (heading_of(cell) or is_code and "starter" in tags(cell)):
            return False
    return False


def written_tasks(sheet: NotebookNode) -> list[WrittenTask]:
    """List the written tasks in order. Each is named by its heading, up to any colon.

    Examples
    --------
    >>> from nbformat.v4 import new_markdown_cell, new_notebook
    >>> question = new_markdown_cell("## 4. Explain: why a wide margin?")
    >>> blank = new_markdown_cell("", metadata={"tags": ["starter", "points=3"]})
    >>> [task] = written_tasks(new_notebook(cells=[question, blank]))
    >>> task.name, task.points
    ('4. Explain', 3.0)
    """
    cells, runs = sheet.cells, runs_of_starters(sheet.cells)
    boundaries = [place for place, cell in enumerate(cells) if heading_of(cell)]
    boundaries += [run[0] - 1 for run in runs] + [len(cells)]
    tasks = []
    uses: Counter[str] = Counter()
    for run in runs:
        written = run
        if is_checked(cells, run):
            written = [place for place in run if cells[place].cell_type != "code"]
        if not written:
            continue
        above = [cell for cell in cells[: run[0]] if cell.cell_type == "markdown"]
        headings = [heading_of(cell) for cell in above if heading_of(cell)]
        name = headings[-1].partition(":")[0].strip() if headings else "Written answer"
        uses[name] += 1
        if uses[name] > 1:
            name += f" ({uses[name]})"
        points = points_of(cells[place] for place in written)
        end = min(place for place in boundaries if place > run[-1])
        question = above[-1].source.lstrip("# ") if above else ""
        tasks.append(WrittenTask(name, points, question, range(written[0] - 1, end)))
    return tasks
