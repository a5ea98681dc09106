"""Pass on what a reader's code prints, line by line, while it runs."""

import io
import sys
import traceback
from collections.abc import Callable

MAX_PRINTED_LINES = 100
MAX_LINE_LENGTH = 500
Show = Callable[[int, str], None]


class Printer(io.TextIOBase):
    """A stream that gives `show` each line, with the number of the line of `file` behind it."""

    def __init__(self, file: str, show: Show) -> None:
        self.file, self.show = file, show
        self.shown = 0
        self.line_number = 0
        self.unfinished = ""

    def write(self, text: str) -> int:
        if self.shown > MAX_PRINTED_LINES:
            return len(text)
        frames = traceback.walk_stack(sys._getframe())
        numbers = (number for frame, number in frames if frame.f_code.co_filename == self.file)
        self.line_number = next(numbers, 0)
        *lines, unfinished = (self.unfinished + text).split("\n")
        self.unfinished = unfinished[: MAX_LINE_LENGTH + 1]
        for line in lines:
            self._pass_on(line)
        return len(text)

    def finish(self) -> None:
        """Pass on a last line that was never ended."""
        if self.unfinished:
            self._pass_on(self.unfinished)

    def _pass_on(self, line: str) -> None:
        if len(line) > MAX_LINE_LENGTH:
            line = line[:MAX_LINE_LENGTH] + " …"
        if self.shown < MAX_PRINTED_LINES:
            self.show(self.line_number, line)
        elif self.shown == MAX_PRINTED_LINES:
            self.show(0, f"(Only the first {MAX_PRINTED_LINES} printed lines are shown.)")
        self.shown += 1
