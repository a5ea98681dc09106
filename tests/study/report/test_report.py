"""The report is whole, self-contained and safe, and its evidence is right."""

import errno
import os
import re
from html import escape, unescape

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import metrics
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from mlcourse import Study
from mlcourse.datasets import World
from mlcourse.study.report import scores
from mlcourse.study.report.conclusion import rows_needed
from mlcourse.study.report.directions import directions
from mlcourse.study.report.features import features_by_class
from mlcourse.study.report.importance import measure_importance
from mlcourse.study.report.methods import lines_to_reproduce

NASTY = "<script>alert(1)</script> $x^$ 猫"


def cells(grid):
    return {name: rest for name, *rest in grid.rows}


def saved(result, path):
    result.save(path / "report.html")
    return (path / "report.html").read_text(encoding="utf-8")


@pytest.fixture
def ship():
    """Women and the young survive more often, and so do those whose cabin is known."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"sex": rng.choice(["f", "m"], 1200), "age": rng.uniform(1, 70, 1200)})
    table["noise"] = rng.normal(size=1200)
    odds = 3.5 * (table["sex"] == "f") - table["age"] / 30 - 0.5
    table["lived"] = 1 * (rng.logistic(size=1200) < odds)
    table.loc[::9, "noise"] = np.nan
    return table


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_report_is_whole_and_users_text_stays_text(table, tmp_path):
    table = table.replace({"pass": NASTY, "Ayr": NASTY}).assign(unit=np.arange(160) // 2)
    table = table.add_prefix(NASTY)
    hours, town, label, unit = table
    plan = {"groups": unit, "positive": NASTY, "miss_cost": 2, "random_state": 7}
    study = Study(table, label, numbers=hours, categories=town, **plan)
    study.compare({NASTY: (GaussianNB(), {"var_smoothing": [0.1, 0.2]})})
    result = study.conclude()
    page = saved(result, tmp_path)
    for html in (page, study._repr_html_()):
        assert "<script" not in html and escape(NASTY) in html and "&amp;lt;" not in html
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 4
    parts = ["seed 7", sklearn.__version__, "var_smoothing=0.1", f"{result.score:.3f}", "REFORMS"]
    parts.append(f"from {table.loc[result.test_rows, unit].nunique()} values of")
    assert [part for part in parts if part not in page] == []
    assert "mean mean" not in page.lower()


def test_the_scores_are_scikit_learns(ship, finish):
    result = finish(Study(ship, "lived"), LogisticRegression())
    test = ship.loc[result.test_rows]
    y, predicted = test["lived"], result.model.predict(test)
    shown = cells(scores.every_measure(result.findings))
    assert shown["recall"][0] == f"{metrics.recall_score(y, predicted):.1%}"
    assert shown["specificity"][0] == f"{metrics.recall_score(y, predicted, pos_label=0):.1%}"
    area = metrics.roc_auc_score(y, result.model.predict_proba(test)[:, 1])
    assert shown["ROC AUC"][0] == f"{area:.3f}"
    counts = [list(map(int, row)) for row in cells(scores.confusion(result.findings)).values()]
    assert counts == metrics.confusion_matrix(y, predicted).tolist()

    women = (test["sex"] == "f").to_numpy()
    count, accuracy, _, found = cells(scores.within_categories(result.findings, ["sex"]))["sex: f"]
    assert (count, accuracy) == (str(women.sum()), f"{np.mean((y == predicted)[women]):.1%}")
    assert found == f"{(y & predicted)[women].sum()} of {y[women].sum()}"


def test_each_feature_by_class_comes_from_the_training_rows(ship, finish):
    result = finish(Study(ship, "lived"))
    [grid] = features_by_class(result.findings, ["sex", "age", "noise"])
    lived = ship.drop(result.test_rows).query("lived == 1")
    assert cells(grid)["sex: f"][1] == f"{np.mean(lived['sex'] == 'f'):.0%}"
    assert cells(grid)["age"][1].startswith(f"{lived['age'].median():.4g} (")
    assert cells(grid)["noise: (gap)"][1] == f"{lived['noise'].isna().mean():.0%}"


def test_importance_is_that_of_shuffling_the_raw_columns(ship, finish):
    result = finish(Study(ship, "lived"), LogisticRegression())
    found, outcome = measure_importance(result.findings), result.findings.outcome
    expected = permutation_importance(
        result.model.pipeline_, outcome.features, outcome.y, n_repeats=10, random_state=0
    )
    in_order = found.table.loc[list(outcome.features)]
    np.testing.assert_allclose(in_order["drop"], expected.importances_mean, atol=1e-12)
    np.testing.assert_allclose(in_order["spread"], expected.importances_std, atol=1e-12)
    assert found.dominant_feature() == "sex"


def test_no_column_dominates_when_five_share_the_signal(finish):
    table = World(rows=1000).draw(0, new_rows=1).table
    assert measure_importance(finish(Study(table, "label")).findings).dominant_feature() is None


@pytest.mark.parametrize("positive", [0, 1])
def test_the_report_says_which_way_a_feature_pushes(ship, finish, positive):
    findings = finish(Study(ship, "lived", positive=positive), LogisticRegression()).findings
    sex, age, *_ = directions(findings, measure_importance(findings))
    women, men = map(int, re.search(r"(\d+)% when it is f, (\d+)% when m", sex).groups())
    rates = ship.groupby("sex")["lived"].apply(lambda lived: 100 * np.mean(lived == positive))
    assert [women, men] == pytest.approx(rates.tolist(), abs=4)
    young, middle, old = map(int, re.findall(r"(\d+)%", age))
    assert (young > middle > old) if positive else (young < middle < old)


def test_a_wide_table_shows_its_one_real_feature(finish, monkeypatch, tmp_path):
    monkeypatch.setattr("mlcourse.study.report.importance.MOST_FEATURES", 20)
    table = World(rows=120, features=80, informative=1, signal=3).draw(0, new_rows=1).table
    page = saved(finish(Study(table, "label")), tmp_path)
    assert "Only the 20 features" in page and "one column, “x1”" in page


def test_the_rows_that_would_tell_are_near_a_power_calculation(finish):
    table = World(rows=400, signal=0.7).draw(3, new_rows=1).table
    result = finish(Study(table, "label"))
    outcome = result.findings.outcome
    lead = 1.0 * (outcome.predicted == outcome.y) - (outcome.constant == outcome.y)
    textbook = (2.8 * lead.std() / lead.mean()) ** 2
    assert 0.7 * textbook < rows_needed(result.findings) < 2 * textbook


def test_a_test_that_disagrees_with_cross_validation_gets_a_sentence(ship, finish):
    assert "disagree" not in repr(finish(Study(ship[:900], "lived", test=ship[900:])))
    reversed_labels = ship[900:].assign(lived=1 - ship["lived"])
    result = finish(Study(ship[:900], "lived", test=reversed_labels))
    assert "disagree" in repr(result) and "worse than the baseline" in repr(result)


def test_the_printed_program_comes_to_the_same_conclusion(ship, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ship.fillna(-999).assign(day=range(1200)).to_csv("ship.csv", index=False)
    plan = {"time": "day", "gaps": {"noise": [np.int64(-999)]}, "miss_cost": 3, "test_size": 0.3}
    study = Study(tmp_path / "ship.csv", "lived", random_state=4, **plan)
    scaled = make_pipeline(MinMaxScaler(), GaussianNB())
    compared = study.compare({"Line": (LogisticRegression(), {"C": [0.01, 1]}), "Bayes": scaled})
    result = study.conclude(model=compared.drop("Baseline").index[1])
    program = unescape(re.search(r"(?s)<pre>(.*)</pre>", saved(result, tmp_path))[1])
    assert program == lines_to_reproduce(result.findings) and str(tmp_path) not in program
    names = {}
    exec(program, names)
    assert repr(names["result"]) == repr(result)


def test_many_classes_in_time(tmp_path, finish):
    y = np.arange(280) % 14
    table = pd.DataFrame({"x": y + np.random.default_rng(0).normal(size=280), "y": y})
    result = finish(Study(table.reset_index(), "y", time="index"))
    page = saved(result, tmp_path)
    assert "Mistaken for" in page and "stretches of time" in page and "ROC" not in page
    test = table.loc[result.test_rows]
    recalls = metrics.recall_score(test["y"], result.model.predict(test), average=None)
    shown = [row[2] for row in scores.by_class(result.findings).rows]
    assert shown == [f"{recall:.1%}" for recall in recalls]


def test_saving_loses_nothing_and_works_the_evidence_out_once(table, finish, tmp_path, monkeypatch):
    pages = []
    monkeypatch.setattr("mlcourse.study.result.report_page", lambda _: pages.append(1) or "new")
    result = finish(Study(table, "result"))
    (path := tmp_path / "report.html").write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        result.save(path)
    with pytest.raises(FileNotFoundError, match="no folder"):
        result.save(tmp_path / "nowhere" / "report.html")
    assert not pages

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk, pytest.raises(OSError, match="No space"):
        disk.setattr(os, "fsync", full)
        result.save(path, overwrite=True)
    assert path.read_text() == "mine"
    result.save(str(path), overwrite=True)
    assert path.read_text() == "new" and len(pages) == 1
