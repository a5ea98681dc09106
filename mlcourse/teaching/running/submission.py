"""Run one submission, and decide what it has earned."""

import ast
import json
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlcourse.teaching.checks.recorded import Record
from mlcourse.teaching.checks.stored import save
from mlcourse.teaching.running.kernel import Kernel, start_kernel
from mlcourse.teaching.running.probe import HELD_BACK, UNFINISHED
from mlcourse.teaching.tasks import check_calls, parse

Event = dict[str, Any]
MAX_KERNELS = 4
SET_UP = (
    "get_ipython().probe = __import__('mlcourse.teaching.running.probe', fromlist=['Probe'])"
    ".Probe(get_ipython(), {!r})"
)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Scheme:
    """All that a mark depends on, besides the submission."""

    answers: dict[str, str]  #: each check's name, and the sheet's name for its answer
    imports: list[str]
    files: dict[str, bytes]  #: what the sheet expects to find beside it
    exercises: list[Record] = field(default_factory=list)
    allowed: dict[str, list[str]] = field(default_factory=dict)  #: what the teacher's answers use


@dataclass
class Result:
    """A submission's verdicts, the notes for a teacher, and what went wrong in its cells."""

    verdicts: dict[str, Event] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    timeout: float | None = None  #: the limit, if a cell reached it
    readable: bool = True

    def passed(self, name: str) -> bool:
        """Say whether a task earned its mark."""
        return self.verdicts.get(name, {}).get("passed", False)


async def mark(cells: dict[int, str], scheme: Scheme, timeout: float) -> Result:
    """Grade a notebook, given its code cells under their numbers."""
    marking = Marking(dict(cells), scheme, timeout)
    for _ in range(MAX_KERNELS):
        with tempfile.TemporaryDirectory(prefix="mlcourse", ignore_cleanup_errors=True) as folder:
            if await marking.attempt(Path(folder)):
                break
    else:
        marking.result.notes.append(f"Given up after {MAX_KERNELS} kernels.")
    return marking.conclude()


class Marking:
    """One submission's run, which goes on in a new kernel if a cell takes the old one with it."""

    def __init__(self, cells: dict[int, str], scheme: Scheme, timeout: float) -> None:
        self.cells, self.scheme, self.timeout = cells, scheme, timeout
        self.called = {name for source in cells.values() for name, _ in check_calls(source)}
        self.events: dict[tuple[str, str], Event] = {}
        self.result = Result()

    async def attempt(self, folder: Path) -> bool:
        """Run the cells from the top, and say whether the kernel lasted."""
        scheme, work, log = self.scheme, folder / "work", folder / "log"
        work.mkdir()
        log.touch()
        for name, content in scheme.files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(content)
        job = {"names": list(scheme.answers), "imports": scheme.imports, "log": str(log)}
        save(folder / "job", job | {"exercises": scheme.exercises})
        with log.open(encoding="utf-8", errors="replace") as self.log:
            set_up = SET_UP.format(str(folder / "job"))
            async with start_kernel(work, set_up, scheme.imports) as kernel:
                return await self.run_cells(kernel)

    async def run_cells(self, kernel: Kernel) -> bool:
        """Run the cells for as long as a mark can change."""
        answers = self.scheme.answers
        mentions = {
            name: [n for n, source in self.cells.items() if words(code) & words(source)]
            for name, code in answers.items()
        }
        last_check = max([n for n, source in self.cells.items() if "check" in source], default=0)
        for number, source in list(self.cells.items()):
            if all(
                (name, "call") in self.events and number > max([last_check, *mentions[name]])
                for name in self.unsettled()
            ):
                break
            await self.run(kernel, source, f"Cell {number}")
            if kernel.late or kernel.lost:  # In another kernel, only its definitions will run.
                kept = [ast.unparse(s) for s in parse(source).body if isinstance(s, DEFINITIONS)]
                self.cells[number] = "\n".join(kept) if "\n".join(kept) != source else ""
            # With no call to wait for, take the answer before the name is used for something else.
            now = [n for n in self.unsettled() if n not in self.called and number in mentions[n]]
            if not await self.by_name(kernel, now):
                return False
        return await self.by_name(kernel, self.unsettled())

    async def by_name(self, kernel: Kernel, names: list[str]) -> bool:
        """Judge answers under the sheet's names for them, and say whether the kernel lasted."""
        for name in names:
            endless = any(e["summary"] == UNFINISHED for e in self.events_of(name))
            if not endless and not kernel.lost:
                source = f"get_ipython().probe.by_name({name!r}, {self.scheme.answers[name]!r})"
                await self.run(kernel, source, f"The answer to {name}")
        return not kernel.lost

    async def run(self, kernel: Kernel, source: str, title: str) -> None:
        """Run one cell, and take in what the probe logged meanwhile."""
        errors = [await kernel.run(source, self.timeout)]
        if kernel.late:
            self.result.timeout = self.timeout
            self.result.notes.append(f"{title} was stopped after {self.timeout:g} s.")
        elif kernel.lost:
            self.result.notes.append(f"{title} killed the kernel.")
        for line in self.log.readlines():
            try:
                event = json.loads(line)
            except ValueError:  # The kernel died in the middle of the line.
                continue
            if "error" in event:
                errors.append(event["error"])
            elif not self.events.get((event["task"], event["taken"]), {}).get("passed"):
                self.events[event["task"], event["taken"]] = event
        if any(errors) and not kernel.late:
            self.result.errors.append(f"{title} failed with {next(filter(None, errors))[:200]}")

    def events_of(self, name: str) -> list[Event]:
        """List a task's verdicts. The one that counts comes first."""
        return [self.events[name, how] for how in ("call", "name") if (name, how) in self.events]

    def unsettled(self) -> list[str]:
        """List the tasks that have not earned their mark yet."""
        return [
            n for n in self.scheme.answers if not any(e["passed"] for e in self.events_of(n)[:1])
        ]

    def conclude(self) -> Result:
        """Pick each task's verdict, and add the notes."""
        result, notes = self.result, self.result.notes
        for name, code in self.scheme.answers.items():
            if not (events := self.events_of(name)):
                notes.append(f"{name}: found no check call, and nothing called {code}.")
                continue
            verdict = result.verdicts[name] = events[0]
            uses = [u for u in verdict["uses"] if u not in self.scheme.allowed.get(name, [])]
            if verdict["passed"] and uses:
                notes.append(f"{name}: may hand the task to the library ({', '.join(uses)}).")
            elif verdict["summary"] == HELD_BACK:
                notes.append(f"{name}: passes the sheet's cases, but not the key's.")
            elif events[-1]["passed"] and not verdict["passed"]:
                notes.append(f"{name}: fails at its check call, but a later {code} would pass.")
        result.errors = list(dict.fromkeys(result.errors))
        if self.unsettled():  # A failing cell needs a look only if it may have cost a mark.
            notes += [f"{error.rstrip('.')}." for error in result.errors[:3]]
        result.notes = list(dict.fromkeys(notes))
        return result


def words(code: str) -> set[str]:
    """Return the names that occur in some code."""
    return set(re.findall(r"\w+", code))
