"""Watch a student's code run, and stop it if it will not end, without signals or threads.

One call into compiled code, such as ``sum(itertools.count())``, cannot be stopped from here.
"""

import inspect
import os
import sys
import time
import traceback
import tracemalloc
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from mlcourse.exercises.running.bytecode import Place, jumps_on_the_spot, place_of

# The clock counts only lines that have run before, so a slow import or a first compilation is
# free. It counts the processor's time, so a busy computer stops nobody's answer.
MAX_SECONDS = 10
MAX_SECONDS_WAITING = 60  # for a loop that sleeps, and so takes none of the processor's time
MAX_BYTES = 128 * 2**20
INSPECT_EVERY = 0.02
# Counting memory slows Python down, so a loop that takes hardly any is weighed only now and then.
WEIGH_FOR, REST_FOR, HARDLY_ANY = 0.1, 0.4, 2**20
processor_time = time.monotonic if sys.platform == "emscripten" else time.process_time
NOT_THE_STUDENTS = tuple(
    f"{folder}{os.sep}" for folder in (Path(inspect.__file__).parent, Path(__file__).parents[2])
)


class Stopped(BaseException):
    """Raised inside the student's code. Its argument is "time", "memory" or "depth"."""


@lru_cache(maxsize=4096)
def is_students(filename: str) -> bool:
    """Say whether a file is neither Python's, nor a library's, nor this package's."""
    return not (filename.startswith((*NOT_THE_STUDENTS, "<frozen")) or "-packages" in filename)


class Scales:
    """Counts the memory that a loop takes."""

    def __init__(self) -> None:
        self._was_on = tracemalloc.is_tracing()
        self._bytes_before: int | None = None
        self._next_change = 0.0

    def growth(self, seconds: float, slow_line: bool) -> int:
        """Return the bytes taken since the weighing began, `seconds` into the loop."""
        if self._bytes_before is None:
            if seconds >= self._next_change or slow_line:  # It may be slow because it doubles.
                tracemalloc.start()
                self._bytes_before = tracemalloc.get_traced_memory()[0]
                self._next_change = seconds + WEIGH_FOR
            return 0
        grown = tracemalloc.get_traced_memory()[0] - self._bytes_before
        if grown < HARDLY_ANY and seconds >= self._next_change and not slow_line:
            self.put_away()
            self._next_change = seconds + REST_FOR
        return grown

    def put_away(self) -> None:
        """Stop weighing."""
        self._bytes_before = None
        if not self._was_on:
            tracemalloc.stop()


class Watchdog:
    """A context in which one call of the student's function is traced.

    Afterwards `reached` holds where each line that ran begins, `last_line` the last of them, and
    `variables` those of the outermost function when it ended.
    """

    def __init__(self) -> None:
        self.reached: set[Place] = set()
        self.last_line = ("", 0)
        self.variables: dict[str, Any] = {}
        self.reason = ""
        self._depth = 0
        self._seconds = 0.0
        self._repeat_began: float | None = None
        self._next_inspection = INSPECT_EVERY

    def __enter__(self) -> "Watchdog":
        # Stop short of Python's own limit, which would end the tracing itself.
        self._max_depth = sys.getrecursionlimit() - len(list(traceback.walk_stack(None))) - 60
        self._scales = Scales()
        self._began = processor_time()
        self._previous = sys.gettrace()
        sys.settrace(self.on_call)
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any) -> None:
        sys.settrace(self._previous)
        self._scales.put_away()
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
        """Time a line. Once a limit has been passed, every line raises, also in a handler."""
        if event == "return":
            self._depth -= 1
            if self._depth == 0:
                self.variables = dict(frame.f_locals)
                self.last_line = (frame.f_code.co_filename, frame.f_lineno)
        elif event != "exception":
            self.reason = self.reason or self._limit_passed(place_of(frame))
            if self.reason:
                # Python forgets its tracer when the tracer raises, and drops this object.
                frame.f_trace = TraceAgain(self, frame)  # type: ignore[assignment]
                raise Stopped(self.reason)

    def _limit_passed(self, place: Place) -> str:
        now = time.monotonic()
        last_line_took = 0.0 if self._repeat_began is None else now - self._repeat_began
        self._seconds += last_line_took
        if place in self.reached:
            self._repeat_began = now
        else:
            self._repeat_began = None
            self.reached.add(place)
        if self._depth > self._max_depth:
            return "depth"
        if self._seconds < self._next_inspection:
            return ""
        self._next_inspection = self._seconds + INSPECT_EVERY
        if self._scales.growth(self._seconds, last_line_took > INSPECT_EVERY / 2) > MAX_BYTES:
            return "memory"
        working = min(self._seconds, processor_time() - self._began)
        return "time" if working > MAX_SECONDS or self._seconds > MAX_SECONDS_WAITING else ""


class TraceAgain:
    """Turns tracing back on when it is dropped, so that a bare ``except`` gains nothing."""

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self.watchdog, self.frame = watchdog, frame

    def __del__(self) -> None:
        sys.settrace(self.watchdog.on_call)
        self.frame.f_trace = self.watchdog.on_line
