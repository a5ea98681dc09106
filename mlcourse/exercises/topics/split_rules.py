"""Judge a random 60/20/20 split.

This file holds no solution, so that a site which holds its solutions back can still use it.
"""

from itertools import combinations

import numpy as np

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.values import show
from mlcourse.exercises.topics.row_numbers import Cause, read_parts

SIZE = "Work out the three sizes first. Each is a share of all the rows."
REPEATED = Cause(
    "Rows are repeated, as when they are drawn with replacement.",
    "A shuffle reorders the rows. Can your way of drawing pick one twice?",
)
OVERLAP = Cause(
    "The parts overlap.", "Does each part start where the one before it ends, in the same shuffle?"
)
DROPPED = Cause("Rows are dropped.", "Do your slices meet, and reach both ends?")
LEFTOVERS = Cause(
    "The leftover rows are dropped when the sizes are rounded.",
    "Add up your three sizes for this case.",
)
EMPTY = Cause(
    "The validation set is empty, as when a slice ends at a size, not a position.",
    "A slice is given the positions at which it starts and stops.",
)
OF_THE_REST = Cause(
    "The second 20% is taken from what the first cut left, not from the whole.", SIZE
)
ORDER = Cause(
    "The parts are in the wrong order: the largest does not come first.",
    "Look at your return line.",
)
PILED_UP = Cause("Rounding errors pile up in one part, as when a rounded size is multiplied.", SIZE)
SIZES_VARY = Cause("The sizes depend on the seed, as when each row draws its own part.", SIZE)
UNSEEDED = Cause(
    "This seed does not control the shuffle.",
    "Does the generator that you seed do the shuffling? Remember that 0 is a seed too.",
)
ONE_SEED = Cause(
    "The split does not follow the seed that is passed in.", "Where does your function use seed?"
)
UNSHUFFLED = Cause(
    "The rows are not shuffled before they are cut into parts.",
    "Tables are often sorted by label. Is the shuffled order the one you cut?",
)
HALF_SHUFFLED = Cause(
    "One of the cuts is made in rows that are still in order.",
    "Is the shuffled order the one that you cut, both times?",
)
NAMES, SHARES = ("train", "val", "test"), (0.6, 0.2, 0.2)
SIZES, SEEDS = (10, 11, 12, 13, 14, 100, 1000), (0, 1, 2, 2**32 - 1)
BY_SHARES: dict[tuple[float, ...], Cause] = {
    (0.64, 0.16, 0.2): OF_THE_REST,
    (0.64, 0.2, 0.16): OF_THE_REST,
    (0.6, 0.08, 0.32): OF_THE_REST,
    (0.6, 0.32, 0.08): OF_THE_REST,
    (0.2, 0.2, 0.6): ORDER,
    (0.2, 0.6, 0.2): ORDER,
    (0.6, 0.0, 0.4): EMPTY,
    SHARES: PILED_UP,
}


def split_rules(run: Attempt) -> None:
    """Require a 60/20/20 partition that the seed, and only the seed, decides."""

    def call(n: int, seed: int) -> list[list[int]]:
        return read_parts(run(n, seed), NAMES, n, run.case(n, seed))

    splits = {(n, seed): call(n, seed) for n in SIZES for seed in SEEDS}

    def fault(
        key: tuple[int, int], summary: str, known: Cause | None, expected: str, notice: str = ""
    ) -> NotYet:
        return NotYet(
            summary,
            cause=known.text if known else "",
            notice="" if known else notice,
            case=run.case(*key),
            expected=expected,
            returned=show(splits[key], NAMES),
            hint=known.hint if known else SIZE,
        )

    once = "every row in exactly one part"
    for key, parts in splits.items():
        for name, part in zip(NAMES, parts, strict=True):
            if len(set(part)) < len(part):
                raise fault(key, f"A row appears twice in {name}.", REPEATED, once)
    for key, parts in splits.items():
        for i, j in combinations(range(3), 2):
            if shared := sorted(set(parts[i]) & set(parts[j])):
                summary = f"Rows {show(shared)} are in both {NAMES[i]} and {NAMES[j]}."
                raise fault(key, summary, OVERLAP, once)
    for key, parts in splits.items():
        if missing := sorted(set(range(key[0])).difference(*parts)):
            why = DROPPED if any(p[1] for p in splits.values()) else EMPTY
            if all(sum(map(len, p)) == n for (n, _), p in splits.items() if n % 10 == 0):
                why = LEFTOVERS
            raise fault(key, f"Rows {show(missing)} are in no part.", why, once)
    for key, parts in splits.items():
        sizes, fair = np.array([len(part) for part in parts]), key[0] * np.array(SHARES)
        # Rounding two sizes moves the third by less than two rows.
        if (np.abs(sizes - fair).round(6) >= 2).any():
            large = {tuple(len(p) for p in splits[SIZES[-1], seed]) for seed in SEEDS}
            shares = tuple(round(size / SIZES[-1], 2) for size in min(large))
            raise fault(
                key,
                f"The sizes are {show(sizes)}.",
                SIZES_VARY if len(large) > 1 else BY_SHARES.get(shares),
                f"sizes less than two rows away from {show(fair)}",
                f"With {SIZES[-1]:,} rows, your parts hold the shares {show(shares)}.",
            )

    # With 100 rows, two fair shuffles give the same part less than once in 10**20 tries.
    for seed in SEEDS:
        if list(map(set, call(100, seed))) != list(map(set, splits[100, seed])):
            summary = "A second call with the same seed gave another split."
            raise fault((100, seed), summary, UNSEEDED, "the same split every time")
    for i, name in enumerate(NAMES):
        if len({frozenset(splits[100, seed][i]) for seed in SEEDS}) < len(SEEDS):
            in_order = [max(rows) - min(rows) < len(rows) for rows in splits[100, 0]]
            why = UNSHUFFLED if all(in_order) else HALF_SHUFFLED if in_order[i] else ONE_SEED
            summary = f"Different seeds put the same rows in {name}."
            raise fault((100, 0), summary, why, "another split for each seed")
    for name, rows in zip(NAMES, splits[1000, 0], strict=True):
        # A fair shuffle strays this far, eight standard deviations, once in 10**15 tries.
        if abs(np.mean(rows) - 500) > 150:
            summary = f"The rows of {name} come mostly from one end of the table."
            expected = "every row as likely as any other to be in each part"
            raise fault((1000, 0), summary, HALF_SHUFFLED, expected)
