"""Choose the test rows, so that the same rows stay sealed when the table is tidied.

An ordinary shuffle goes by position. Sort the table or drop one row, and it picks other test rows,
among them rows that the earlier study learned from. Here each row draws a lottery ticket that
depends on its name alone, and the lowest tickets of each class are sealed.
"""

import numpy as np
import pandas as pd

from mlcourse.study.splitting.units import describe_units


def name_rows(index: pd.Index) -> np.ndarray:
    """Return a different name for each row, made from its label in the table's index."""
    labels = pd.Series([str(label) for label in index.tolist()], dtype=object)
    times_seen = labels.groupby(labels).cumcount()
    return (labels + " " + times_seen.astype(str)).to_numpy(object)


def tickets(names: np.ndarray, seed: int, lottery: str) -> np.ndarray:
    """Return a number for each name. It looks random, but the same name always gets it."""
    key = f"{lottery:.5}{seed}".ljust(16)
    return pd.util.hash_array(names.astype(object), hash_key=key)


def shuffled(rows: np.ndarray, names: np.ndarray, seed: int) -> np.ndarray:
    """Put rows in a random order that does not depend on their order in the table."""
    return rows[np.argsort(tickets(names[rows], seed, "order"), kind="stable")]


def seal_at_random(
    y: np.ndarray, units: np.ndarray, names: np.ndarray, share: float, seed: int
) -> np.ndarray:
    """Mark about this share of each class for the test, in whole units."""
    # One row draws for its whole unit. The best of several tickets would favour large units.
    in_turn = shuffled(np.arange(len(y)), names, seed)
    drawn = pd.Series(tickets(names[in_turn], seed, "seal"))
    described = describe_units(units, y).assign(ticket=drawn.groupby(units[in_turn]).first())

    sealed = []
    for _, of_one_kind in described.sort_values("ticket").groupby("kind"):
        sealed += _first_few(of_one_kind["size"], share)
    return np.isin(units, sealed)


def _first_few(sizes: pd.Series, share: float) -> list:
    """Take units in turn until they hold the share of the rows. Leave one for each side."""
    room = share * sizes.sum()
    taken = []
    for unit, size in sizes.items():
        if size <= 2 * room:  # Taking it comes nearer to the share than leaving it.
            taken.append(unit)
            room -= size
    if not taken:
        taken.append(sizes.idxmin())
    return taken[: len(sizes) - 1]


def seal_the_latest(times: np.ndarray, share: float) -> np.ndarray:
    """Mark about this share of the rows for the test, cutting between two different times."""
    moments, earlier_rows = np.unique(np.sort(times), return_index=True)
    nearest = np.abs(earlier_rows - (1 - share) * len(times)).argmin()
    return times >= moments[nearest]
