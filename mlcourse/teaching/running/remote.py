"""An answer that stays in the student's kernel: it gets inputs, and gives back plain data."""

from typing import Any

from mlcourse.exercises.running.answer import Answer, Outcome
from mlcourse.exercises.running.habits import Habits
from mlcourse.teaching.checks.stored import encode
from mlcourse.teaching.running import messages
from mlcourse.teaching.running.kernel import Kernel
from mlcourse.teaching.running.messages import Garbled, Message
from mlcourse.teaching.running.results import Verdict


class Unfinished(BaseException):
    """The answer ran out of time, or its kernel broke. Rules that catch errors must let it by."""


class RemoteAnswer(Answer):
    """The answer that a kernel is offering for a check."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel

    def prepare(self, parameters: tuple[str, ...], is_model: bool) -> None:
        reply = self._ask("prepare", parameters=parameters, is_model=is_model)
        if "fault" in reply:
            raise messages.read_fault(reply["fault"])

    def call(self, arguments: tuple[Any, ...]) -> Outcome:
        reply = self._ask("call", arguments=encode(arguments))
        printed = messages.read_text(reply.get("printed", ""))
        if "fault" in reply:
            return Outcome(fault=messages.read_fault(reply["fault"]), printed=printed)
        variables = messages.require(messages.read_plain(reply.get("variables")), dict)
        return Outcome(messages.read_plain(reply.get("result")), None, variables, printed)

    def habits(self, needed: list[bool] | None, finished: bool) -> Habits:
        reply = self._ask("habits", needed=needed, finished=finished)
        return Habits(*(messages.read_texts(reply.get(group, [])) for group in Habits._fields))

    def value(self) -> Any:
        """Return the answer itself, as a prediction needs it. Raise `NotYet` if it is too large."""
        reply = self._ask("value")
        if "fault" in reply:
            raise messages.read_fault(reply["fault"])
        return messages.read_plain(reply.get("result"))

    def judged_in_kernel(self) -> Verdict:
        """Leave the whole check to the kernel, as one that needs live objects must."""
        reply = self._ask("judge")
        if "fault" in reply:
            raise messages.read_fault(reply["fault"])
        summary = messages.read_text(reply.get("summary"))
        details = messages.read_details(reply.get("details"))
        return Verdict(reply.get("passed") is True, summary, details)

    def _ask(self, what: str, **arguments: object) -> Message:
        if self.kernel.late:
            raise Unfinished
        try:
            reply = self.kernel.ask(what, **arguments)
        except Garbled:
            raise Unfinished from None
        if "interrupted" in reply:
            raise Unfinished
        return reply
