from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from mlcourse.datasets import (
    CopyWorld,
    DriftWorld,
    GapWorld,
    HindsightWorld,
    PopulationWorld,
    SubjectWorld,
    World,
)

KINDS = [World, SubjectWorld, DriftWorld, CopyWorld, GapWorld, HindsightWorld, PopulationWorld]


def best_accuracy(table):
    """The accuracy of the best rule for equal classes: the sign of the informative features."""
    total = table[["x1", "x2", "x3", "x4", "x5"]].sum(axis=1)
    return np.mean((total > 0) == table["label"])


def shuffled_score(world):
    scores = []
    for seed in range(12):
        table = world.draw(seed, new_rows=1).table
        X = table.filter(like="x").to_numpy()
        folds = KFold(5, shuffle=True, random_state=seed)
        scores.append(cross_val_score(KNeighborsClassifier(1), X, table["label"], cv=folds))
    return np.mean(scores)


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_table_and_new_rows_of_the_same_form(kind):
    table, new_rows = kind().draw(3, new_rows=10)
    pd.testing.assert_frame_equal(table, kind().draw(3, new_rows=50).table)
    pd.testing.assert_series_equal(table.dtypes, new_rows.dtypes)
    assert (len(table), len(new_rows)) == (300, 10)
    assert not table.equals(kind().draw(4).table)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("signal", [0, 1, 3])
def test_the_best_accuracy_in_use_has_its_closed_form(kind, signal):
    new_rows = kind(signal=signal).draw(0, new_rows=20_000).new_rows
    assert best_accuracy(new_rows) == pytest.approx(norm.cdf(signal / 2), abs=0.012)


@pytest.mark.parametrize("kind", KINDS)
def test_the_table_has_the_balance_and_spread_of_the_rows_in_use(kind):
    for rows in kind(rows=30_000, balance=0.2).draw(0, new_rows=30_000):
        assert rows["label"].mean() == pytest.approx(0.2, abs=0.04)
        assert rows["x10"].std() == pytest.approx(1, abs=0.06)


@pytest.mark.parametrize(
    ("world", "off"),
    [
        (SubjectWorld(signal=0), {"rows_per_subject": 1}),
        (DriftWorld(signal=0), {"drift": 0}),
        (CopyWorld(signal=0), {"copies": 0}),
    ],
)
def test_dependent_noise_flatters_a_nearest_neighbour_until_the_fault_is_off(world, off):
    assert shuffled_score(world) == pytest.approx(0.71, abs=0.06)
    assert shuffled_score(replace(world, **off)) == pytest.approx(0.5, abs=0.03)


def test_subjects_keep_their_label_and_never_return():
    table, new_rows = SubjectWorld().draw(0)
    assert table.groupby("subject")["label"].nunique().max() == 1
    assert set(table["subject"]).isdisjoint(new_rows["subject"])
    assert SubjectWorld(together=True).draw(0).table["subject"].is_monotonic_increasing


def test_the_gap_tells_as_much_in_use_as_in_the_table():
    for rows in GapWorld(rows=20_000).draw(0, new_rows=20_000):
        assert np.mean(rows["test"].notna() == rows["label"]) == pytest.approx(0.81, abs=0.01)


def test_follow_ups_come_after_the_label():
    table = HindsightWorld(rows=20_000).draw(0).table
    assert table.groupby("label")["follow_ups"].mean().tolist() == pytest.approx([0.2, 2], rel=0.06)
    assert HindsightWorld(hindsight=0).draw(0).table["follow_ups"].max() == 0


def test_archived_rows_are_easier_than_routine_ones():
    table = PopulationWorld(rows=30_000, signal=1).draw(0).table
    for source, signal in [("routine", 1), ("archive", 3)]:
        accuracy = best_accuracy(table[table["source"] == source])
        assert accuracy == pytest.approx(norm.cdf(signal / 2), abs=0.012)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (World, "rows", 0),
        (World, "rows", 10**10),
        (World, "signal", -1),
        (DriftWorld, "balance", 1),
        (CopyWorld, "copies", 300),
        (SubjectWorld, "likeness", 2),
    ],
)
def test_an_impossible_setting_is_named(kind, name, value):
    with pytest.raises(ValueError, match=name):
        kind(**{name: value})
