"""The chapter's plain loop and the batches for large tables are one algorithm."""

import numpy as np
import pytest

from mlcourse import PocketPerceptron
from mlcourse.classifiers import pocket
from mlcourse.datasets import make_noisy


@pytest.mark.parametrize("scan", ["cyclic", "restart", "random"])
@pytest.mark.parametrize("seed", range(12))
def test_the_plain_loop_and_the_batches_give_the_same_weights(monkeypatch, scan, seed):
    rng = np.random.default_rng(seed)
    # More rows than one product takes, or more updates than one batch.
    n, updates = (rng.integers(520, 700), 20) if seed < 4 else (rng.integers(6, 30), 1100)
    d = rng.integers(1, 12)
    X = rng.normal(rng.normal(), 10.0 ** rng.integers(-2, 3), size=(n, d))
    if seed % 2:
        X = X.round()  # Whole numbers put rows exactly on the line.
    y = np.arange(n) % (2 + seed % 3) if seed % 4 else X[:, 0] > np.median(X[:, 0])
    settings = {"scan": scan, "fit_intercept": seed % 5 > 0, "random_state": seed}
    fits = []
    for small in (True, False):
        monkeypatch.setattr(pocket, "is_small", lambda X, small=small: small)
        fits.append(PocketPerceptron(0.3, updates, **settings).fit(X, y))
    for name in ("coef_", "intercept_", "last_coef_", "last_intercept_", "n_updates_"):
        np.testing.assert_array_equal(getattr(fits[0], name), getattr(fits[1], name))


def test_the_worked_example_really_runs_the_plain_loop(monkeypatch):
    monkeypatch.delattr(pocket, "train_in_batches")
    X, y = make_noisy()
    assert PocketPerceptron(max_iter=100).fit(X, y).w == pytest.approx([1.33578559, -0.69822067])
