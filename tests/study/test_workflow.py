"""The steps in their order: nothing leaks, and the study concludes once."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from mlcourse import SealedTestSet, Study
from mlcourse.datasets import load_penguins


@pytest.mark.parametrize("metric", ["accuracy", "f1"])  # f1 tunes a threshold too.
@pytest.mark.parametrize("kind", [None, "groups", "time"])
def test_no_split_at_any_level_leaks(table, spy, kind, metric):
    unit = np.random.default_rng(1).integers(40, size=160)  # in no order, and with ties
    table = table.assign(row=range(160), unit=unit)
    plan = {"metric": metric, "positive": "pass"} | ({kind: "unit"} if kind else {})
    study = Study(table, "result", numbers=["row", "hours"], confirmed="row: id", **plan)
    study.compare({"Spy": (spy(), {"var_smoothing": [1e-9, 1e-8]})})
    touched = set(np.concatenate([rows for pair in spy.pairs for rows in pair]))
    assert len(spy.pairs) == 5 * (2 * 3 + 1)

    result = study.conclude()
    assert touched == set(table.index) - set(result.test_rows) == set(np.concatenate(spy.fits))
    assert 30 <= len(result.test_rows) <= 50
    for learned, scored in spy.pairs:
        assert not set(learned) & set(scored)
        assert kind != "groups" or not set(unit[learned]) & set(unit[scored])
        assert kind != "time" or unit[learned].max() < unit[scored].min()


@pytest.mark.filterwarnings("error")
def test_there_is_one_look_through_the_one_seal(table, finish, monkeypatch, tmp_path):
    looks, look = [], SealedTestSet.look
    monkeypatch.setattr(SealedTestSet, "look", lambda *given: looks.append(1) or look(*given))
    study = Study(table, "result")
    study.compare({"Quick": GaussianNB()})
    assert not looks

    result = study.conclude()
    said = repr(result)
    study.compare({"Other": LogisticRegression()})
    assert finish(study) is result and repr(result) == said
    result.save(tmp_path / "report.html")
    with pytest.raises(ValueError, match="opened for 'Quick', and that conclusion stands"):
        study.conclude(model="Other")
    assert len(looks) == 1


def test_a_model_that_ties_can_take_the_leaders_place(table):
    study = Study(table, "result")
    compared = study.compare({"Bayes": GaussianNB(), "Line": LogisticRegression()})
    second = compared.index[1]
    with pytest.raises(ValueError, match="one of .*'Bayes'.*not 'Baseline'"):
        study.conclude(model="Baseline")
    result = study.conclude(model=second)
    assert result.name == second
    assert isinstance(result.model.pipeline[-1], GaussianNB) == (second == "Bayes")
    assert "chosen in its place" in repr(result)


def test_a_notebook_shows_the_conclusion_once_a_cell(table, finish, capsys, monkeypatch):
    monkeypatch.setattr("mlcourse.study.result.running_cell", lambda: cell)
    cell = 1
    result = finish(Study(table, "result"))
    for cell in (1, 2):  # noqa: B007
        result._ipython_display_()
        assert capsys.readouterr().out == f"{result}\n"


def test_editing_the_table_afterwards_changes_nothing(table, finish):
    expected, study = finish(Study(table, "result")).score, Study(table, "result")
    table.loc[:, "hours"] = 0.0
    assert finish(study).score == expected


def test_a_file_goes_from_its_path_to_a_report(tmp_path):
    load_penguins().to_csv(tmp_path / "penguins.csv", sep=";", decimal=",", index=False)
    study = Study(tmp_path / "penguins.csv", "sex")
    assert study.code == Study(load_penguins(), "sex").code
    result = study.conclude()
    result.save(tmp_path / "report.html")
    assert result.beats_baseline and "Predicting sex" in (tmp_path / "report.html").read_text()
    predicted = result.model.predict(tmp_path / "penguins.csv")
    assert np.mean((predicted == load_penguins()["sex"])[result.test_positions]) == result.score


def test_a_test_table_of_ones_own_leaves_every_row_for_training(table, spy):
    table["row"] = range(160)
    mine, cohort = table[:100], table[100:]
    study = Study(mine, "result", numbers=["row", "hours"], test=cohort, confirmed=["row: id"])
    study.compare({"Spy": spy()})
    result = study.conclude()
    assert set(np.concatenate(spy.fits)) == set(range(100))
    assert list(result.test_rows) == list(range(100, 160))
    assert result.score == result.model.score(cohort, cohort["result"], confirmed=["row"])


def test_the_code_changes_with_the_plan_and_not_with_the_order_of_the_rows(table):
    code = Study(table, "result").code
    assert Study(table.sample(frac=1, random_state=0), "result").code == code
    plans = [{"numbers": "hours"}, {"random_state": 1}, {"metric": "balanced_accuracy"}]
    plans += [{"test_size": 0.3}, {"miss_cost": 2, "positive": "pass"}]
    assert len({code, *(Study(table, "result", **plan).code for plan in plans)}) == 6


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"metric": "recall"}, "flagging everybody"),
        ({"metric": "auc"}, "must be one of"),
        ({"metric": "f1"}, "Pass positive="),
        ({"positive": "passed"}, "not 'passed'"),
        ({"metric": "f1", "miss_cost": 2}, "Leave metric out"),
        ({"miss_cost": -1}, "above 0"),
        ({"test_size": 25}, "below 1"),
        ({"confirmed": True}, "keys"),
    ],
)
def test_a_bad_plan_is_refused(table, plan, cause):
    with pytest.raises(ValueError, match=cause):
        Study(table, "result", **plan)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), ("No", "Yes")])
def test_yes_is_the_class_to_be_found_even_when_it_is_the_commoner(table, finish, labels):
    table["result"] = pd.Series(labels).to_numpy()[1 * (table["result"] == "fail")]
    assert f"rows of class '{labels[1]}' it found" in repr(finish(Study(table, "result")))
