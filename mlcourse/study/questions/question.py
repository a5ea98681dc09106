"""A question for the table's owner, and the message that lists several."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """Something that would make the conclusion false, and that the data cannot settle."""

    column: str
    kind: str
    #: What was seen, and what it does to the score where that can be measured.
    seen: str
    #: What to do if it is a fault, with the argument to paste.
    remedy: str
    #: The case in which nothing is wrong, as in "it is a real value".
    harmless_if: str

    @property
    def key(self) -> str:
        return f"{self.column}: {self.kind}"

    @property
    def sentence(self) -> str:
        return f"{self.seen} {self.remedy} If {self.harmless_if}, pass confirmed=[{self.key!r}]."


def sort_out(
    asked: list[Question], confirmed: str | Iterable[str]
) -> tuple[dict[str, str], list[Question]]:
    """Return the sentence of each open question under its key, and the confirmed questions."""
    if not isinstance(confirmed, Iterable):
        raise ValueError(
            f"confirmed lists questions' keys, as in confirmed=['age: gap'], not {confirmed!r}."
        )
    keys = [confirmed] if isinstance(confirmed, str) else list(confirmed)
    still_open = {question.key: question.sentence for question in asked if question.key not in keys}
    return still_open, [question for question in asked if question.key in keys]


def list_questions(questions: dict[str, str]) -> str:
    """Write the open questions one under another."""
    count = "one question" if len(questions) == 1 else f"{len(questions)} questions"
    lines = [f"The study has {count} for you. Answer in Study(...), and run it again."]
    for number, sentence in enumerate(questions.values(), start=1):
        lines.append(f"{number}. {sentence}")
    if len(questions) > 1:
        lines.append("Several answers of one kind go together, in one list or dictionary.")
    return "\n\n".join(lines)
