"""Every sound way of writing the four tasks passes, and each leak gets its own cause."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    KFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
    scale,
)
from sklearn.svm import SVC

from mlcourse.exercises import check
from mlcourse.exercises.practical import PRACTICALS
from mlcourse.exercises.practicals.building.members import CATEGORIES, NUMBERS

ONE_HOT = OneHotEncoder(handle_unknown="ignore")
ORDINAL = OrdinalEncoder(
    handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-2
)


def preparation(numbers=None, categories=ONE_HOT):
    steps = make_pipeline(*numbers or (SimpleImputer(), StandardScaler()))
    return make_column_transformer((steps, NUMBERS), (categories, CATEGORIES))


def model(classifier=None, **parts):
    classifier = LogisticRegression() if classifier is None else classifier
    return make_pipeline(preparation(**parts), classifier)


def search(estimator, values, **options):
    name = "C" if hasattr(estimator, "C") else f"{estimator.steps[-1][0]}__C"
    return GridSearchCV(estimator, {name: values}, **options)


def searched(estimator, X, y, folds, values, **options):
    fitted = search(estimator, values, cv=folds, **options).fit(X, y)
    return fitted, fitted.cv_results_["mean_test_score"]


def by_hand(X, y, folds, values, keep=np.argmax, refit=True):
    scores = []
    for C in values:
        tried = model(LogisticRegression(C=C))
        folds_scores = [tried.fit(X.iloc[t], y[t]).score(X.iloc[v], y[v]) for t, v in folds]
        scores.append(round(np.mean(folds_scores), 3))
    rows = slice(None) if refit else folds[0][0]
    return model(LogisticRegression(C=values[keep(scores)])).fit(X.iloc[rows], y[rows]), scores


def prepared_first(X, **parts):
    return preparation(**parts).fit_transform(X)


def filled_first(X):
    return X.fillna(X[NUMBERS].mean())


def validation_rows_scaled_alone(X, y, folds, values):
    scores = []
    for train, validation in folds:
        fitted = LogisticRegression().fit(prepared_first(X.iloc[train]), y[train])
        scores.append(fitted.score(prepared_first(X.iloc[validation]), y[validation]))
    return scores


def nested_by_hand(X, y, folds, values):
    scores = []
    for train, validation in folds:
        inner = list(KFold(2, shuffle=True).split(train))
        winner, _ = searched(model(SVC()), X.iloc[train], y.iloc[train], inner, values)
        scores.append(winner.score(X.iloc[validation], y.iloc[validation]))
    return scores


def cost(y, decisions, miss_cost):
    return miss_cost * np.sum(y > decisions) + np.sum(y < decisions)


def cheapest(chances, y, miss_cost):
    thresholds = np.linspace(0, 1, 101)
    return min(thresholds, key=lambda threshold: cost(y, chances >= threshold, miss_cost))


def threshold_by_hand(X, y, folds, miss_cost):
    decisions = np.zeros(len(y))
    for train, validation in folds:
        chances = cross_val_predict(model(), X.iloc[train], y[train], cv=2, method="predict_proba")
        threshold = cheapest(chances[:, 1], y[train].to_numpy(), miss_cost)
        fitted = model().fit(X.iloc[train], y[train])
        decisions[validation] = fitted.predict_proba(X.iloc[validation])[:, 1] >= threshold
    return decisions


def threshold_on_all_folds(X, y, folds, miss_cost):
    chances = cross_val_predict(model(), X, y, cv=folds, method="predict_proba")[:, 1]
    return chances >= cheapest(chances, y.to_numpy(), miss_cost)


def deciding(make, prepare=lambda X: X):
    return lambda X, y, folds, miss_cost: cross_val_predict(
        make(miss_cost), prepare(X), y, cv=folds
    )


def fixed(estimator, miss_cost):
    return FixedThresholdClassifier(estimator, threshold=1 / (1 + miss_cost))


def tuned(scoring):
    return TunedThresholdClassifierCV(model(), scoring=scoring, thresholds=20, cv=0.3)


SOUND = {
    "pipeline with indicators": lambda: model(
        SVC(), numbers=(MinMaxScaler(), SimpleImputer(add_indicator=True))
    ),
    "pipeline of trees": lambda: model(
        RandomForestClassifier(15), numbers=(SimpleImputer(),), categories=ORDINAL
    ),
    "search by hand": by_hand,
    "search with class weights": lambda *case: searched(
        model(LogisticRegression(class_weight="balanced")), *case
    ),
    "nested by hand": nested_by_hand,
    "threshold by hand": threshold_by_hand,
    "threshold by formula": deciding(lambda c: fixed(model(), c)),
    "threshold by class weights": deciding(
        lambda c: model(LogisticRegression(class_weight={0: 1, 1: c}))
    ),
    "threshold on one inner split": deciding(
        lambda c: tuned(make_scorer(cost, greater_is_better=False, miss_cost=c))
    ),
}
SCALER = "A scaler is fitted on the whole table, so it saw the validation rows"
UNSOUND = [
    ("pipeline", lambda: model(numbers=(StandardScaler(),)), "A gap has reached"),
    ("pipeline", lambda: model(numbers=(SimpleImputer(),)), "in their own units"),
    ("pipeline", lambda: model(categories=OneHotEncoder()), "a new branch"),
    ("pipeline", lambda: model(categories=ORDINAL), "only the categories"),
    ("pipeline", lambda: model(categories="drop"), "only the categories"),
    (
        "pipeline",
        lambda: model(numbers=(SimpleImputer(), FunctionTransformer(scale))),
        "that scaler sees the validation rows",
    ),
    ("search", lambda X, *rest: searched(LogisticRegression(), prepared_first(X), *rest), SCALER),
    (
        "search",
        lambda X, *rest: searched(model(), filled_first(X), *rest),
        "step that fills gaps is",
    ),
    (
        "search",
        lambda X, y, _, values: searched(model(), X, y, 3, values),
        "folds that you are given",
    ),
    ("search", lambda *case: searched(model(), *case[:3], [1] * len(case[3])), "never reach"),
    ("search", lambda *case: by_hand(*case, keep=lambda scores: -1), "with the best value"),
    ("search", lambda *case: by_hand(*case, refit=False), "all the rows"),
    ("search", lambda *case: by_hand(*case[:3], sorted(case[3])), "in the order"),
    (
        "nested",
        lambda X, y, folds, values: cross_val_score(
            search(LogisticRegression(), values),
            prepared_first(X, numbers=(SimpleImputer(), RobustScaler())),
            y,
            cv=folds,
        ),
        SCALER,
    ),
    ("nested", validation_rows_scaled_alone, "it is fitted on them"),
    (
        "nested",
        lambda X, y, folds, values: cross_val_score(
            search(model(), values, cv=2).fit(X, y).best_estimator_, X, y, cv=folds
        ),
        "C is chosen on the whole table",
    ),
    (
        "nested",
        lambda X, y, folds, values: [searched(model(), X, y, [f], values)[1].max() for f in folds],
        "the best of a search",
    ),
    ("nested", lambda X, y, folds, _: cross_val_score(model(), X, y, cv=folds), "never reach"),
    ("threshold", threshold_on_all_folds, "with the help of the validation labels"),
    ("threshold", deciding(lambda c: model()), "With miss_cost = 8"),
    ("threshold", deciding(lambda c: tuned("balanced_accuracy")), "With miss_cost"),
    (
        "threshold",
        deciding(lambda c: fixed(LogisticRegression(), c), prepared_first),
        "A scaler, or another step that learns from numbers, saw the validation rows",
    ),
]


@pytest.mark.parametrize("name", [task.name for task in PRACTICALS if not task.is_audit])
def test_the_solution_passes_and_the_starter_is_not_attempted(answers, name):
    feedback = check(name, answers("solutions")[name])
    assert feedback.passed, feedback.message
    assert "Not attempted" in check(name, answers("exercises")[name]).summary


@pytest.mark.parametrize("way", SOUND)
def test_another_sound_way_passes(way):
    feedback = check(f"build_{way.split()[0]}", SOUND[way])
    assert feedback.passed, feedback.message


@pytest.mark.parametrize(("task", "answer", "words"), UNSOUND, ids=[case[2] for case in UNSOUND])
def test_a_fault_is_named(task, answer, words):
    feedback = check(f"build_{task}", answer)
    assert not feedback.passed
    assert words in feedback.message
