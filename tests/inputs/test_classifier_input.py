"""Data as students bring it gives the clean result, or an error that names the cause."""

import copy
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal, assert_equal
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning, DataConversionWarning, NotFittedError

from mlcourse import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

rng = np.random.default_rng(0)
X = rng.integers(0, 100, (30, 2)).astype(float)
y = np.where(X[:, 0] + rng.normal(0, 20, 30) > X[:, 1], 1, -1)
words = np.where(y > 0, "yes", "no")
table = pd.DataFrame(X, columns=["Age", "Fare"])


@pytest.fixture(params=[Perceptron, AveragedPerceptron, PocketPerceptron, Pegasos])
def model(request):
    return request.param(max_iter=10)


def weights(model):
    return np.append(model.coef_, model.intercept_)


def with_cell(values, cell):
    return [*values[:3], cell, *values[4:]]


@pytest.mark.parametrize(
    "labels",
    [
        (y + 1) // 2,
        ((y + 3) // 2).astype(np.uint8),
        y.astype(float),
        y.astype(object),
        y > 0,
        words,
        words.tolist(),
        *(pd.Series(words, dtype=dtype) for dtype in ("category", "string", object)),
        pd.Series(y, dtype="Int64"),
        pd.Series(y > 0, dtype="boolean"),
    ],
)
def test_any_labels_give_the_same_weights_and_come_back_out(model, labels):
    clean = copy.copy(model).fit(X, y)
    assert_array_equal(weights(model.fit(X, labels)), weights(clean))
    assert_array_equal(model.predict(X) == np.asarray(labels), clean.predict(X) == y)
    assert model.score(X, labels) == clean.score(X, y)


@pytest.mark.parametrize("column", [y[:, None], pd.DataFrame({"label": words})])
def test_labels_may_be_a_column(model, column):
    clean = weights(model.fit(X, y))
    with pytest.warns(DataConversionWarning):
        assert_array_equal(weights(model.fit(X, column)), clean)


@pytest.mark.parametrize(
    "rows",
    [
        X.tolist(),
        *(X.astype(dtype) for dtype in (np.uint8, np.int8, np.float16, np.float32, ">f8", object)),
        np.asfortranarray(X),
        np.repeat(X, 2, axis=1)[:, ::2],
        table.set_axis(rng.permutation(30)),
        table.set_axis(["same"] * 30),
        table.astype("Int64"),
    ],
)
def test_any_container_gives_the_same_weights_and_is_untouched(model, rows):
    before = copy.deepcopy(rows)
    assert_array_equal(weights(model.fit(rows, y)), weights(copy.copy(model).fit(X, y)))
    assert_equal(np.asarray(rows), np.asarray(before))
    assert X.flags.writeable


@pytest.mark.parametrize(
    ("column", "message"),
    [
        *(
            (with_cell(X[:, 1], gap), "has 1 missing.*SimpleImputer")
            for gap in (np.nan, pd.NA, " ")
        ),
        (pd.array(with_cell(X[:, 1], None), dtype="Int64"), "has 1 missing"),
        (with_cell(X[:, 1], np.inf), "holds infinite"),
        (with_cell(X[:, 1], "1,5"), "holds text, such as '1,5'.*decimal"),
        (words, "holds text.*OneHotEncoder"),
        (pd.Categorical(words), "holds text"),
        (pd.date_range("2020", periods=30), "holds dates"),
        (X[:, 1] * 1e200, "holds values so large.*overflow"),
    ],
)
def test_a_bad_column_is_named(model, column, message):
    for call in (lambda rows: model.fit(rows, y), lambda rows: model.fit(table, y).predict(rows)):
        with pytest.raises(ValueError, match=f'column "Fare" {message}'):
            call(table.assign(Fare=column))


@pytest.mark.parametrize(
    "rows",
    [[[1, 2], [3, None]], [[1, 2], [3, "x"]], np.ma.masked_equal([[1, 2], [3, 9]], 9)],
)
def test_a_bad_column_without_a_name_is_numbered(model, rows):
    with pytest.raises(ValueError, match="column 1 "):
        model.fit(rows, [0, 1])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        *(
            (with_cell(words.tolist(), gap), "missing label.*position 3")
            for gap in (np.nan, None, "")
        ),
        (with_cell(y, np.nan), "missing label"),
        (pd.array(with_cell(y, None), dtype="Int64"), "missing label"),
        (with_cell(words.tolist(), 1), "mixes text and numbers"),
        (np.ones(30), "only one class"),
        (X[:, 0] / 7, "continuous"),
        (np.arange(30) * 1000, "continuous"),
        (y[:-1], "30 rows but y has 29"),
        (np.eye(30)[:, :3], "1d array"),
    ],
)
def test_bad_labels_are_explained(model, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, labels)


