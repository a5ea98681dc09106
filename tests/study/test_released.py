"""What release 0.1.0 stored still opens, and on its split the study still finds its numbers."""

import json
import pickle
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn

from mlcourse import Study
from mlcourse.datasets import load_penguins

HERE = Path(__file__).parent
RECORD = json.loads((HERE / "version_1" / "numbers.json").read_text())

pytestmark = pytest.mark.skipif(
    sklearn.__version__.split(".")[:2] != RECORD["scikit-learn"].split(".")[:2],
    reason="scikit-learn's models are not portable between its versions",
)


@pytest.mark.parametrize("version", ["version_1", "version_2"])
def test_saved_models_give_the_answers_that_they_gave(version):
    penguins = load_penguins()
    for saved in joblib.load(HERE / version / "models.joblib"):
        for model in (saved["model"], pickle.loads(pickle.dumps(saved["model"]))):
            assert model.predict(penguins).tolist() == saved["predicted"]
            np.testing.assert_allclose(model.decision_function(penguins), saved["activations"])
            if "probabilities" in saved:
                np.testing.assert_allclose(model.predict_proba(penguins), saved["probabilities"])


def test_a_model_of_format_1_keeps_its_own_probabilities_and_matches_spellings():
    line, pegasos, _ = (saved["model"] for saved in joblib.load(HERE / "version_1/models.joblib"))
    penguins = load_penguins()
    assert (line.classes_[line.predict_proba(penguins).argmax(1)] == line.predict(penguins)).all()
    assert not hasattr(pegasos, "predict_proba")
    shouted = penguins.assign(island=penguins["island"].str.upper())
    assert (line.predict(shouted) == line.predict(penguins)).all()


@pytest.mark.parametrize("name", RECORD["studies"])
def test_on_the_released_split_the_numbers_are_the_released_ones(name, monkeypatch):
    recorded = RECORD["studies"][name]
    table = load_penguins().dropna().reset_index(drop=True)
    monkeypatch.setattr("mlcourse.study.splitting.split.shuffled", lambda rows, *_: rows)
    training, test = table.loc[recorded["train"]], table.drop(recorded["train"])
    study = Study(training, test=test, **recorded["plan"])
    expected = pd.DataFrame.from_dict(recorded["comparison"], orient="index")
    pd.testing.assert_frame_equal(study.compare(), expected, check_like=True)
    result = study.conclude()
    assert (result.score, result.baseline) == pytest.approx(
        (recorded["score"], recorded["baseline"])
    )
