"""Run a class's notebooks, several at once, and never the same one twice."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from nbformat import NotebookNode
from tqdm import tqdm

import mlcourse.exercises
import mlcourse.teaching
from mlcourse.teaching.checks.stored import load, save
from mlcourse.teaching.marking.answers import answer_cells, pieces_of, was_never_run
from mlcourse.teaching.marking.students import OwnFile, Student
from mlcourse.teaching.marking.submissions import code_cells, read_notebook
from mlcourse.teaching.marking.work import Work, best_of, fingerprint, own_modules
from mlcourse.teaching.running.results import Result, Scheme
from mlcourse.teaching.running.workers import mark
from mlcourse.teaching.written import written_tasks


@dataclass(frozen=True)
class Settings:
    """How the notebooks are run."""

    jobs: int
    timeout: float
    sandbox: bool


def saved_result(path: Path) -> Result:
    """Open one file of the grader's record."""
    return Result.from_saved(load(path)["result"])


class Batch:
    """Marks submissions, and saves each result at once, so that a rerun can take it up."""

    def __init__(
        self, sheet: NotebookNode, scheme: Scheme, settings: Settings, record: Path
    ) -> None:
        self.sheet, self.scheme, self.settings, self.record = sheet, scheme, settings, record
        self.written = written_tasks(sheet)
        self.reused = 0
        record.mkdir(parents=True, exist_ok=True)
        # A result holds only while the sheet, the key, the checks and the grader stay the same.
        described = (replace(scheme, files={}), list(scheme.files), settings.sandbox)
        self.digest = hashlib.sha256(repr(described).encode())
        for content in scheme.files.values():
            self.digest.update(content)
        for part in (mlcourse.exercises, mlcourse.teaching):
            for path in sorted(Path(part.__path__[0]).rglob("*.py")):
                self.digest.update(path.read_bytes())

    async def run(self, students: list[Student]) -> list[Work]:
        """Return each student's work, in the order given."""
        works, waiting = {}, iter(students)

        async def take_turns() -> None:
            for student in waiting:
                attempts = [await self.work_of(student, own) for own in student.notebooks]
                works[student.name] = best_of(attempts)
                bar.update()

        with tqdm(total=len(students), desc="Grading", unit="student") as bar:
            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(min(self.settings.jobs, len(students))):
                        group.create_task(take_turns())
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        return [works[student.name] for student in students]

    async def work_of(self, student: Student, own: OwnFile) -> Work:
        """Mark one notebook, and take its written answers."""
        try:
            notebook = read_notebook(own.file.read(), own.name.suffix.lower())
        except ValueError as error:
            unread = Result(notes=[str(error)], remarks=[str(error)], readable=False)
            return Work(student, own, unread)
        modules = own_modules(student, own)
        cells_of = answer_cells(notebook, self.sheet, self.written)
        in_answers = [number for numbers in cells_of.values() for number in numbers]
        unrun = [number for number in in_answers if was_never_run(notebook.cells[number - 1])]
        result = await self.result_of(student, code_cells(notebook), modules, unrun)
        work = Work(student, own, result, fingerprint=fingerprint(notebook, self.sheet, modules))
        for task, numbers in cells_of.items():
            work.answers[task] = pieces_of(notebook, numbers, result.outputs)
        return work

    async def result_of(
        self, student: Student, cells: dict[int, str], modules: dict[str, bytes], unrun: list[int]
    ) -> Result:
        """Take up the saved result for this very code, or else run it."""
        timeout, sandbox = self.settings.timeout, self.settings.sandbox
        digest = self.digest.copy()
        digest.update(ascii((student.name, cells, modules, unrun)).encode())
        path = self.record / f"{digest.hexdigest()[:32]}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):  # not saved, or not usable
            result = saved_result(path)
            if result.timeout is None or result.timeout >= timeout:
                self.reused += 1
                return result
        result = await mark(
            cells, self.scheme, timeout, own_files=modules, sandbox=sandbox, keep_outputs=unrun
        )
        save(path, {"result": asdict(result)})
        return result
