"""The score, the baseline, the verdict and the model that comes out."""

import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

from mlcourse import Study
from mlcourse.datasets import HindsightWorld, load_penguins

ROOT = Path(__file__).parents[2]


def cost(y, predicted, pos_label):
    return np.mean(np.where(y == pos_label, 3, 1) * (y != predicted))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("positive", ["pass", "fail"])
@pytest.mark.parametrize("name", ["accuracy", "balanced_accuracy", "f1", "roc_auc", "cost"])
def test_the_model_on_the_raw_rows_gives_the_reported_score(table, finish, name, positive):
    plan = {"miss_cost": 3} if name == "cost" else {"metric": name}
    result = finish(Study(table, "result", **plan, positive=positive))
    test, train = table.loc[result.test_rows], table.drop(result.test_rows)
    if name == "roc_auc":
        ranks = result.model.predict_proba(test)[:, list(result.model.classes_).index(positive)]
        expected = metrics.roc_auc_score(test["result"] == positive, ranks), 0.5
    else:
        metric = cost if name == "cost" else getattr(metrics, f"{name}_score")
        metric = metric if "accuracy" in name else partial(metric, pos_label=positive)
        best = min if name == "cost" else max
        constant = best(["fail", "pass"], key=lambda c: metric(train["result"], [c] * len(train)))
        answers = result.model.predict(test), [constant] * len(test)
        expected = [metric(test["result"], each) for each in answers]
    assert (result.score, result.baseline) == pytest.approx(expected)
    assert result.low < result.score < result.high


def test_predictions_lists_the_test_rows_as_the_model_answers_them(table, finish):
    table = table.set_axis("r" + table.index.astype(str)).rename(columns={"town": "prediction"})
    result = finish(Study(table, "result"))
    listed, test = result.predictions(), table.loc[result.test_rows]
    pd.testing.assert_frame_equal(listed[list(table)], test, check_dtype=False)
    assert (listed["prediction_"] == result.model.predict(test)).all()
    assert (listed["probability of pass"] == result.model.predict_proba(test)[:, 1]).all()


def test_the_model_survives_joblib_in_a_new_process(tmp_path, finish):
    table = load_penguins()
    plan = {"categories": ["island"], "numbers": ["flipper_length_mm"], "merge_case": True}
    result = finish(Study(table, "species", **plan), LogisticRegression())
    joblib.dump((result.model, table.loc[result.test_rows]), tmp_path / "kept")
    code = "import joblib, sys; model, rows = joblib.load(sys.argv[1]); "
    code += "print((model.predict(rows) == rows.species).mean())"
    command = [sys.executable, "-W", "error::UserWarning", "-c", code, tmp_path / "kept"]
    assert float(subprocess.check_output(command, cwd=ROOT)) == result.score


def test_a_model_from_a_newer_release_is_refused(table, finish):
    model = finish(Study(table, "result")).model
    model.format_version_ += 1
    with pytest.raises(ValueError, match="newer mlcourse"):
        pickle.loads(pickle.dumps(model))


def test_new_rows_are_read_as_the_table_was_or_refused(table, finish):
    table.loc[:4, "hours"] = -999
    model = finish(Study(table, "result", gaps=[-999])).model
    expected = model.predict(table.replace(-999, np.nan))
    respelt = table.assign(town=" " + table["town"].str.upper())[["town", "hours"]]
    assert (model.predict(respelt) == expected).all()
    assert len(model.predict(pd.DataFrame({"hours": [None], "town": ["Derry"]}))) == 1

    minutes = table[5:].assign(hours=table["hours"] * 60)
    for method in (model.predict, model.predict_proba):
        with pytest.raises(ValueError, match=r"(?s)'hours'.*confirmed=\['hours'\]"):
            method(minutes)
        assert len(method(minutes, confirmed=["hours"])) == 155
    assert clone(model).fit(table, table["result"]).score(table, table["result"]) > 0.7


def test_a_count_that_is_zero_in_every_new_row_is_refused(finish):
    table, new_rows = HindsightWorld().draw(0, new_rows=50)
    model = finish(Study(table, "label")).model
    with pytest.raises(ValueError, match="'follow_ups' is 0 in all 50 rows"):
        model.predict(new_rows)
    assert len(model.predict(new_rows[:3])) == 3


