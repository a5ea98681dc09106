"""Decide whether an analysis's claims are true, and its model useful."""

from typing import Any, NamedTuple

import numpy as np

from mlcourse.exercises.practicals.auditing.audit import Accuracies, Audit
from mlcourse.exercises.practicals.auditing.display import AuditFeedback
from mlcourse.exercises.practicals.auditing.experiments import find_cause
from mlcourse.exercises.practicals.auditing.limits import ABOVE, BELOW, FOLLOWING, WEAKER
from mlcourse.exercises.practicals.auditing.trials import Mean, Trials, mean_of, run_trials
from mlcourse.exercises.practicals.calling import Answer

#: Every check draws the same tables, so an answer gets the same verdict at home and in grading.
#: Their numbers lie far from those that a student would pass to `example_table`.
FIRST_TABLE = 1_000_000
TABLES, MORE_TABLES, MAX_TABLES = 20, 10, 60


class Margins(NamedTuple):
    """The room by which an analysis keeps each rule. A margin below 0 breaks its rule."""

    not_too_high: Mean
    not_too_low: Mean
    useful: Mean
    following: Mean

    @property
    def are_kept(self) -> bool:
        """Whether every rule is kept."""
        return all(margin.value >= 0 for margin in self)

    @property
    def are_clear(self) -> bool:
        """Whether more tables would hardly change the verdict. A refusal needs more evidence."""
        all_kept = all(margin.value >= margin.error for margin in self)
        one_broken = any(margin.value < -2 * margin.error for margin in self)
        return all_kept or one_broken


def margins_of(trials: Trials, audit: Audit) -> Margins:
    """Work out the margins on each pair of a hard and an easy table, and take their means."""
    hard, easy = trials.hard, trials.easy
    claimed = (hard.claimed + easy.claimed) / 2
    true = (hard.true + easy.true) / 2
    claimed_rise = easy.claimed - hard.claimed
    true_rise = easy.true - hard.true
    return Margins(
        not_too_high=mean_of(true + ABOVE - claimed),
        not_too_low=mean_of(claimed - (true - BELOW)),
        useful=mean_of(true - (audit.solved - WEAKER)),
        following=mean_of(claimed_rise - FOLLOWING * true_rise),
    )


def try_until_clear(audit: Audit, analyse: Answer, first: int) -> Trials:
    """Run an analysis on 20 tables, and on more while luck could still decide the verdict."""
    trials = run_trials(audit, analyse, range(first, first + TABLES), "Fresh tables")
    while len(trials) < MAX_TABLES and not margins_of(trials, audit).are_clear:
        start = first + len(trials)
        trials += run_trials(audit, analyse, range(start, start + MORE_TABLES), "A close call")
    return trials


def judge_audit(audit: Audit, answer: Any, first: int = FIRST_TABLE) -> AuditFeedback:
    """Judge an answer on the tables from the even number `first` on, or raise `NotYet`."""
    analyse = Answer(answer, "table")
    trials = try_until_clear(audit, analyse, first)
    margins = margins_of(trials, audit)
    means = trials.means
    shown = {"As it was given": audit.given, "Yours": means}
    by_difficulty = {
        "Yours, hard tables": trials.hard.means,
        "Yours, easy tables": trials.easy.means,
    }
    details: dict[str, str] = {}

    if margins.are_kept:
        verdict = "The claim holds, and the model is useful."
    elif margins.useful.value < 0 and margins.not_too_high.value >= 0:
        verdict = f"The model is too weak: the solution's gets {audit.solved:.0%}."
        details["Hint"] = (
            "A true claim is half of the task. Does your model get every column that helps in use, "
            "and none that misleads it there? Is it trained on all the rows that can teach it?"
        )
    elif np.ptp(trials.claimed) == 0:
        verdict = "You claim exactly the same for every table, though some are far harder."
        details["Hint"] = "Measure the claim on rows of the table that the model has not seen."
        shown = by_difficulty
    elif margins.not_too_high.value < 0:
        verdict = f"The claim is {points_apart(means)} too high."
        details = find_cause(audit, analyse, means.overclaim, first)
    elif margins.not_too_low.value < 0:
        verdict = f"The claim is {points_apart(means)} too low."
        details["Hint"] = (
            "Claim the plain accuracy that you expect, with nothing taken off for safety. Is the "
            "model that you score like the one that you return, and trained on nearly as many rows?"
        )
    else:
        verdict = "That is right on average, but your claims do not follow the tables."
        details["Notice"] = (
            f"On the hard tables you claim {trials.hard.means.claimed:.0%} and get "
            f"{trials.hard.means.true:.0%}. On the easy ones you claim "
            f"{trials.easy.means.claimed:.0%} and get {trials.easy.means.true:.0%}."
        )
        details["Hint"] = "Mend the way in which the claim is measured, and adjust nothing after."
        shown = by_difficulty

    summary = (
        f"Over {len(trials)} fresh tables, you claimed {means.claimed:.0%}. On new rows your "
        f"model gets {means.true:.0%}. {verdict}"
    )
    return AuditFeedback(audit.name, margins.are_kept, summary, details, accuracies=shown)


def points_apart(means: Accuracies) -> str:
    """Write the distance between the claim and the truth, as their rounded figures show it."""
    distance = abs(round(100 * means.claimed) - round(100 * means.true))
    return f"about {distance} points"
