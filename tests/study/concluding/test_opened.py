"""A second study of the same rows says so, and a study of other rows does not."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from mlcourse import Study
from mlcourse.datasets import World

CHANGES = {
    "another model": lambda table: (table, {}),
    "other features": lambda table: (table, {"numbers": "hours"}),
    "another seed": lambda table: (table, {"random_state": 1}),
    "a row dropped": lambda table: (table[1:], {}),
    "a new index": lambda table: (table.sort_values("hours", ignore_index=True), {}),
    "a new column": lambda table: (table.assign(squared=table["hours"] ** 2), {}),
    "a changed column": lambda table: (table.assign(hours=np.log(table["hours"])), {}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_second_study_says_so(table, finish, change):
    table["age"] = np.random.default_rng(1).integers(18, 30, 160)
    assert finish(Study(table, "result")).cautions == []
    changed, plan = CHANGES[change](table)
    second = finish(Study(changed, "result", **plan), DummyClassifier())
    assert "not the first study of these rows" in repr(second) and len(second.cautions) == 1


def test_repeating_the_first_study_is_no_second_look(table, finish):
    finish(Study(table, "result"))
    finish(Study(table, "result"), DummyClassifier())
    assert finish(Study(table.sort_values("hours"), "result")).cautions == []


def test_other_rows_with_the_same_columns_and_labels_are_new(finish):
    for seed in range(4):
        table = World(rows=60, features=2, informative=1).draw(seed, new_rows=1).table
        table = table.assign(id=range(60), label=np.resize([0, 1], 60))
        assert finish(Study(table, "label")).cautions == []


def test_new_test_rows_make_a_fair_second_study(table, finish):
    finish(Study(table[:100], "result"))
    assert finish(Study(table[:100], "result", test=table[100:])).cautions == []
    assert finish(Study(table[:100], "result", test=table[100:]), DummyClassifier()).cautions