def test_the_studys_own_rows_are_never_refused_as_strange(table, finish):
    table["day"] = range(160)
    table.loc[120:, "hours"] += 1000
    result = finish(Study(table, "result", time="day"))
    assert result.score == np.mean(table["result"][120:] == result.predictions()["prediction"])


def test_a_pickled_result_holds_no_column_that_was_not_listed(table, finish):
    table["name"] = [f"Secret{number}" for number in range(160)]
    table["clinic"] = [f"Hidden{number // 4}" for number in range(160)]
    table["salary"] = 123456.789
    result = finish(Study(table, "result", numbers="hours", groups="clinic"))
    stored = pickle.dumps(result)
    private = [b"Secret", b"Hidden", b"Cork", np.float64(123456.789).tobytes()]
    assert [word for word in private if word in stored] == []
    assert repr(pickle.loads(stored)) == repr(result)


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ([" Yes", " No"], "category"),
        ([True, False], "boolean"),
        ([True, False], object),
        ([10, 9], "Int64"),
        ([1, 0], float),
        ([1.5, 0.5], float),
        (["many", 0], object),
    ],
)
def test_answers_are_the_tables_own_labels(table, finish, labels, dtype):
    own = [None] + [labels[result == "fail"] for result in table["result"][1:]]
    table["result"] = pd.Series(own, dtype=dtype)
    result = finish(Study(table, "result", positive=labels[0]))
    test = table.loc[result.test_rows]
    assert np.mean(result.model.predict(test) == test["result"].to_numpy()) == result.score > 0.6


def test_any_index_and_column_names_lead_back_to_the_test_rows(table, finish):
    table.loc[:9, "result"] = None
    for index in (table.index[::-1], "r" + table.index.astype(str), [table["town"], table.index]):
        other = table.set_index([index] if isinstance(index, pd.Index) else index)
        other = other.set_axis([2, 0, 1], axis=1)
        result = finish(Study(other, 1, numbers=2, categories=0))
        test = other.loc[result.test_rows]
        assert test.equals(other.iloc[result.test_positions])
        assert result.model.score(test, test[1]) == result.score


def test_a_repeated_index_gives_positions_only(table, finish):
    result = finish(Study(table.set_axis(table.index % 80), "result"))
    test = table.iloc[result.test_positions]
    assert result.model.score(test, test["result"]) == result.score
    with pytest.raises(ValueError, match="index repeats.*test_positions"):
        _ = result.test_rows


def test_finding_no_positives_is_half_in_balanced_accuracy(table, finish):
    table["result"] = table.index % 10 == 0
    result = finish(Study(table, "result", metric="balanced_accuracy"), DummyClassifier())
    assert result.score == result.baseline == 0.5
    for words in ["'result'", "40 test rows", "balanced accuracy is 50.0%", "cannot tell"]:
        assert words in repr(result)


def test_six_test_rows_cannot_beat_the_baseline(finish):
    table = pd.DataFrame({"x": np.r_[0:1:10j, 5:6:10j], "y": ["a"] * 10 + ["b"] * 10})
    result = finish(Study(table, "y", confirmed=["x: leak"]))
    assert (result.score, result.baseline) == (1, 0.5)
    assert not result.beats_baseline and "cannot tell" in repr(result)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [None, "groups", "time"])
def test_repeating_each_row_does_not_narrow_the_interval(table, finish, kind):
    repeated = table.assign(unit=range(160)).iloc[np.arange(160).repeat(16)]
    repeated = repeated.reset_index(drop=True)
    if kind is not None:  # Nearly equal, so that they are no copies.
        repeated["hours"] += repeated.index * 1e-9
    plan = {"numbers": "hours", "confirmed": ["unit: groups", "rows: order"]} | (
        {kind: "unit"} if kind else {}
    )
    result = finish(Study(repeated, "result", **plan))
    on_forty_rows = 2 * 1.96 * np.sqrt(result.score * (1 - result.score) / 40)
    assert result.high - result.low > 0.7 * on_forty_rows
