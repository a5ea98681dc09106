"""Run one task as the site's editors do: the sheet's imports, the reader's code, then its check."""

import ast
import builtins
import io
import linecache
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import Any, NoReturn

from mlcourse.exercises.catalogue import check
from mlcourse.exercises.feedback import Feedback
from mlcourse.exercises.running.errors import UNEXPLAINED, meaning

FILE = "<your code>"
MAX_PRINTED_LINES = 100
MAX_LINE_LENGTH = 500
NUMPY_ONLY = (
    "This page has Python and NumPy, but not pandas, scikit-learn or the rest of mlcourse. Write "
    "the task without them, or download the notebook and work there."
)


class Printer(io.StringIO):
    """Passes on each line that is printed, with the number of the reader's line that printed it."""

    def __init__(self, show: Callable[[int, str], None]) -> None:
        super().__init__()
        self.show, self.count, self.unfinished, self.line = show, 0, "", 0

    def write(self, text: str) -> int:
        if self.count > MAX_PRINTED_LINES:
            return len(text)
        frames = traceback.walk_stack(sys._getframe())
        self.line = next((line for f, line in frames if f.f_code.co_filename == FILE), 0)
        *lines, unfinished = (self.unfinished + text).split("\n")
        self.unfinished = unfinished[: MAX_LINE_LENGTH + 1]
        for line in lines[: MAX_PRINTED_LINES + 1 - self.count]:
            self.count += 1
            if self.count > MAX_PRINTED_LINES:
                self.show(0, f"(Only the first {MAX_PRINTED_LINES} printed lines are shown.)")
            else:
                self.show(self.line, line[:MAX_LINE_LENGTH] + " …" * (len(line) > MAX_LINE_LENGTH))
        return len(text)

    def finish(self) -> None:
        """Pass on a last line that was never ended."""
        if self.unfinished and self.count < MAX_PRINTED_LINES:
            self.show(self.line, self.unfinished)


def run_task(
    name: str,
    answer: str,
    code: str,
    imports: str,
    earlier: Sequence[str],
    show: Callable[[int, str], None],
) -> Feedback:
    """Run ``code`` afresh, and check what it calls ``answer`` against the exercise ``name``.

    As in the notebook, the code can use the sheet's ``imports`` and the ``earlier`` answers.
    ``show`` gets each printed line, after the number of the line that printed it.

    Examples
    --------
    >>> printed = {}
    >>> run_task("pocket_trace", "x", "x = 2, 0.2\\nprint(x)", "", [], printed.setdefault).passed
    True
    >>> printed
    {2: '(2, 0.2)'}
    """
    printer = Printer(show)
    names = _namespace(imports, earlier)
    names.pop(answer, None)  # An earlier task's `prediction` is no answer to this one.
    # A check hides what goes to sys.stdout, but here a print is the reader's only debugger.
    names["__builtins__"] |= {"print": partial(print, file=printer), "input": _no_keyboard}
    try:
        with redirect_stdout(printer), redirect_stderr(printer):
            _run(code, FILE, names)
    except BaseException as error:  # exit() too
        feedback = _explain(name, error)
    else:
        if answer in names:
            feedback = check(name, names[answer])
        else:
            hint = f"Call your answer {answer}, and begin its line at the left margin."
            feedback = Feedback(name, False, f"Nothing is called {answer}.", {"Hint": hint})
    printer.finish()
    return feedback


def _run(code: str, file: str, names: dict[str, Any]) -> None:
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)


def _namespace(imports: str, earlier: Sequence[str]) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__", "__builtins__": dict(vars(builtins))}
    for statement in ast.parse(imports).body:
        try:
            exec(ast.unparse(statement), names)
        except ImportError:
            for alias in getattr(statement, "names", []):
                names[alias.asname or alias.name] = _Absent()
    for number, code in enumerate(earlier, start=1):
        with suppress(Exception), redirect_stdout(io.StringIO()):
            _run(code, f"<earlier answer {number}>", names)
    return names


class _Absent:
    """Stands for something that the sheet imports and the page does not have."""

    def __call__(self, *arguments: Any, **settings: Any) -> NoReturn:
        raise ImportError(NUMPY_ONLY)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def _no_keyboard(*prompt: Any) -> NoReturn:
    raise RuntimeError("input() cannot be used here. A function gets its values as arguments.")


def _explain(name: str, error: BaseException) -> Feedback:
    """Show an error as Python would, with only the reader's own lines in its traceback."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == FILE]
    text = "".join(report.format(chain=False)).replace(f'File "{FILE}", line', "Line")
    details = {"Error": text.rstrip()[-2000:]}
    if isinstance(error, ModuleNotFoundError):
        details["Hint"] = NUMPY_ONLY
    elif (hint := meaning(f"{type(error).__name__}: {error}")) != UNEXPLAINED:
        details["Hint"] = hint
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return Feedback(name, False, f"Python cannot read line {error.lineno}.", details)
    where = f" at line {report.stack[-1].lineno}" if report.stack else ""
    return Feedback(name, False, f"Your code stopped with an error{where}.", details)
