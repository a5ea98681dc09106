"""The tasks that need scikit-learn. Their checks, in ``practicals``, load when first used."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mlcourse.exercises.feedback import Feedback, NotYet

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Practical:
    """A task of the sheet "Build it" or "Audit it". Its check hands the answer live tables."""

    name: str
    points: int = 1

    @property
    def is_audit(self) -> bool:
        """Whether the answer is an analysis, to be set against the truth."""
        return self.name.startswith("audit_")

    def feedback(self, answer: Any) -> Feedback:
        """Judge an answer."""
        from mlcourse.exercises.practicals.auditing.settings import AUDITS
        from mlcourse.exercises.practicals.auditing.verdict import judge_audit
        from mlcourse.exercises.practicals.building.tasks import BUILDS

        try:
            if self.is_audit:
                return judge_audit(AUDITS[self.name], answer)
            return Feedback(self.name, True, BUILDS[self.name](answer))
        except NotYet as fault:
            return Feedback(self.name, False, fault.summary, fault.details)


PRACTICALS = [
    Practical("build_pipeline"),
    Practical("build_search"),
    Practical("build_nested"),
    Practical("build_threshold"),
    Practical("audit_biopsies"),
    Practical("audit_clinic"),
    Practical("audit_loans"),
    Practical("audit_bakery"),
    Practical("audit_ward", points=0),
    Practical("audit_vineyard"),
    Practical("audit_welds"),
    Practical("audit_insurance"),
]


def example_table(name: str, random_state: int = 0) -> "pd.DataFrame":
    """Return a table like those on which a task of "Build it" or "Audit it" is checked.

    The rows are generated, and describe nobody.

    Parameters
    ----------
    name : str
        The task, as it is passed to `check`.
    random_state : int, default=0
        The seed. Each gives another table.

    Examples
    --------
    >>> table = example_table("audit_loans")
    >>> table.columns[-1]
    'label'
    """
    from mlcourse.exercises.practicals.auditing.settings import AUDITS
    from mlcourse.exercises.practicals.building.members import draw_members

    names = [task.name for task in PRACTICALS]
    if name not in names:
        raise ValueError(f"No task called {name!r} has a table. Name one of {', '.join(names)}.")
    if name in AUDITS:
        return AUDITS[name].example(random_state)
    return draw_members(400, random_state)
