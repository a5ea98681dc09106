"""Judge a random 60/20/20 split."""

from itertools import combinations

import numpy as np

from mlcourse.exercises.exercise import RuleExercise
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.values import show
from mlcourse.exercises.topics.row_numbers import FROM_ONE, read_parts


def split(n_samples: int, seed: int) -> tuple[np.ndarray, ...]:
    """Shuffle the row numbers once, and cut them twice."""
    shuffled = np.random.default_rng(seed).permutation(n_samples)
    first_cut, second_cut = round(0.6 * n_samples), round(0.8 * n_samples)
    train, val, test = np.split(shuffled, [first_cut, second_cut])
    return train, val, test


SIZE = "Work out the three sizes first. Each is a share of all the rows."
CUTS, PARTS = "round(0.6 * n_samples), round(0.8 * n_samples)", "return train, val, test"
MISTAKES = [
    REPEATED := Edit(
        "Rows are repeated, as when they are drawn with replacement.",
        "A shuffle reorders the rows. Can your way of drawing pick one twice?",
        {"permutation(n_samples)": "choice(n_samples, n_samples)"},
    ),
    OVERLAP := Edit(
        "The parts overlap.",
        "Does each part start where the one before it ends, in the same shuffle?",
        {PARTS: "return train, shuffled[first_cut - 1 : second_cut], test"},
    ),
    DROPPED := Edit(
        "Rows are dropped.",
        "Do your slices meet, and reach both ends?",
        {PARTS: "return train, val[1:], test"},
    ),
    LEFTOVERS := Edit(
        "The leftover rows are dropped when the sizes are rounded.",
        "Add up your three sizes for this case.",
        {PARTS: "return train, val[: n_samples // 5], test[: n_samples // 5]"},
    ),
    EMPTY := Edit(
        "The validation set is empty, as when a slice ends at a size, not a position.",
        "A slice is given the positions at which it starts and stops.",
        {PARTS: "return train, shuffled[first_cut : len(val)], test"},
    ),
    OF_THE_REST := Edit(
        "The second 20% is taken from what the first cut left, not from the whole.",
        SIZE,
        {"0.6": "0.64"},
        {"0.8": "0.68"},
    ),
    ORDER := Edit(
        "The parts are in the wrong order: the largest does not come first.",
        "Look at your return line.",
        {PARTS: "return test, val, train"},
    ),
    PILED_UP := Edit(
        "Rounding errors pile up in one part, as when a rounded size is multiplied.",
        SIZE,
        {CUTS: "n_samples // 5 * 3, n_samples // 5 * 4"},
    ),
    SIZES_VARY := Edit(
        "The sizes depend on the seed, as when each row draws its own part.",
        SIZE,
        {CUTS: "np.searchsorted(np.sort(np.random.default_rng(seed).random(n_samples)), [.6, .8])"},
    ),
    UNSEEDED := Edit(
        "This seed does not control the shuffle.",
        "Does the generator that you seed do the shuffling? Remember that 0 is a seed too.",
        {"(seed)": "()"},
    ),
    ONE_SEED := Edit(
        "The split does not follow the seed that is passed in.",
        "Where does your function use seed?",
        {"(seed)": "(0)"},
    ),
    UNSHUFFLED := Edit(
        "The rows are not shuffled before they are cut into parts.",
        "Tables are often sorted by label. Is the shuffled order the one you cut?",
        {"first_cut, second_cut =": "shuffled.sort()\nfirst_cut, second_cut ="},
    ),
    HALF_SHUFFLED := Edit(
        "One of the cuts is made in rows that are still in order.",
        "Is the shuffled order the one that you cut, both times?",
        {"train, val, test =": "shuffled[first_cut:].sort()\ntrain, val, test ="},
    ),
    Edit(*FROM_ONE, {".permutation(n_samples)": ".permutation(n_samples) + 1"}),
]
NAMES, SHARES = ("train", "val", "test"), (0.6, 0.2, 0.2)
SIZES, SEEDS = (10, 11, 12, 13, 14, 100, 1000), (0, 1, 2)
BY_SHARES: dict[tuple[float, ...], Edit] = {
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
        key: tuple[int, int], summary: str, known: Edit | None, expected: str, notice: str = ""
    ) -> NotYet:
        return NotYet(
            summary,
            cause=known.cause if known else "",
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


STEPS = ("shuffled", "first_cut", "second_cut", "train", "val", "test")
SPLIT = RuleExercise("split", ("n_samples", "seed"), split_rules, MISTAKES, split, STEPS)
