"""A refusal names its true cause, and shows little of our source."""

import traceback

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import MultinomialNB

from mlcourse import Study


def assert_refused_briefly(call, message):
    with pytest.raises((ValueError, TypeError), match=message) as refusal:
        call()
    ours = [frame for frame in traceback.extract_tb(refusal.tb) if frame.filename != __file__]
    assert len(ours) == 1


def test_a_study_refuses_briefly(table):
    dated = table.set_index(pd.date_range("2024-01-01", periods=160, name="day"))
    waits = table.assign(wait=pd.to_timedelta(np.arange(160), "D"))
    calls = {
        "Did you mean 'result'": lambda: Study(table, "reslt"),
        "not a ndarray": lambda: Study(table.to_numpy(), "result"),
        "groups or time, not both": lambda: Study(table, "result", groups="town", time="hours"),
        "at least 4, and 'town' has 3": lambda: Study(table, "result", groups="town"),
        "in the index.*reset_index": lambda: Study(dated, "result", time="day"),
        "lengths of time": lambda: Study(waits, "result", numbers="wait"),
        "must be a classifier": lambda: Study(table, "result").compare({"Three": 3}),
    }
    for message, call in calls.items():
        assert_refused_briefly(call, message)


def test_a_model_refuses_briefly(table, finish):
    model = finish(Study(table, "result")).model
    shuffled = table.sample(frac=1, random_state=0)
    calls = {
        "has no rows": lambda: model.predict(table[:0]),
        "For one row": lambda: model.predict(table.iloc[0]),
        "unlike the training rows": lambda: model.predict_proba(table.assign(hours=1e6)),
        "same index in different orders": lambda: model.score(shuffled, table["result"]),
        "160 rows but y has 50": lambda: model.fit(table, table["result"][:50]),
    }
    for message, call in calls.items():
        assert_refused_briefly(call, message)


def test_a_model_that_fails_is_named_and_keeps_its_traceback(table):
    with pytest.raises(ValueError, match="Negative values") as failure:
        Study(table, "result").compare({"Counts": MultinomialNB()})
    assert "'Counts' failed" in failure.value.__notes__[0]
    assert "sklearn" in traceback.extract_tb(failure.tb)[-1].filename


def test_a_report_never_takes_the_name_of_another_kind_of_file(table, finish, tmp_path):
    result = finish(Study(table, "result"))
    with pytest.raises(ValueError, match=r"'report\.html'.*PDF"):
        result.save(tmp_path / "report.pdf")
    assert not list(tmp_path.iterdir())
