"""Every model gives probabilities that mean what they say, and that change no prediction."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from mlcourse import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron, Study
from mlcourse.datasets import make_gaussians


class LabelsOnly(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.inner_ = GaussianNB().fit(X, y)
        self.classes_ = self.inner_.classes_
        return self

    def predict(self, X):
        return self.inner_.predict(X)


MODELS = [Perceptron(max_iter=3), PocketPerceptron(max_iter=1), SVC(), KNeighborsClassifier(2)]
MODELS += [DummyClassifier(), LabelsOnly()]


def clouds(n, seed):
    X, y = make_gaussians(n, variance=4, random_state=seed)
    return pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": y})


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize("plan", [{"positive": "fail"}, {"positive": "pass", "miss_cost": 5}])
def test_two_classes_are_flagged_exactly_from_the_threshold(table, finish, model, plan):
    result = finish(Study(table, "result", **plan), model)
    chances = result.model.predict_proba(table)
    flagged = chances[:, list(result.model.classes_).index(plan["positive"])] >= result.threshold
    assert (flagged == (result.model.predict(table) == plan["positive"])).all()
    assert chances.min() >= 0 and chances.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_of_many_classes_the_predicted_one_is_the_likeliest(table, finish, model):
    table["result"] = np.resize(list("aaaabbbccd"), 160)
    result = finish(Study(table, "result"), model)
    chances = result.model.predict_proba(table)
    assert (result.model.classes_[chances.argmax(axis=1)] == result.model.predict(table)).all()
    assert result.threshold is None and chances.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("model", [AveragedPerceptron(max_iter=10), Pegasos(max_iter=10)])
def test_the_probabilities_are_near_the_true_ones(finish, model):
    result = finish(Study(clouds(3000, 0), "y"), model)
    fresh = clouds(2000, 1)
    truth = expit((4 * fresh["a"] + 3 * fresh["b"] - 12.5) / 4)
    assert np.abs(result.model.predict_proba(fresh)[:, 1] - truth).mean() < 0.03


def test_a_model_that_learns_by_heart_is_not_made_sure_of_itself(finish):
    table = clouds(600, 0).assign(y=np.resize([0, 1], 600))
    result = finish(Study(table, "y"), KNeighborsClassifier(1))
    assert np.abs(result.model.predict_proba(table) - 0.5).max() < 0.1


def test_the_threshold_for_a_cost_is_near_elkans_and_is_said_as_a_probability(finish):
    result = finish(Study(clouds(8000, 0), "y", miss_cost=5), LogisticRegression())
    assert result.threshold == pytest.approx(1 / 6, abs=0.06)
    assert f"at a probability of {result.threshold:.0%} or more" in repr(result)
