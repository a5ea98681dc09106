"""The grader's end of a kernel: a Python process that runs one notebook's cells.

Nothing here waits for ever. Past its deadline a kernel is interrupted, and soon after it is killed.
"""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Self

from mlcourse.teaching.running import messages
from mlcourse.teaching.running.messages import Garbled, Message
from mlcourse.teaching.running.results import Output

#: Seconds for a kernel to start and import its packages, and to give way to an interrupt.
START_UP, GRACE = 300, 3
LOOK_EVERY = 0.1


@dataclass(frozen=True)
class CellRun:
    """How a cell went."""

    errors: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  #: the details of a syntax error
    outputs: list[Output] = field(default_factory=list)
    late: bool = False


class Kernel:
    """A started process, with the pipes to it and from it. Leaving its context kills it."""

    def __init__(self, pid: int, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.pid, self.requests, self.replies = pid, requests, replies
        self.deadline = math.inf
        self.max_bytes = messages.MAX_BYTES
        self.lost = False
        self._closed = threading.Event()
        self._guard = threading.Thread(target=self._keep_the_deadline, daemon=True)

    def __enter__(self) -> Self:
        self._guard.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._closed.set()
        self._guard.join()
        self.kill()
        self.replies.close()
        with suppress(OSError):
            self.requests.close()

    @property
    def late(self) -> bool:
        """Whether the deadline has passed."""
        return time.monotonic() > self.deadline

    def allow(self, seconds: float) -> None:
        """Set the deadline."""
        self.deadline = time.monotonic() + seconds

    def set_up(self, folder: Path, imports: Sequence[str], confined_to: Path | None) -> None:
        """Make it ready for a submission. Raise RuntimeError if that fails."""
        self.allow(START_UP)
        own = str(confined_to) if confined_to else None
        try:
            reply = self.ask("set_up", folder=str(folder), imports=imports, confined_to=own)
        except Garbled:
            raise RuntimeError("A kernel could not be started. Try fewer --jobs.") from None
        if "error" in reply:
            raise RuntimeError(reply["error"])
        self.deadline = math.inf

    def ask(self, what: str, **arguments: object) -> Message:
        """Send a request, and return the next message. Raise `Garbled` if none comes."""
        try:
            messages.send(self.requests, {"do": what, **arguments})
            return messages.receive(self.replies, self.max_bytes)
        except (OSError, Garbled):
            self.kill()
            raise Garbled from None

    def run(
        self,
        what: str,
        timeout: float,
        on_check: Callable[[Message], Message] | None = None,
        **arguments: object,
    ) -> CellRun:
        """Have some of the student's code run. `on_check` judges each answer that it offers."""
        self.allow(timeout)
        try:
            reply = self.ask(what, **arguments)
            while on_check and "check" in reply:
                reply = self.ask("resume", **on_check(reply))
            outputs = messages.require(reply.get("outputs"), list)[: messages.MAX_ITEMS]
            return CellRun(
                messages.read_texts(reply.get("errors")),
                messages.read_details(reply.get("unreadable")),
                [messages.read_output(output) for output in outputs],
                self.late,
            )
        except Garbled:
            self.kill()
            return CellRun(late=self.late)
        finally:
            self.deadline = math.inf

    def kill(self) -> None:
        """End the process, and any that it began."""
        self.lost = True
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(self.pid, signal.SIGTERM)
            else:
                os.killpg(self.pid, signal.SIGKILL)

    def _keep_the_deadline(self) -> None:
        while not self._closed.wait(LOOK_EVERY):
            overdue = time.monotonic() - self.deadline
            if overdue > GRACE or (overdue > 0 and sys.platform == "win32"):
                self.kill()
            elif overdue > 0:
                with suppress(OSError):
                    os.kill(self.pid, signal.SIGINT)
