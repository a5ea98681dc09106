"""What a check needs of an answer, whether that lives in this process or in a student's kernel."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.habits import Habits


@dataclass(frozen=True)
class Outcome:
    """What came of one call: a plain result, or else a fault."""

    result: Any = None
    fault: NotYet | None = None
    variables: dict[str, Any] = field(default_factory=dict)  #: its numbers, as the call ended
    printed: str = ""


class Answer(ABC):
    """A student's function or class."""

    @abstractmethod
    def prepare(self, parameters: tuple[str, ...], is_model: bool) -> None:
        """Get ready for calls with these parameters, or raise `NotYet` if it cannot take them."""

    @abstractmethod
    def call(self, arguments: tuple[Any, ...]) -> Outcome:
        """Call it on a copy of the arguments."""

    @abstractmethod
    def habits(self, needed: list[bool] | None, finished: bool) -> Habits:
        """Read its code, once it has `finished` the cases or failed on one.

        `needed` says which parameters a right answer reads, if that is known.
        """
