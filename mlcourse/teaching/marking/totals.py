"""Put the checks' points and the teacher's marks together."""

from dataclasses import dataclass

from mlcourse.teaching.marking.marks import TOTAL, MarksFile
from mlcourse.teaching.marking.work import Work
from mlcourse.teaching.running.results import Scheme, Verdict
from mlcourse.teaching.written import WrittenTask


@dataclass(frozen=True)
class TaskMark:
    """One student's mark for one task."""

    task: str
    points: float
    #: None for a written task that is still to be marked.
    earned: float | None
    by_teacher: bool
    comment: str
    #: None for a written task, and for a notebook that could not be read.
    verdict: Verdict | None


@dataclass(frozen=True)
class Grade:
    """One student's marks."""

    work: Work
    marks: dict[str, TaskMark]
    total: float
    #: Whether the teacher gave the total, in place of the sum.
    by_teacher: bool
    comment: str

    @property
    def name(self) -> str:
        """The student's name."""
        return self.work.student.name

    @property
    def out_of(self) -> float | None:
        """The sheet's points, or None if the teacher marks a task that has none."""
        if any(mark.earned and not mark.points for mark in self.marks.values()):
            return None
        return sum(mark.points for mark in self.marks.values())


def task_points(scheme: Scheme, written: list[WrittenTask]) -> dict[str, float]:
    """Return the points of each task: first the checked ones, and then the written ones."""
    return {**scheme.points, **{task.name: task.points for task in written}}


def grade_of(work: Work, scheme: Scheme, written: list[WrittenTask], teachers: MarksFile) -> Grade:
    """Add up a student's marks. One from the teacher wins over the check's."""
    marks = {}
    for task, points in task_points(scheme, written).items():
        given, verdict = teachers.of(work.student.name, task), work.result.verdicts.get(task)
        by_teacher, earned = given.mark is not None, given.mark
        if not by_teacher and task in scheme.answers:
            earned = verdict.points if verdict else 0
        marks[task] = TaskMark(task, points, earned, by_teacher, given.comment, verdict)
    overall = teachers.of(work.student.name, TOTAL)
    total = sum(mark.earned or 0 for mark in marks.values())
    if overall.mark is not None:
        total = overall.mark
    return Grade(work, marks, total, overall.mark is not None, overall.comment)


def in_points(number: float) -> str:
    """Write a number of points.

    Examples
    --------
    >>> in_points(1.0), in_points(2.5)
    ('1 point', '2.5 points')
    """
    return "1 point" if number == 1 else f"{number:g} points"
