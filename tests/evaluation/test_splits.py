import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from scipy.sparse import coo_matrix, issparse
from sklearn.model_selection import train_test_split

from mlcourse import train_val_test_split
from mlcourse.datasets import make_noisy

ROWS = np.arange(100)


def split_rows(n=100, **settings):
    return train_val_test_split(np.arange(n), np.zeros(n), **settings)[:3]


def test_seed_42_gives_the_worked_examples_rows_in_order():
    X, y = make_noisy()
    X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    X_train, X_val, y_train, y_val = train_test_split(
        X_rest, y_rest, test_size=0.25, random_state=42
    )
    expected = X_train, X_val, X_test, y_train, y_val, y_test
    assert_equal(train_val_test_split(X, y, random_state=42), expected)


@pytest.mark.parametrize("test_size", [0.07, np.float32(0.07), 7, np.int64(7), 0.061])
def test_seven_per_cent_of_100_rows_is_seven(test_size):
    assert [len(part) for part in split_rows(test_size=test_size)] == [73, 20, 7]


@pytest.mark.parametrize("n", [25, 100, 303])
def test_every_percentage_rounds_up_exactly_and_loses_no_row(n):
    for percent in range(1, 45):
        parts = split_rows(n, val_size=percent / 100, test_size=percent / 100, random_state=percent)
        assert len(parts[1]) == len(parts[2]) == -(-percent * n // 100)
        assert sorted(np.concatenate(parts)) == list(range(n))


def test_pandas_rows_keep_their_labels_and_index():
    index = np.random.default_rng(0).integers(30, size=100)
    X, y = pd.DataFrame({"id": ROWS}, index), pd.Series(-ROWS, index, name="label")
    parts = train_val_test_split(X, y, random_state=0)
    for rows, labels in zip(parts[:3], parts[3:], strict=True):
        pd.testing.assert_series_equal(-rows["id"], labels, check_names=False)
        assert_array_equal(rows.index, index[rows["id"]])


def test_stratified_parts_share_a_rare_class():
    classes = np.where(ROWS < 10, "rare", "common")
    for seed in range(10):
        assert [sum(p < 10) for p in split_rows(stratify=classes, random_state=seed)] == [6, 2, 2]


@pytest.mark.parametrize("seed", range(20))
def test_no_group_is_in_two_parts_and_no_part_is_empty(seed):
    rng = np.random.default_rng(seed)
    groups = np.repeat(np.arange(3 + seed), rng.geometric(0.1, 3 + seed) + 1).astype(str)
    parts = split_rows(len(groups), groups=groups, random_state=seed)
    assert sorted(np.concatenate(parts)) == list(range(len(groups)))
    assert sum(len(set(groups[part])) for part in parts) == 3 + seed
    assert all(len(part) for part in parts)


def test_grouped_sizes_count_rows_and_vary_with_the_seed():
    groups = np.repeat(np.arange(41), [40, *[1, 2] * 20])
    splits = [split_rows(groups=groups, random_state=seed) for seed in range(10)]
    assert_allclose(
        [[len(part) for part in parts] for parts in splits], [[60, 20, 20]] * 10, atol=1
    )
    assert len({frozenset(parts[2]) for parts in splits}) == 10


def test_groups_and_strata_work_together():
    for seed in range(10):
        parts = split_rows(groups=ROWS // 4, stratify=ROWS < 20, random_state=seed)
        assert [(len(part), sum(part < 20)) for part in parts] == [(60, 12), (20, 4), (20, 4)]


def test_a_class_that_cannot_go_round_is_refused():
    with pytest.raises(ValueError, match="no row of class True"):
        split_rows(groups=ROWS // 10, stratify=ROWS < 10, random_state=0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"stratify": ["emu"] + ["hen"] * 99}, "class 'emu' has only 1 row.*merge"),
        ({"stratify": ROWS % 5, "test_size": 3}, "test set would have fewer rows"),
        ({"stratify": True}, "stratify takes one value per row"),
        ({"stratify": np.zeros((100, 2, 2))}, "stratify takes one value per row"),
        ({"stratify": np.c_[ROWS % 2, ROWS < 3]}, r"class \(1, 1\) has only 1 row"),
        ({"stratify": pd.DataFrame({"y": ROWS % 2, "sex": None})}, "stratify has a missing"),
        ({"groups": np.c_[ROWS, ROWS]}, "groups takes one value per row"),
        ({"val_size": 0.5, "test_size": 0.5}, "training set empty"),
        ({"val_size": 0}, "val_size must be.*empty"),
        ({"test_size": 20.0}, "test_size must be"),
        ({"groups": ROWS % 2}, "at least 3 groups"),
        ({"groups": ROWS[:99]}, "groups has 99"),
        ({"groups": [None, *ROWS[1:]]}, "groups has a missing"),
    ],
)
def test_impossible_splits_are_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        split_rows(**settings)


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [(None, ROWS, "^X "), (7, ROWS, "^X "), (ROWS, None, "^y "), (ROWS, np.c_[ROWS, ROWS], "^y ")],
)
def test_the_message_begins_with_the_argument_at_fault(rows, labels, message):
    with pytest.raises(ValueError, match=message):
        train_val_test_split(rows, labels)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("counts", [(97, 3), (88, 3, 4, 5), (3, 3, 94)])
