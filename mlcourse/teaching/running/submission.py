"""Run one submission, and decide what it has earned."""

import time
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from mlcourse.exercises import Feedback
from mlcourse.teaching.running import messages, source
from mlcourse.teaching.running.judging import is_practical, judge, stays_in_kernel
from mlcourse.teaching.running.kernel import CellRun, Kernel
from mlcourse.teaching.running.launcher import Launcher
from mlcourse.teaching.running.messages import Garbled, Message
from mlcourse.teaching.running.remote import RemoteAnswer
from mlcourse.teaching.running.results import Result, Scheme, Verdict
from mlcourse.teaching.running.tally import AGAIN, CALL, NAME, Tally

MAX_KERNELS = 4
#: A check calls its answer many times, so it may take as long as this many cells.
CELLS_A_CHECK = 4
MAX_ERRORS_NOTED = 3


@dataclass(frozen=True)
class Job:
    """One submission, and how to run it."""

    cells: dict[int, str]  #: its code, under the cells' numbers
    scheme: Scheme
    timeout: float
    own_files: dict[str, bytes]
    sandbox: bool
    keep_outputs: Collection[int]


def run_submission(launcher: Launcher, job: Job) -> Result:
    """Grade a notebook. If a cell takes its kernel with it, go on in a new one."""
    run = Run(job)
    for _ in range(MAX_KERNELS):
        with launcher.start(job.scheme.imports, job.sandbox) as (kernel, folder):
            run.supply(folder)
            run.from_the_top(kernel)
            if not kernel.lost:
                break
    else:
        run.tell_both(f"Given up after {MAX_KERNELS} kernels.")
    return run.conclude()


