"""Run a student's function, and turn whatever goes wrong into a calm explanation."""

import builtins
import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.answer import Answer, Outcome
from mlcourse.exercises.running.bytecode import Place, uses
from mlcourse.exercises.running.errors import meaning
from mlcourse.exercises.running.forms import describe
from mlcourse.exercises.running.habits import Habits, habits_of, quote
from mlcourse.exercises.running.models import as_function, require_model
from mlcourse.exercises.running.values import MAX_CHARACTERS, leaves, plain, show
from mlcourse.exercises.running.watchdog import MAX_SECONDS, Stopped, Watchdog, is_students

NOT_ATTEMPTED = "Not attempted yet. Replace the ... with your own work, and check again."
MAX_PRINTED_LINES, MAX_LINE_LENGTH = 40, 200
MAX_VARIABLE_SIZE = 10_000
SO_STOPPED = "so the check stopped it."
STOPPED = {
    "time": (
        f"Your function was still running after {MAX_SECONDS} seconds",
        "What ends the loop, or the calls, on this case? Does that condition ever change? If it "
        "is only slow, let NumPy do the work of the innermost loop.",
    ),
    "memory": (
        "Your function kept taking more memory",
        "What grows each time round, and what should end that?",
    ),
    "depth": ("Your function kept calling itself", "What should stop it on this case?"),
}


class Attempt:
    """A student's answer, to be called on copies of the arguments, silently and under watch."""

    def __init__(self, answer: Any, parameters: tuple[str, ...], is_model: bool = False) -> None:
        self.answer = answer if isinstance(answer, Answer) else LiveAnswer(answer)
        self.answer.prepare(parameters, is_model)
        self.parameters = parameters
        self.calls = 0
        self.variables: dict[str, Any] = {}  # the function's own, as the last call ended
        self.arguments_of: dict[str, tuple[Any, ...]] = {}  # for each case written out
        self._printing: list[tuple[tuple[Any, ...], str]] = []

    def case(self, *arguments: Any) -> str:
        """Write out the arguments under their names."""
        text = show(arguments, self.parameters)
        self.arguments_of[text] = arguments
        return text

    def printed(self, case: str) -> str:
        """Return what the answer printed when it was first given a case that is written out."""
        texts = (text for given, text in self._printing if show(given, self.parameters) == case)
        return next(texts, "")

    def __call__(self, *arguments: Any) -> Any:
        """Return the function's result as plain lists and numbers, or raise `NotYet`."""
        outcome = self.answer.call(arguments)
        if outcome.printed:
            self._printing.append((arguments, outcome.printed))
        if outcome.fault:
            if outcome.fault.summary != NOT_ATTEMPTED:
                outcome.fault.add("Case", self.case(*arguments))
            raise outcome.fault
        self.calls += 1
        self.variables = outcome.variables
        return outcome.result


class LiveAnswer(Answer):
    """An answer that lives in this process."""

    def __init__(self, given: Any) -> None:
        self.given = self.function = given
        self.code = getattr(given, "__code__", None)
        self.parameters: tuple[str, ...] = ()
        self.calls = 0
        self.reached: set[Place] = set()  # the lines run, over all the calls
        self.followed_every_line = True

    def prepare(self, parameters: tuple[str, ...], is_model: bool) -> None:
        self.parameters = parameters
        if self.given is None or self.given is ...:
            raise NotYet(NOT_ATTEMPTED)
        if is_model:
            require_model(self.given)
            self.function = as_function(self.given)
            self.code = getattr(self.given.predict, "__code__", None)
        else:
            require_function(self.given, parameters)

    def call(self, arguments: tuple[Any, ...]) -> Outcome:
        copies, watchdog, printer = deepcopy(arguments), Watchdog(), FirstLines()
        try:
            with quietly(), redirect_stdout(printer), watchdog:
                # A generator runs only when it is read, so the reading is watched too.
                result = plain(self.function(*copies))
            self._require_result(result, watchdog)
            self._require_unchanged(arguments, copies)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return Outcome(fault=explained(error), printed=printer.shortened())
        self.calls += 1
        self.reached |= watchdog.reached
        self.followed_every_line = self.followed_every_line and not watchdog.on_timer
        numbers = {name: value for name, value in watchdog.variables.items() if is_numeric(value)}
        return Outcome(result, variables=numbers, printed=printer.shortened())

    def habits(self, needed: list[bool] | None, finished: bool) -> Habits:
        telling = finished and self.calls >= 3 and self.followed_every_line
        reached = self.reached if telling else set()
        return habits_of(self.given, self.parameters, needed, reached)

    def _require_result(self, result: Any, watchdog: Watchdog) -> None:
        if any(leaf is ... for leaf in leaves(result)):
            raise NotYet(NOT_ATTEMPTED)
        if result is None:
            if self.code and not any(uses(self.code)):
                raise NotYet(NOT_ATTEMPTED)
            notice = ""
            if watchdog.reached and not watchdog.on_timer:
                notice = f"It ended after {quote(*watchdog.last_line)}, without a value to return."
            raise NotYet(
                "Your function returned None.",
                notice=notice,
                hint="Hand the result back with return; printing it is not enough. Methods such "
                "as append, sort and shuffle return None.",
            )

    def _require_unchanged(self, before: tuple[Any, ...], after: tuple[Any, ...]) -> None:
        for name, old, new in zip(self.parameters, before, after, strict=True):
            if differs(old, new):
                raise NotYet(
                    f"Your function changed its input {name}, which belongs to the caller.",
                    notice=f"After the call, {name} = {show(new)}.",
                    hint="A row or slice of an array is not a copy: +=, *=, assigning to an "
                    "element, and sorting or shuffling in place all reach the original.",
                )


