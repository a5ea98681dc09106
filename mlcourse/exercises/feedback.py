"""What a check tells the student, as text and as HTML."""

from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

# These parts hold code or data, so they keep their spacing.
VERBATIM = ("Case", "Expected", "Returned", "Error", "Your line", "Printed", "Steps")
ORDER = (
    "Error",
    "Your line",
    "Cause",
    "Notice",
    "Case",
    "Expected",
    "Returned",
    "Printed",
    "Steps",
    "Hint",
)


class Notice(NamedTuple):
    """A fact about an answer. If it has a hint of its own, that replaces the general hint."""

    text: str
    hint: str = ""
    explains: bool = False  # whether it accounts for every wrong number


class NotYet(Exception):
    """Raised while an answer is judged, to end the check with an explanation.

    Parameters
    ----------
    summary : str
        What is wrong, in a sentence or two.
    **details : str
        Labelled parts, shown in the order given: usually ``case``, ``expected``, ``returned``
        and ``hint``. A ``cause`` is given only when the answer's behaviour supports it.

    Examples
    --------
    >>> NotYet("A row is missing.", hint="Count the rows.").details
    {'Hint': 'Count the rows.'}
    """

    def __init__(self, summary: str, **details: str) -> None:
        super().__init__(summary)
        self.summary = summary
        self.details = {
            label.replace("_", " ").capitalize(): text for label, text in details.items() if text
        }

    def add(self, label: str, text: str) -> None:
        """Add a part in its usual place, or add to it if it is there."""
        parts = list(self.details.items())
        if text and label in self.details:
            self.details[label] += f" {text}"
        elif text:
            later = ORDER[ORDER.index(label) :]
            place = next((i for i, part in enumerate(parts) if part[0] in later), len(parts))
            self.details = dict([*parts[:place], (label, text), *parts[place:]])


class Unjudged(NotYet):
    """Ends the check of a homework's answer that only the teacher's key can judge."""


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of `check`. Leave it last in a notebook cell to display it.

    Attributes
    ----------
    name : str
        The exercise.
    passed : bool
        Whether the answer is right. This is also the feedback's truth value.
    summary : str
        The verdict in a sentence or two.
    details : dict
        Labelled parts, such as ``"Case"`` and ``"Hint"``. ``"Cause"`` is a known mistake that
        the answer reproduces on every case, ``"Notice"`` a fact about the answer that needs no
        list of mistakes, and ``"Steps"`` the failing case worked in numbers.
    judged : bool
        False for a homework's answer that is judged only when it is graded.

    Examples
    --------
    >>> Feedback("mean", True, "Right on all 3 cases.").message
    'mean: passed. Right on all 3 cases.'
    """

    name: str
    passed: bool
    summary: str
    details: dict[str, str] = field(default_factory=dict)
    judged: bool = True

    @property
    def message(self) -> str:
        """The whole feedback as plain text."""
        parts = [f"{label}: {text}".replace("\n", "\n    ") for label, text in self.details.items()]
        return "\n".join([f"{self._heading()} {self.summary}", *parts])

    def _heading(self) -> str:
        if not self.judged:
            return f"{self.name}: judged when it is graded."
        return f"{self.name}: {'passed' if self.passed else 'not yet'}."

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        # The text keeps the page's own colour over a translucent tint, so it suits either theme.
        colour = "0,158,115" if self.passed else "213,94,0"
        if not self.judged:
            colour = "0,114,178"
        lines = [f"<div><strong>{escape(self._heading())}</strong> {escape(self.summary)}</div>"]
        for label, text in self.details.items():
            style = "font-family:monospace;white-space:pre-wrap" if label in VERBATIM else ""
            if label == "Steps":  # folded away when the cause is known
                lines.append(
                    f'<details style="margin-top:.4em"{" open" * ("Cause" not in self.details)}>'
                    '<summary style="display:list-item;cursor:pointer"><strong>Steps</strong>'
                    f'</summary><span style="{style}">{escape(text)}</span></details>'
                )
                continue
            gap = "<br>" if "\n" in text else " "
            lines.append(
                f'<div style="margin-top:.4em"><strong>{escape(label)}:</strong>{gap}'
                f'<span style="{style}">{escape(text)}</span></div>'
            )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="padding:.6em .8em;'
            f"border-left:4px solid rgb({colour});background:rgba({colour},.1);"
            f'overflow-wrap:anywhere">{"".join(lines)}</div>'
        )
