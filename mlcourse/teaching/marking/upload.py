"""Fill in a gradebook, and pack the feedback in the way that Moodle or Canvas takes it back."""

import io
from collections import Counter
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZipFile

from mlcourse.teaching.marking.gradebook import Gradebook
from mlcourse.teaching.marking.pages import feedback_notebook, feedback_page
from mlcourse.teaching.marking.spreadsheets import as_csv, as_number
from mlcourse.teaching.marking.students import Student, is_notebook
from mlcourse.teaching.marking.totals import Grade, in_points

FOLDER = "upload"
ARCHIVE = "feedback.zip"
#: Canvas's mark for a student who need not do the assignment.
EXCUSED = "EX"


@dataclass(frozen=True)
class Upload:
    """The files for the teacher to upload, under their names, and what to tell the teacher."""

    files: dict[str, bytes]
    remarks: list[str]


def match(gradebook: Gradebook, students: list[Student]) -> dict[str, list[int]]:
    """Return the rows of each student who has any. A row that two students claim is nobody's."""
    rows = {student.name: gradebook.rows_of(student.account) for student in students}
    claims = Counter(row for own in rows.values() for row in own)
    matched = {name: own for name, own in rows.items() if own and claims[own[0]] == 1}
    if not matched:
        raise ValueError(
            f"No submission belongs to a row of {gradebook.path}. Download the submissions and "
            f"that file from the same assignment in {gradebook.system}, and keep the files' names."
        )
    return matched


def make_upload(gradebook: Gradebook, title: str, grades: list[Grade], out_of: float) -> Upload:
    """Put each student's total into their row. Every other cell stays as it was."""
    matched = match(gradebook, [grade.work.student for grade in grades])
    column, heading = gradebook.column, gradebook.table.header[gradebook.column]
    rows = {number: list(row) for number, row in gradebook.table.rows.items()}
    filled, excused, replaced = [], [], []
    for grade in [grade for grade in grades if grade.name in matched]:
        own_rows = [rows[number] for number in matched[grade.name]]
        before, total = own_rows[0][column].strip(), f"{grade.total:g}"
        if before.upper() == EXCUSED:
            excused.append(grade.name)
            continue
        filled.append(grade)
        if before and not is_same_mark(before, grade.total):
            replaced.append(f"{grade.name}: {before} becomes {total}")
        for row in own_rows:
            row[column] = total  # Both take a decimal point in every language.

    remarks = [f'Totals filled into the column "{heading}": {len(filled)}.']
    maximum = gradebook.maximum
    if maximum is not None and maximum != out_of:
        remarks.append(
            f"The sheet has {in_points(out_of)}, but the assignment in {gradebook.system} has "
            f"{maximum:g}. The totals are not scaled, so change that before you upload."
        )
    taken = {number for own in matched.values() for number in own}
    lists = {
        "Handed in, but matched to no row": [g.name for g in grades if g.name not in matched],
        "No submission, so their marks are left alone": [
            gradebook.name_in(number) for number in gradebook.accounts if number not in taken
        ],
        "Excused, so their marks are left alone": excused,
        "Had another mark there. To keep it, put it in marks.csv as their total": replaced,
    }
    if gradebook.system == "Moodle" and maximum is not None:
        above = [grade.name for grade in filled if grade.total > maximum]
        lists["Above the maximum, so Moodle will skip their marks"] = above
    if gradebook.system == "Canvas":
        without = [grade.name for grade in filled if not is_notebook(grade.work.notebook.name)]
        lists["No notebook, so Canvas cannot hand feedback back"] = without
    for label, names in lists.items():
        if names:
            remarks += [f"{label}:", *(f"  {name}" for name in names)]

    table = as_csv([gradebook.table.header, *rows.values()]).encode(gradebook.encoding, "replace")
    files = {table_name(gradebook): table, f"{FOLDER}/{ARCHIVE}": feedback_zip(title, filled)}
    return Upload(files, remarks)


def is_same_mark(cell: str, total: float) -> bool:
    """Say whether a gradebook's cell, which has two decimals, holds this total."""
    number = as_number(cell)
    return number is not None and abs(number - total) < 0.01


def table_name(gradebook: Gradebook) -> str:
    """Return the name of the filled gradebook, within the folder of results."""
    return f"{FOLDER}/{gradebook.path.stem}.csv"


def feedback_zip(title: str, grades: list[Grade]) -> bytes:
    """Pack each student's feedback, under the name from which the system knows whose it is."""
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for grade in grades:
            account, notebook = grade.work.student.account, grade.work.notebook
            if account and account.system == "Moodle":
                # Moodle looks for the number after the first underscore.
                prefix = f"{account.name.replace('_', ' ')}_{account.number}"
                name = f"{prefix}_assignsubmission_file_feedback.html"
                archive.writestr(name, feedback_page(title, grade))
            elif is_notebook(notebook.name):
                # Canvas gives it the name of the submitted file, so it has to be a notebook.
                archive.writestr(notebook.file.path.name, feedback_notebook(title, grade))
    return content.getvalue()
