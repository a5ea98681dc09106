from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from mlcourse import SealedTestSet
from mlcourse.evaluation import FewRowsWarning, SecondLookWarning

pytestmark = pytest.mark.filterwarnings("error")
X, Y = make_classification(300, n_features=5, weights=[0.7], flip_y=0.2, random_state=0)
WORDS = np.array(["well", "ill"])[Y]


@pytest.mark.parametrize("model", [LogisticRegression(), GaussianNB()])
@pytest.mark.parametrize(("y", "given", "positive"), [(Y, None, 1), (WORDS, "ill", "ill")])
def test_scores_are_scikit_learns_and_proportions_get_wilsons_interval(model, y, given, positive):
    sealed = SealedTestSet(X, y)
    report = sealed.report(model.fit(X, y), positive=given)
    true, flagged = y == positive, model.predict(X) == positive
    names = ["accuracy", "balanced_accuracy", "recall", "precision", "f1"]
    expected = {name: getattr(metrics, f"{name}_score")(true, flagged) for name in names}
    risk = model.predict_proba(X)[:, list(model.classes_).index(positive)]
    assert report["score"].to_dict() == pytest.approx(
        expected | {"roc_auc": metrics.roc_auc_score(true, risk)}
    )
    for name, rows in {"accuracy": true | ~true, "recall": true, "precision": flagged}.items():
        wilson = stats.binomtest(sum((true == flagged)[rows]), sum(rows)).proportion_ci(
            method="wilson"
        )
        assert report.loc[name, ["low", "high"]].tolist() == pytest.approx(tuple(wilson))
    assert ((report["low"] < report["score"]) & (report["score"] < report["high"])).all()
    assert (sealed.n_looks, sealed.correct) == (1, sum(true == flagged))


@pytest.mark.parametrize("positive", [None, "sick", 1])
def test_an_unclear_positive_is_refused_and_costs_no_look(positive):
    sealed = SealedTestSet(X, WORDS)
    with pytest.raises(ValueError, match="positive= one of 'ill', 'well'"):
        sealed.report(GaussianNB().fit(X, WORDS), positive=positive)
    assert sealed.n_looks == 0


def test_only_the_measures_that_apply_get_a_row():
    three = np.digitize(X[:, 0] + Y, [-0.3, 1])
    model = LogisticRegression().fit(X, three)
    report = SealedTestSet(X, three).report(model)
    assert list(report.index) == ["accuracy", "balanced_accuracy"]
    assert report["score"].iloc[1] == pytest.approx(
        metrics.balanced_accuracy_score(three, model.predict(X))
    )
    area = SealedTestSet(X, three).report(model, positive=1).loc["roc_auc", "score"]
    assert area == pytest.approx(metrics.roc_auc_score(three == 1, model.predict_proba(X)[:, 1]))
    assert SealedTestSet(X, Y).report(SimpleNamespace(predict=lambda rows: Y)).index[-1] == "f1"


def test_a_model_that_flags_nobody_has_no_precision():
    with pytest.warns(FewRowsWarning, match="no precision: no row is predicted as class 1"):
        report = SealedTestSet(X, Y).report(DummyClassifier().fit(X, Y))
    assert np.isnan(report.loc["precision", "score"])
    assert report.loc[["recall", "f1", "roc_auc"], "score"].tolist() == [0, 0, 0.5]


def test_a_report_is_a_look_and_so_is_another_ranking_of_the_same_predictions():
    sealed, model = SealedTestSet(X, Y), GaussianNB().fit(X, Y)
    sealed.score(model)
    assert sealed.report(model).equals(sealed.report(model))
    rival = SimpleNamespace(predict=model.predict, decision_function=lambda rows: rows[:, 0])
    with pytest.warns(SecondLookWarning, match="look 4"):
        sealed.report(rival)
    SealedTestSet(X, Y).report(rival)
