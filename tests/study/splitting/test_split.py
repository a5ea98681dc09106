"""The seal stays put, copies stay together, and a split that would mislead is refused."""

import numpy as np
import pandas as pd
import pytest

from mlcourse import Study
from mlcourse.datasets import CopyWorld, World
from mlcourse.evaluation.measures import ACCURACY
from mlcourse.study.goal import Goal
from mlcourse.study.reading import Request, read_table
from mlcourse.study.splitting.folds import make_folds
from mlcourse.study.splitting.split import split_table


def split(table, label="label", seed=0, **request):
    return split_table(read_table(table, Request(label, **request)), None, 0.25, seed)


def sealed(table, **request):
    return set(table.index[split(table, **request).test_rows])


@pytest.mark.parametrize("groups", [None, "site"])
def test_the_seal_stays_put_when_the_table_is_tidied(groups):
    table = World(rows=400).draw(0, new_rows=1).table
    table["site"] = "S" + (table.index // 4).astype(str)
    first = sealed(table, groups=groups)
    assert sealed(table.sort_values("x1"), groups=groups) == first
    assert sealed(table.assign(new=table["x1"] ** 2), groups=groups) == first
    assert sealed(table, numbers=["x2"], groups=groups) == first
    for row in range(0, 400, 40):
        moved = sealed(table.drop(row), groups=groups) ^ (first - {row})
        assert len(moved) <= (1 if groups is None else 12)
    assert len(sealed(table, seed=1, groups=groups) & first) < 0.5 * len(first)


def test_every_row_and_every_size_of_group_is_as_likely_to_be_sealed():
    table = World(rows=200, features=2, informative=1).draw(0, new_rows=1).table
    table["site"] = np.repeat(np.arange(80), [1, 4] * 40)
    read = read_table(table, Request("label", groups="site"))
    times_sealed = np.zeros(200)
    for seed in range(60):
        times_sealed[split_table(read, None, 0.25, seed).test_rows] += 1
    by_size = pd.Series(times_sealed / 60).groupby(table["site"] % 2).mean()
    assert by_size.tolist() == pytest.approx([0.25, 0.25], abs=0.04)


@pytest.mark.parametrize("seed", range(5))
def test_each_class_gives_its_share(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, 90, size=4)
    table = pd.DataFrame({"x": rng.random(sizes.sum()), "label": np.repeat(range(4), sizes)})
    assert np.bincount(split(table, seed=seed).test.y) == pytest.approx(sizes / 4, abs=0.51)


@pytest.mark.parametrize("role", [None, "id", "groups", "time"])
def test_no_split_parts_a_row_from_its_copies(role):
    table = CopyWorld(features=3, informative=1).draw(0, new_rows=1).table
    request = {}
    if role is not None:  # Each copy was entered under a new number.
        table["id"] = np.arange(300) // (2 if role == "groups" else 1)
        request = {} if role == "id" else {role: "id"}
    parts = split(table, **request)
    assert parts.n_copies == 70
    assert not set(parts.training.features["x1"]) & set(parts.test.features["x1"])
    values = parts.training.features["x1"].to_numpy()
    folds = make_folds(parts.training, 5, Goal(ACCURACY, ["0", "1"], 1, 0))
    assert len(folds) == 5
    assert not any(set(values[train]) & set(values[val]) for train, val in folds)


@pytest.mark.parametrize("n_rows", [60, 900, 20_000])
@pytest.mark.parametrize("columns", [["sex"], ["sex", "deck", "port"], ["age"], ["sex", "age"]])
@pytest.mark.parametrize("noise", [0, 0.3])
def test_people_who_merely_share_their_answers_are_no_copies(n_rows, columns, noise):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"sex": rng.choice(["f", "m"], n_rows), "age": rng.integers(18, 80, n_rows)}
    )
    table["deck"] = rng.choice([1, 2, 3], n_rows, p=[0.2, 0.2, 0.6])
    table["port"] = rng.choice(["C", "Q", "S"], n_rows, p=[0.2, 0.1, 0.7])
    rule = table["sex"] == "f" if "sex" in columns else table["age"] > 50
    table["label"] = rule ^ (rng.random(n_rows) < noise)
    assert split(table[[*columns, "label"]]).n_copies == 0


def test_dates_are_ordered_as_dates(table):
    days = pd.Series(pd.date_range("2024-01-01", periods=160)[::-1])
    for column in (days, days.dt.date, days.dt.strftime("%d.%m.%Y"), days.dt.to_period("D")):
        assert split(table.assign(day=column), "result", time="day").test_rows.tolist() == [
            *range(40)
        ]
    shown = repr(Study(table.assign(day=days), "result", time="day"))
    assert "2024-01-01 to 2024-04-29" in shown and "2024-04-30 to 2024-06-08" in shown


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy"])
def test_a_class_that_training_lacks_is_refused(table, metric):
    table["day"] = range(160)
    table.loc[145:, "result"] = "new"
    with pytest.raises(ValueError, match="training rows have no row of class 'new'"):
        Study(table, "result", time="day", metric=metric)


def test_balanced_accuracy_needs_every_class_in_the_test_too(table):
    table["day"] = range(160)
    table.loc[:14, "result"] = "old"
    with pytest.raises(ValueError, match="test rows have no row of class 'old'"):
        Study(table, "result", time="day", metric="balanced_accuracy")


@pytest.mark.parametrize(("role", "cause"), [("groups", "at least 4"), ("time", "folds")])
def test_too_few_groups_or_times_are_refused_before_any_work(table, role, cause):
    with pytest.raises(ValueError, match=cause):
        Study(table.assign(unit=table.index % 3), "result", **{role: "unit"})
