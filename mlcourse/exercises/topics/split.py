"""Splitting the rows at random, and the mistakes that are made in it."""

import numpy as np

from mlcourse.exercises.exercise import RuleExercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.topics import split_rules as rules
from mlcourse.exercises.topics.row_numbers import FROM_ONE


def split(n_samples: int, seed: int) -> tuple[np.ndarray, ...]:
    """Shuffle the row numbers once, and cut them twice."""
    shuffled = np.random.default_rng(seed).permutation(n_samples)
    first_cut, second_cut = round(0.6 * n_samples), round(0.8 * n_samples)
    train, val, test = np.split(shuffled, [first_cut, second_cut])
    return train, val, test


CUTS, PARTS = "round(0.6 * n_samples), round(0.8 * n_samples)", "return train, val, test"
MISTAKES = [
    Edit(*rules.REPEATED, {"permutation(n_samples)": "choice(n_samples, n_samples)"}),
    Edit(*rules.OVERLAP, {PARTS: "return train, shuffled[first_cut - 1 : second_cut], test"}),
    Edit(*rules.DROPPED, {PARTS: "return train, val[1:], test"}),
    Edit(*rules.LEFTOVERS, {PARTS: "return train, val[: n_samples // 5], test[: n_samples // 5]"}),
    Edit(*rules.EMPTY, {PARTS: "return train, shuffled[first_cut : len(val)], test"}),
    Edit(*rules.OF_THE_REST, {"0.6": "0.64"}, {"0.8": "0.68"}),
    Edit(*rules.ORDER, {PARTS: "return test, val, train"}),
    Edit(*rules.PILED_UP, {CUTS: "n_samples // 5 * 3, n_samples // 5 * 4"}),
    Edit(
        *rules.SIZES_VARY,
        {CUTS: "np.searchsorted(np.sort(np.random.default_rng(seed).random(n_samples)), [.6, .8])"},
    ),
    Edit(*rules.UNSEEDED, {"(seed)": "()"}),
    Edit(*rules.ONE_SEED, {"(seed)": "(0)"}),
    Edit(
        *rules.UNSHUFFLED, {"first_cut, second_cut =": "shuffled.sort()\nfirst_cut, second_cut ="}
    ),
    Edit(
        *rules.HALF_SHUFFLED,
        {"train, val, test =": "shuffled[first_cut:].sort()\ntrain, val, test ="},
    ),
    Edit(*FROM_ONE, {".permutation(n_samples)": ".permutation(n_samples) + 1"}),
]
STEPS = ("shuffled", "first_cut", "second_cut", "train", "val", "test")
SPLIT = RuleExercise("split", ("n_samples", "seed"), rules.split_rules, MISTAKES, split, STEPS)