@pytest.mark.parametrize(
    ("name", "values"),
    {
        "learning_rate": [0, -1, np.nan, np.inf, "1", None, True],
        "alpha": [-0.1, np.nan],
        "max_iter": [0, 2.5, None],
        "scan": ["Cyclic", None],
        "schedule": ["constant"],
        "shuffle": ["False"],
        "shrink_bias": [None],
        "fit_intercept": ["no"],
        "verbose": ["no"],
        "random_state": [-1, "0"],
    }.items(),
)
def test_a_setting_out_of_range_is_named(name, values):
    kinds = [Perceptron, AveragedPerceptron, PocketPerceptron, Pegasos]
    kinds = [kind for kind in kinds if name in kind().get_params()]
    assert kinds
    for kind in kinds:
        for value in values:
            with pytest.raises(ValueError, match=f"{name} must be"):
                kind(**{name: value}).fit(X, y)


def test_labels_that_differ_in_case_or_spaces_are_refused(model):
    with pytest.raises(ValueError, match="'Yes ' and 'yes'.*LabelEncoder"):
        model.fit(X, with_cell(words.tolist(), "Yes "))


def test_indexes_in_different_orders_are_refused(model):
    labels = pd.Series(y).sample(frac=1, random_state=0)
    for call in (model.fit, copy.copy(model).fit(table, y).score):
        with pytest.raises(ValueError, match="same index in different orders"):
            call(table, labels)


@pytest.mark.parametrize("rows", [table, pd.DataFrame(X)])
def test_swapped_columns_are_refused(model, rows):
    with pytest.raises(ValueError, match="order"):
        model.fit(rows, y).predict(rows.iloc[:, ::-1])


def test_scoring_on_labels_written_another_way_is_refused(model):
    with pytest.raises(ValueError, match="answers with -1, 1, but the true labels are 0, 1"):
        model.fit(X, y).score(X, (y + 1) // 2)


def test_sparse_rows_get_a_remedy(model):
    with pytest.raises(TypeError, match="toarray"):
        model.fit(sparse.csr_matrix(X), y)
    with pytest.raises(TypeError, match=r"6\.0 GB.*SGDClassifier") as refusal:
        model.fit(sparse.eye(15_000, 50_000, format="csr"), np.resize(y, 15_000))
    assert "toarray" not in str(refusal.value)


def test_whole_number_prices_are_not_taken_for_classes(model):
    rows, prices = np.zeros((3003, 1)), np.arange(3003) // 3
    with pytest.raises(ValueError, match="looks continuous.*1,001 distinct.*up to 1,000"):
        model.fit(rows, prices)
    assert len(model.set_params(max_iter=1).fit(rows[3:], prices[3:]).classes_) == 1000


@pytest.mark.parametrize(
    "model",
    [
        *(kind(1e306, 10) for kind in (Perceptron, AveragedPerceptron, PocketPerceptron)),
        Pegasos(1e-320, 10, schedule="inverse"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_overflow_is_an_error_and_leaves_no_weights(model):
    with pytest.raises(ValueError, match="overflowed"):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_the_papers_step_needs_regularisation():
    with pytest.raises(ValueError, match="cannot work with alpha=0"):
        Pegasos(schedule="inverse").fit(X, y)


def test_only_a_perceptron_out_of_epochs_warns():
    with pytest.warns(ConvergenceWarning, match="scaling.*pocket"):
        assert Perceptron(max_iter=3).fit(X, y).converged_ is False
    with warnings.catch_warnings(action="error"):
        assert Perceptron(max_iter=2).fit([[1], [-1]], [1, 0]).converged_ is True


def test_a_refused_batch_loses_nothing():
    model = Pegasos().partial_fit(table[:10], y[:10], classes=[-1, 1])
    with pytest.raises(ValueError, match=r"labels \(7\) that are not among the classes"):
        model.partial_fit(table[:2], [1, 7])
    with pytest.raises(ValueError, match="differs from the classes"):
        model.partial_fit(table, y, classes=[-1, 1, 7])
    with pytest.raises(ValueError, match="order"):
        model.partial_fit(table[["Fare", "Age"]], y)
    model.partial_fit(table[10:], y[10:])
    assert_array_equal(weights(model), weights(Pegasos(max_iter=1).fit(X, y)))


def test_a_fit_does_not_copy_the_rows(model):
    wide = np.random.default_rng(0).normal(size=(500, 400))
    model.set_params(max_iter=1).fit(X, y)
    tracemalloc.start()
    model.fit(wide, np.resize(y, 500))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < wide.nbytes / 10
