"""Turn whatever goes wrong in a student's code into a calm explanation."""

import inspect
import linecache
import traceback
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.bytecode import uses
from mlcourse.exercises.running.errors import meaning
from mlcourse.exercises.running.forms import describe
from mlcourse.exercises.running.values import MAX_CHARACTERS, show
from mlcourse.exercises.running.watchdog import MAX_SECONDS, Stopped, is_students

NOT_ATTEMPTED = "Not attempted yet. Replace the ... with your own work, and check again."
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