@pytest.mark.parametrize("sizes", [(20, 20), (4, 4), (10, 70), (48, 48)])
def test_every_part_gets_every_class_and_keeps_its_size(counts, sizes):
    classes = np.repeat(np.arange(len(counts)), counts)
    for seed in range(3):
        parts = split_rows(
            val_size=sizes[0], test_size=sizes[1], stratify=classes, random_state=seed
        )
        assert [len(part) for part in parts[1:]] == list(sizes)
        assert [len(set(classes[part])) for part in parts] == [len(counts)] * 3
        assert sorted(np.concatenate(parts)) == list(ROWS)


def test_a_split_that_needs_no_repair_is_scikit_learns():
    classes = np.array(list("cab"))[np.digitize(ROWS, [9, 40])]
    for seed in range(10):
        rest, test = train_test_split(ROWS, test_size=20, stratify=classes, random_state=seed)
        two = train_test_split(rest, test_size=20, stratify=classes[rest], random_state=seed)
        assert_equal(split_rows(stratify=classes, random_state=seed), (*two, test))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("n_classes", [2, 3, 12])
def test_three_groups_a_class_go_one_to_each_part(n_classes, mixed):
    for seed in range(8):
        lengths = np.random.default_rng(seed).integers(14, 30, 3 * n_classes)
        groups = np.repeat(np.arange(3 * n_classes), lengths)
        classes = np.where(mixed & (np.arange(len(groups)) % 2 == 0), -1, groups // 3)
        parts = split_rows(len(groups), stratify=classes, groups=groups, random_state=seed)
        assert all(set(classes[part]) == set(classes) for part in parts)
        assert sum(len(set(groups[part])) for part in parts) == 3 * n_classes


def test_the_search_gives_up_when_no_dealing_can_work():
    # Each class is in three of four groups. Two groups share a part, and a class is in both.
    groups, classes = np.repeat(np.argwhere(1 - np.eye(4)), 5, axis=0).T
    with pytest.raises(ValueError, match="no way was found"):
        split_rows(60, stratify=classes, groups=groups, random_state=0)


@pytest.mark.parametrize(
    "form", [pd.DataFrame.copy, pd.DataFrame.to_numpy, lambda t: list(t.itertuples(index=False))]
)
def test_several_columns_stratify_by_their_combinations(form):
    table = pd.DataFrame({"y": ROWS < 20, "sex": np.where(ROWS % 2, "f", "m")})
    parts = split_rows(stratify=form(table), random_state=0)
    shares = [table.iloc[part].value_counts().sort_index().tolist() for part in parts]
    assert shares == [[24, 24, 6, 6], [8, 8, 2, 2], [8, 8, 2, 2]]


def test_a_polars_frame_keeps_its_kind_and_names():
    pl = pytest.importorskip("polars")
    table = pl.DataFrame({"id": ROWS, "y": ROWS % 2, "sex": np.where(ROWS < 50, "f", "m")})
    parts = train_val_test_split(table, table["y"], stratify=table[["y", "sex"]], random_state=0)
    expected = split_rows(stratify=np.c_[ROWS % 2, ROWS >= 50], random_state=0)
    for frame, labels, rows in zip(parts[:3], parts[3:], expected, strict=True):
        assert frame.equals(table[rows]) and labels.equals(table["y"][rows])


@pytest.mark.parametrize("rows", [coo_matrix(np.c_[ROWS]), list(ROWS), tuple(ROWS), range(100)])
def test_other_containers_give_the_same_rows(rows):
    test = train_val_test_split(rows, ROWS % 2, random_state=0)[2]
    assert_array_equal(
        np.ravel(test.toarray() if issparse(test) else test), split_rows(random_state=0)[2]
    )
