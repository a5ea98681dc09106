"""Record what release 0.1.0's `Study` stored and found. It was run with that release installed."""

import json
from pathlib import Path

import joblib
import sklearn
from sklearn.linear_model import LogisticRegression

from mlcourse import Pegasos, Study
from mlcourse.datasets import load_penguins

HERE = Path(__file__).parent
COLUMNS = {"numbers": ["bill_depth_mm", "body_mass_g"], "categories": ["island"]}
PLANS = {
    "three classes": {"label": "species"},
    "f1": {"label": "sex", "metric": "f1", "positive": "female"},
    "cost": {"label": "sex", "miss_cost": 3, "positive": "male", "merge_case": True},
    "area": {"label": "sex", "metric": "roc_auc", "positive": "female"},
}


def record_numbers(plan):
    table = load_penguins().dropna().reset_index(drop=True)
    study = Study(table, **COLUMNS, **plan)
    comparison = study.compare()
    result = study.conclude()
    return {
        "plan": COLUMNS | plan,
        "train": study.train.tolist(),
        "comparison": comparison.to_dict("index"),
        "score": result.score,
        "baseline": result.baseline,
    }


def record_model(plan, model):
    table = load_penguins()
    study = Study(table, **COLUMNS, **plan)
    study.compare({"Model": model})
    model = study.conclude().model
    return {
        "model": model,
        "predicted": model.predict(table).tolist(),
        "activations": model.decision_function(table).tolist(),
    }


if __name__ == "__main__":
    numbers = {name: record_numbers(plan) for name, plan in PLANS.items()}
    record = {"scikit-learn": sklearn.__version__, "studies": numbers}
    (HERE / "numbers.json").write_text(json.dumps(record) + "\n")
    models = [
        record_model(PLANS["three classes"], LogisticRegression()),
        record_model(PLANS["f1"], Pegasos(max_iter=5)),
        record_model(PLANS["cost"], LogisticRegression()),
    ]
    joblib.dump(models, HERE / "models.joblib", compress=3)
