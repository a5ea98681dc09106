"""One answer on offer: it is called on what the grader sends, and only its results go back."""

from collections.abc import Callable
from typing import Any

from mlcourse.exercises import Feedback
from mlcourse.exercises.running.failures import explained
from mlcourse.exercises.running.live import LiveAnswer
from mlcourse.exercises.running.values import plain
from mlcourse.teaching.checks.stored import decode
from mlcourse.teaching.running.messages import Message, write_fault, write_plain


class Offer:
    """Each method but `reply` carries out the grader's request of that name."""

    def __init__(self, given: Any, own_check: Callable[[Any], Feedback] | None) -> None:
        self.given, self.own_check = given, own_check
        self.answer = LiveAnswer(given)

    def reply(self, what: str, request: Message) -> Message:
        """Carry out a request. Whatever goes wrong is the answer's fault."""
        try:
            return getattr(self, what)(**request)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return {"fault": write_fault(explained(error))}

    def prepare(self, parameters: list[str], is_model: bool) -> Message:
        """Begin a round of calls."""
        self.answer = LiveAnswer(self.given)
        self.answer.prepare(tuple(parameters), is_model)
        return {}

    def call(self, arguments: Any) -> Message:
        """Call the answer on one case."""
        outcome = self.answer.call(decode(arguments))
        if outcome.fault:
            return {"fault": write_fault(outcome.fault), "printed": outcome.printed}
        own = {n: v for n, v in outcome.variables.items() if n not in self.answer.parameters}
        return {
            "result": write_plain(outcome.result),
            "variables": write_plain({name: plain(value) for name, value in own.items()}),
            "printed": outcome.printed,
        }

    def habits(self, needed: list[bool] | None, finished: bool) -> Message:
        """Read the answer's code."""
        return self.answer.habits(needed, finished)._asdict()

    def value(self) -> Message:
        """Hand over the answer itself, as for a prediction."""
        return {"result": write_plain(plain(self.given))}

    def judge(self) -> Message:
        """Run one of the course's checks that need live objects."""
        assert self.own_check
        feedback = self.own_check(self.given)
        return {"passed": feedback.passed, "summary": feedback.summary, "details": feedback.details}
