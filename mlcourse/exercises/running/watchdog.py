"""Watch a student's code run, and stop it if it will not end.

It is followed line by line, which needs neither signals nor threads, and so works in a browser.
But that makes a plain loop over 30 times slower. So where there is a timer, a long run is left to
go at full speed, and only looked at now and then.

One call into compiled code, such as ``sum(itertools.count())``, cannot be stopped from here.
"""

import inspect
import os
import signal
import sys
import threading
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
FOLLOW_FOR = 0.2
SPARE_FRAMES = 60  # for our own calls, on top of the deepest of the student's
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


def timer_is_free() -> bool:
    """Say whether this Python has a timer that we may use. Browsers and Windows have none."""
    if sys.platform in ("emscripten", "win32"):
        return False
    in_main_thread = threading.current_thread() is threading.main_thread()
    return in_main_thread and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL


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
    `variables` those of the outermost function when it ended. None of the three is whole if the
    run went `on_timer`.
    """

    def __init__(self) -> None:
        self.reached: set[Place] = set()
        self.last_line = ("", 0)
        self.variables: dict[str, Any] = {}
        self.reason = ""
        self.on_timer = False
        self._last_tick = 0.0
        self._depth = 0
        self._seconds = 0.0
        self._repeat_began: float | None = None
        self._next_inspection = INSPECT_EVERY

    def __enter__(self) -> "Watchdog":
        self._caller = sys._getframe(1)
        # Stop short of Python's own limit, which would end the tracing itself.
        self._recursion_limit = sys.getrecursionlimit()
        in_use = len(list(traceback.walk_stack(self._caller)))
        self._max_depth = self._recursion_limit - in_use - SPARE_FRAMES
        self._scales = Scales()
        self._began = processor_time()
        self._previous = sys.gettrace()
        sys.settrace(self.on_call)
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any) -> None:
        if self.on_timer:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            sys.setrecursionlimit(self._recursion_limit)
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
        reason = self._inspect(slow_line=last_line_took > INSPECT_EVERY / 2)
        if not reason and self._seconds > FOLLOW_FOR and timer_is_free():
            self._go_on_timer()
        return reason

    def _inspect(self, slow_line: bool) -> str:
        if self._scales.growth(self._seconds, slow_line) > MAX_BYTES:
            return "memory"
        working = min(self._seconds, processor_time() - self._began)
        return "time" if working > MAX_SECONDS or self._seconds > MAX_SECONDS_WAITING else ""

    def _go_on_timer(self) -> None:
        self.on_timer, self._last_tick = True, time.monotonic()
        sys.settrace(None)
        signal.signal(signal.SIGALRM, self._on_tick)
        signal.setitimer(signal.ITIMER_REAL, INSPECT_EVERY, INSPECT_EVERY)

    def _on_tick(self, signal_number: int, frame: FrameType | None) -> None:
        """Look at the limits. Past one, follow the lines again, so that the next one raises."""
        sys.setrecursionlimit(self._recursion_limit + SPARE_FRAMES)  # The code may have used all.
        signal.setitimer(signal.ITIMER_REAL, 0)  # No tick may cut into this one, or a `TraceAgain`.
        now = time.monotonic()
        waited, self._last_tick = now - self._last_tick, now
        self._seconds += waited
        frames = []
        while frame and frame is not self._caller:
            frames.append(frame)
            frame = frame.f_back
        if len(frames) > self._max_depth:
            self.reason = self.reason or "depth"
        self.reason = self.reason or self._inspect(slow_line=waited > 1.5 * INSPECT_EVERY)
        if not self.reason:
            sys.setrecursionlimit(self._recursion_limit)
            signal.setitimer(signal.ITIMER_REAL, INSPECT_EVERY, INSPECT_EVERY)
            return
        sys.settrace(self.on_call)
        for running in frames:
            running.f_trace = self.on_call(running, "call", None)


class TraceAgain:
    """Turns tracing back on when it is dropped, so that a bare ``except`` gains nothing."""

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self.watchdog, self.frame = watchdog, frame

    def __del__(self) -> None:
        sys.settrace(self.watchdog.on_call)
        self.frame.f_trace = self.watchdog.on_line
