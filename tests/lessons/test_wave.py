"""The wave's truth, the test of separability, and the figures drawn from them."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlcourse import Pegasos
from mlcourse.lessons import (
    can_separate,
    chance_of_separating,
    make_wave,
    plot_capacity,
    plot_error_curves,
    plot_many_boundaries,
)


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (100, 1), (0, 1e-3)])
@pytest.mark.parametrize(("n", "d", "count"), [(4, 1, 8), (4, 2, 14), (5, 2, 22), (4, 3, 16)])
def test_the_separable_labellings_are_as_many_as_cover_counted(n, d, count, shift, scale):
    X = shift + scale * np.random.default_rng(n + d).normal(size=(n, d))
    assert sum(can_separate(X, y) for y in product([-1, 1], repeat=n)) == count
    assert chance_of_separating(n, d) == pytest.approx(count / 2**n)


def test_other_labels_are_refused():
    with pytest.raises(ValueError, match=r"2 \* y - 1"):
        can_separate(np.eye(2), [0, 1])


def test_a_tenth_of_each_side_of_the_wave_is_flipped():
    X, y = make_wave(40_000, random_state=0)
    above = X[:, 1] > 0.6 * np.sin(np.pi * X[:, 0])
    assert_allclose([np.mean(y[above] < 0), np.mean(y[~above] > 0)], 0.1, atol=0.01)


def test_curves_are_drawn_as_given_above_the_bayes_error():
    errors = pd.DataFrame({"training": [0.0, 0.1], "validation": [0.3, 0.2]}, index=[10, 100])
    [ax] = plot_error_curves({"a": errors}, "Rows")
    assert_allclose([line.get_ydata() for line in ax.lines], [[0, 0.1], [0.3, 0.2], [0.1, 0.1]])
    chances = errors.set_axis(["measured", "formula"], axis=1)
    drawn = {line.get_label(): list(line.get_ydata()) for line in plot_capacity(chances).lines}
    assert drawn == {"measured": [0, 0.1], "Cover's formula": [0.3, 0.2]}


def test_a_boundary_is_drawn_where_the_activation_is_zero_and_the_wave_where_it_is():
    model = Pegasos(max_iter=5).fit(*make_wave(100, random_state=0))
    [ax] = plot_many_boundaries({"a": [model]})
    assert_allclose(
        model.decision_function(ax.collections[0].get_paths()[0].vertices), 0, atol=1e-9
    )
    across, up = ax.lines[-1].get_data()
    assert_allclose(up, 0.6 * np.sin(np.pi * across), atol=0.01)
