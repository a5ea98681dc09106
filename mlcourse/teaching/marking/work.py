"""What one student handed in, and what the checks made of it."""

import hashlib
import json
import mimetypes
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from nbformat import NotebookNode

from mlcourse.teaching.marking.answers import PICTURES, Piece, picture_from_bytes
from mlcourse.teaching.marking.students import OwnFile, Student
from mlcourse.teaching.running.results import Result

MAX_PICTURES = 20
MAX_MODULES = 200
MAX_MODULE_BYTES = 2_000_000
#: A note on identical notebooks names this many of the others.
MAX_NAMED = 3


@dataclass
class Work:
    """One notebook of a student's, after its run."""

    student: Student
    notebook: OwnFile
    result: Result
    #: The answer to each written task. It is empty if the task was left as it was.
    answers: dict[str, list[Piece]] = field(default_factory=dict)
    #: Sums up what the student wrote. It is empty if they wrote nothing.
    fingerprint: str = ""
    #: For the teacher alone, like the result's own notes.
    notes: list[str] = field(default_factory=list)

    @property
    def checked_points(self) -> float:
        """What the checks gave."""
        return sum(verdict.points for verdict in self.result.verdicts.values())

    @property
    def all_notes(self) -> list[str]:
        """Everything that the teacher should look at."""
        return self.result.notes + self.notes


def own_modules(student: Student, notebook: OwnFile) -> dict[str, bytes]:
    """Return the student's .py files that lie beside this notebook, or below it."""
    folder = notebook.name.parent
    modules: dict[str, bytes] = {}
    for own in student.files:
        is_inside = own.name.is_relative_to(folder) and not own.name.is_absolute()
        if own.name.suffix != ".py" or not is_inside or ".." in own.name.parts:
            continue
        with suppress(ValueError):  # The notebook's import then fails, and a note says so.
            content = own.file.read()
            if len(content) <= MAX_MODULE_BYTES and len(modules) < MAX_MODULES:
                modules[str(own.name.relative_to(folder))] = content
    return modules


def own_pictures(student: Student) -> list[Piece]:
    """Return the pictures that a student handed in as files, each after its name."""
    pieces: list[Piece] = []
    for own in student.files:
        kind = mimetypes.guess_type(f"picture{own.name.suffix}")[0]
        if kind in PICTURES and len(pieces) < 2 * MAX_PICTURES:
            pieces.append(Piece("remark", str(own.name)))
            try:
                pieces.append(picture_from_bytes(kind, own.file.read()))
            except ValueError as error:
                pieces.append(Piece("remark", str(error)))
    return pieces


def fingerprint(notebook: NotebookNode, sheet: NotebookNode, modules: dict[str, bytes]) -> str:
    """Sum up the cells that the student wrote, whatever their spacing, and their modules."""
    as_set = {tuple(cell.source.split()) for cell in sheet.cells} | {()}
    cells = [tuple(cell.source.split()) for cell in notebook.cells]
    written = [words for words in cells if words not in as_set]
    if not written:
        return ""
    return hashlib.sha256(json.dumps([written, repr(modules)]).encode()).hexdigest()


def best_of(attempts: list[Work]) -> Work:
    """Choose among one student's notebooks: the most points, and then the most written answers."""

    def merit(work: Work) -> tuple[float, int, bool, bool]:
        answered = sum(1 for pieces in work.answers.values() if pieces)
        return work.checked_points, answered, work.result.readable, not work.notebook.late

    best = max(attempts, key=merit)
    if len(attempts) > 1:
        name = best.notebook.file.path.name
        best.notes.append(f"Handed in {len(attempts)} notebooks. The best counts: {name}.")
    return best


def note_identical(works: list[Work]) -> None:
    """Add a note to each notebook whose cells are those of another student's."""
    alike = defaultdict(list)
    for work in works:
        if work.fingerprint:
            alike[work.fingerprint].append(work)
    for group in alike.values():
        for work in group if len(group) > 1 else []:
            others = [other.student.name for other in group[: MAX_NAMED + 1] if other is not work]
            named = ", ".join(others[:MAX_NAMED])
            if (more := len(group) - 1 - MAX_NAMED) > 0:
                named += f" and {more} more"
            work.notes.append(f"The same answers, word for word, as {named}.")
