from types import SimpleNamespace

import numpy as np
import pytest

from mlcourse import Pegasos, SealedTestSet
from mlcourse.evaluation import bootstrap_interval, mcnemar_test

pytestmark = pytest.mark.filterwarnings("error")


def accuracy(y, predicted):
    return np.mean(y == predicted)


def perfect_model(classes):
    """Return rows, and a model that gives row i the label ``classes[i % len(classes)]``."""
    X = np.tile(np.eye(len(classes)), (6, 1))
    return X, Pegasos().fit(X, classes * 6)


def by_score(model, X, y):
    return model.score(X, y)


def by_seal(model, X, y):
    return SealedTestSet(X, y).score(model)


def by_seal_without_classes(model, X, y):
    return SealedTestSet(X, y).score(SimpleNamespace(predict=model.predict))


def by_mcnemar(model, X, y):
    return 1 + mcnemar_test(y, model.predict(X), y).difference


def by_bootstrap(model, X, y):
    return bootstrap_interval(accuracy, y, model.predict(X), random_state=0)[1]


WAYS = [by_score, by_seal, by_seal_without_classes, by_mcnemar]


@pytest.mark.parametrize("way", [*WAYS, by_bootstrap])
@pytest.mark.parametrize(
    ("trained_on", "scored_on"),
    [
        ([-1, 1], [0, 1]),
        ([0, 1], [-1, 1]),
        ([-1.0, 1.0], [False, True]),
        ([0, 1], [1, 2]),
        ([0, 1, 2], [1, 2, 3]),
        ([0, 1], ["0", "1"]),
        (["no", "yes"], [0, 1]),
        (["no", "yes"], ["no", "Yes"]),
        (["a", "b", "c"], ["a", "b", "other"]),
    ],
)
def test_another_coding_is_refused(way, trained_on, scored_on):
    X, model = perfect_model(trained_on)
    with pytest.raises(ValueError, match="Write both the same way"):
        way(model, X, scored_on * 6)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("classes", [[0, 1], [-1, 1], [0, 1, 2], [-1, 0, 1], ["a", "b", "c"]])
def test_rows_of_one_class_score_whether_they_are_right_or_wrong(way, classes):
    X, model = perfect_model(classes)
    assert way(model, X[:1], classes[:1]) == 1
    assert way(model, X[:1], classes[-1:]) == 0


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("classes", [[0, 1, 2], ["a", "b", "c"]])
def test_a_wrong_answer_may_be_a_class_that_the_rows_lack(way, classes):
    X, model = perfect_model(classes)
    assert way(model, X[[0, 2]], classes[:2]) == 0.5


@pytest.mark.parametrize("way", [by_score, by_seal])
def test_a_class_that_training_lacked_counts_as_wrong_and_is_named(way):
    X, model = perfect_model(["a", "b", "c"])
    with pytest.warns(UserWarning, match=r"never saw in training \('d';"):
        assert way(model, X[:4], ["a", "b", "d", "a"]) == 0.75


def test_zero_and_one_are_false_and_true():
    X, model = perfect_model([0, 1])
    assert [way(model, X, [False, True] * 6) for way in [*WAYS, by_bootstrap]] == [1] * 5


def test_probabilities_of_zero_and_one_still_rank_any_labels():
    y, probabilities = ["ill", "well"] * 10, [0.0, 1.0] * 10

    def gap(y, scores):
        return scores[y == "well"].mean() - scores[y == "ill"].mean()

    assert bootstrap_interval(gap, y, probabilities, random_state=0)[1] == 1
