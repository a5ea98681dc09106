"""Judge a pocket algorithm. An answer is right if some order of search leads to it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mlcourse.exercises.explaining.causes import one_cause, two_causes
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Declared, Edit, Function, edited, splices
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import wrong_form
from mlcourse.exercises.running.likeness import same_shape
from mlcourse.exercises.running.values import leaves, plain, show
from mlcourse.exercises.topics.cases import drawn, signs
from mlcourse.exercises.topics.pocket_outcomes import (
    CONVENTIONS,
    Convention,
    Line,
    Rows,
    as_line,
    first_mistake,
    next_mistake,
    outcomes,
    table,
)

# Rows (features, then label) and max_updates. They are chosen so that the common mistakes give a
# wrong result under every order of search, so a random order cannot pass by luck.
CHOSEN: list[tuple[Rows, int]] = [
    (((3, -1, 1), (0, 0, -1)), 3),
    (((2, 0, -1), (1, -1, 1)), 5),
    (((-1, 1, 1), (-2, -3, -1), (1, 0, 1)), 1),
    (((0, -3, 1), (2, 3, 1), (3, 1, -1)), 4),
    (((-1, 3, -1), (-2, 3, -1), (-1, 2, 1)), 3),
    (((0, -1, 1), (-2, -3, -1), (2, -3, -1)), 4),
    (((2, 0, 1), (-2, 0, -1), (0, -2, 1), (0, 3, -1)), 1),
    (((1.5, -0.5, 2, 1), (-1, 0.25, 0.5, -1), (0.5, 2, -1.5, 1)), 50),  # runs out of mistakes
    (((-3, -1, 1), (2, 0, 1), (-3, 3, -1), (-2, 3, 1)), 2),
    (((1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1.5, 1, -1)), 8),  # no line separates these
    (((2, 0, -1),) * 3 + ((1, -1, 1),) * 3, 5),  # most visits meet no mistake
]
DRAWN = drawn(
    lambda rng: (
        tuple(map(tuple, np.c_[rng.integers(-6, 7, (5, 2)) / 2, signs(rng, 5)].tolist())),
        int(rng.integers(2, 5)),
    ),
    24,
)
EXTREMES: list[tuple[Rows, int]] = [
    (((3000, -1000, 1), (-2000, 500, -1), (1000, 4000, -1)), 3),
    (((3, -1, 1),) + ((0, 0, -1),) * 299, 3),  # a single row makes the difference
    (((3, 0, 1), (2.75, 0, -1)), 1000),  # separable, after some hundreds of updates
]
REPEATS = 5
# A faulty pocket may never run out of mistakes, and longer runs have too many orders to follow.
LONGEST_FOLLOWED = 5


class Trial(NamedTuple):
    """One call of the student's function, and its result."""

    rows: Rows
    max_updates: int
    line: Line


def try_on(run: Attempt, rows: Rows, max_updates: int) -> Trial:
    """Call the student's function, and require a finite ``w, b``."""
    X, y = table(rows)
    result = run(X, y, max_updates)
    if not same_shape(result, (X[0], 0.0)):
        notice = wrong_form(result, plain((X[0] + np.pi, np.pi)), ("w", "b"))  # of any values
        raise NotYet(
            "The result does not have the expected form.",
            notice=notice.text,
            case=run.case(X, y, max_updates),
            expected=f"w, b: {X.shape[1]} weights, then one bias",
            returned=show(result),
            hint=notice.hint,
        )
    if not np.isfinite(leaves(result)).all():
        raise NotYet(
            "The result holds NaN (not a number) or infinity.",
            notice="A sum of rows is always finite, so this is not one.",
            case=run.case(X, y, max_updates),
            returned=show(result, ("w", "b")),
            hint="Look for a division by zero, or an error returned in place of a weight.",
        )
    return Trial(rows, max_updates, as_line(result))


def allows(pocket: Function, trial: Trial, convention: Convention) -> bool:
    """Say whether some order of search leads `pocket` to the student's result."""
    for search in (first_mistake, next_mistake):  # the usual orders are quickly tried
        if (
            as_line(pocket(*table(trial.rows), trial.max_updates, search, *convention))
            == trial.line
        ):
            return True
    return trial.line in outcomes(pocket, trial.rows, trial.max_updates, convention)


