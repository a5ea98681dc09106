"""``mlcourse grade``: mark a batch, several files at once, and never the same file twice."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

import mlcourse.exercises
from mlcourse.teaching.checks.stored import load, save
from mlcourse.teaching.marking.reports import summary, write_reports
from mlcourse.teaching.marking.scheme import read_scheme
from mlcourse.teaching.marking.submissions import (
    Submission,
    code_cells,
    open_submissions,
    read_notebook,
)
from mlcourse.teaching.running.submission import Result, Scheme, mark


def grade(source: Path, sheet: Path, key: Path | None, out: Path, jobs: int, timeout: float) -> str:
    """Grade every file in `source`, write the reports to `out`, and return a summary."""
    scheme = read_scheme(sheet, key)
    if source.resolve().is_relative_to(out.resolve()) and source.is_dir():
        inside = source.resolve().relative_to(out.resolve()).parts
        if not inside or inside[0] == "feedback":
            raise ValueError(f"The reports would land among the submissions. Change --out {out}.")
    skip = [] if source.resolve().is_relative_to(out.resolve()) else [out]
    with open_submissions(source, skip) as submissions:
        if not submissions:
            raise ValueError(f"{source} holds no files. Put the students' notebooks there.")
        batch = Batch(scheme, out / ".graded", timeout)
        results = asyncio.run(batch.run(submissions, jobs))
    kept = write_reports(out, sheet.stem, list(scheme.answers), results)
    return summary(out, list(scheme.answers), results, batch.reused, kept)


class Batch:
    """Marks submissions, and saves each result at once, so that a rerun can take it up."""

    def __init__(self, scheme: Scheme, saved: Path, timeout: float) -> None:
        self.scheme, self.saved, self.timeout = scheme, saved, timeout
        self.reused = 0
        saved.mkdir(parents=True, exist_ok=True)
        # A result holds only while the sheet, the key, the checks and the grader stay the same.
        self.digest = hashlib.sha256(repr(scheme).encode())
        for folder in (Path(mlcourse.exercises.__file__).parent, Path(__file__).parents[1]):
            for path in sorted(folder.rglob("*.py")):
                self.digest.update(path.read_bytes())

    async def run(self, submissions: list[Submission], jobs: int) -> dict[str, Result]:
        """Return each student's result, in the order given."""
        results, waiting = {}, iter(submissions)

        async def work() -> None:
            for submission in waiting:
                results[submission.student] = await self.result_of(submission)
                bar.update()

        with tqdm(total=len(submissions), desc="Grading", unit="file") as bar:
            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(min(jobs, len(submissions))):
                        group.create_task(work())
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        return {submission.student: results[submission.student] for submission in submissions}

    async def result_of(self, submission: Submission) -> Result:
        """Take up the saved result for this very file, or else mark it."""
        try:
            content = submission.read()
            cells = code_cells(read_notebook(content, submission.ending))
        except ValueError as error:
            return Result(notes=[str(error)], readable=False)
        digest = self.digest.copy()
        digest.update(submission.student.encode() + b"\0" + content)
        path = self.saved / f"{digest.hexdigest()[:32]}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):  # not saved, or not usable
            result = Result(**load(path)["result"])
            if result.timeout is None or result.timeout >= self.timeout:
                self.reused += 1
                return result
        result = await mark(cells, self.scheme, self.timeout)
        save(path, {"result": asdict(result)})
        return result
