"""What running one submission needs, and what it hands back."""

from dataclasses import dataclass, field
from typing import Any, Self

from mlcourse.exercises import catalogue
from mlcourse.teaching.checks.recorded import Record

UNFINISHED = "The check did not finish: the answer ran out of time, or broke or ended Python."
HELD_BACK = "Right on the sheet's cases, but not on the further ones that are kept for grading."
NO_ANSWER = "No answer was found."


@dataclass(frozen=True)
class Scheme:
    """All that a mark depends on, besides the submission."""

    answers: dict[str, str]  #: each check's name, and the sheet's name for its answer
    imports: list[str]
    files: dict[str, bytes]  #: the students' folder
    exercises: list[Record] = field(default_factory=list)
    allowed: dict[str, list[str]] = field(default_factory=dict)  #: what the teacher's answers use

    @property
    def points(self) -> dict[str, float]:
        """What each check is worth."""
        own = {record["name"]: record.get("points", 1) for record in self.exercises}
        return {
            name: own[name] if name in own else catalogue.CATALOGUE[name].points
            for name in self.answers
        }


@dataclass(frozen=True)
class Verdict:
    """What one check found. The student may read `summary` and `details`."""

    passed: bool
    summary: str
    details: dict[str, str] = field(default_factory=dict)
    points: float = 0  #: earned
    stopped: bool = False  #: whether the answer reached a limit on time or memory
    uses: list[str] = field(default_factory=list)  #: what it takes from libraries


@dataclass(frozen=True)
class Output:
    """Something that a cell showed."""

    kind: str  #: "text" or "png"
    content: str  #: a picture is in base64


@dataclass
class Result:
    """What a submission earned, and what else there is to say about it."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  #: for the teacher alone
    remarks: list[str] = field(default_factory=list)  #: for the student
    outputs: dict[int, list[Output]] = field(default_factory=dict)  #: under the cells' numbers
    timeout: float | None = None  #: the limit, if anything reached it
    readable: bool = True

    def passed(self, name: str) -> bool:
        """Say whether a task earned its points."""
        return name in self.verdicts and self.verdicts[name].passed

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        """Undo ``asdict``. In version 1, a pass was one point and the remarks were "errors"."""
        verdicts = {
            name: Verdict(
                verdict["passed"],
                verdict["summary"],
                verdict["details"],
                verdict.get("points", int(verdict["passed"])),
                verdict.get("stopped", False),
                verdict["uses"],
            )
            for name, verdict in saved["verdicts"].items()
        }
        outputs = {
            int(number): [Output(**output) for output in shown]
            for number, shown in saved.get("outputs", {}).items()
        }
        remarks = saved["remarks"] if "remarks" in saved else saved["errors"]
        return cls(verdicts, saved["notes"], remarks, outputs, saved["timeout"], saved["readable"])