def pocket_rules(run: Attempt, pocket: Function, mistakes: Declared) -> str:
    """Require that, by one book's conventions, the pocket algorithm can give every result."""
    trials = list(dict.fromkeys(try_on(run, *case) for case in [*CHOSEN * REPEATS, *DRAWN]))
    trials.sort(key=lambda trial: trial.max_updates > LONGEST_FOLLOWED)
    for convention in CONVENTIONS:
        if all(allows(pocket, trial, convention) for trial in trials):
            require_extremes(run, pocket)
            return (convention != CONVENTIONS[0]) * (
                "Yours differs harmlessly from the course's pocket, which starts with the error "
                "of the zero weights and predicts -1 for a row exactly on the line."
            )
    short = [trial for trial in trials if trial.max_updates <= LONGEST_FOLLOWED]
    wrong = [trial for trial in short if not allows(pocket, trial, CONVENTIONS[0])]
    wrong = wrong or [trial for trial in trials if not allows(pocket, trial, CONVENTIONS[0])]
    shown = next((t for t in wrong if not any(allows(pocket, t, c) for c in CONVENTIONS)), wrong[0])
    trials.sort(key=lambda trial: (trial not in wrong, trial.max_updates))  # quickest to refute
    cause, hint = find_cause(run, pocket, mistakes, trials)
    arguments = (*table(shown.rows), shown.max_updates)
    others = len(outcomes(pocket, shown.rows, shown.max_updates, CONVENTIONS[0])) - 1
    raise NotYet(
        "No order of search leads the pocket algorithm to this result.",
        cause=cause,
        notice="" if cause else " ".join(notices(run, pocket, shown)),
        case=run.case(*arguments),
        expected=show(pocket(*arguments), ("w", "b"))
        + f"\n(or one of {others} more, by order of search)" * (others > 0),
        returned=show((shown.line[:-1], shown.line[-1]), ("w", "b")),
        hint=hint or "Print the row, the weights and their error at each update of this case.",
    )


def require_extremes(run: Attempt, pocket: Function) -> None:
    """Try the long and large cases. No known mistake needs them, so no cause is looked for."""
    for rows, max_updates in EXTREMES:
        trial = try_on(run, rows, max_updates)
        if not any(allows(pocket, trial, convention) for convention in CONVENTIONS):
            arguments = (*table(rows), max_updates)
            raise NotYet(
                "No order of search leads the pocket algorithm to this result.",
                notice=f"It is right on all the small cases. This one has {len(rows)} rows.",
                case=run.case(*arguments),
                expected=show(pocket(*arguments), ("w", "b")),
                returned=show((trial.line[:-1], trial.line[-1]), ("w", "b")),
                hint="Does your function round an error, or stop at a count of its own?",
            )


def find_cause(
    run: Attempt, pocket: Function, known: Declared, trials: list[Trial]
) -> tuple[str, str]:
    """Look for the closest fit first: a fixed order of search. Then allow any order."""

    def reproduces(faulty: Function, conventions: list[Convention] = CONVENTIONS) -> bool:
        return any(
            all(
                as_line(faulty(*table(rows), max_updates, search, *convention)) == line
                for rows, max_updates, line in trials
            )
            for convention, search in product(conventions, (first_mistake, next_mistake))
        )

    def can_give(faulty: Function) -> bool:
        short = [trial for trial in trials if trial.max_updates <= LONGEST_FOLLOWED]
        short.sort(key=lambda trial: len(trial.rows) ** trial.max_updates)  # fewest orders first
        return any(
            all(line in outcomes(faulty, rows, n, convention) for rows, n, line in short)
            for convention in CONVENTIONS[:5]
        )

    def sample(faulty: Function) -> list[tuple[bool, bool]]:
        found = []
        for rows, n, line in [trial for trial in trials if trial[:2] in CHOSEN[:7]]:
            lines = outcomes(faulty, rows, n, CONVENTIONS[0])
            harmless = lines == outcomes(pocket, rows, n, CONVENTIONS[0])
            found.append((harmless, line in lines | outcomes(faulty, rows, n, CONVENTIONS[2])))
        return found

    found = one_cause(run, pocket, known, reproduces)
    if not found[0]:
        fixed = [edit for edit in known if isinstance(edit, Edit) and not edit.symptom]
        found = one_cause(run, pocket, fixed, can_give)
    if not found[0]:
        found = two_causes(pocket, known, lambda both: reproduces(both, CONVENTIONS[:3]), sample)
    return found


def notices(run: Attempt, pocket: Function, shown: Trial) -> Iterator[str]:
    """Yield what is true of results that no known mistake explains."""
    walk = edited(pocket, splices(pocket, {"return pocket_w, pocket_b": "return w, b"}))

    stops = range(1, LONGEST_FOLLOWED + 1)
    after = next(
        (n for n in stops if allows(walk, shown._replace(max_updates=n), CONVENTIONS[0])), 0
    )
    if not any(shown.line):
        yield "On this case your function returns the starting zeros."
    elif after > shown.max_updates:
        yield f"A correct run needs {after} updates to reach the weights that you return here."
    elif after:
        yield "A correct run passes through the weights that you return here, and ends with others."
    for n in range(1, min(shown.max_updates, LONGEST_FOLLOWED) + 1):
        try:
            trial = shown if n == shown.max_updates else try_on(run, shown.rows, n)
        except NotYet:  # on a case that is not the one shown
            return
        if not any(allows(pocket, trial, convention) for convention in CONVENTIONS):
            agree = f"is right up to max_updates = {n - 1}, and " * (n > 1)
            yield f"On these rows your result {agree}first goes wrong with max_updates = {n}."
            return
