"""``mlcourse assign``: make the students' folder and the key from a master, and try both."""

import ast
import asyncio
import json
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mlcourse.exercises import Feedback
from mlcourse.teaching.checks.recorded import for_students
from mlcourse.teaching.checks.stored import load, save
from mlcourse.teaching.marking.scheme import KEY, make_scheme, open_notebook
from mlcourse.teaching.marking.submissions import code_cells
from mlcourse.teaching.running.kernel import START_UP, start_kernel
from mlcourse.teaching.running.submission import Scheme, mark
from mlcourse.teaching.sheets.sheet import PRIVATE, is_untouched, make_sheet, seal
from mlcourse.teaching.tasks import parse, tags

DEFINERS = {"Exercise", "Mistake", "Prediction", "RuleExercise"}
SET_UP = """\
from mlcourse.teaching.checks.recording import Recorder
get_ipython().recorder = Recorder()
del Recorder"""
LOADER = """\
# Run this cell first. It needs the file that came with this notebook, in the same folder.
from mlcourse.exercises import check
from mlcourse.teaching import load_checks

load_checks({name})"""


def assign(master_file: Path, out: Path) -> str:
    """Write ``student`` and ``key`` into `out`, and return a summary."""
    master = open_notebook(master_file)
    sheet_file, key_file = out / "student" / master_file.name, out / "key" / KEY
    if sheet_file.exists() and not is_untouched(sheet_file):
        raise ValueError(f"{sheet_file} holds somebody's work. Move it, or change --out.")
    if key_file.exists() and load(key_file).get("sheet") != master_file.name:
        raise ValueError(f"{key_file} is the key of another sheet. Change --out.")
    recorded = asyncio.run(record_master(master, master_file.parent))
    refuse_leaks(master, recorded["private"])
    sheet = make_sheet(master)
    advice = "Define each as an Exercise or a Prediction, in a cell tagged key."
    scheme = make_scheme(sheet, master_file.parent, recorded["exercises"], advice)
    allowed = asyncio.run(try_out(master, sheet, scheme))

    for name, content in scheme.files.items():
        if (path := sheet_file.parent / name).exists() and path.read_bytes() != content:
            raise ValueError(f"{path} differs from the master's {name}. Move it, or change --out.")
    for folder in (sheet_file.parent, key_file.parent):
        folder.mkdir(parents=True, exist_ok=True)
    for name, content in scheme.files.items():
        (sheet_file.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (sheet_file.parent / name).write_bytes(content)
    if scheme.exercises:
        checks = sheet_file.with_suffix(".checks.json")
        save(checks, {"exercises": [for_students(record) for record in scheme.exercises]})
        first = min(code_cells(sheet)) - 1
        loader = LOADER.format(name=json.dumps(checks.name, ensure_ascii=False))
        sheet.cells.insert(first, new_code_cell(loader, id="load-checks"))
    save(key_file, {"sheet": master_file.name, "exercises": scheme.exercises, "allowed": allowed})
    nbformat.write(seal(sheet), sheet_file)

    lines = [f"Tasks: {', '.join(scheme.answers)}. Your answers pass, and no starter does."]
    for record in scheme.exercises:
        if "shown" in record:
            shown, total = len(record["shown"]), len(record["cases"])
            lines += [f"  {record['name']}: students get {shown} of its {total} cases."]
    return "\n".join([*lines, f"Hand out all of {sheet_file.parent}. Keep {key_file.parent}."])


def cells_without(master: NotebookNode, *left_out: str) -> dict[int, str]:
    """Return the master's code cells that have none of these tags."""
    cells = code_cells(master).items()
    return {n: code for n, code in cells if not {*left_out} & {*tags(master.cells[n - 1])}}


async def record_master(master: NotebookNode, folder: Path) -> dict[str, Any]:
    """Run the master in its own folder, and return what the `Recorder` wrote."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "records.json")
        async with start_kernel(folder.resolve(), SET_UP) as kernel:
            for number, source in cells_without(master, "starter", "raises-exception").items():
                error = await kernel.run(source, START_UP)
                if error or kernel.late or kernel.lost:
                    why = f"ran for over {START_UP} s" if kernel.late else f"failed. {error}"
                    raise ValueError(f"Cell {number} of the master {why}".strip())
            source = f"get_ipython().recorder.write(globals(), {str(path)!r})"
            error = await kernel.run(source, START_UP)
        if not path.exists():
            late = "The solutions and mistakes did not finish on their cases. Look for a loop."
            raise ValueError(late if kernel.late or kernel.lost else error.partition(": ")[2])
        return load(path)


def refuse_leaks(master: NotebookNode, private: list[str]) -> None:
    """Stop if a cell that students get defines an exercise, a solution or an imitation."""
    for number, source in cells_without(master, *PRIVATE).items():
        calls = [node.func for node in ast.walk(parse(source)) if isinstance(node, ast.Call)]
        defines = DEFINERS & {ast.unparse(call).split(".")[-1] for call in calls}
        is_starter = "starter" in tags(master.cells[number - 1])  # It may plant a known bug.
        if defines or (not is_starter and any(code in source for code in private)):
            raise ValueError(
                f"Cell {number} of the master defines an exercise, its solution or a mistake, and "
                "students would get it. Tag it key, or answer."
            )


async def try_out(master: NotebookNode, sheet: NotebookNode, scheme: Scheme) -> dict[str, Any]:
    """Grade the teacher's answers and the blank sheet. Return what the answers may use."""
    answers = await mark(cells_without(master, "starter", "key", "explanation"), scheme, START_UP)
    for name in scheme.answers:
        if not answers.passed(name):
            verdict = answers.verdicts.get(name, {"summary": "It is missing.", "details": {}})
            feedback = Feedback(name, False, verdict["summary"], verdict["details"])
            raise ValueError(
                "Your own answer does not pass, when it is run as a student's would be, without "
                "the cells tagged key or explanation.\n"
                + "\n".join([feedback.message, *answers.errors])
            )
    blank = await mark(code_cells(sheet), scheme, START_UP)
    if free := [name for name in scheme.answers if blank.passed(name)]:
        raise ValueError(
            f"The students' sheet already passes {', '.join(free)}. Tag the cell that holds the "
            "answer with answer, or add a case that the starter gets wrong."
        )
    return {name: verdict["uses"] for name, verdict in answers.verdicts.items()}
