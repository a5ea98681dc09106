"""Run a sheet as ``mlcourse grade`` runs its notebook, so that both give the same marks.

The tasks share their variables, and run in order. A statement that fails does not keep the next
one from running, but nothing runs of a task that Python cannot read. An answer that lacks a name
at its check is tried again at the end, since a later task may define it.
"""

import ast
import builtins
import linecache
import textwrap
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from mlcourse.exercises.catalogue import check
from mlcourse.exercises.feedback import Feedback
from mlcourse.exercises.page import oldest_python
from mlcourse.exercises.page.failures import NUMPY_ONLY, explain
from mlcourse.exercises.page.printer import Printer, Show
from mlcourse.exercises.running.silence import quietly
from mlcourse.exercises.running.watchdog import Stopped, Watchdog


@dataclass(frozen=True)
class Task:
    """The code in one editor. An investigation has no check, and so no `answer`."""

    name: str
    answer: str | None  #: the variable that is handed to the check
    code: str

    @property
    def file(self) -> str:
        """What the code is called in a traceback."""
        return f"<your code for {self.name}>"


class Sheet:
    """One run of a sheet, from its imports on. `announce` gets each task's name as it begins.

    Examples
    --------
    >>> tasks = [Task("pocket_trace", "x", "x = 2, 0.2")]
    >>> [verdict.passed for verdict in Sheet("", announce=print).check_all(tasks)]
    pocket_trace
    [True]
    """

    def __init__(self, imports: str, announce: Callable[[str], None]) -> None:
        self.announce = announce
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | {"input": no_keyboard},
        }
        for statement in ast.parse(imports).body:
            try:
                exec(ast.unparse(statement), self.names)
            except ImportError:
                for alias in getattr(statement, "names", []):
                    self.names[alias.asname or alias.name] = Absent()

    def check_all(self, tasks: Sequence[Task]) -> list[Feedback]:
        """Run each task and then its check, from the top down."""
        verdicts = [self._judge(task, self._run_unseen(task)) for task in tasks]
        return [
            self._second_chance(task, verdict) if lacks_a_name(verdict) else verdict
            for task, verdict in zip(tasks, verdicts, strict=True)
        ]

    def check_one(self, tasks: Sequence[Task], place: int, show: Show) -> Feedback:
        """Run the tasks up to the one at `place`, and check it. `show` gets what it prints."""
        task = tasks[place]
        for earlier in tasks[:place]:
            self._run_unseen(earlier)
        self.announce(task.name)
        printer = Printer(task.file, show)
        with redirect_stdout(printer), redirect_stderr(printer):
            error = self._run(task)
        printer.finish()
        verdict = self._judge(task, error)
        if not lacks_a_name(verdict):
            return verdict
        for later in tasks[place + 1 :]:
            self._run_unseen(later)
        return self._second_chance(task, verdict)

    def _second_chance(self, task: Task, verdict: Feedback) -> Feedback:
        again = self._judge(task, None)
        return again if again.passed and task.answer else verdict

    def _run_unseen(self, task: Task) -> BaseException | None:
        """Run a task that the reader is not watching, and so cannot be asked to stop."""
        self.announce(task.name)
        try:
            with quietly(), Watchdog():
                return self._run(task)
        except Stopped as stopped:
            return stopped

    def _run(self, task: Task) -> BaseException | None:
        """Run a task's code, and return its first error. An investigation ends there."""
        code = textwrap.dedent(task.code)  # as a notebook does
        linecache.cache[task.file] = (len(code), None, code.splitlines(keepends=True), task.file)
        try:
            statements = oldest_python.parse(code, task.file).body
        except SyntaxError as error:
            return error
        first_error = None
        for statement in statements:
            show_value = task.answer is None and statement is statements[-1]
            try:
                self._execute(statement, task.file, show_value)
            except Stopped:
                raise
            except BaseException as error:  # exit() too
                first_error = first_error or error
                if task.answer is None:
                    break
        return first_error

    def _execute(self, statement: ast.stmt, file: str, show_value: bool) -> None:
        oldest_python.require_old_functions(statement)
        oldest_python.evaluate_annotations(statement, file, self.names)
        if show_value and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), file, "eval"), self.names)
            if value is not None:
                print(repr(value))
        else:
            exec(compile(ast.Module([statement], []), file, "exec"), self.names)

    def _judge(self, task: Task, error: BaseException | None) -> Feedback:
        """Check a task that has run. An error on the way matters only if the check fails."""
        if task.answer is None:
            verdict = Feedback(task.name, error is None, "It ran to its end.")
        elif task.answer in self.names:
            verdict = check(task.name, self.names[task.answer])
        else:
            hint = f"Call your answer {task.answer}, and begin its line at the left margin."
            summary = f"Nothing is called {task.answer}."
            verdict = Feedback(task.name, False, summary, {"Hint": hint})
        if error is None:
            return verdict
        failure = explain(task.name, error, task.file)
        if not verdict.passed:
            return failure
        notice = f"{failure.summary} That costs no mark."
        return replace(verdict, details={"Notice": notice} | failure.details)


def lacks_a_name(verdict: Feedback) -> bool:
    """Say whether a check failed because the answer used a name that stood for nothing."""
    return not verdict.passed and verdict.details.get("Error", "").startswith("NameError")


class Absent:
    """Stands for something that the sheet imports and the page does not have."""

    def __call__(self, *arguments: Any, **settings: Any) -> NoReturn:
        raise ImportError(NUMPY_ONLY)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def no_keyboard(*prompt: Any) -> NoReturn:
    """Stand in for ``input``, which would wait for ever."""
    raise RuntimeError("input() cannot be used here. A function gets its values as arguments.")
