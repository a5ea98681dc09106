"""Explain an error that a reader's code raised before its check began."""

import traceback

from mlcourse.exercises.feedback import Feedback
from mlcourse.exercises.page.oldest_python import TooNew
from mlcourse.exercises.running.errors import UNEXPLAINED, meaning
from mlcourse.exercises.running.watchdog import Stopped

MAX_CHARACTERS = 2000
NUMPY_ONLY = (
    "This page has Python and NumPy, but not pandas, scikit-learn or the rest of mlcourse. Write "
    "the task without them, or download the notebook and work there."
)


def explain(name: str, error: BaseException, file: str) -> Feedback:
    """Show an error as Python would, with only the lines of `file` in its traceback."""
    if isinstance(error, TooNew):
        summary = f"Line {error.lineno} would not work in Python 3.11, which may run your notebook."
        return Feedback(name, False, summary, {"Hint": f"{error.msg}."})
    if isinstance(error, Stopped):
        summary = "Your code ran for too long or took too much memory, so it was stopped."
        return Feedback(name, False, summary, {"Hint": "Look for a loop that never ends."})
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == file]
    text = "".join(report.format(chain=False)).replace(f'File "{file}", line', "Line")
    details = {"Error": text.rstrip()[-MAX_CHARACTERS:]}
    hint = meaning(f"{type(error).__name__}: {error}")
    if isinstance(error, ModuleNotFoundError):
        details["Hint"] = NUMPY_ONLY
    elif hint != UNEXPLAINED:
        details["Hint"] = hint
    if isinstance(error, SyntaxError) and error.filename == file:
        return Feedback(name, False, f"Python cannot read line {error.lineno}.", details)
    where = f" at line {report.stack[-1].lineno}" if report.stack else ""
    return Feedback(name, False, f"Your code stopped with an error{where}.", details)
