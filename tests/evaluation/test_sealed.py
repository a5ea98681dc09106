import pickle
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import SealedTestSet
from mlcourse.datasets import make_noisy
from mlcourse.evaluation import SecondLookWarning

pytestmark = pytest.mark.filterwarnings("error")
X, y = make_noisy()


def neighbours():
    return KNeighborsClassifier().fit(X[:80], y[:80])


def test_the_same_predictions_may_be_scored_again():
    sealed, expected = SealedTestSet(X[80:], y[80:]), neighbours().score(X[80:], y[80:])
    assert (sealed.n_looks, sealed.correct, sealed.total) == (0, None, 20)
    assert sealed.score(neighbours()) == sealed.score(neighbours()) == expected
    assert (sealed.n_looks, sealed.correct) == (2, round(expected * 20))


def test_the_same_object_refitted_warns_and_so_does_going_back():
    sealed, model = SealedTestSet(X[80:], y[80:]), neighbours()
    sealed.score(model)
    with pytest.warns(SecondLookWarning, match="look 2"):
        sealed.score(model.fit(X[:80], -y[:80]))
    with pytest.warns(SecondLookWarning, match="look 3"):
        sealed.score(neighbours())


def test_later_changes_to_the_rows_do_not_break_the_seal():
    rows, labels = X[80:].copy(), y[80:].copy()
    sealed = SealedTestSet(rows, labels)
    rows[:], labels[:] = 0, 0
    assert sealed.score(neighbours()) == neighbours().score(X[80:], y[80:])


def test_a_look_hands_over_copies_and_counts_like_any_other():
    sealed = SealedTestSet(X[80:], y[80:])
    look = sealed.look(neighbours())
    assert np.array_equal(look.predicted, neighbours().predict(look.X))
    look.X[:], look.y[:], look.predicted[:] = 0, 0, 0
    assert sealed.score(neighbours()) == neighbours().score(X[80:], y[80:])
    with pytest.warns(SecondLookWarning, match="look 3") as caught:
        sealed.look(KNeighborsClassifier().fit(X, -y))
    assert caught[0].filename == __file__


def test_a_failed_look_is_not_counted():
    sealed = SealedTestSet(X, y)
    with pytest.raises(NotFittedError):
        sealed.score(KNeighborsClassifier())
    with pytest.raises(TypeError, match="fitted model"):
        sealed.score(X)
    assert sealed.n_looks == 0


def test_labels_that_do_not_belong_to_the_rows_are_caught():
    with pytest.raises(ValueError, match="index"):
        SealedTestSet(pd.DataFrame(X), pd.Series(y)[::-1])
    with pytest.raises(ValueError, match="answers with -1, 1, but"):
        SealedTestSet(X, np.where(y > 0, 1, 0)).score(neighbours())


@pytest.mark.parametrize("declared", [{}, {"classes_": np.array([0, 1])}])
@pytest.mark.parametrize(
    ("answers", "shown"),
    [
        ([-1, -1, 1, 1], "-1, 1"),
        ([-1, -1, 0, 1], "-1, 0, 1"),
        ([1, 1, 2, 2], "1, 2"),
        (["0", "0", "1", "1"], "'0', '1'"),
        ([0, 0.25, 1, 1], "0.0, 0.25, 1.0"),
        ([0, None, 1, 1], "0, 1, None"),
    ],
)
def test_answers_that_cannot_be_these_labels_show_both_codings(answers, shown, declared):
    mine = SimpleNamespace(predict=lambda rows: answers, **declared)
    with pytest.raises(ValueError, match=f"answers with {shown}, but the true labels are 0, 1"):
        SealedTestSet(X[:4], [0, 0, 1, 1]).score(mine)


@pytest.mark.parametrize(
    ("answers", "declared"),
    [([1, 1, 1, 1], {}), ([False, True] * 2, {}), ([0, 2, 1, 0], {"classes_": [0, 1, 2]})],
)
def test_answers_that_can_be_these_labels_pass_in_silence(answers, declared):
    mine = SimpleNamespace(predict=lambda rows: answers, **declared)
    sealed = pickle.loads(pickle.dumps(SealedTestSet(X[:4], [0, 0, 1, 1])))
    assert sealed.score(mine) == 0.5
