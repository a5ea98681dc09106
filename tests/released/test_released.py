"""Programs and saved models from the first release keep working. ``record.py`` made the record."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

from mlcourse.exercises import exercise_names

from . import calls
from .record import find, options, parameters

ROOT = Path(__file__).parents[2]
RECORD = Path(__file__).parent / "version_1"
PROMISES = json.loads((RECORD / "promises.json").read_text())
RESULTS = json.loads((RECORD / "results.json").read_text())


def positional(entries):
    return [entry.split()[:2] for entry in entries if "POSITIONAL" in entry]


def defaults(entries):
    return {entry.split()[0]: entry.split(" ", 2)[2] for entry in entries}


def test_every_name_takes_the_arguments_that_it_took():
    for path, before in PROMISES["names"].items():
        after = parameters(find(path))
        if path == "mlcourse.study:Result":  # Only `conclude` makes one, and no page says how.
            continue
        assert positional(after)[: len(positional(before))] == positional(before), path
        for parameter, default in defaults(before).items():
            assert default in ("-", defaults(after)[parameter]), (path, parameter)
        for parameter in defaults(after).keys() - defaults(before).keys():
            assert defaults(after)[parameter] != "-", (path, parameter)


def test_every_command_takes_the_options_that_it_took():
    for command, before in PROMISES["commands"].items():
        assert set(before) <= set(options(command))


def test_every_call_gives_the_result_that_it_gave():
    found = calls.results()
    for name, before in RESULTS.items():
        np.testing.assert_allclose(found[name], before, rtol=1e-9, atol=1e-12, err_msg=name)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_saved_model_predicts_prints_clones_fits_and_continues():
    saved = pickle.loads((RECORD / "models.pickle").read_bytes())
    for name, fresh, (X, y) in calls.fitted():
        old = saved[name]
        assert np.array_equal(old.predict(X), fresh.predict(X)), name
        assert repr(old).startswith(f"{type(fresh).__name__}(")
        assert old.get_params().keys() == fresh.get_params().keys()
        assert np.allclose(clone(old).fit(X, y).coef_, clone(fresh).fit(X, y).coef_), name
        if hasattr(old, "partial_fit"):
            continued = calls.learned(old.partial_fit(X[:40], y[:40]))
            assert np.allclose(continued, RESULTS[f"{name}, continued"]), name
        assert np.allclose(old.fit(X, y).coef_, fresh.fit(X, y).coef_), name


def test_parts_are_reached_through_a_bare_import():
    code = (
        "import mlcourse as m; m.datasets.make_noisy, m.evaluation.corrected_t_test, "
        "m.comparison.true_error, m.classifiers.LinearClassifier"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_exercises_targets_and_pages_keep_their_names():
    assert set(PROMISES["exercises"]) <= set(exercise_names())
    targets = re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"))
    assert set(PROMISES["targets"]) <= set(targets)
    for page in PROMISES["pages"]:
        assert (ROOT / f"{page}.ipynb").exists() or (ROOT / f"{page}.md").exists(), page