class Run:
    """All that is known of one submission so far."""

    def __init__(self, job: Job) -> None:
        self.job, self.cells, self.result = job, dict(job.cells), Result()
        records = {record["name"]: record for record in job.scheme.exercises}
        self.tallies = {
            name: Tally(name, code, records.get(name)) for name, code in job.scheme.answers.items()
        }
        self.last_call: dict[str, tuple[int, str]] = {}  # each check's cell, and its answer's code
        for number, cell in self.cells.items():
            self.last_call |= {name: (number, code) for name, code in source.check_calls(cell)}
        self.errors: list[str] = []
        self.unreadable: dict[int, dict[str, str]] = {}

    def supply(self, folder: Path) -> None:
        """Fill a kernel's folder with the students' files, and then this student's own."""
        for name, content in (self.job.scheme.files | self.job.own_files).items():
            try:
                path = (folder / name).resolve()
                path.relative_to(folder)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except (OSError, ValueError):
                if name not in self.job.own_files:
                    raise
                self.tell_both(f"The file {name} could not be put beside the notebook.")

    def from_the_top(self, kernel: Kernel) -> None:
        """Run the cells for as long as a mark can change, or an output is wanted."""
        own = [name for name, tally in self.tallies.items() if not tally.record]
        in_kernel = [name for name in own if stays_in_kernel(name)]
        kernel.run("watch", self.job.timeout, names=list(self.tallies), in_kernel=in_kernel)
        for tally in self.tallies.values():
            tally.tries = 0  # The same answers are about to be offered again.
        last_needed = {name: self._last_needed(tally) for name, tally in self.tallies.items()}
        last_shown = max(self.job.keep_outputs, default=0)
        for number, cell in list(self.cells.items()):
            waiting = [tally for tally in self.tallies.values() if not tally.settled]
            if number > last_shown and all(is_over(t, number, last_needed) for t in waiting):
                break
            self._run_cell(kernel, number)
            # With no call to wait for, take the answer before the name is used for something else.
            for tally in waiting:
                has_call = tally.name in self.last_call or CALL in tally.verdicts
                if not has_call and source.words(tally.code) & source.words(cell):
                    self._take(kernel, tally, NAME)
            if kernel.lost:
                return
        for tally in self.tallies.values():
            if tally.lacked_a_name:
                self._take(kernel, tally, AGAIN)
            if not tally.passed:
                self._take(kernel, tally, NAME)

    def _last_needed(self, tally: Tally) -> int:
        """Return the number of the last cell that may check, or change, a task's answer."""
        telling = source.words(tally.code) | {"check"}
        return max((n for n, cell in self.cells.items() if telling & source.words(cell)), default=0)

    def _run_cell(self, kernel: Kernel, number: int) -> None:
        cell, keep = self.cells[number], number in self.job.keep_outputs
        ran = self._run(kernel, f"Cell {number}", CALL, "run", source=cell, keep=keep)
        if keep:
            self.result.outputs.setdefault(number, ran.outputs)
        if ran.unreadable:
            self.unreadable[number] = ran.unreadable
        if ran.late or kernel.lost:  # In another kernel, only its definitions will run.
            self.cells[number] = source.only_definitions(cell)

    def _take(self, kernel: Kernel, tally: Tally, taken: str) -> None:
        """Have an answer offered without a call: the one of the sheet's name, or the last again."""
        if not (kernel.lost or tally.unfinished or tally.settled):
            code = tally.code if taken == NAME else None
            title = f"The answer to {tally.name}"
            self._run(kernel, title, taken, "offer", name=tally.name, code=code)

    def _run(
        self, kernel: Kernel, title: str, taken: str, what: str, **arguments: object
    ) -> CellRun:
        """Run some of the student's code, judge what it offers, and note what went wrong."""
        checked: set[str] = set()

        def on_check(offer: Message) -> Message:
            return asdict(self._check(kernel, offer, taken, checked))

        ran = kernel.run(what, self.job.timeout, on_check, **arguments)
        if ran.late:
            self.result.timeout = self.job.timeout
            self.tell_both(f"{title} was stopped after {self.job.timeout:g} s.")
        elif kernel.lost:
            self.tell_both(f"{title} killed the kernel.")
        elif ran.errors:
            self.errors.append(f"{title} failed with {ran.errors[0][:200].rstrip('.')}.")
        return ran

    def _check(self, kernel: Kernel, offer: Message, taken: str, checked: set[str]) -> Feedback:
        """Judge one answer, and return what the student's own check would have shown."""
        name = messages.read_text(offer["check"])
        if name not in self.tallies:
            raise Garbled
        tally, uses = self.tallies[name], messages.read_texts(offer.get("uses"))
        if not tally.record and is_practical(name):
            uses = []  # Using the library is the task.
        if kernel.late or tally.settled or not tally.may_try():
            return Feedback(name, tally.settled and not tally.record, "This is judged already.")
        began, cells_deadline = time.monotonic(), kernel.deadline
        seconds = CELLS_A_CHECK * self.job.timeout
        kernel.allow(seconds)
        judgement = judge(name, tally.record, RemoteAnswer(kernel), seconds)
        if kernel.late:
            self.result.timeout = self.job.timeout
            self.tell_both(f"The check of {name} was stopped after {seconds:g} s.")
        # The cell does not pay for a task's first check. It does for more, or a loop had no end.
        now = time.monotonic()
        refund = 0 if name in checked else now - began
        kernel.deadline = max(cells_deadline + refund, now)
        checked.add(name)
        tally.add(taken, judgement._replace(verdict=replace(judgement.verdict, uses=uses)))
        return judgement.told

    def tell_both(self, text: str) -> None:
        """Tell the teacher and the student."""
        self.result.notes.append(text)
        self.result.remarks.append(text)

    def conclude(self) -> Result:
        """Pick each task's verdict, and add the notes."""
        result, scheme = self.result, self.job.scheme
        for name, points in scheme.points.items():
            tally = self.tallies[name]
            if not tally.passed and (number := self._unreadable_cell(tally)):
                summary = f"Python cannot read cell {number}, so nothing in it was run."
                result.verdicts[name] = Verdict(False, summary, self.unreadable[number])
                result.notes.append(f"{name}: cell {number} has a syntax error.")
            else:
                result.verdicts[name] = tally.verdict(points)
                result.notes += tally.notes(scheme.allowed.get(name, []))
        errors = list(dict.fromkeys(self.errors))
        if not all(tally.passed for tally in self.tallies.values()):
            result.notes += errors[:MAX_ERRORS_NOTED]  # One of them may have cost a mark.
        result.notes = list(dict.fromkeys(result.notes + self._about_fetching()))
        result.remarks = list(dict.fromkeys(result.remarks + errors))
        return result

    def _unreadable_cell(self, tally: Tally) -> int | None:
        """Return the cell that was meant to define a task's answer, if it has a syntax error."""
        cells = self.job.cells
        naming = [n for n in self.unreadable if tally.name in source.words(cells[n])]
        call_cell, code = self.last_call.get(tally.name, (max(cells, default=0), tally.code))
        defining = [n for n in cells if n <= call_cell and source.defines(cells[n], code)]
        if defining and defining[-1] in self.unreadable:
            return defining[-1]
        return naming[-1] if naming and tally.counting is None else None

    def _about_fetching(self) -> list[str]:
        code = {f"Cell {number}": cell for number, cell in self.job.cells.items()}
        for name, content in self.job.own_files.items():
            code[name] = content.decode(errors="replace")
        found = {title: source.fetched(text) for title, text in code.items()}
        return [
            f"{title} may fetch our own solution ({text})." for title, text in found.items() if text
        ]


def is_over(tally: Tally, number: int, last_needed: dict[str, int]) -> bool:
    """Say whether no cell from this one on can change a task's verdict."""
    return CALL in tally.verdicts and not tally.lacked_a_name and number > last_needed[tally.name]