def require_function(answer: Any, parameters: tuple[str, ...]) -> None:
    """Raise `NotYet` unless the answer can be called with these parameters."""
    wanted = f"a function of ({', '.join(parameters)})"
    if not callable(answer):
        raise NotYet(
            f"This check needs {wanted}, and got a value of type {type(answer).__name__}.",
            hint="Pass the function itself: its name, without brackets or quotes.",
        )
    with suppress(ValueError):  # some built-in functions do not publish a signature
        signature = inspect.signature(answer)
        try:
            signature.bind(*parameters)
        except TypeError:
            raise NotYet(
                f"This check needs {wanted}.",
                notice=f"Yours takes {signature}.",
                hint="Keep the def line of the exercise. Extra parameters need defaults.",
            ) from None


def is_numeric(value: Any) -> bool:
    """Say whether a variable is small, and can be read without running the student's code."""
    size = 0
    for item in value if type(value) is list else [value]:
        if not isinstance(item, int | float | np.generic | np.ndarray):
            return False
        if isinstance(item, np.ndarray) and item.dtype == object:
            return False
        size += getattr(item, "size", 1)
        if size > MAX_VARIABLE_SIZE:
            return False
    return True


def differs(old: Any, new: Any) -> bool:
    """Say whether the copy of an argument has been changed. A model may be fitted."""
    if isinstance(old, np.ndarray) and old.dtype != object:
        return old.shape != new.shape or old.tobytes() != new.tobytes()
    if isinstance(old, np.ndarray | list | dict | set):
        # Text is compared because NaN, which marks a gap in the data, never equals itself.
        return list(map(show, leaves(plain(old)))) != list(map(show, leaves(plain(new))))
    return False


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


def explained(error: BaseException) -> NotYet:
    """Turn an error into feedback, with the student's last line and the values on it."""
    if isinstance(error, NotYet):
        return error
    if isinstance(error, NotImplementedError):
        return NotYet(NOT_ATTEMPTED)
    while isinstance(error.__context__, Stopped):  # go back to where it was first stopped
        error = error.__context__
    source = line = values = ""
    frames = [
        f for f in traceback.walk_tb(error.__traceback__) if is_students(f[0].f_code.co_filename)
    ]
    if frames:
        frame, number = frames[-1]
        code, known = frame.f_code, {**frame.f_globals, **frame.f_locals}
        source = linecache.getline(code.co_filename, number or 0).strip()
        line = f"{source}  (line {number}, in {code.co_name})".strip()
        names = [use.name for use in uses(code) if use.line == number and not use.stores]
        data = {n: known[n] for n in names if n in known and n.isidentifier()}
        values = "; ".join(f"{n} is {sketch(v)}" for n, v in data.items() if is_data(v))
    notice = f"On that line, {values}." * bool(values)
    if isinstance(error, Stopped):
        summary, hint = STOPPED[error.args[0]]
        return NotYet(f"{summary}, {SO_STOPPED}", your_line=line, notice=notice, hint=hint)
    text = "".join(traceback.format_exception_only(error)).strip()[:MAX_CHARACTERS]
    summary = "Your function stopped with an error."
    return NotYet(summary, error=text, your_line=line, notice=notice, hint=meaning(text, source))


def is_data(value: Any) -> bool:
    """Say whether a variable holds something to compute with, and not a function or a module."""
    return not callable(value) and not inspect.ismodule(value)


def sketch(value: Any) -> str:
    """Give a single number's value, and the form of anything else."""
    if isinstance(value, float | np.floating):
        return f"the float {show(value)}"
    return show(value) if isinstance(value, int | np.integer) else describe(value)
