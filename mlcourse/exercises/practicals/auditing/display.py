"""Show an audit's verdict: a sentence, a small picture, and clues that stay shut until opened."""

from dataclasses import dataclass, field, replace
from html import escape

from mlcourse.exercises.feedback import Feedback
from mlcourse.exercises.practicals.auditing.audit import Accuracies
from mlcourse.plots.palette import ROLE_COLOURS

#: The parts that give the fault away, each under the words on which a student clicks.
FOLDED = {
    "Clue": "Think first. If you are stuck, open a clue",
    "Experiment": "Still stuck? See our experiment",
    "Cause": "Show the cause",
}
CLAIM_COLOUR = ROLE_COLOURS["validation"]
WIDTH, MARGIN, ROW_HEIGHT = 340, 30, 58


@dataclass(frozen=True, repr=False)
class AuditFeedback(Feedback):
    """Feedback with a picture, which has a row for each entry of `accuracies`."""

    accuracies: dict[str, Accuracies] = field(default_factory=dict)

    def _unfolded(self) -> Feedback:
        details = {label: text for label, text in self.details.items() if label not in FOLDED}
        return Feedback(self.name, self.passed, self.summary, details)

    def __repr__(self) -> str:
        plain = self._unfolded()
        if "Clue" in self.details:
            plain = replace(plain, details={"Stuck": "This result's .message has the clues."})
        return plain.message

    def _repr_html_(self) -> str:
        folds = ""
        for label in reversed(FOLDED):  # Each lies inside the one before it.
            if label in self.details:
                folds = (
                    '<details style="margin-top:.4em">'
                    f'<summary style="display:list-item;cursor:pointer">{FOLDED[label]}</summary>'
                    f"<div>{escape(self.details[label])}</div>{folds}</details>"
                )
        box = self._unfolded()._repr_html_().removesuffix("</div>")
        return f"{box}{picture(self.accuracies)}{folds}</div>"


def picture(accuracies: dict[str, Accuracies]) -> str:
    """Draw each claim and its truth on one scale, in the colour of the page's own text."""
    lowest = min(0.5, *(min(pair) for pair in accuracies.values()))
    rows, described = [], []
    for number, (title, pair) in enumerate(accuracies.items()):
        rows.append(
            f'<g transform="translate(0 {number * ROW_HEIGHT})">{row(title, pair, lowest)}</g>'
        )
        described.append(f"{title}: claimed {pair.claimed:.0%}, true {pair.true:.0%}.")
    return (
        f'<svg role="img" aria-label="{escape(" ".join(described))}" fill="currentColor" '
        f'font-size="12" viewBox="0 0 {WIDTH} {len(rows) * ROW_HEIGHT}" '
        f'style="display:block;width:100%;max-width:420px;margin-top:.6em">{"".join(rows)}</svg>'
    )


def row(title: str, pair: Accuracies, lowest: float) -> str:
    """Draw a disc for the truth and a triangle for the claim, with a bar between them."""

    def place(accuracy: float) -> float:
        return MARGIN + (WIDTH - 2 * MARGIN) * (accuracy - lowest) / (1 - lowest)

    true, claimed = place(pair.true), place(pair.claimed)
    labels = [f"true {pair.true:.0%}", f"claimed {pair.claimed:.0%}"]
    is_underclaim = round(pair.claimed, 2) < round(pair.true, 2)
    left_label, right_label = reversed(labels) if is_underclaim else labels
    # The labels point away from the middle of the bar, so they cannot meet however short it is.
    middle = min(max((true + claimed) / 2, 85), WIDTH - 85)
    reach = max(abs(claimed - true) / 2 - 30, 6)
    return (
        f'<text y="12" font-weight="bold">{escape(title)}</text>'
        f'<path d="M{MARGIN} 26H{WIDTH - MARGIN}" stroke="currentColor" opacity=".25"/>'
        f'<path d="M{true:.0f} 26H{claimed:.0f}" stroke="{CLAIM_COLOUR}" stroke-width="4"/>'
        f'<circle cx="{true:.0f}" cy="26" r="5"/>'
        f'<path d="M{claimed:.0f} 19l6 12h-12z" fill="{CLAIM_COLOUR}"/>'
        f'<text x="{middle - reach:.0f}" y="46" text-anchor="end">{left_label}</text>'
        f'<text x="{middle + reach:.0f}" y="46">{right_label}</text>'
    )
