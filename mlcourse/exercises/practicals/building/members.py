"""The table of "Build it": the members of a gym, and whether each left within a year."""

import numpy as np
import pandas as pd
from scipy.special import expit

NUMBERS = ["age", "visits", "metres_away"]
CATEGORIES = ["plan", "branch"]
#: What each category adds to the log-odds of leaving. It does not follow their alphabetical order.
PLANS = {"family": -1.0, "monthly": 1.6, "yearly": -1.0}
BRANCHES = {"east": 0.7, "north": -0.7, "south": -0.7, "west": 0.7}
#: The share of gaps in the columns that have any.
GAPS = {"age": 0.08, "metres_away": 0.15, "branch": 0.05}


def draw_members(
    rows: int, seed: int, *, numbers: float = 1, categories: float = 1, gaps: bool = True
) -> pd.DataFrame:
    """Return members and their labels. `numbers` and `categories` weigh what those columns tell."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": rng.integers(18, 70, rows).astype(float),
            "visits": rng.gamma(6, 1.5, rows).round(1),
            "metres_away": rng.uniform(200, 9000, rows).round(-1),
            "plan": rng.choice(list(PLANS), rows),
            "branch": rng.choice(list(BRANCHES), rows),
        }
    )
    by_numbers = (
        (44 - table["age"]) / 25 + (9 - table["visits"]) / 2 + (table["metres_away"] - 4600) / 3000
    )
    by_categories = table["plan"].map(PLANS) + table["branch"].map(BRANCHES)
    chance = expit(numbers * by_numbers + categories * by_categories - 1.2)
    table["label"] = (rng.random(rows) < chance).astype(int)
    if gaps:
        for column, share in GAPS.items():
            table[column] = table[column].mask(rng.random(rows) < share)
    return table


def features_and_labels(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """Return X and y."""
    return table.drop(columns="label"), table["label"]


def with_wild_numbers(table: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Return a copy in which these rows' numbers are huge, so that any mean or spread shows it."""
    changed = table.copy()
    changed.loc[rows, NUMBERS] = 1000 * (table.loc[rows, NUMBERS] + 1000)
    return changed


def with_flipped_labels(table: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Return a copy in which these rows have the other label."""
    changed = table.copy()
    changed.loc[rows, "label"] = 1 - table.loc[rows, "label"]
    return changed
