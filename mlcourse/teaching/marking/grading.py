"""``mlcourse grade``: from a class's files to its grades, its feedback and its gradebook."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from mlcourse.teaching.marking import revisions, summary, upload
from mlcourse.teaching.marking.answers import Piece
from mlcourse.teaching.marking.batch import Batch, Settings
from mlcourse.teaching.marking.gradebook import Gradebook, read_gradebook
from mlcourse.teaching.marking.marks import MarksFile
from mlcourse.teaching.marking.pages import class_page, feedback_page, written_page
from mlcourse.teaching.marking.reports import (
    GRADES,
    MARKS,
    grades_table,
    one_line,
    page_names,
    require_closed,
    write_reports,
)
from mlcourse.teaching.marking.scheme import open_notebook, read_scheme
from mlcourse.teaching.marking.students import sort_into_students
from mlcourse.teaching.marking.submissions import open_submissions
from mlcourse.teaching.marking.supplies import supplies
from mlcourse.teaching.marking.totals import Grade, grade_of, task_points
from mlcourse.teaching.marking.work import note_identical, own_pictures
from mlcourse.teaching.running.workers import require_sandbox
from mlcourse.teaching.written import WrittenTask, written_tasks


@dataclass(frozen=True)
class Order:
    """What the teacher asked for on the command line."""

    submissions: Path
    sheet: Path
    key: Path | None
    out: Path
    gradebook: Path | None
    assignment: str | None
    settings: Settings

    @property
    def private(self) -> list[Path]:
        """The paths that no submission may see."""
        paths = [self.submissions, self.key, self.out, self.gradebook]
        return [path for path in paths if path is not None]


def grade(order: Order) -> str:
    """Grade a class, write the reports, and return a summary."""
    out, title = order.out, order.sheet.stem
    sheet = open_notebook(order.sheet)
    scheme = read_scheme(sheet, supplies(sheet, order.sheet.parent, order.private), order.key)
    written, checks = written_tasks(sheet), list(scheme.answers)
    points = task_points(scheme, written)
    gradebook = open_gradebook(order)

    with open_submissions(order.submissions, paths_to_skip(order)) as files:
        students, strays = sort_into_students(files)
        if not students:
            raise ValueError(f"{order.submissions} holds no notebooks. Put the students' there.")
        names = [student.name for student in students]
        # Whatever would be refused at the end is refused before the long work.
        MarksFile(out / MARKS, names, list(points))
        require_closed(out, [GRADES])
        histories = revisions.read_histories(out / revisions.HISTORIES)
        if gradebook:
            upload.match(gradebook, students)
        if order.settings.sandbox:
            require_sandbox(private=order.private)
        batch = Batch(sheet, scheme, order.settings, out / ".graded")
        works = asyncio.run(batch.run(students))
        pictures = {student.name: found for student in students if (found := own_pictures(student))}

    note_identical(works)
    teachers = MarksFile(out / MARKS, names, list(points))  # It may have been saved meanwhile.
    histories = revisions.note_revisions(works, teachers, histories)
    grades = [grade_of(work, scheme, written, teachers) for work in works]
    reports = make_reports(title, checks, written, grades, pictures)
    if longer := teachers.with_rows_for([task.name for task in written]):
        reports[MARKS] = longer
    about_upload = []
    if gradebook:
        made = upload.make_upload(gradebook, title, grades, sum(points.values()))
        reports |= made.files
        about_upload = [f"For {gradebook.system}, in {out / upload.FOLDER}:"]
        about_upload += [f"  {remark}" for remark in made.remarks]
    elif (out / upload.FOLDER).is_dir():
        about_upload = [
            f"{out / upload.FOLDER} is from an earlier run. Add --gradebook to renew it."
        ]
    kept = write_reports(out, reports)
    revisions.save_histories(out / revisions.HISTORIES, histories)

    paragraphs = [
        summary.counts(grades, checks, batch.reused),
        summary.notes(grades),
        summary.strays(strays),
        summary.to_mark(grades, written),
        teachers.remarks(),
        about_upload,
        summary.files_written(out, kept),
    ]
    return "\n\n".join("\n".join(map(one_line, lines)) for lines in paragraphs if lines)


def open_gradebook(order: Order) -> Gradebook | None:
    """Read the teacher's download, if they named one."""
    if order.gradebook is None:
        if order.assignment is not None:
            raise ValueError("--assignment names a column of Canvas's gradebook. Add --gradebook.")
        return None
    if order.gradebook.resolve().parent == (order.out / upload.FOLDER).resolve():
        raise ValueError(
            f"{order.gradebook} would be replaced by its filled copy. Move it to another folder."
        )
    return read_gradebook(order.gradebook, order.assignment)


def paths_to_skip(order: Order) -> list[Path]:
    """Return the teacher's own files and folders, which may lie among the submissions."""
    source, out = order.submissions.resolve(), order.out.resolve()
    if source.is_dir() and source.is_relative_to(out):
        inside = source.relative_to(out).parts
        if not inside or inside[0] in ("feedback", upload.FOLDER):
            raise ValueError(
                f"The reports would land among the submissions. Change --out {order.out}."
            )
    own = [order.out, order.sheet, order.key, order.gradebook]
    return [path for path in own if path and not source.is_relative_to(path.resolve())]


def make_reports(
    title: str,
    checks: list[str],
    written: list[WrittenTask],
    grades: list[Grade],
    pictures: dict[str, list[Piece]],
) -> dict[str, bytes]:
    """Return the table of grades and every page, under their names."""
    names = page_names([grade.name for grade in grades])
    pages = {names[grade.name]: feedback_page(title, grade) for grade in grades}
    pages["class.html"] = class_page(title, checks, grades, names)
    pages["written.html"] = written_page(title, written, grades, pictures)
    return {GRADES: grades_table(grades)} | {name: text.encode() for name, text in pages.items()}
