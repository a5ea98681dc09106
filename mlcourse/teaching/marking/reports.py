"""Write a batch's results: the table of grades, the pages, and the summary for the terminal."""

import csv
import re
from datetime import datetime
from pathlib import Path

from mlcourse.teaching.marking.pages import class_page, feedback_page
from mlcourse.teaching.running.submission import Result


def write_reports(out: Path, title: str, tasks: list[str], results: dict[str, Result]) -> str:
    """Write everything into `out`, and return the new name of the previous grades, if any."""
    pages = page_names(list(results))
    for student, result in results.items():
        path = out / pages[student]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(feedback_page(title, student, tasks, result), "utf-8", "replace")
    (out / "class.html").write_text(class_page(title, tasks, results, pages), "utf-8", "replace")
    kept = keep_previous(out / "grades.csv")
    # Without the byte-order mark, Excel garbles accents.
    with (out / "grades.csv").open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", *map(as_text, tasks), "total", "note"])
        for student, result in results.items():
            marks = [int(result.passed(task)) for task in tasks]
            note = one_line(" ".join(result.notes))
            table.writerow([as_text(student), *marks, sum(marks), as_text(note)])
    return kept


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula.

    Examples
    --------
    >>> as_text("=1+1"), as_text("Ann-Marie")
    ("'=1+1", 'Ann-Marie')
    """
    # Where Excel expects semicolons between cells, it starts a new cell at each.
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)


def one_line(text: str) -> str:
    """Replace line breaks, and whatever else would steer a terminal, by spaces."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def keep_previous(path: Path) -> str:
    """Move an earlier table, with any changes made to it by hand, to a dated name."""
    if not path.exists():
        return ""
    stem = f"{path.stem}-{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d-%H%M%S}"
    dated, count = path.with_stem(stem), 1
    while dated.exists():
        count += 1
        dated = path.with_stem(f"{stem}-{count}")
    return path.rename(dated).name


def page_names(students: list[str]) -> dict[str, str]:
    """Give each student a page of their own inside feedback/, on any file system."""
    names, taken = {}, set()
    for student in students:
        parts = [re.sub(r'[\x00-\x1f<>:"\\|?*]|^\.|[. ]$', "_", p) for p in student.split("/")]
        stem = "/".join(part.encode()[:200].decode(errors="ignore") or "_" for part in parts)
        name, count = stem, 1
        while name.casefold() in taken:
            count += 1
            name = f"{stem} ({count})"
        taken.add(name.casefold())
        names[student] = f"feedback/{name}.html"
    return names


def summary(out: Path, tasks: list[str], results: dict[str, Result], reused: int, kept: str) -> str:
    """Say what was done, and list the notes."""
    full = sum(all(map(result.passed, tasks)) for result in results.values())
    lines = [f"Files: {len(results)}. Unchanged since the last run: {reused}. Full marks: {full}."]
    if noted := {student: result.notes for student, result in results.items() if result.notes}:
        lines += ["", "For you to look at:"]
        for student, notes in noted.items():
            lines += [f"  {student}", *(f"    {note}" for note in notes)]
    lines += ["", f"Wrote grades.csv, class.html and feedback/ in {out}."]
    lines += [f"The previous grades are now {kept}."] if kept else []
    return "\n".join(map(one_line, lines))
