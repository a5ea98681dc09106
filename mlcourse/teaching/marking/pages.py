"""The pages for each student, for the class and for the teacher. None holds a script."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import nbformat
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat.v4 import new_markdown_cell, new_notebook

from mlcourse.exercises.feedback import VERBATIM
from mlcourse.teaching.marking.answers import Piece
from mlcourse.teaching.marking.totals import Grade, TaskMark, in_points
from mlcourse.teaching.running.results import HELD_BACK, NO_ANSWER, UNFINISHED, Verdict
from mlcourse.teaching.written import WrittenTask

MAX_CAUSES = 5
TEMPLATES = Environment(
    loader=PackageLoader("mlcourse.teaching.marking"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Section:
    """One task on a student's page."""

    heading: str
    state: str
    sentences: list[str]
    details: dict[str, str]
    comment: str


@dataclass(frozen=True)
class Tally:
    """How the class did on one checked task."""

    task: str
    passes: int
    share: float
    causes: list[tuple[str, int]]


def render(template: str, **values: Any) -> str:
    """Fill in a template. Half a character, which a damaged notebook may hold, becomes a "?"."""
    text = TEMPLATES.get_template(template).render(verbatim=VERBATIM, in_points=in_points, **values)
    return text.encode(errors="replace").decode()


def score(earned: float, out_of: float | None) -> str:
    """Write a mark, as in "2 of 3 points"."""
    return f"{earned:g} of {in_points(out_of)}" if out_of else in_points(earned)


def section(mark: TaskMark, is_blank: bool) -> Section:
    """Say what a student got for one task, and why."""
    verdict, sentences, state = mark.verdict, [], "written"
    if verdict:
        state = "passed" if verdict.passed else "not-passed"
        sentences.append(verdict.summary)
    if is_blank and not mark.earned:
        sentences.append(NO_ANSWER)
    if mark.by_teacher and verdict:
        sentences.append(f"The check gave {in_points(verdict.points)}. Your teacher set the mark.")
        state = "written"

    if mark.earned is None:
        outcome = "not marked yet" if mark.points else "no points"
    elif verdict and not mark.by_teacher:
        outcome = f"{state.replace('-', ' ')}, {score(mark.earned, mark.points)}"
    else:
        outcome = score(mark.earned, mark.points)
    details = verdict.details if verdict else {}
    return Section(f"{mark.task}: {outcome}", state, sentences, details, mark.comment)


def feedback(template: str, title: str, grade: Grade) -> str:
    """Tell one student their marks. The notes for the teacher never reach the template."""
    result, answers = grade.work.result, grade.work.answers
    sections = []
    for task, mark in grade.marks.items():
        if result.readable or mark.by_teacher or mark.comment:
            sections.append(section(mark, is_blank=answers.get(task) == []))
    return render(
        template,
        title=grade.name,
        sheet=title,
        total=score(grade.total, grade.out_of),
        total_by_teacher=grade.by_teacher,
        comment=grade.comment,
        sections=sections,
        remarks=result.remarks,
        was_run=result.readable,
    )


def feedback_page(title: str, grade: Grade) -> str:
    """Return a student's feedback as a page."""
    return feedback("feedback.html", title, grade)


def feedback_notebook(title: str, grade: Grade) -> str:
    """Return a student's feedback as a notebook of one text cell."""
    html = f"<div>{feedback('feedback_body.html', title, grade)}</div>"
    # In one line it is all HTML to Jupyter, so nothing that a student wrote is read as Markdown.
    cell = new_markdown_cell(html.replace("\r", "").replace("\n", "&#10;"), id="feedback")
    return nbformat.writes(new_notebook(cells=[cell]))


def cause(verdict: Verdict) -> str:
    """Say why a task was not passed, in words that students with the same trouble share."""
    details, summary = verdict.details, verdict.summary
    if "Cause" in details:
        return details["Cause"]
    if "Error" in details:
        return f"The answer stopped with an error: {details['Error'].partition(':')[0]}."
    if summary.startswith("Not attempted"):
        return "Not attempted."
    if summary in (HELD_BACK, UNFINISHED, NO_ANSWER) or verdict.stopped:
        return summary
    return f"No known cause. {details.get('Notice', summary)}"


def tally(task: str, verdicts: list[Verdict]) -> Tally:
    """Count the passes and the commonest causes."""
    causes = Counter(cause(verdict) for verdict in verdicts if not verdict.passed)
    commonest = causes.most_common(MAX_CAUSES)
    if rest := causes.total() - sum(count for _, count in commonest):
        commonest.append(("Other causes.", rest))
    passes = len(verdicts) - causes.total()
    return Tally(task, passes, passes / max(len(verdicts), 1), commonest)


def class_page(title: str, checks: list[str], grades: list[Grade], pages: dict[str, str]) -> str:
    """Show the share that passed each check, and the commonest causes, hardest task first."""
    results = [grade.work.result for grade in grades if grade.work.result.readable]
    tallies = [tally(task, [result.verdicts[task] for result in results]) for task in checks]
    return render(
        "class.html",
        title=f"{title}: the class",
        graded=len(results),
        unread=len(grades) - len(results),
        tallies=tallies,
        hardest_first=sorted(tallies, key=lambda counted: counted.passes),
        grades=grades,
        pages=pages,
    )


def written_page(
    title: str, tasks: list[WrittenTask], grades: list[Grade], pictures: dict[str, list[Piece]]
) -> str:
    """Show every student's answer to each written task, and the pictures that they attached."""
    return render(
        "written.html",
        title=f"{title}: the written answers",
        tasks=tasks,
        grades=grades,
        pictures=pictures,
        score=score,
    )
