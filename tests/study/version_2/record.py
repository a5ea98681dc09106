"""Record a study's models in format 2. It was run with release 0.2.0 installed."""

from pathlib import Path

import joblib
from sklearn.svm import SVC

from mlcourse import Pegasos, Study
from mlcourse.datasets import load_penguins


def record_model(model, **plan):
    table = load_penguins()
    study = Study(table, gaps=[-999], **plan)
    study.compare({"Model": model})
    model = study.conclude().model
    return {
        "model": model,
        "predicted": model.predict(table).tolist(),
        "activations": model.decision_function(table).tolist(),
        "probabilities": model.predict_proba(table).tolist(),
    }


if __name__ == "__main__":
    models = [
        record_model(SVC(), label="species"),
        record_model(Pegasos(max_iter=5), label="sex", miss_cost=3, positive="female"),
    ]
    joblib.dump(models, Path(__file__).with_name("models.joblib"), compress=3)
