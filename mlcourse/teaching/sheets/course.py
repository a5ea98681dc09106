"""Write the book's exercise notebooks from its solutions: ``make exercises``."""

import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from mlcourse.teaching.sheets.sheet import is_untouched, make_sheet, seal
from mlcourse.teaching.tasks import list_tasks

TITLE = "# Solutions: "
OPENING = (
    "# Exercises: {title}\n\n"
    "These go with [the chapter](../chapters/{name}), and take about {minutes} minutes. For each "
    "task, replace the `...` or mend the code. On the course's site, press **Check** under it. "
    "In [a notebook](../setup.md), run the imports once, then your code, and then the `check` "
    "below it. A check tries your function on small cases, then on long and extreme ones, and "
    "tells you what it finds. The last task is open, and has no check. When you have tried them "
    "all, read [the solutions](../solutions/{name})."
)
#: Output such as [7 8] 9 is no Python, so it is given as text.
PREDICTION = '''# Type the output between the quotes, on one line, as in "[7 8] 9".
prediction = "..."'''


def course_sheet(solutions: NotebookNode, name: str) -> NotebookNode:
    """Return the exercise notebook that goes with the solutions in the file called `name`."""
    heading = solutions.cells[0].source.partition("\n")[0]
    minutes = solutions.metadata.get("mlcourse", {}).get("minutes")
    if not heading.startswith(TITLE) or not minutes:
        raise ValueError(
            f'{name} must begin with "{TITLE}" and its title, and have the notebook metadata '
            '"mlcourse": {"minutes": 40}, with the time that its exercises take.'
        )
    sheet = make_sheet(solutions)
    title = heading.removeprefix(TITLE)
    opening = OPENING
    if own := solutions.metadata.mlcourse.get("opening"):  # for a sheet that has no chapter
        opening = "# Exercises: {title}\n\n" + own
        # These checks take seconds each, and a sheet's page shows nothing of what they say.
        for task in list_tasks(sheet):
            task.call.metadata.tags += ["skip-execution", "nbval-skip"]
    sheet.cells[0].source = opening.format(title=title, name=name, minutes=minutes)
    for cell in sheet.cells:
        if cell.source == "prediction = ...":
            cell.source = PREDICTION
    return seal(sheet)


def write_exercises(book: Path) -> dict[Path, str]:
    """Bring the exercise notebooks up to date, and say what happened to each that was not."""
    report = {}
    for source in sorted(book.glob("solutions/*_*.ipynb")):
        if not source.stem.replace("_", "").isalnum():  # a reader's "01_perceptron-Copy1"
            continue
        target = book / "exercises" / source.name
        text = nbformat.writes(course_sheet(nbformat.read(source, 4), source.name)) + "\n"
        if target.exists() and not is_untouched(target):
            report[target] = "holds somebody's work, so it is kept. For a fresh one, rename it."
        elif not target.exists() or target.read_text(encoding="utf-8") != text:
            target.write_text(text, encoding="utf-8", newline="\n")
            report[target] = "is written."
    return report


if __name__ == "__main__":
    if not Path("book/solutions").is_dir():
        sys.exit("There is no book/solutions here. Run this in the course's top folder.")
    for path, outcome in write_exercises(Path("book")).items():
        print(path, outcome)
