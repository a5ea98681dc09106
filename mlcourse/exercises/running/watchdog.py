"""Watch a student's code run, and stop it if it will not end, without signals or threads.

One call into compiled code, such as ``sum(itertools.count())``, cannot be stopped from here.
"""

import dis
import inspect
import os
import sys
import time
import traceback
import tracemalloc
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

# A right answer needs a few thousand lines. The clock is for loops whose every line is slow. It
# counts only lines that have run before, so a slow import or a first compilation is free.
MAX_LINES = 300_000
MAX_SECONDS = 30
MAX_BYTES = 128 * 2**20
# Counting memory slows Python down, so it begins only when a loop has run for this long.
SECONDS_UNWEIGHED = 0.02
NOT_THE_STUDENTS = tuple(
    f"{folder}{os.sep}" for folder in (Path(inspect.__file__).parent, Path(__file__).parents[2])
)


class Stopped(BaseException):
    """Raised inside the student's code. Its argument is "time", "memory" or "depth"."""


@lru_cache(maxsize=4096)
def is_students(filename: str) -> bool:
    """Say whether a file is neither Python's, nor a library's, nor this package's."""
    return not (filename.startswith((*NOT_THE_STUDENTS, "<frozen")) or "-packages" in filename)


@lru_cache(maxsize=256)
def jumps_on_the_spot(code: CodeType) -> bool:
    """Say whether the code has a loop of one instruction, which Python reports as no line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


class Watchdog:
    """A context in which one call of the student's function is traced.

    Afterwards `reached` holds where each line that ran begins, `last_line` the last of them, and
    `variables` those of the outermost function when it ended.
    """

    def __init__(self) -> None:
        self.reached: set[tuple[CodeType, int]] = set()
        self.last_line = ("", 0)
        self.variables: dict[str, Any] = {}
        self.reason = ""
        self._lines = self._depth = 0
        self._seconds = 0.0
        self._repeat_began: float | None = None
        self._bytes_before: int | None = None

    def __enter__(self) -> "Watchdog":
        # Stop short of Python's own limit, which would end the tracing itself.
        self._max_depth = sys.getrecursionlimit() - len(list(traceback.walk_stack(None))) - 60
        self._was_weighing = tracemalloc.is_tracing()
        self._previous = sys.gettrace()
        sys.settrace(self.on_call)
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any) -> None:
        sys.settrace(self._previous)
        if not self._was_weighing:
            tracemalloc.stop()
        if self.reason and error is None:
            raise Stopped(self.reason)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Begin to follow a function, if it is the student's."""
        if not is_students(frame.f_code.co_filename):
            return None
        self._depth += 1
        if jumps_on_the_spot(frame.f_code):
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        """Count a line. Once a limit has been passed, every line raises, also in a handler."""
        if event == "return":
            self._depth -= 1
            if self._depth == 0:
                self.variables = dict(frame.f_locals)
                self.last_line = (frame.f_code.co_filename, frame.f_lineno)
        elif event != "exception":
            self.reason = self.reason or self._limit_passed((frame.f_code, frame.f_lasti))
            if self.reason:
                # Python forgets its tracer when the tracer raises, and drops this object.
                frame.f_trace = TraceAgain(self, frame)  # type: ignore[assignment]
                raise Stopped(self.reason)

    def _limit_passed(self, place: tuple[CodeType, int]) -> str:
        now = time.monotonic()
        if self._repeat_began is not None:
            self._seconds += now - self._repeat_began
        self._repeat_began = now if place in self.reached else None
        self.reached.add(place)
        self._lines += 1
        if self._seconds > SECONDS_UNWEIGHED:
            if self._bytes_before is None:
                tracemalloc.start()
                self._bytes_before = tracemalloc.get_traced_memory()[0]
            if tracemalloc.get_traced_memory()[0] - self._bytes_before > MAX_BYTES:
                return "memory"
        if self._depth > self._max_depth:
            return "depth"
        return "time" if self._lines > MAX_LINES or self._seconds > MAX_SECONDS else ""


class TraceAgain:
    """Turns tracing back on when it is dropped, so that a bare ``except`` gains nothing."""

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self.watchdog, self.frame = watchdog, frame

    def __del__(self) -> None:
        sys.settrace(self.watchdog.on_call)
        self.frame.f_trace = self.watchdog.on_line
