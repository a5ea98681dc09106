"""Find the cause of an overclaim: switch things off in the world, and see whether it goes."""

from collections.abc import Sequence
from itertools import combinations

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.practicals.auditing.audit import Accuracies, Audit, Switch
from mlcourse.exercises.practicals.auditing.limits import ABOVE
from mlcourse.exercises.practicals.auditing.trials import run_trials
from mlcourse.exercises.practicals.calling import Answer

TABLES = 10
NO_CAUSE = (
    "Our experiments found no cause in how the rows were collected. So look at how the claim is "
    "measured. Has the model trained on the rows that it is scored on? Is the model that you "
    "score built like the one that you return?"
)


def find_cause(audit: Audit, analyse: Answer, overclaim: float, first: int) -> dict[str, str]:
    """Return a clue, an experiment and a cause, for the fewest switches that end the overclaim."""
    numbers = range(first, first + TABLES)
    for count in range(1, len(audit.switches) + 1):
        for switches in combinations(audit.switches, count):
            try:
                means = run_trials(audit.without(switches), analyse, numbers, "Experiment").means
            except NotYet:  # An answer need not work in a world that is not its own.
                continue
            if means.overclaim <= min(ABOVE, overclaim / 2):
                return in_steps(switches, means)
    return {"Clue": NO_CAUSE}


def in_steps(switches: Sequence[Switch], means: Accuracies) -> dict[str, str]:
    """Write what an experiment showed, from the faintest clue to the cause."""
    conditions = ", and ".join(switch.condition for switch in switches)
    clues = [switch.clue for switch in switches]
    if len(switches) > 1:
        clues.insert(0, "More than one thing is wrong.")
    return {
        "Clue": " ".join(clues),
        "Experiment": f"We ran your analysis again, {conditions}. Then the overclaim is gone: you "
        f"claim {means.claimed:.0%}, and get {means.true:.0%}.",
        "Cause": " ".join(switch.cause for switch in switches),
    }
