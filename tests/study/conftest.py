import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

from mlcourse.study.concluding.opened import OPENINGS


@pytest.fixture(autouse=True)
def no_earlier_studies():
    OPENINGS.clear()


@pytest.fixture
def table():
    """Students who mostly pass if they work, from three towns."""
    rng = np.random.default_rng(0)
    hours = rng.normal(10, 3, 160)
    passed = hours + rng.normal(0, 2, 160) > 11
    town = rng.choice(["Ayr", "Bath", "Cork"], 160)
    return pd.DataFrame({"hours": hours, "town": town, "result": np.where(passed, "pass", "fail")})


@pytest.fixture
def finish():
    """Conclude a study with one quick model."""

    def finish(study, model=None):
        study.compare({"Quick": GaussianNB() if model is None else model})
        return study.conclude()

    return finish


@pytest.fixture
def spy(monkeypatch):
    """A model that notes the rows of each fit and prediction. Its first feature is their number."""
    scaler = "mlcourse.study.comparing.preparation.StandardScaler"
    monkeypatch.setattr(scaler, lambda: "passthrough")

    class Spy(GaussianNB):
        fits, pairs, stop_at = [], [], None

        def fit(self, X, y):
            if len(self.fits) == self.stop_at:
                raise KeyboardInterrupt
            self.rows_ = X[:, 0].astype(int)
            self.fits.append(self.rows_)
            return super().fit(X, y)

        def predict(self, X):
            self.pairs.append((self.rows_, X[:, 0].astype(int)))
            return super().predict(X)

        def predict_proba(self, X):
            self.pairs.append((self.rows_, X[:, 0].astype(int)))
            return super().predict_proba(X)

    return Spy
