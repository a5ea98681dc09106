"""The comparison is nested cross-validation, as scikit-learn would do it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from mlcourse import PocketPerceptron, Study
from mlcourse.datasets import GapWorld
from mlcourse.evaluation import corrected_t_test
from mlcourse.evaluation.measures import mean_cost
from mlcourse.study.comparing.models import usual_models
from mlcourse.study.comparing.tuning import best_threshold
from mlcourse.study.goal import Goal


@pytest.mark.parametrize("metric", ["accuracy", "roc_auc"])
def test_it_agrees_with_a_grid_search_inside_cross_val_score(table, metric):
    table.loc[::7, "hours"] = np.nan
    study = Study(table, "result", metric=metric, positive="pass")
    compared = study.compare({"SVC": (SVC(), {"C": [0.1, 1, 100]})})
    result = study.conclude()

    training = result.findings.training
    inner, outer = (StratifiedKFold(k, shuffle=True, random_state=0) for k in (3, 5))
    grid = {"model__C": [0.1, 1, 100]}
    search = GridSearchCV(clone(result.model.pipeline), grid, cv=inner, scoring=metric)
    scores = cross_val_score(search, training.features, training.y, cv=outer, scoring=metric)
    assert compared.loc["SVC", "score"] == pytest.approx(scores.mean())
    if metric == "roc_auc":
        test = corrected_t_test(scores, [0.5] * 5, k=5)
        assert compared.loc["Baseline", "behind":"high"].tolist() == pytest.approx(test[:3])
        assert (compared.loc["Baseline", "verdict"] == "cannot tell") == (test.p_value > 0.05)


def test_each_fold_is_prepared_once_from_the_rows_that_the_models_learn(table, monkeypatch):
    study = Study(table, "result")
    sizes = {StandardScaler: [], GaussianNB: []}
    for kind, seen in sizes.items():

        def fit(self, X, y=None, seen=seen, real=kind.fit):
            seen.append(len(X))
            return real(self, X, y)

        monkeypatch.setattr(kind, "fit", fit)
    entry = (GaussianNB(), {"var_smoothing": [0.1, 0.2]})
    study.compare({"A": entry, "B": entry})
    inner_and_outer = {63, 64, 95, 96}
    assert set(sizes[StandardScaler]) == set(sizes[GaussianNB]) == inner_and_outer
    assert len(sizes[StandardScaler]) == 5 + 5 * 3


def test_a_model_that_edits_its_rows_cannot_spoil_them_for_the_next(table):
    vandal = make_pipeline(StandardScaler(copy=False), GaussianNB())
    alone = Study(table, "result").compare({"SVC": SVC()})
    after = Study(table, "result").compare({"Vandal": vandal, "SVC": SVC()})
    assert after.loc["SVC", "score"] == alone.loc["SVC", "score"]


def test_all_cores_give_the_same_table(table, monkeypatch):
    models = {"Line": (LogisticRegression(), {"C": [0.01, 1]}), "Bayes": GaussianNB()}
    plan = {"miss_cost": 3, "positive": "pass"}
    on_one = Study(table, "result", **plan).compare(models)
    monkeypatch.setattr("mlcourse.study.comparing.comparison.is_long_work", lambda *_: True)
    on_all = Study(table, "result", **plan).compare(models)
    pd.testing.assert_frame_equal(on_one, on_all, check_exact=True)


def test_a_gap_that_carries_the_signal_is_used(finish):
    table = GapWorld(rows=1200, signal=0, features=2, informative=1).draw(0, new_rows=1).table
    result = finish(Study(table, "label"), LogisticRegression())
    test = table.loc[result.test_rows]
    assert result.score == pytest.approx(np.mean(test["test"].notna() == test["label"]), abs=0.01)


def test_the_lowest_cost_chooses_the_setting_and_the_model(table):
    study = Study(table, "result", miss_cost=3, positive="fail")
    blind = LogisticRegression(C=1e-30)
    compared = study.compare({"Blind": blind, "Tuned": (blind, {"C": [1e-30, 1]})})
    assert compared.index[0] == "Tuned" and compared["score"].is_monotonic_increasing
    assert study.conclude().model.pipeline[-1].estimator.C == 1


@pytest.mark.parametrize("miss_cost", [0.5, 4])
def test_on_true_probabilities_the_threshold_is_elkans(miss_cost):
    rng = np.random.default_rng(0)
    chance = rng.random(50_000)
    y = 1 * (rng.random(50_000) < chance)
    _, threshold = best_threshold(y, chance, Goal(mean_cost(miss_cost), ["no", "yes"], 1, 0))
    assert threshold == pytest.approx(1 / (1 + miss_cost), abs=0.04)


def test_the_svc_is_left_out_of_large_tables():
    assert usual_models(100).keys() - usual_models(15_000).keys() == {"SVC"}


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        ([SVC()], "dictionary"),
        ({}, "at least one"),
        ({"A": SVC}, r"like SVC\(\)"),
        ({"A": LinearRegression()}, "classifier"),
        ({"Baseline": SVC()}, "Baseline"),
        ({"A": (SVC(), {"C": [1, 2], "gamma": [1, 2]})}, "4 settings"),
        ({"A": SVC(class_weight={"passed": 2})}, "must be among"),
    ],
)
def test_bad_models_are_refused(table, models, cause):
    with pytest.raises(ValueError, match=cause):
        Study(table, "result").compare(models)


def test_class_weights_go_by_the_tables_labels(table, finish):
    table["result"] = table["result"].map({"fail": 1, "pass": 2})
    result = finish(Study(table, "result"), LogisticRegression(class_weight={1: 1e6}))
    assert set(result.model.predict(table)) == {1}


@pytest.mark.parametrize("plan", [{"metric": "f1"}, {"metric": "roc_auc"}, {"miss_cost": 4}])
def test_a_pocket_that_keeps_its_zeros_counts_as_a_constant(table, finish, plan):
    table["result"] = table.index % 8 == 0
    result = finish(Study(table, "result", numbers="hours", **plan), PocketPerceptron(max_iter=1))
    assert result.score == result.baseline and not result.beats_baseline
    assert "every test row the same answer" in repr(result)


def test_ctrl_c_keeps_the_finished_models_and_folds(table, spy):
    study, models = Study(table, "result"), {"A": spy(), "B": spy(var_smoothing=1)}
    spy.stop_at = 7
    with pytest.raises(KeyboardInterrupt):
        study.compare(models)
    spy.stop_at = None
    resumed = study.compare(models)
    assert len(spy.fits) == 10
    pd.testing.assert_frame_equal(resumed, Study(table, "result").compare(models))

    spy.stop_at = 22
    with pytest.raises(KeyboardInterrupt):
        study.compare({"Slow": spy()})
    pd.testing.assert_frame_equal(resumed, study.compare({}))


def test_long_work_shows_a_bar(table, capsys, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    Study(table, "result").compare({"A": GaussianNB()})
    assert "fold" in capsys.readouterr().err
