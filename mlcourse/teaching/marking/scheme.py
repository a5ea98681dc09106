"""Work out from a sheet, and its key, what there is to grade."""

import ast
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from mlcourse.exercises import exercise_names
from mlcourse.teaching.checks.recorded import Record
from mlcourse.teaching.checks.stored import load
from mlcourse.teaching.marking.submissions import code_cells, read_notebook
from mlcourse.teaching.running.submission import Scheme
from mlcourse.teaching.tasks import list_tasks, parse

KEY = "key.json"
COLUMNS = {"student", "total", "note"}


def open_notebook(path: Path) -> NotebookNode:
    """Read the teacher's sheet or master."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Name a notebook, with its ending .ipynb.")
    try:
        return read_notebook(path.read_bytes(), path.suffix.lower())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_scheme(sheet_file: Path, key_folder: Path | None) -> Scheme:
    """Return the scheme for ``mlcourse grade``."""
    sheet = open_notebook(sheet_file)
    key: Record = {"exercises": [], "allowed": {}}
    if key_folder is not None:
        key_file = key_folder if key_folder.is_file() else key_folder / KEY
        if not key_file.is_file() or "allowed" not in (key := load(key_file)):
            raise ValueError(f"{key_folder} holds no key. Name the folder key that assign made.")
    advice = "Add --key, with the folder key that mlcourse assign made for this sheet."
    if key_folder is not None:
        advice = f"The key in {key_folder} is for another sheet."
    scheme = make_scheme(sheet, sheet_file.parent, key["exercises"], advice)
    scheme.allowed.update(key["allowed"])
    return scheme


def make_scheme(sheet: NotebookNode, folder: Path, exercises: list[Record], advice: str) -> Scheme:
    """Put a scheme together. `advice` is given if a check is defined nowhere."""
    answers = {task.name: task.answer for task in list_tasks(sheet)}
    if not answers:
        raise ValueError('The sheet has no call such as check("name", answer): nothing to grade.')
    known = {*exercise_names(), *(record["name"] for record in exercises)}
    if unknown := [name for name in answers if name not in known]:
        raise ValueError(f"The sheet checks {', '.join(unknown)}, which the course lacks. {advice}")
    if taken := COLUMNS & set(answers):
        raise ValueError(f'grades.csv has its own column "{taken.pop()}". Rename that check.')
    nodes = [node for source in code_cells(sheet).values() for node in ast.walk(parse(source))]
    imports, files = [], {}
    for node in nodes:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):  # mlcourse loads a part only when it is named
            lazy = node.module == "mlcourse"
            imports += ["mlcourse.classifiers" if lazy else str(node.module)]
        elif isinstance(node, ast.Constant) and is_data(node.value, folder):
            files[str(node.value)] = (folder / str(node.value)).read_bytes()
    used = [record for record in exercises if record["name"] in answers]
    return Scheme(answers, list(dict.fromkeys(imports)), files, used)


def is_data(text: object, folder: Path) -> bool:
    """Say whether some text in a sheet's code names a file of data in or below its folder."""
    with suppress(OSError, ValueError):  # Most text is no file name at all.
        if isinstance(text, str) and not Path(text).anchor and ".." not in Path(text).parts:
            return (folder / text).is_file() and Path(text).suffix not in (".ipynb", ".py")
    return False
