import linecache

import numpy as np
import pytest

from mlcourse.exercises import catalogue, check


@pytest.fixture
def verdict():
    """Check the function ``f`` that some text defines, as if the text were a notebook's cell."""

    def run(name, source):
        linecache.cache["<cell>"] = (len(source), None, source.splitlines(True), "<cell>")
        space = {"np": np}
        exec(compile(source, "<cell>", "exec"), space)
        return check(name, space["f"])

    return run


@pytest.fixture
def own_catalogue(monkeypatch):
    monkeypatch.setattr(catalogue, "CATALOGUE", dict(catalogue.CATALOGUE))


@pytest.fixture
def overflow_is_an_error():
    """NumPy 1 raises on a long int over an overflowed power, so the check reports that error."""
    return np.lib.NumpyVersion(np.__version__) < "2.0.0"
