"""Call a student's answer on a check's cases, and remember what feedback will need."""

from typing import Any

from mlcourse.exercises.running.answer import Answer
from mlcourse.exercises.running.failures import NOT_ATTEMPTED
from mlcourse.exercises.running.live import LiveAnswer
from mlcourse.exercises.running.values import show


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
