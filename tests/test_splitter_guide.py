"""The guide to splitters: its code runs, and each splitter does what the page says."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn.model_selection as ms
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from mlcourse import train_val_test_split

PAGE = Path(__file__).parents[1] / "book" / "reference" / "splitters.md"
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))

ROWS = np.arange(100)
SORTED = np.repeat([0, 1], [80, 20])
PATIENT = ROWS // 5


def run(blocks, **names):
    for block in blocks:
        exec(block, names)
    return names


@pytest.fixture(scope="module")
def page():
    return run(BLOCKS)


def validated(splitter, groups=None):
    return [val for _, val in splitter.split(ROWS, SORTED, groups)]


def keeps_groups_apart(splits):
    return all(set(PATIENT[train]).isdisjoint(PATIENT[val]) for train, val in splits)


def test_usual_splitter_validates_each_row_once_stratified_and_shuffled(page):
    folds = validated(page["usual"])
    assert sorted(np.concatenate(folds)) == list(ROWS)
    assert [SORTED[val].sum() for val in folds] == [4] * 5
    assert list(folds[0][:16]) != list(range(16))


def test_a_number_stratifies_without_shuffling_and_plain_folds_do_neither():
    first = validated(ms.check_cv(5, SORTED, classifier=True))[0]
    assert list(first) == [*range(16), *range(80, 84)]
    assert [SORTED[val].sum() for val in validated(ms.KFold(5))] == [0, 0, 0, 0, 20]


def test_more_folds_than_rare_rows_leaves_a_fold_without_them():
    with pytest.warns(UserWarning, match="least populated"):
        assert min(SORTED[val].sum() for val in validated(ms.StratifiedKFold(21))) == 0


def test_repeats_are_new_shuffles_of_the_same_rows(page):
    folds = validated(page["few_rows"])
    assert len({tuple(val) for val in folds}) == 50
    assert set(np.bincount(np.concatenate(folds))) == {10}


def test_leave_one_out_fails_the_commonest_label_where_repeated_folds_do_not(page):
    def score(splitter):  # ten rows of each class, so any constant answer deserves a half
        return ms.cross_val_score(DummyClassifier(), ROWS[70:90], SORTED[70:90], cv=splitter).mean()

    assert score(ms.LeaveOneOut()) == 0
    assert score(page["few_rows"]) == 0.5


def test_stratified_parts_share_the_mix_of_classes(page):
    share = np.mean(page["y"] == 1)
    assert all(abs(np.sum(y == 1) - share * len(y)) <= 1 for y in page["parts"][3:])


def test_group_splitters_keep_groups_apart(page):
    for splitter in (page["by_group"], ms.StratifiedGroupKFold(4), ms.LeaveOneGroupOut()):
        assert keeps_groups_apart(splitter.split(ROWS, SORTED, PATIENT))
    assert [SORTED[val].sum() for val in validated(ms.StratifiedGroupKFold(4), PATIENT)] == [5] * 4
    train, val, test, *_ = train_val_test_split(ROWS, SORTED, groups=PATIENT, random_state=0)
    assert keeps_groups_apart([(train, val), (train, test), (val, test)])


def test_a_split_by_groups_may_be_stratified_too():
    parts = train_val_test_split(ROWS, SORTED, groups=PATIENT, stratify=SORTED, random_state=0)
    train, val, test = parts[:3]
    assert keeps_groups_apart([(train, val), (train, test), (val, test)])
    assert all(set(labels) == {0, 1} for labels in parts[3:])


@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
def test_groups_with_a_number_of_folds_are_not_kept_apart():
    splitter = ms.check_cv(5, SORTED, classifier=True)
    assert not keeps_groups_apart(splitter.split(ROWS, SORTED, PATIENT))


def test_forward_splitter_trains_on_the_past_and_leaves_its_gap(page):
    splits = list(page["forward"].split(ROWS))
    assert [(val.min() - train.max() - 1, len(val)) for train, val in splits] == [(5, 15)] * 4
    assert min(val.min() for _, val in splits) == 40


@pytest.mark.parametrize(("gap", "apart"), [(0, False), (7, True)])
def test_a_gap_keeps_the_rows_of_one_date_together(gap, apart):
    date = ROWS // 7
    splits = ms.TimeSeriesSplit(n_splits=4, test_size=15, gap=gap).split(ROWS)
    assert all(date[train].max() < date[val].min() for train, val in splits) == apart


def test_nested_search_keeps_groups_apart_in_both_loops():
    splits = []

    class SVC(DummyClassifier):  # a spy, under the name that the page's grid expects
        def __init__(self, C=1):
            super().__init__()
            self.C = C

        def fit(self, X, y):
            self.rows_ = X[:, 0]
            return super().fit(X, y)

        def predict(self, X):
            splits.append((self.rows_, X[:, 0]))
            return super().predict(X)

    table = {"X": ROWS[:, None], "y": ROWS % 2, "patient": PATIENT}
    tools = {"ms": ms, "make_pipeline": make_pipeline, "StandardScaler": FunctionTransformer}
    run([b for b in BLOCKS if "GroupKFold" in b], SVC=SVC, **tools, **table)
    # Five plain folds, then five outer folds that each try three values on three inner folds.
    assert len(splits) == 5 + 5 * (3 * 3 + 1)
    assert keeps_groups_apart(splits)


def test_nested_search_takes_groups_with_a_project_pipeline_on_a_table_with_gaps(page):
    table = pd.DataFrame({"size": page["y"] * 1000.0, "site": np.resize(["a", "b", "c"], 100)})
    table.loc[::20, "size"] = np.nan

    def preparation():
        numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        return make_column_transformer((numbers, ["size"]), (categories, ["site"]))

    names = page | {"X": table, "StandardScaler": preparation}
    scores = run([b for b in BLOCKS if "params=" in b], **names)["nested"]
    assert scores.mean() >= 0.95  # The size gives the label away, except in the five gaps.


def test_a_search_inside_a_pipeline_fails_with_the_message_that_the_page_quotes(page):
    search = ms.GridSearchCV(SVC(), {"C": [1]}, cv=ms.GroupKFold(3))
    (message,) = re.findall(r'fails with "(.+?)"', PAGE.read_text(encoding="utf-8"))
    with pytest.raises(ValueError, match=message):
        ms.cross_val_score(
            make_pipeline(StandardScaler(), search),
            page["X"],
            page["y"],
            params={"groups": PATIENT},
        )
