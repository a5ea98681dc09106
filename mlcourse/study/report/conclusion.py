"""The conclusion, in a few plain sentences."""

import math

import numpy as np

from mlcourse.evaluation.baseline import lead_interval
from mlcourse.evaluation.measures import BALANCED_ACCURACY
from mlcourse.study.comparing.leaderboard import LEADER
from mlcourse.study.comparing.models import BASELINE
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.layout import counted

#: To be seen four times in five, a lead must be this many times its interval's half-width.
SAFETY = 1.43


def conclusion(findings: Findings) -> list[str]:
    """Return the conclusion, one statement a line."""
    lines = [
        *findings.cautions,
        _score(findings),
        _verdict(findings),
        _mistakes(findings),
        _threshold(findings),
        _choice(findings),
        _disagreement(findings),
    ]
    return [line for line in lines if line]


def _score(findings: Findings) -> str:
    facts, outcome, measure = findings.facts, findings.outcome, findings.goal.measure
    rows = counted(facts.test.n_rows, "test row")
    if facts.has_groups:
        rows += f" from {counted(facts.test.n_groups or 0, 'value')} of {facts.group_column!r}"
    elif facts.time_column is not None:
        rows += f", whose {facts.time_column!r} runs from {facts.test.period}"
    low, high = outcome.interval
    sentence = (
        f"To predict {facts.label!r}, we chose {findings.name}. On {rows}, its {measure.title} is "
        f"{measure.show(outcome.score)} (95% interval {measure.show(low)} to {measure.show(high)})."
    )
    if measure.miss_cost is not None:
        sentence += f" A false alarm costs 1 and a miss {measure.miss_cost:g}, so lower is better."
    return sentence


def _verdict(findings: Findings) -> str:
    outcome, goal = findings.outcome, findings.goal
    baseline = (
        f"The baseline, always answering {goal.class_names[outcome.constant]!r}, gets "
        f"{goal.measure.show(outcome.baseline)} on those rows."
    )
    if outcome.verdict == "better":
        return f"{baseline} The model beats the baseline, by a paired comparison."
    if outcome.verdict == "worse":
        return f"{baseline} The model is worse than the baseline, by a paired comparison."
    undecided = "We cannot tell from these rows whether the model beats the baseline."
    return f"{baseline} {undecided} {_what_would_tell(findings)}"


def _what_would_tell(findings: Findings) -> str:
    needed = rows_needed(findings)
    if needed is None:
        return "It is not ahead on them, so more test rows are unlikely to show a win."
    return f"If its lead is real, roughly {needed:,} such test rows would show it."


def rows_needed(findings: Findings) -> int | None:
    """Estimate the test rows that would show the model's lead. None if it has no lead.

    An interval narrows with the square root of the rows: half the width takes four times as many.
    """
    outcome, goal = findings.outcome, findings.goal
    constant = np.full(len(outcome.y), outcome.constant)
    lead = goal.gain(outcome.y, outcome.answers) - goal.gain(outcome.y, constant)
    if lead < 1e-9:
        return None
    low, _ = lead_interval(
        goal.measure, outcome.y, outcome.answers, constant, goal.positive, outcome.groups
    )
    needed = len(outcome.y) * (SAFETY * (lead - low) / lead) ** 2
    step = 10 ** int(math.log10(needed))  # The estimate is rough, so it gets one digit.
    return math.ceil(needed / step) * step


def _mistakes(findings: Findings) -> str:
    outcome, goal = findings.outcome, findings.goal
    same = " It gave every test row the same answer." if np.ptp(outcome.predicted) == 0 else ""
    if goal.two_classes:
        real, flagged = outcome.y == goal.positive, outcome.predicted == goal.positive
        return (
            f"Of the {real.sum():,} rows of class {goal.class_names[goal.positive]!r} it found "
            f"{np.sum(real & flagged):,}. Of the other {np.sum(~real):,} it wrongly flagged "
            f"{np.sum(~real & flagged):,}.{same}"
        )

    sizes = np.bincount(outcome.y)
    found = np.bincount(outcome.y, weights=outcome.y == outcome.predicted).astype(int)
    tested = np.flatnonzero(sizes)
    worst = min(tested, key=lambda number: (found[number] / sizes[number], -sizes[number]))
    if found[worst] == sizes[worst]:
        return "It got every test row right."
    balanced = BALANCED_ACCURACY.show(BALANCED_ACCURACY.score(outcome.y, outcome.predicted))
    return (
        f"Counting every class equally, it gets {balanced} right. It does worst on class "
        f"{goal.class_names[worst]!r}, where it found {found[worst]:,} of {sizes[worst]:,}.{same}"
    )


def _threshold(findings: Findings) -> str:
    threshold, goal = findings.model.threshold, findings.goal
    if threshold is None or not 0 < threshold < 1:
        return ""
    digits = 0 if 0.02 < threshold < 0.98 else 2
    positive = goal.class_names[goal.positive]
    return f"It flags a row as {positive!r} at a probability of {threshold:.{digits}%} or more."


def _choice(findings: Findings) -> str:
    table = findings.leaderboard.drop(BASELINE)
    score = findings.goal.measure.show(table.loc[findings.name, "score"])
    sentence = f"In cross-validation on {len(findings.training):,} training rows it scored {score}"
    verdict = table.loc[findings.name, "verdict"]
    if verdict != LEADER:
        leader = table.index[table["verdict"] == LEADER][0]
        standing = "could not be told from" if verdict == "cannot tell" else "was worse than"
        return f"{sentence}. It {standing} the leader, {leader}, and was chosen in its place."
    level = [str(name) for name in table.index[table["verdict"] == "cannot tell"]]
    if level:
        return f"{sentence}, which was the best, but could not be told from: {', '.join(level)}."
    return f"{sentence}."


def _disagreement(findings: Findings) -> str:
    """Say so if the two scores are further apart than the luck of both sets of rows explains."""
    outcome = findings.outcome
    validated = findings.leaderboard.loc[findings.name, "score"]
    widening = math.sqrt(1 + len(outcome.y) / len(findings.training))
    low, high = outcome.score + widening * (np.array(outcome.interval) - outcome.score)
    if low - 1e-9 <= validated <= high + 1e-9:
        return ""
    return (
        "The test's score and cross-validation's disagree by more than luck usually explains. The "
        "test rows may differ from the training rows. Report the test's score, and mention both."
    )
