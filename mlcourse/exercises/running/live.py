"""Call an answer that lives in this process: on copies, silently, and under watch."""

import inspect
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.answer import Answer, Outcome
from mlcourse.exercises.running.bytecode import Place, uses
from mlcourse.exercises.running.failures import NOT_ATTEMPTED, explained
from mlcourse.exercises.running.habits import Habits, habits_of, quote
from mlcourse.exercises.running.models import as_function, require_model
from mlcourse.exercises.running.silence import FirstLines, quietly
from mlcourse.exercises.running.values import leaves, plain, show
from mlcourse.exercises.running.watchdog import Watchdog

MAX_VARIABLE_SIZE = 10_000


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
