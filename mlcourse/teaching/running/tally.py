"""Keep the verdicts that one task gets in a notebook, and decide which of them counts."""

from dataclasses import dataclass, field, replace

from mlcourse.teaching.checks.recorded import Record
from mlcourse.teaching.running.judging import FAILURE, Judgement
from mlcourse.teaching.running.results import HELD_BACK, NO_ANSWER, UNFINISHED, Verdict

#: How an answer was taken: at its check call, by the sheet's name for it, or from its call again
#: once the whole notebook had run.
CALL, NAME, AGAIN = "call", "name", "again"
#: So many answers to one task may be tried on the key. With no limit, a loop could guess.
MAX_TRIES = 5


@dataclass
class Tally:
    """One task's verdicts. One pass is enough, but for a homework's prediction the last counts."""

    name: str
    code: str  #: the sheet's name for the answer
    record: Record | None
    verdicts: dict[str, Verdict] = field(default_factory=dict)  #: under how each was taken
    tries: int = 0
    too_many_tries: bool = False
    passed_earlier: bool = False

    @property
    def last_counts(self) -> bool:
        """Whether one pass would prove nothing, since a loop could offer every answer."""
        return self.record is not None and "output" in self.record

    @property
    def counting(self) -> Verdict | None:
        """The verdict that decides the mark, so far."""
        taken = [self.verdicts[how] for how in (AGAIN, CALL, NAME) if how in self.verdicts]
        return taken[0] if taken else None

    @property
    def passed(self) -> bool:
        """Whether the task has its points, so far."""
        return self.counting is not None and self.counting.passed

    @property
    def settled(self) -> bool:
        """Whether no later answer could change the mark."""
        return self.passed and not self.last_counts

    @property
    def lacked_a_name(self) -> bool:
        """Whether the answer failed at its call for want of something that may be defined below."""
        if CALL not in self.verdicts:
            return False
        return self.verdicts[CALL].details.get("Error", "").startswith("NameError")

    @property
    def unfinished(self) -> bool:
        """Whether an answer hung or ended its kernel, as it would again."""
        return any(verdict.summary == UNFINISHED for verdict in self.verdicts.values())

    def may_try(self) -> bool:
        """Say whether another answer may be judged, and remember a refusal."""
        if self.tries >= MAX_TRIES and not self.last_counts:
            self.too_many_tries = True
            return False
        return True

    def add(self, taken: str, judgement: Judgement) -> None:
        """Take in one more verdict."""
        self.tries += judgement.used_key
        earlier = self.verdicts.get(taken)
        if earlier and earlier.passed:
            if not self.last_counts:
                return
            self.passed_earlier = True
        self.verdicts[taken] = judgement.verdict

    def verdict(self, points: float) -> Verdict:
        """Return the verdict that counts, with the points that it earns."""
        if self.counting is None:
            hint = f"Call your answer {self.code}, and keep the cell that checks it."
            return Verdict(False, NO_ANSWER, {"Hint": hint})
        return replace(self.counting, points=points if self.passed else 0)

    def notes(self, allowed: list[str]) -> list[str]:
        """List what the teacher should know. `allowed` is what the teacher's own answer uses."""
        verdict, notes = self.counting, []
        if verdict is None:
            notes.append(f"found no check call, and nothing called {self.code}.")
        elif verdict.passed:
            if uses := [use for use in verdict.uses if use not in allowed]:
                notes.append(f"may hand the task to the library ({', '.join(uses)}).")
            if AGAIN in self.verdicts:
                notes.append("passes, with something that is defined below its check call.")
        else:
            notes += self._about_failure(verdict)
        return [f"{self.name}: {note}" for note in notes]

    def _about_failure(self, verdict: Verdict) -> list[str]:
        notes = []
        if verdict.summary == HELD_BACK:
            notes.append("passes the sheet's cases, but not the key's.")
        if verdict.stopped:
            notes.append("was stopped: it took too much time or memory, or ended its kernel.")
        if FAILURE in verdict.details:
            notes.append(f"the check itself failed on this answer, with {verdict.details[FAILURE]}")
        if NAME in self.verdicts and self.verdicts[NAME].passed:
            notes.append(f"fails at its check call, but a later {self.code} would pass.")
        if self.passed_earlier:
            notes.append("has several answers. The last counts, but an earlier one would pass.")
        if self.too_many_tries:
            notes.append(f"only its first {MAX_TRIES} answers were tried on the key.")
        return notes
