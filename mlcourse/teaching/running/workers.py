"""Grade in worker processes, one submission each at a time.

A worker is the grader's own: it holds the key, and judges what its kernel sends. It is a process
and not a thread because judging uses a whole core, and redirects printing.
"""

import asyncio
import atexit
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from mlcourse.teaching.running.launcher import STEADY, Launcher, python_running
from mlcourse.teaching.running.lifeline import end_with_the_parent, take_the_pipes
from mlcourse.teaching.running.master import run_master
from mlcourse.teaching.running.proof import breaches
from mlcourse.teaching.running.results import UNFINISHED, Result, Scheme, Verdict
from mlcourse.teaching.running.sandbox.paths import readable
from mlcourse.teaching.running.submission import Job, run_submission

Value = TypeVar("Value")
REMEDY = (
    "Grade on Linux, or on Windows inside WSL2. Or add --no-sandbox, which runs your students' "
    "code with your own permissions: then use an account or a virtual machine that holds nothing "
    "private."
)


class WorkerLost(RuntimeError):
    """A worker ended before it had answered."""


async def mark(
    cells: dict[int, str],
    scheme: Scheme,
    timeout: float,
    own_files: dict[str, bytes] | None = None,
    sandbox: bool = True,
    keep_outputs: Collection[int] = (),
) -> Result:
    """Grade a notebook, given its code cells under their numbers.

    `timeout` is the seconds for one cell. `own_files` are laid beside the notebook, over the
    scheme's. The result has the outputs of the cells whose numbers are in `keep_outputs`.
    """
    job = Job(cells, scheme, timeout, own_files or {}, sandbox, tuple(keep_outputs))
    try:
        return await in_worker(run_submission, job)
    except WorkerLost:
        verdicts = dict.fromkeys(scheme.answers, Verdict(False, UNFINISHED, stopped=True))
        note = "The grader's own process ended on this notebook. Run the command again."
        return Result(verdicts, [note], timeout=0)  # With that limit, no later run reuses it.


async def record_master(cells: dict[int, str], folder: Path) -> dict[str, Any]:
    """Run a master's cells in its folder. Return its "exercises", and their "private" code."""
    return await in_worker(run_master, cells, folder.resolve(), dict(os.environ))


def require_sandbox(private: Iterable[Path] = ()) -> None:
    """Prove that kernels are confined, and cannot read the `private` paths, or raise an error."""
    if problem := sandbox_problem():
        raise RuntimeError(f"Submissions cannot be confined here: {problem} {REMEDY}")
    for path in [*private, Path(tempfile.gettempdir())]:
        for folder in readable():
            if path.resolve().is_relative_to(folder.resolve()):
                raise ValueError(
                    f"{path} lies inside {folder}, which is part of Python, so submissions could "
                    "read it. Move it elsewhere."
                )


def sandbox_works() -> bool:
    """Say whether kernels can be confined here."""
    return not sandbox_problem()


@cache
def sandbox_problem() -> str:
    """Try the sandbox, and say what is wrong with it, if anything."""
    if sys.platform not in ("linux", "darwin"):
        return "this system has no sandbox that we can use."
    try:
        found = asyncio.run(in_worker(breaches, True))
    except (RuntimeError, OSError) as error:
        return str(error).rstrip(".") + "."
    return f"in a trial, a kernel could {', '.join(found)}." if found else ""


class Worker:
    """A process that calls the functions that it is sent, each with its `Launcher`."""

    def __init__(self) -> None:
        self.scratch = tempfile.mkdtemp(prefix="mlcourse")
        self.process = subprocess.Popen(
            [*python_running(__name__), self.scratch],
            env=os.environ | STEADY,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the program, which then ends its workers.
        )
        atexit.register(self.end)

    def call(self, function: Callable[..., Value], arguments: tuple[Any, ...]) -> Value:
        """Wait for a function's result, and raise what it raises."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((function, arguments), self.process.stdin)
            self.process.stdin.flush()
            result, error = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerLost("One of the grader's processes ended. Try fewer --jobs.") from None
        if error:
            raise error
        return result

    def end(self) -> None:
        """Kill the process. Its kernel ends with it."""
        self.process.kill()
        self.process.wait()
        with suppress(RecursionError):
            shutil.rmtree(self.scratch, ignore_errors=True)


IDLE: list[Worker] = []


async def in_worker(function: Callable[..., Value], *arguments: Any) -> Value:
    """Call a function in a worker that is idle, or else in a new one."""
    worker = IDLE.pop() if IDLE else Worker()
    try:
        result = await asyncio.to_thread(worker.call, function, arguments)
    except BaseException:  # also when the task is cancelled, as by Ctrl-C
        worker.end()
        raise
    IDLE.append(worker)
    return result


def main() -> None:
    """Be a worker, until the program ends."""
    requests, replies = take_the_pipes()
    end_with_the_parent()
    launcher = Launcher(Path(sys.argv[1]))
    while requests.peek(1):
        function, arguments = pickle.load(requests)
        try:
            pickle.dump((function(launcher, *arguments), None), replies)
        except (ValueError, OSError, RuntimeError) as error:
            pickle.dump((None, error), replies)
        replies.flush()
