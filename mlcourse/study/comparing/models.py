"""The models that a study compares, each with the settings that it may choose from."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from sklearn.base import BaseEstimator, clone, is_regressor
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid
from sklearn.svm import SVC

from mlcourse.classifiers import AveragedPerceptron, Pegasos, Perceptron, PocketPerceptron
from mlcourse.study.goal import Goal
from mlcourse.study.reading import as_text

BASELINE = "Baseline"
#: Every model gets the same budget, so that none wins by having more tries.
MAX_SETTINGS = 3
#: An SVC's time grows with the square of the training rows, so past this many it is left out.
SVC_ROWS = 4000


def usual_models(n_rows: int) -> dict[str, tuple[BaseEstimator, dict]]:
    """Return the course's models, each with three settings."""
    trees = HistGradientBoostingClassifier(
        learning_rate=0.2, max_iter=50, max_bins=32, min_samples_leaf=5, early_stopping=False
    )
    models: dict[str, tuple[BaseEstimator, dict]] = {
        "Perceptron": (Perceptron(), {"max_iter": [1, 10, 100]}),
        "Averaged Perceptron": (AveragedPerceptron(), {"max_iter": [1, 10, 100]}),
        "Pocket": (PocketPerceptron(), {"max_iter": [10, 100, 1000]}),
        "Pegasos": (Pegasos(max_iter=30), {"alpha": [0.001, 0.01, 0.1]}),
        "Logistic regression": (LogisticRegression(max_iter=300), {"C": [0.1, 1, 10]}),
        "SVC": (SVC(), {"C": [0.1, 1, 10]}),
        "Boosted trees": (trees, {"max_depth": [1, 2, 4]}),
    }
    if n_rows > SVC_ROWS:
        del models["SVC"]
    return models


@dataclass(frozen=True)
class Candidate:
    """One entry in the comparison."""

    #: An unfitted, seeded copy of the model for each of its settings.
    versions: list[BaseEstimator]
    #: The model and its grid, as they were given.
    model: BaseEstimator
    grid: dict | list[dict]

    def is_same_as(self, other: "Candidate") -> bool:
        """Whether the two would give the same scores."""
        mine = [(type(model), repr(model.get_params())) for model in self.versions]
        theirs = [(type(model), repr(model.get_params())) for model in other.versions]
        return mine == theirs


def can_rank(model: BaseEstimator) -> bool:
    """Whether a model gives scores as well as classes."""
    return hasattr(model, "decision_function") or hasattr(model, "predict_proba")


def make_candidate(name: str, entry: Any, goal: Goal) -> Candidate:
    """Check a model, or a model and its grid, and spell out the grid."""
    has_grid = isinstance(entry, tuple | list) and len(entry) == 2
    model, grid = entry if has_grid else (entry, {})
    if not isinstance(model, BaseEstimator) or is_regressor(model) or not hasattr(model, "predict"):
        raise ValueError(
            f'models[{name!r}] must be a classifier like SVC(), or (SVC(), {{"C": [1, 10]}}).'
        )
    if name == BASELINE:
        raise ValueError(f'Every comparison has a "{BASELINE}". Give your model another name.')
    settings = ParameterGrid(grid)
    if not 1 <= len(settings) <= MAX_SETTINGS:
        raise ValueError(f"{name!r} has {len(settings)} settings. Each model gets {MAX_SETTINGS}.")

    versions = [_version(model, setting, goal) for setting in settings]
    if goal.measure.needs_ranking and not all(can_rank(version) for version in versions):
        raise ValueError(f"{name!r} cannot rank rows. Choose another model, or another metric.")
    return Candidate(versions, clone(model), deepcopy(grid))


def _version(model: BaseEstimator, setting: dict, goal: Goal) -> BaseEstimator:
    """Return a seeded copy of the model, with this setting."""
    version = clone(model).set_params(**clone(setting, safe=False))
    for key, value in version.get_params().items():
        if key.endswith("random_state") and value is None:
            version.set_params(**{key: goal.seed})
        if key.endswith("class_weight") and isinstance(value, dict):
            version.set_params(**{key: _by_class_number(value, goal.class_names)})
    return version


def _by_class_number(weights: dict, names: list[str]) -> dict[int, float]:
    """The user weighs the table's labels, and the model sees the classes' numbers."""
    numbered = {}
    for label, weight in zip(as_text(list(weights)), weights.values(), strict=True):
        same = [name for name in names if name == label]
        same = same or [name for name in names if name.casefold() == label.casefold()]
        if len(same) != 1:
            raise ValueError(f"The keys of class_weight must be among {names}, not {label!r}.")
        numbered[names.index(same[0])] = weight
    return numbered
