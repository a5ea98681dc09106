"""Keep what an answer prints, warns of or asks for away from the screen."""

import builtins
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import numpy as np

from mlcourse.exercises.feedback import NotYet

MAX_PRINTED_LINES, MAX_LINE_LENGTH = 40, 200


class Nowhere(io.TextIOBase):
    """A stream that drops what is printed to it."""

    def write(self, text: str) -> int:
        return len(text)


class FirstLines(io.TextIOBase):
    """A stream that keeps the beginning of what is printed to it."""

    def __init__(self) -> None:
        self.lines = [""]
        self.cut = False

    def write(self, text: str) -> int:
        room = MAX_PRINTED_LINES - len(self.lines) + 1
        if not room:
            self.cut = self.cut or bool(text)
            return len(text)
        lines = (self.lines.pop() + text).split("\n", room)
        self.lines += [line[: MAX_LINE_LENGTH + 1] for line in lines]
        self.cut = len(lines) > room and bool(lines[room])
        return len(text)

    def shortened(self) -> str:
        """Return the lines that were kept, with ... wherever something was left out."""
        lines = [
            line[:MAX_LINE_LENGTH] + " ..." if len(line) > MAX_LINE_LENGTH else line
            for line in self.lines[:MAX_PRINTED_LINES]
        ]
        return "\n".join([*lines, "..."] if self.cut else lines).rstrip()


def no_input(prompt: object = "") -> str:
    """Stand in for ``input``, which would wait for ever."""
    raise NotYet(
        "Your function waits for something to be typed.",
        notice="It calls input().",
        hint="All that it needs comes in through its parameters.",
    )


@contextmanager
def quietly() -> Iterator[None]:
    """Hide printing and warnings, and refuse to wait for the keyboard."""
    ask, builtins.input = builtins.input, no_input
    try:
        with (
            redirect_stdout(Nowhere()),
            redirect_stderr(Nowhere()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        builtins.input = ask
