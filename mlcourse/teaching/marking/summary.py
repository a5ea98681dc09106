"""What ``mlcourse grade`` tells the teacher when it ends. Each function returns some lines."""

from pathlib import Path

from mlcourse.teaching.marking.submissions import File
from mlcourse.teaching.marking.totals import Grade, in_points
from mlcourse.teaching.written import WrittenTask


def counts(grades: list[Grade], checks: list[str], reused: int) -> list[str]:
    """Count the students."""
    passed = sum(all(map(grade.work.result.passed, checks)) for grade in grades)
    return [
        f"Students: {len(grades)}. Unchanged since the last run: {reused}. "
        f"Passed every check: {passed}."
    ]


def notes(grades: list[Grade]) -> list[str]:
    """List each student's notes, and any mark that looks like a slip."""
    lines = []
    for grade in grades:
        own = grade.work.all_notes
        for mark in grade.marks.values():
            if mark.points and (mark.earned or 0) > mark.points:
                own.append(f"{mark.task}: you gave {mark.earned:g} of {in_points(mark.points)}.")
        if grade.by_teacher and grade.out_of and grade.total > grade.out_of:
            own.append(f"total: you gave {grade.total:g} of {in_points(grade.out_of)}.")
        if own:
            lines += [f"  {grade.name}", *(f"    {note}" for note in own)]
    return ["For you to look at:", *lines] if lines else []


def strays(files: list[File]) -> list[str]:
    """List the files that belong to no student."""
    if not files:
        return []
    return ["Left out, as they belong to no notebook:", *(f"  {file.path}" for file in files)]


def to_mark(grades: list[Grade], written: list[WrittenTask]) -> list[str]:
    """List the written tasks that still wait for the teacher."""
    lines = []
    for task in written:
        waiting = [grade for grade in grades if grade.marks[task.name].earned is None]
        blank = sum(1 for grade in waiting if not grade.work.answers.get(task.name))
        if waiting:
            worth = in_points(task.points) if task.points else "no points set"
            lines.append(f"  {task.name} ({worth}): {len(waiting)} to mark, {blank} of them blank.")
    if not lines:
        return []
    advice = "Read written.html, fill in marks.csv, and run the same command again."
    return ["These count 0 until you mark them:", *lines, advice]


def files_written(out: Path, kept: str) -> list[str]:
    """Say where the results are, and how to open them."""
    lines = [f"Wrote grades.csv, class.html, written.html and feedback/ in {out}."]
    if kept:
        lines.append(f"The previous grades are in {kept}. Corrections belong in marks.csv.")
    address = (out / "class.html").resolve().as_uri()
    return [*lines, f"Open the pages in a browser, and not in JupyterLab: {address}"]
