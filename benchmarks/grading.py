"""Time `mlcourse grade` on a class. The goal is 120 submissions in 5 minutes on two cores.

Run `python benchmarks/grading.py`, or add a smaller number of submissions.

The sheet is chapter 1's, and the command has two jobs, its sandbox and its default timeout. Of
every 12 notebooks, 7 are right, 2 have a wrong training loop, 1 has lost its check cells, 1 has
failing cells, and 1 is untouched. One in 60 also has an endless cell, and one in 60 kills its
kernel. Every total is compared with the one that the notebook deserves. A second run, with one
late submission, shows what a rerun costs.
"""

import csv
import subprocess
import sys
import tempfile
import time
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from mlcourse.teaching import list_tasks, make_sheet

SOLUTIONS = nbformat.read(Path(__file__).parents[1] / "book/solutions/01_perceptron.ipynb", 4)
SHEET = make_sheet(SOLUTIONS)
ANSWERS = [cell.source for cell in SOLUTIONS.cells if "answer" in cell.metadata.get("tags", [])]


def submission(number):
    """Return a student's notebook, and the total that it deserves."""
    notebook, kind = deepcopy(SHEET), number % 12
    tasks = list_tasks(notebook)
    if kind == 11:
        return notebook, 0
    for task, answer in zip(tasks, ANSWERS, strict=False):
        task.starter.source = answer.replace("<= 0", "< 0") if kind in (7, 8) else answer
        if kind == 9:
            notebook.cells.remove(task.call)
    extra = ["%matplotlib inline", "import not_installed", "input()"] if kind == 10 else []
    extra += {0: ["while True:\n    pass"], 1: ["import os\nos._exit(1)"]}.get(number % 60, [])
    notebook.cells[2:2] = map(new_code_cell, extra)
    return notebook, 2 if kind in (7, 8) else 3


def hand_in_and_grade(folder, size):
    """Bring the class up to `size`, grade it, and print the time."""
    deserved = {}
    for number in range(size):
        notebook, deserved[f"student {number}"] = submission(number)
        if not (path := folder / f"in/student {number}.ipynb").exists():
            nbformat.write(notebook, path)
    command = ["grade", "in", "--sheet", "sheet.ipynb", "--out", "out", "--jobs", "2"]
    start = time.perf_counter()
    program = [sys.executable, "-m", "mlcourse", *command]
    subprocess.run(program, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    with (folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
        totals = {row["student"]: int(row["total"]) for row in csv.DictReader(file)}
    if totals != deserved:
        sys.exit(f"Wrong totals: {dict(totals.items() - deserved.items())}")
    return f"{seconds:.0f} s, and every total is right"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 120
    with tempfile.TemporaryDirectory() as name:
        Path(name, "in").mkdir()
        nbformat.write(SHEET, Path(name, "sheet.ipynb"))
        print(f"{size} submissions: {hand_in_and_grade(Path(name), size)}")
        print(f"Again, with a late one: {hand_in_and_grade(Path(name), size + 1)}")
