import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale as standardised

from mlcourse import explore
from mlcourse.datasets import make_noisy

X, y = make_noisy(30)
pytestmark = pytest.mark.parametrize("figure", [explore.training_stepper, explore.race])


def readouts(figure):
    return [state.readout for state in figure.states.values()][1:]  # The first may name a class.


def last(figure):
    return list(figure.states.values())[-1]


@pytest.mark.parametrize("labels", [y > 0, (y > 0) + 1, np.where(y > 0, "yes", "no").tolist()])
def test_any_two_labels_give_the_same_run(figure, labels):
    assert readouts(figure(X.tolist(), labels)) == readouts(figure(X, y))


def test_names_stay_text(figure):
    table = pd.DataFrame(X, columns=["<b>cost</b> in $", "it's A & B"], index=range(60, 0, -2))
    labels = pd.Series(np.where(y > 0, "<i>", '"no"'), index=table.index)
    markup = ElementTree.fromstring(f"<a>{''.join(last(figure(table, labels)).pieces)}</a>")
    assert {*table.columns, "class <i>", 'class "no"'} <= set(markup.itertext())


@pytest.mark.parametrize(
    ("scale", "shift"), [([1e-9, 1e-9], 0), ([1e-3, 1e6], 0), ([1, 1], 1e9), ([1e15, 1], 0)]
)
def test_rows_of_any_scale_are_drawn_against_true_ticks(figure, drawn, scale, shift):
    points = drawn(last(figure(X * scale + shift, y)), "class 1")
    assert_allclose((points - shift) / scale, X[y == 1], atol=0.25)


@pytest.mark.parametrize("rows", [X * [1, 0], X * 0, X * 0 + 7])
def test_constant_columns_are_drawn(figure, drawn, rows):
    assert_allclose(drawn(last(figure(rows, y)), "class 1"), rows[y == 1], atol=0.1)


def test_rows_that_spoil_the_run_get_advice(figure):
    assert "miss the picture: try StandardScaler" in last(figure(X + 1000, y)).readout
    assert "the other: try StandardScaler" in last(figure(X * [1, 1000], y)).readout
    assert "try shuffling" in last(figure(X[y.argsort()], np.sort(y))).readout
    assert "try" not in last(figure(X, y)).readout


def test_a_real_table_is_told_to_scale_and_then_does_far_better(figure):
    rows, labels = load_breast_cancer(return_X_y=True)
    raw, scaled = (
        last(figure(each, labels)).readout for each in (rows[:, :2], standardised(rows[:, :2]))
    )
    assert "try StandardScaler" in raw and "try" not in scaled
    best = [min(map(float, re.findall(r"([\d.]+)%", text))) for text in (raw, scaled)]
    assert best[1] < best[0] - 3


def test_a_long_name_is_cut_on_its_axis_but_whole_for_a_screen_reader(figure):
    name = "How many hours did you spend on revision last week?"
    markup = "".join(last(figure(pd.DataFrame(X, columns=[name, "age"]), y)).pieces)
    assert ">How many hours did you spend on r…<" in markup
    assert f"age against {name}'" in markup


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        (X, None, "both X and y"),
        (None, y, "both X and y"),
        (X[:, :1], y, "exactly 2 columns, but it has 1. Add a second"),
        (X[:, 0], y, "has 1. Add a second"),
        (pd.Series(X[:, 0]), y, "has 1. Add a second"),
        (pd.DataFrame({"age": [1, 2], "town": ["a", "b"]}), [0, 1], '"town".*another column'),
        (np.hstack([X, X]), y, "has 4. Choose two"),
        (X, np.arange(30) % 3, "y has 3. Keep the rows of two"),
        (X, np.ones(30), "y has 1. Keep the rows of two classes.$"),
        (X, y[:-1], "29"),
        (np.zeros((5001, 2)), np.arange(5001) % 2, "Take a sample"),
        (pd.DataFrame({"age": [1, np.nan], "size": [1, 2]}), [0, 1], "age"),
    ],
)
def test_data_that_cannot_be_drawn_is_refused(figure, rows, labels, message):
    with pytest.raises(ValueError, match=message):
        figure(rows, labels)


def test_gaps_get_a_remedy_that_works_for_a_figure(figure):
    table = pd.DataFrame(X, columns=["age", "size"], index=range(100, 130))
    table.loc[[107, 120], "size"] = np.nan
    with pytest.raises(ValueError, match='"size" has no value in 2 .* row 107') as refusal:
        figure(table, y)
    assert "pipeline" not in str(refusal.value)
    keep = pd.DataFrame(table).notna().all(axis=1)
    assert len(figure(table[keep], y[keep]).states) == len(figure(X[keep], y[keep]).states)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("copies", "noise", "shift"), [(1, 0, 0), (25, 0.1, -0.5), (25, 0.1, 90)])
def test_xor_is_not_blamed_on_scale_or_order(figure, copies, noise, shift):
    rows = np.repeat([[0, 0], [1, 1], [0, 1], [1, 0]], copies, axis=0) + shift
    rows = np.random.default_rng(0).normal(rows, noise)
    readout = last(figure(rows, np.repeat([0, 1], 2 * copies))).readout
    assert "as in XOR" in readout
    assert "StandardScaler" not in readout and "try shuffling" not in readout


def test_thin_classes_that_lie_side_by_side_are_not_taken_for_xor(figure):
    along = np.random.default_rng(0).normal(size=30)
    rows = np.column_stack([along, along + 0.02 * y])
    assert "XOR" not in last(figure(rows, y)).readout
