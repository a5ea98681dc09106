"""Every curve comes from the rule of the learner that it is named after."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

from mlcourse import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron, training_curves
from mlcourse.classifiers import pocket_in_batches
from mlcourse.comparison import weight_history
from mlcourse.datasets import make_noisy

X, y = make_noisy()
FOUR = {
    "Perceptron": Perceptron,
    "Averaged Perceptron": AveragedPerceptron,
    "Pocket": PocketPerceptron,
    "Pegasos": Pegasos,
}


@pytest.mark.parametrize(("name", "kind"), FOUR.items())
def test_a_plain_subclass_is_followed_as_its_parent_is(name, kind, monkeypatch):
    class Mine(kind):
        pass

    # The slow way would fail.
    monkeypatch.setattr("mlcourse.comparison.curves._errors_of_predict", None)
    curves = training_curves(X, y, learners={"Mine": Mine()})
    assert_array_equal(curves["Mine"], curves[name])
    assert_frame_equal(weight_history(Mine(), X, y), weight_history(kind(), X, y))


@pytest.mark.parametrize(("name", "kind"), FOUR.items())
def test_a_subclass_is_scored_by_its_own_predict(name, kind):
    class Contrary(kind):
        def predict(self, X):
            return -super().predict(X)

    class Timid(kind):
        def decision_function(self, X):
            return super().decision_function(X) - 1e9

    curves = training_curves(X, y, every=7, learners={"Contrary": Contrary(), "Timid": Timid()})
    assert_allclose(curves["Contrary"], 1 - curves[name])
    assert_array_equal(curves["Timid"], np.mean(y == 1))


def test_a_subclass_learns_by_its_own_partial_fit():
    class Twice(Pegasos):
        def partial_fit(self, X, y, classes=None):
            return super().partial_fit(X[[0, 0]], y[[0, 0]], classes)

    doubled = weight_history(Pegasos(), X.repeat(2, axis=0), y.repeat(2), every=2)
    assert_allclose(weight_history(Twice(), X, y), doubled)
    curves = training_curves(X, y, learners={"Twice": Twice()})
    assert_allclose(curves["Twice"], doubled["training_error"])


def test_a_pocket_with_a_fit_of_its_own_is_not_mistaken_for_ours():
    class Other(PocketPerceptron):
        def fit(self, X, y):
            return super().fit(X, -y)

    with pytest.raises(TypeError, match="no partial_fit"):
        weight_history(Other(), X, y)


def test_breaking_the_pockets_rule_changes_its_curve(monkeypatch):
    before = training_curves(X, y)

    def keep_last(updates, X, y):
        return ((update, update.w) for update in updates)

    monkeypatch.setattr(pocket_in_batches, "keep_best", keep_last)
    after = training_curves(X, y)
    assert_array_equal(after["Pocket"], before["Perceptron"])
    assert not after["Pocket"].equals(before["Pocket"])
