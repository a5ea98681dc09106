"""Notice when a student's work has changed since the teacher marked it."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from mlcourse.teaching.checks.stored import load, save
from mlcourse.teaching.marking.marks import MarksFile, TeachersMark
from mlcourse.teaching.marking.work import Work

#: The file, in the folder of results, that holds each student's `History`.
HISTORIES = ".marked.json"


@dataclass(frozen=True)
class History:
    """What the teacher has seen of one student's work, which is given by its fingerprint."""

    #: The work that the reports showed last.
    shown: str
    #: For each task, what the teacher wrote, and the work that they were looking at.
    written: dict[str, str] = field(default_factory=dict)
    written_about: dict[str, str] = field(default_factory=dict)


def read_histories(path: Path) -> dict[str, History]:
    """Return each student's history. Before the first run there is none."""
    if not path.exists():
        return {}
    return {name: History(**saved) for name, saved in load(path)["students"].items()}


def save_histories(path: Path, histories: dict[str, History]) -> None:
    """Keep the histories for the next run."""
    save(path, {"students": {name: asdict(history) for name, history in histories.items()}})


def carried_on(before: History, work: Work, teachers: MarksFile) -> History:
    """Bring a history up to date. A new mark or comment is about the work that was shown last."""
    after = History(work.fingerprint)
    for task in teachers.tasks.names:
        given = teachers.of(work.student.name, task)
        if given == TeachersMark():
            continue
        after.written[task] = f"{given.mark} {given.comment}"
        is_new = after.written[task] != before.written.get(task)
        after.written_about[task] = before.shown if is_new else before.written_about[task]
    return after


def note_revisions(
    works: list[Work], teachers: MarksFile, earlier: dict[str, History]
) -> dict[str, History]:
    """Add a note to each work whose marks were given for another, and return the new histories."""
    histories = dict(earlier)
    for work in works:
        name = work.student.name
        history = carried_on(earlier.get(name, History(work.fingerprint)), work, teachers)
        histories[name] = history
        outdated = [task for task, seen in history.written_about.items() if seen != history.shown]
        if outdated:
            work.notes.append(
                f"The notebook has changed since you marked it ({', '.join(outdated)}). "
                "Your marks and comments still count."
            )
    return histories
