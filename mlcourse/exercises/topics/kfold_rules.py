"""Judge a division of the rows into k folds.

This file holds no solution, so that a site which holds its solutions back can still use it.
"""

from collections import Counter

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import describe
from mlcourse.exercises.running.values import leaves, show
from mlcourse.exercises.topics.row_numbers import Cause, read_parts

AROUND = "Look at the rows on both sides of val. After a shuffle, a position is no row."
DEAL = "How would you deal these rows out like cards?"
EXTRA_FOLDS = Cause(
    "The number of folds goes wrong when k does not divide n_samples.",
    "Leftover rows should join existing folds. Loop over folds, not over rows.",
)
ONE_FOLD = Cause(
    "Only one fold is handed back.",
    "How many times does your loop run, and is a pair kept each time?",
)
VALS_OVERLAP = Cause(
    "The validation parts overlap.",
    "Does each part start where the last one ended? If you shuffle, do it just once.",
)
DROPPED = Cause("Rows are dropped from the folds.", "Do the parts meet end to end?")
LEFTOVERS = Cause(
    "The leftover rows are dropped when k does not divide n_samples.",
    "Add up the sizes of your validation parts for this case.",
)
SWAPPED = Cause("train and val are swapped.", "Which part comes first in each pair?")
ALL_ALIKE = Cause("Every fold is the same.", "What should change from one to the next?")
SEEN = Cause("The parts overlap, so the model would be scored on rows that it has seen.", AROUND)
UNTRAINED = Cause("Rows are missing from the training part.", AROUND)
REPEATED = Cause("Training rows are repeated.", AROUND)
ALL_TO_ONE = Cause("All the leftover rows go to one fold.", DEAL)
UNEVEN = Cause("The folds are uneven.", DEAL)
SMALL = [(n, k) for n in range(4, 17) for k in range(2, n + 1)]
CASES = [*SMALL, (23, 5), (2, 2), (103, 10), (61, 60), (1001, 3)]
Folds = list[list[list[int]]]


def read_folds(run: Attempt, n: int, k: int) -> Folds:
    """Call the student's function and read its ``train, val`` pairs."""
    result = run(n, k)
    pairs = result if isinstance(result, list) else [result]
    odd = [p for p in pairs if not (isinstance(p, list) and len(p) == 2 and isinstance(p[0], list))]
    if odd or pairs is not result:
        inside = f", with {describe(odd[0])} where a pair should be" if pairs is result else ""
        raise NotYet(
            "The result does not have the expected form.",
            notice=f"Your result is {describe(result)}{inside}.",
            case=run.case(n, k),
            expected=f"{k} pairs of train, val",
            returned=show(result),
            hint="Each fold needs both parts. A return inside the loop ends it after one fold.",
        )
    return [read_parts(pair, ("train", "val"), n, run.case(n, k)) for pair in result]


def kfold_rules(run: Attempt) -> None:
    """Require k even folds, with each row validated once and trained on in the other folds."""
    every = {case: read_folds(run, *case) for case in CASES}

    def fault(key: tuple[int, int], summary: str, known: Cause | None, expected: str) -> NotYet:
        lines = [f"train = {show(train)}, val = {show(val)}" for train, val in every[key][:10]]
        return NotYet(
            summary,
            cause=known.text if known else "",
            notice="" if known else f"With k = {key[1]}, you return {len(every[key])} fold(s).",
            case=run.case(*key),
            expected=expected,
            returned="\n".join(lines) or "no folds",
            hint=(known or ONE_FOLD).hint,
        )

    def tally(folds: Folds, part: int) -> Counter[int]:
        return Counter(leaves([pair[part] for pair in folds]))

    def partitions(n: int, folds: Folds, part: int = 1) -> bool:
        return tally(folds, part) == Counter(range(n))

    even = {(n, k): folds for (n, k), folds in every.items() if n % k == 0}
    for (n, k), folds in every.items():
        if len(folds) != k:
            known = ONE_FOLD if all(len(f) == 1 for f in every.values()) else None
            known = EXTRA_FOLDS if all(len(f) == c[1] for c, f in even.items()) else known
            raise fault((n, k), f"There are {len(folds)} folds.", known, f"{k} folds")
    for (n, k), folds in every.items():
        if partitions(n, folds):
            continue
        counts = tally(folds, 1)
        if repeated := sorted(row for row in counts if counts[row] > 1):
            summary, why = f"Rows {show(repeated)} are validated more than once.", VALS_OVERLAP
        else:
            summary = f"Rows {show(sorted(set(range(n)) - set(counts)))} are never validated."
            why = LEFTOVERS if all(partitions(c[0], f) for c, f in even.items()) else DROPPED
        if all(partitions(c[0], f, part=0) for c, f in every.items()):
            why = SWAPPED
        elif all(pair == f[0] for f in every.values() for pair in f):
            why = ALL_ALIKE
        raise fault((n, k), summary, why, "every row in exactly one val")
    for (n, k), folds in every.items():
        for train, val in folds:
            if shared := sorted(set(train) & set(val)):
                summary, why = f"Rows {show(shared)} are in both train and val of one fold.", SEEN
            elif missing := sorted(set(range(n)).difference(train, val)):
                summary, why = f"Rows {show(missing)} are in neither part of one fold.", UNTRAINED
            elif len(set(train)) < len(train):
                summary, why = "A row appears twice in one train.", REPEATED
            else:
                continue
            raise fault((n, k), summary, why, "in train, once each, all rows not in val")
    for (n, k), folds in every.items():
        sizes = sorted(len(val) for _, val in folds)
        if sizes[-1] - sizes[0] > 1:
            piled = all(
                max(len(v) for _, v in f) == sum(divmod(c[0], c[1])) for c, f in every.items()
            )
            summary = f"The validation parts have sizes {show(sizes)}."
            why = ALL_TO_ONE if piled else UNEVEN
            raise fault((n, k), summary, why, "sizes that differ by at most one")
