"""Work out from a sheet, and its key, what there is to grade."""

import ast
from collections import Counter
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode

from mlcourse.exercises import exercise_names
from mlcourse.teaching.checks.recorded import Record
from mlcourse.teaching.checks.stored import load
from mlcourse.teaching.marking.submissions import code_cells, read_notebook
from mlcourse.teaching.running.results import Scheme
from mlcourse.teaching.tasks import list_tasks, parse
from mlcourse.teaching.written import written_tasks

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


def read_scheme(sheet: NotebookNode, files: dict[str, bytes], key_folder: Path | None) -> Scheme:
    """Return the scheme for ``mlcourse grade``."""
    if key_folder is None:
        advice = "Add --key, with the folder key that mlcourse assign made for this sheet."
        # Its checks may have the names of ours, and would then be judged as ours.
        if any("load_checks(" in source for source in code_cells(sheet).values()):
            raise ValueError(f"The sheet has checks of its own. {advice}")
        return make_scheme(sheet, files, [], advice)
    key_file = key_folder if key_folder.is_file() else key_folder / KEY
    if not key_file.is_file() or "allowed" not in (key := load(key_file)):
        raise ValueError(f"{key_folder} holds no key. Name the folder key that assign made.")
    advice = f"The key in {key_folder} is for another sheet."
    scheme = make_scheme(sheet, files, key["exercises"], advice)
    if set(key["allowed"]) != set(scheme.answers):
        raise ValueError(f"{advice} Name the key that was made with this one.")
    return replace(scheme, allowed=key["allowed"])


def make_scheme(
    sheet: NotebookNode, files: dict[str, bytes], exercises: list[Record], advice: str
) -> Scheme:
    """Put a scheme together. `advice` is given if a check is defined nowhere."""
    answers = {task.name: task.answer for task in list_tasks(sheet)}
    if not answers:
        raise ValueError('The sheet has no call such as check("name", answer): nothing to grade.')
    known = {*exercise_names(), *(record["name"] for record in exercises)}
    if unknown := [name for name in answers if name not in known]:
        raise ValueError(f"The sheet checks {', '.join(unknown)}, which the course lacks. {advice}")
    names = [*COLUMNS, *answers, *(task.name for task in written_tasks(sheet))]
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise ValueError(f'grades.csv would have two columns "{name}". Rename that task.')
    used = [record for record in exercises if record["name"] in answers]
    return Scheme(answers, imports_of(sheet), files, used)


def imports_of(sheet: NotebookNode) -> list[str]:
    """List the modules that the sheet imports."""
    imports = []
    for source in code_cells(sheet).values():
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.Import):
                imports += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):  # mlcourse loads a part only when it is named
                lazy = node.module == "mlcourse"
                imports += ["mlcourse.classifiers" if lazy else str(node.module)]
    return list(dict.fromkeys(imports))
