"""``mlcourse assign``: make the students' folder and the key from a master, and try both."""

import asyncio
import hashlib
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mlcourse.exercises import Feedback
from mlcourse.inputs.files import write_safely
from mlcourse.teaching.checks.recorded import Record, for_students
from mlcourse.teaching.checks.stored import load, save
from mlcourse.teaching.marking.scheme import KEY, make_scheme, open_notebook
from mlcourse.teaching.marking.submissions import code_cells
from mlcourse.teaching.marking.supplies import STUDENT, is_supply
from mlcourse.teaching.marking.totals import in_points, task_points
from mlcourse.teaching.running.results import Scheme
from mlcourse.teaching.running.workers import mark, record_master, sandbox_works
from mlcourse.teaching.sheets.handout import cells_without, files_to_hand_out, prove
from mlcourse.teaching.sheets.leaks import refuse_definitions, refuse_private_files
from mlcourse.teaching.sheets.sheet import is_untouched, make_sheet, seal
from mlcourse.teaching.written import points_of, written_tasks

#: The seconds for one of the teacher's own cells.
PATIENCE = 300
LOADER = """\
# Run this cell first. It needs the file that came with this notebook, in the same folder.
from mlcourse.exercises import check
from mlcourse.teaching import load_checks

load_checks({name})"""


def assign(master_file: Path, out: Path) -> str:
    """Write ``student`` and ``key`` into `out`, and return a summary."""
    master, folder = open_notebook(master_file), master_file.parent
    sheet_file, key_file = out / STUDENT / master_file.name, out / "key" / KEY
    if sheet_file.exists() and not is_untouched(sheet_file):
        raise ValueError(f"{sheet_file} holds somebody's work. Move it, or change --out.")
    if key_file.exists() and load(key_file).get("sheet") != master_file.name:
        raise ValueError(f"{key_file} is the key of another sheet. Change --out.")
    sheet = make_sheet(master)
    refuse_lost_points(master, sheet)

    cells = cells_without(master, "starter", "raises-exception")
    recorded = asyncio.run(record_master(cells, folder))
    refuse_definitions(master, recorded["private"])
    advice = "Define each as an Exercise or a Prediction, in a cell tagged key."
    scheme = make_scheme(sheet, {}, recorded["exercises"], advice)
    files = files_to_hand_out(master, sheet, folder)
    refuse_private_files(files, recorded["private"])
    refuse_changed_copies(files, sheet_file)

    loader = ""
    if scheme.exercises:
        checks_name = f"{master_file.stem}.checks.json"
        files[checks_name] = students_checks(scheme.exercises)
        loader = LOADER.format(name=json.dumps(checks_name, ensure_ascii=False))
        sheet.cells.insert(min(code_cells(sheet)) - 1, new_code_cell(loader, id="load-checks"))
    scheme = replace(scheme, files=files)
    prove(master, loader, files, folder)
    allowed = try_out(master, sheet, scheme)

    seal(sheet).metadata.mlcourse["files"] = {name: digest(files[name]) for name in files}
    for name, content in {**files, sheet_file.name: nbformat.writes(sheet).encode()}.items():
        (sheet_file.parent / name).parent.mkdir(parents=True, exist_ok=True)
        write_safely(sheet_file.parent / name, content)
    key_file.parent.mkdir(exist_ok=True)
    save(key_file, {"sheet": master_file.name, "exercises": scheme.exercises, "allowed": allowed})
    return summary(sheet, scheme, sheet_file.parent, key_file.parent)


def digest(content: bytes) -> str:
    """Sum up a file, so that any later change to it shows."""
    return hashlib.sha256(content).hexdigest()[:16]


def students_checks(exercises: list[Record]) -> bytes:
    """Return the content of the students' file of checks."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "checks.json")
        save(path, {"exercises": [for_students(record) for record in exercises]})
        return path.read_bytes()


def refuse_lost_points(master: NotebookNode, sheet: NotebookNode) -> None:
    """Stop if a tag gives points that no written task would get."""
    total = points_of(master.cells)
    counted = sum(task.points for task in written_tasks(sheet))
    if round(total - counted, 6):
        raise ValueError(
            f"The master's tags give {in_points(total)}, but only {counted:g} would count. Such a "
            "tag belongs on the answer cell of a task that has no check. For a checked task, write "
            "points= in its Exercise, RuleExercise or Prediction."
        )


def refuse_changed_copies(files: dict[str, bytes], sheet_file: Path) -> None:
    """Stop before replacing a file in the students' folder that we did not write."""
    ours = {}
    if sheet_file.exists():
        ours = open_notebook(sheet_file).metadata.mlcourse.get("files", {})
    for name, content in files.items():
        path = sheet_file.parent / name
        if path.exists() and digest(path.read_bytes()) not in (digest(content), ours.get(name)):
            raise ValueError(f"{path} differs from the master's {name}. Move it, or change --out.")


def try_out(master: NotebookNode, sheet: NotebookNode, scheme: Scheme) -> dict[str, list[str]]:
    """Grade the teacher's answers and the blank sheet. Return what the answers may use."""
    sandbox = sandbox_works()
    cells = cells_without(master, "starter", "key", "explanation")
    answers = asyncio.run(mark(cells, scheme, PATIENCE, sandbox=sandbox))
    for name, verdict in answers.verdicts.items():
        if not verdict.passed:
            feedback = Feedback(name, False, verdict.summary, verdict.details)
            raise ValueError(
                "Your own answer does not pass, when it is run as a student's would be: in the "
                "students' folder, with no network, and without the cells tagged key or "
                "explanation.\n" + "\n".join([feedback.message, *answers.remarks])
            )
    blank = asyncio.run(mark(code_cells(sheet), scheme, PATIENCE, sandbox=sandbox))
    if free := [name for name, points in scheme.points.items() if points and blank.passed(name)]:
        raise ValueError(
            f"The students' sheet already passes {', '.join(free)}. Tag the cell that holds the "
            "answer with answer, or add a case that the starter gets wrong."
        )
    return {name: list(verdict.uses) for name, verdict in answers.verdicts.items()}


def summary(sheet: NotebookNode, scheme: Scheme, student: Path, key: Path) -> str:
    """List the tasks with their points, and the files to hand out."""
    written = written_tasks(sheet)
    points = task_points(scheme, written)
    remarks = {task.name: ", for you to mark" for task in written}
    for record in scheme.exercises:
        if "shown" in record:
            shown, total = len(record["shown"]), len(record["cases"])
            remarks[record["name"]] = f"; students get {shown} of its {total} cases"
    lines = [f"Your answers pass, and no starter does. In all: {in_points(sum(points.values()))}."]
    lines += [f"  {name}: {in_points(points[name])}{remarks.get(name, '')}." for name in points]
    lines += [f"Keep {key}. Hand out all of {student}, which holds:"]
    for path in sorted(student.rglob("*")):
        name = path.relative_to(student).as_posix()
        if is_supply(name, student) or path.suffix == ".ipynb" and path.parent == student:
            lines.append(f"  {name}")
    return "\n".join(lines)
