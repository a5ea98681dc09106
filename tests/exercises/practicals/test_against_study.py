"""The solutions say what `Study` does with each table. benchmarks/audit_study.py has the scores."""

import pytest
from sklearn.linear_model import LogisticRegression

from mlcourse import Study
from mlcourse.exercises import example_table
from mlcourse.exercises.practicals.auditing.settings import AUDITS

ASKED = {"audit_clinic": ["patient: groups"], "audit_bakery": ["baked_on: time"]}


@pytest.mark.parametrize("name", AUDITS)
def test_study_asks_only_at_the_clinic_and_the_bakery(name):
    assert list(Study(example_table(name), "label").questions) == ASKED.get(name, [])


def test_its_model_refuses_new_loans():
    table, new_rows = AUDITS["audit_loans"].draw(0)
    study = Study(table, "label")
    study.compare({"line": LogisticRegression()})
    model = study.conclude().model
    with pytest.raises(ValueError, match="letters"):
        model.predict(new_rows)
