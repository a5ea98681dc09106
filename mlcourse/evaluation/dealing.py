"""Deal whole groups into three parts. ``strata`` numbers each row's class from 0.

Throughout, ``counts[g, c]`` is the number of rows of class c in group g, and ``part_of[g]`` is the
part that group g goes to: 0 for training, 1 for validation and 2 for the test.
"""

import numpy as np
import pandas as pd
from numpy.random import RandomState
from sklearn.utils import check_random_state

from mlcourse.inputs.settings import Seed

N_PARTS = 3
UNDEALT = -1
#: Attempts to give every part every class in whole groups. No quick method is sure to succeed.
ATTEMPTS = 200


def split_groups(
    sizes: np.ndarray, strata: np.ndarray | None, groups: np.ndarray, seed: Seed
) -> list[np.ndarray]:
    """Return the row numbers of each part, shuffled. ``sizes`` says how many each should get."""
    rng = check_random_state(seed)
    group, _ = pd.factorize(groups)
    counts = _count_rows(group, strata)
    if len(counts) < N_PARTS:
        raise ValueError(
            f"Three parts need at least 3 groups, and groups has {len(counts)}, so a part would be "
            "empty. Collect more groups."
        )
    part_of = _deal_with_every_class(sizes, counts, rng)

    parts = []
    for part in range(N_PARTS):
        rows = np.flatnonzero(part_of[group] == part)
        parts.append(rng.permutation(rows))
    return parts


def _count_rows(group: np.ndarray, strata: np.ndarray | None) -> np.ndarray:
    stratum = np.zeros_like(group) if strata is None else pd.factorize(strata)[0]
    counts = np.zeros((group.max() + 1, stratum.max() + 1))
    np.add.at(counts, (group, stratum), 1)
    return counts


def _deal_with_every_class(sizes: np.ndarray, counts: np.ndarray, rng: RandomState) -> np.ndarray:
    """Deal the groups. If a part then lacks a class, share the classes out first and deal again."""
    part_of = _deal(sizes, counts, np.full(len(counts), UNDEALT), rng)

    holders_by_class = []  # For each class that can go round, the groups that hold it.
    for rows_of_class in counts.T:
        holders = np.flatnonzero(rows_of_class)
        if len(holders) >= N_PARTS:
            holders_by_class.append(holders)
    if all(len(set(part_of[holders])) == N_PARTS for holders in holders_by_class):
        return part_of

    for _ in range(ATTEMPTS):
        shared_out = _share_out(sizes, counts, holders_by_class, rng)
        if shared_out is not None:
            return _deal(sizes, counts, shared_out, rng)
    return part_of


def _deal(
    sizes: np.ndarray, counts: np.ndarray, part_of: np.ndarray, rng: RandomState
) -> np.ndarray:
    """Give each undealt group, largest first, to a part that has room for it."""
    # room[p, c] is the number of rows of class c that part p still wants.
    room = np.outer(sizes, counts.sum(axis=0)) / sizes.sum()
    for part in range(N_PARTS):
        room[part] -= counts[part_of == part].sum(axis=0)
    empty_parts = [part for part in range(N_PARTS) if part not in part_of]

    undealt = rng.permutation(np.flatnonzero(part_of == UNDEALT))
    groups_left = len(undealt)
    for group in _largest_first(undealt, counts.sum(axis=1)):
        if groups_left == len(empty_parts):  # The last chance to leave no part empty.
            part = empty_parts[0]
        else:
            part = _choose_part(room, counts[group], rng)
        part_of[group] = part
        room[part] -= counts[group]
        groups_left -= 1
        if part in empty_parts:
            empty_parts.remove(part)
    return part_of


def _choose_part(room: np.ndarray, rows_by_class: np.ndarray, rng: RandomState) -> int:
    """Draw one of the parts that a group fits into. The more a part needs it, the likelier."""
    need = room @ rows_by_class
    held = rows_by_class > 0
    fits = np.all(room[:, held] >= rows_by_class[held], axis=1)
    if not fits.any():
        return int(need.argmax())
    chances = need * fits
    return int(rng.choice(N_PARTS, p=chances / chances.sum()))


def _share_out(
    sizes: np.ndarray, counts: np.ndarray, holders_by_class: list[np.ndarray], rng: RandomState
) -> np.ndarray | None:
    """Give every part a random group from each class's holders, or return None at a dead end."""
    part_of = np.full(len(counts), UNDEALT)
    group_sizes = counts.sum(axis=1)
    parts = _largest_first(np.arange(N_PARTS), sizes)
    for holders in sorted(holders_by_class, key=len):  # The scarcest class chooses first.
        lacking = [part for part in parts if part not in part_of[holders]]
        free = rng.permutation(holders[part_of[holders] == UNDEALT])
        if len(free) < len(lacking):
            return None
        chosen = free[: len(lacking)]
        part_of[_largest_first(chosen, group_sizes)] = lacking
    return part_of


def _largest_first(numbers: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Sort the numbers of some groups, or parts, by their sizes. Ties keep their order."""
    return numbers[np.argsort(-sizes[numbers], kind="stable")]
