"""Find the files that go with a sheet, and prove that they are enough."""

import re
import sys
import tempfile
from pathlib import Path

from nbformat import NotebookNode

import mlcourse
from mlcourse.teaching.marking.submissions import code_cells
from mlcourse.teaching.marking.supplies import is_supply, named_files, read_files
from mlcourse.teaching.sheets.rehearsal import rehearse
from mlcourse.teaching.tasks import tags

REMEDY = (
    "Put each file that it needs in or below the master's folder, and name it by a relative path "
    "in a cell that students get."
)


def cells_without(master: NotebookNode, *left_out: str) -> dict[int, str]:
    """Return the master's code cells that have none of these tags."""
    kept = {}
    for number, source in code_cells(master).items():
        if not set(left_out) & set(tags(master.cells[number - 1])):
            kept[number] = source
    return kept


def own_files(paths: list[str], folder: Path) -> list[str]:
    """Return the names, within `folder`, of those paths that are the teacher's own files."""
    installed = [Path(sys.prefix), Path(mlcourse.__file__).parent]
    # A virtual environment may lie in the master's folder, and so may the course itself.
    not_own = [place.resolve() for place in installed if not folder.is_relative_to(place.resolve())]
    names = []
    for path in map(Path, paths):
        if path.is_relative_to(folder) and not any(map(path.is_relative_to, not_own)):
            names.append(path.relative_to(folder).as_posix())
    return [name for name in names if is_supply(name, folder)]


def is_mentioned(name: str, sheet: NotebookNode) -> bool:
    """Say whether the sheet names a file: in full, or in quotes without its ending."""
    text = "\n".join(cell.source for cell in sheet.cells)
    path = Path(name)
    quoted = re.search(rf"""["'`]{re.escape(path.stem)}["'`]""", text)
    return bool(quoted or re.search(rf"(?<![\w.-]){re.escape(path.name)}\b", text))


def files_to_hand_out(master: NotebookNode, sheet: NotebookNode, folder: Path) -> dict[str, bytes]:
    """Return what the students' cells name or read, however they spell its path.

    A file that only an answer reads may be private. It goes along if the sheet mentions it. A
    file that the cells write holds the teacher's results, and stays behind.
    """
    folder = folder.resolve()
    names = named_files(sheet, folder)
    cells = {0: "from mlcourse.exercises import check"}
    cells |= cells_without(master, "key", "explanation")
    made = []
    for cell in rehearse(cells, folder):
        made += own_files(cell.made, folder)
        is_answer = cell.number > 0 and "answer" in tags(master.cells[cell.number - 1])
        for name in own_files(cell.files, folder):
            if not is_answer or is_mentioned(name, sheet):
                names.append(name)
    return read_files([name for name in names if name not in made], folder)


def prove(master: NotebookNode, loader: str, files: dict[str, bytes], folder: Path) -> None:
    """Run the sheet, with the teacher's answers in it, in a folder that holds only `files`."""
    cells = {0: loader}
    cells |= cells_without(master, "starter", "key", "explanation", "raises-exception")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        trial = Path(scratch, "student")
        trial.mkdir()
        for name, content in files.items():
            (trial / name).parent.mkdir(parents=True, exist_ok=True)
            (trial / name).write_bytes(content)
        rehearsed = rehearse(cells, trial)
    for cell in rehearsed:
        if cell.error:
            raise ValueError(
                f"In the students' folder, cell {cell.number} of the master fails with "
                f"{cell.error.rstrip('.')}. It cannot use the cells tagged key or explanation. "
                + REMEDY
            )
        elsewhere = [path for path in cell.files if not Path(path).is_relative_to(trial.resolve())]
        if left_behind := own_files(elsewhere, folder.resolve()):
            raise ValueError(
                f"Cell {cell.number} of the master reads {left_behind[0]} by a path that only "
                f"your computer has. {REMEDY}"
            )
