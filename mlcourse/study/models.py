"""The models, the pipeline round each, and the choice of its setting and threshold."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, clone, is_regressor
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, ParameterGrid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from mlcourse.classifiers import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron
from mlcourse.evaluation.criterion import Measure
from mlcourse.inputs.cells import as_text
from mlcourse.inputs.settings import require
from mlcourse.study.rows import MAX_CATEGORIES, Rows
from mlcourse.study.tidying import Tidy

#: An SVC's time grows with the square of the training rows, so past this many it is left out.
SVC_ROWS = 4000


def usual_models(n_rows: int) -> dict[str, tuple]:
    """Return the course's models, each with three settings."""
    trees = HistGradientBoostingClassifier(
        learning_rate=0.2, max_iter=50, max_bins=32, min_samples_leaf=5, early_stopping=False
    )
    return {
        "Perceptron": (Perceptron(), {"max_iter": [1, 10, 100]}),
        "Averaged Perceptron": (AveragedPerceptron(), {"max_iter": [1, 10, 100]}),
        "Pocket": (PocketPerceptron(), {"max_iter": [10, 100, 1000]}),
        "Pegasos": (Pegasos(max_iter=30), {"alpha": [0.001, 0.01, 0.1]}),
        "Logistic regression": (LogisticRegression(max_iter=300), {"C": [0.1, 1, 10]}),
        **({"SVC": (SVC(), {"C": [0.1, 1, 10]})} if n_rows <= SVC_ROWS else {}),
        "Boosted trees": (trees, {"max_depth": [1, 2, 4]}),
    }


def can_rank(model: Any) -> bool:
    """Whether a model gives scores as well as classes."""
    return hasattr(model, "decision_function") or hasattr(model, "predict_proba")


class Entry(NamedTuple):
    models: list  # a seeded copy of the estimator for each setting in its grid
    settings: str  # what tells it from another model of the same name
    gains: list[float]  # the measure on each outer fold so far, signed so that higher is better


def make_entry(name: str, entry: Any, rows: Rows, measure: Measure, seed: int) -> Entry:
    """Check one of the models to be compared, and spell out its grid."""
    model, grid = entry if isinstance(entry, tuple | list) and len(entry) == 2 else (entry, {})
    require(
        isinstance(model, BaseEstimator) and not is_regressor(model) and hasattr(model, "predict"),
        f'models[{name!r}] must be a classifier like SVC(), or (SVC(), {{"C": [1, 10]}}).',
    )
    require(name != "Baseline", 'Every comparison has a "Baseline". Give your model another name.')
    settings = ParameterGrid(grid)
    require(1 <= len(settings) <= 3, f"{name!r} has {len(settings)} settings. Each model gets 3.")
    copies = [clone(clone(model).set_params(**setting)) for setting in settings]
    for copy in copies:
        for key, value in copy.get_params().items():
            if key.endswith("random_state") and value is None:
                copy.set_params(**{key: seed})
            if key.endswith("class_weight") and isinstance(value, dict):  # from labels to numbers
                numbers = rows.counts.index.get_indexer(as_text(list(value), rows.tidy.merge_case))
                require(min(numbers) >= 0, f"The keys of class_weight must be among {rows.names}.")
                copy.set_params(**{key: dict(zip(numbers.tolist(), value.values(), strict=True))})
        require(measure.name != "roc_auc" or can_rank(copy), f"{name!r} cannot rank, for roc_auc.")
    return Entry(copies, repr([(id(type(copy)), copy.get_params()) for copy in copies]), [])


def in_pipeline(tidy: Tidy, model: Any) -> Pipeline:
    """Put a model behind the steps that tidy, fill, scale and encode the rows."""
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    how = {"handle_unknown": "ignore", "sparse_output": False, "max_categories": MAX_CATEGORIES}
    prepare = make_column_transformer(
        (make_pipeline(fill, StandardScaler()), list(map(str, tidy.numbers))),
        (OneHotEncoder(**how), list(map(str, tidy.categories))),
    )
    return Pipeline([("tidy", clone(tidy)), ("prepare", prepare), ("model", clone(model))])


def tune(models: list, rows: Rows, folds: list, measure: Measure) -> Any:
    """Return the model that does best on the folds, with its threshold if the measure tunes one."""
    if not folds:
        return models[len(models) // 2]
    with_threshold = measure.tunes_threshold and all(map(can_rank, models))
    answer = measure.ranks if with_threshold else measure.answers
    prepare, truths = in_pipeline(rows.tidy, models[0])["prepare"], [rows.y[b] for _, b in folds]
    answers: list[list] = [[] for _ in models]
    for a, b in folds:  # As GridSearchCV would, but the settings share each fold's preparation.
        X_a = prepare.fit_transform(rows.tidied.iloc[a])
        X_b = prepare.transform(rows.tidied.iloc[b])
        for model, given in zip(models, answers, strict=True):
            given.append(answer(clone(model).fit(X_a, rows.y[a]), X_b))
    if not with_threshold:
        gains = [np.mean(list(map(measure.gain, truths, given))) for given in answers]
        return models[np.argmax(gains)]
    tried = [measure.best_threshold(np.hstack(truths), np.hstack(given)) for given in answers]
    best = np.argmax([gain for gain, _ in tried])  # Each is judged at its own best threshold.
    method = "decision_function" if hasattr(models[best], "decision_function") else "predict_proba"
    how = {"threshold": tried[best][1], "pos_label": measure.positive, "response_method": method}
    return FixedThresholdClassifier(models[best], **how)
