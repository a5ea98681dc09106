"""Sound and half-mended answers to each audit, for ``audits.py``. They give the audits away.

An answer is a `Recipe`: a model, a way to make the claim, and the rows and columns that it uses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectFromModel, SelectKBest, SelectPercentile
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    LeaveOneGroupOut,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedGroupKFold,
    StratifiedKFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def as_it_is(table):
    return table


@dataclass(frozen=True)
class Recipe:
    """An analysis. `claim` takes the model and the table, after `rows` has changed that."""

    model: BaseEstimator
    claim: Callable[[BaseEstimator, pd.DataFrame], float]
    rows: Callable[[pd.DataFrame], pd.DataFrame] = as_it_is

    def analyse(self, table, seed):
        np.random.seed(seed)  # No model or splitter below has a seed of its own.
        table = self.rows(table)
        return fit(self.model, table), self.claim(self.model, table)


def features(table):
    return table.drop(columns="label")


def fit(model, table):
    return clone(model).fit(features(table), table["label"])


def on(pattern, classifier):
    """Return a pipeline on the scaled columns whose names match."""
    columns = make_column_selector(pattern)
    return make_pipeline(make_column_transformer((StandardScaler(), columns)), classifier)


def validated(splitter, groups=None, instead=None, rows=as_it_is):
    """Claim a mean validation score, perhaps of another model or on other rows."""

    def claim(model, table):
        table = rows(table)
        scored = model if instead is None else instead
        group = None if groups is None else groups(table)
        X, y = features(table), table["label"]
        return cross_val_score(scored, X, y, cv=splitter, groups=group, error_score="raise").mean()

    return claim


def training_score(model, table):
    return fit(model, table).score(features(table), table["label"])


def column(name):
    return lambda table: table[name]


def shuffled(folds):
    return StratifiedKFold(folds, shuffle=True)


def held_out(share):
    return StratifiedShuffleSplit(1, test_size=share)


def neighbours(count):
    return KNeighborsClassifier(count)


def first_step_on_all_rows(splitter):
    """Fit a pipeline's first step before the split."""

    def claim(model, table):
        X = clone(model[0]).fit_transform(features(table), table["label"])
        return cross_val_score(model[1:], X, table["label"], cv=splitter).mean()

    return claim


def genes(count, *later):
    return make_pipeline(SelectKBest(k=count), *later)


BY_WEIGHT = SelectFromModel(RidgeClassifier(), max_features=40, threshold=-np.inf)
BIOPSIES = (
    {
        "30 genes, five folds": Recipe(genes(30, LogisticRegression()), validated(shuffled(5))),
        "20 genes, SVC": Recipe(genes(20, SVC()), validated(KFold(4, shuffle=True))),
        "a test set": Recipe(genes(30, LogisticRegression()), validated(held_out(0.25))),
        "naive Bayes": Recipe(genes(25, GaussianNB()), validated(ShuffleSplit(5, test_size=0.2))),
        "a tenth of the genes, centroids": Recipe(
            make_pipeline(SelectPercentile(percentile=10), NearestCentroid()), validated(6)
        ),
    },
    {
        "more folds": Recipe(genes(30, LogisticRegression()), first_step_on_all_rows(shuffled(10))),
        "fewer genes": Recipe(genes(15, LogisticRegression()), first_step_on_all_rows(5)),
        "a test set, after choosing": Recipe(
            genes(30, SVC()), first_step_on_all_rows(held_out(0.3))
        ),
        "another selector": Recipe(make_pipeline(BY_WEIGHT, SVC()), first_step_on_all_rows(5)),
        "100 genes first, 30 in the folds": Recipe(
            genes(100, SelectKBest(k=30), LogisticRegression()), first_step_on_all_rows(5)
        ),
    },
)


def visit_number(table):
    return table.groupby("patient").cumcount()


PATIENT = column("patient")
WALKS = on("gait", neighbours(5))
CLINIC = (
    {
        "five grouped folds": Recipe(WALKS, validated(GroupKFold(5), PATIENT)),
        "SVC, stratified groups": Recipe(
            on("gait", SVC()), validated(StratifiedGroupKFold(4, shuffle=True), PATIENT)
        ),
        "a test set of patients": Recipe(
            on("gait", LogisticRegression()),
            validated(GroupShuffleSplit(1, test_size=0.3), PATIENT),
        ),
        "one walk each": Recipe(
            on("gait", GaussianNB()),
            validated(shuffled(5)),
            rows=lambda table: table.drop_duplicates("patient"),
        ),
        "a forest": Recipe(
            on("gait", RandomForestClassifier(20)), validated(GroupKFold(3), PATIENT)
        ),
    },
    {
        "each row its own group": Recipe(WALKS, validated(GroupKFold(5), lambda t: t.index)),
        "grouped by visit": Recipe(WALKS, validated(GroupKFold(5), visit_number)),
        "two walks each": Recipe(
            WALKS, validated(shuffled(5)), rows=lambda table: table.groupby("patient").head(2)
        ),
        "a line, which keeps no rows": Recipe(on("gait", LogisticRegression()), validated(5)),
        "a test set of rows": Recipe(on("gait", SVC()), validated(held_out(0.3))),
    },
)

FORM = "amount|months|debts|share|use"
WITH_LETTERS = on(f"{FORM}|letters", LogisticRegression())
FORM_ALONE = on(FORM, LogisticRegression())
LOANS = (
    {
        "five folds": Recipe(FORM_ALONE, validated(5)),
        "SVC, a test set": Recipe(on(FORM, SVC()), validated(held_out(0.2))),
        "neighbours": Recipe(on(FORM, neighbours(25)), validated(shuffled(4))),
        "a forest": Recipe(
            on(FORM, RandomForestClassifier(20, min_samples_leaf=5)), validated(shuffled(3))
        ),
        "letters set to 0": Recipe(
            WITH_LETTERS, validated(shuffled(5)), rows=lambda table: table.assign(letters=0)
        ),
    },
    {
        "cross-validation": Recipe(WITH_LETTERS, validated(shuffled(5))),
        "dropped from the claim alone": Recipe(WITH_LETTERS, validated(5, instead=FORM_ALONE)),
        "dropped from the model alone": Recipe(FORM_ALONE, validated(5, instead=WITH_LETTERS)),
        "any letter or none": Recipe(
            WITH_LETTERS,
            validated(5),
            rows=lambda table: table.assign(letters=table["letters"].clip(upper=1)),
        ),
        "another column dropped": Recipe(
            on("amount|months|share|use|letters", SVC()), validated(5)
        ),
    },
)


def in_order(table):
    return table.sort_values("baked_on")


def last_quarter(model, table):
    cut = 3 * len(table) // 4
    later = table.iloc[cut:]
    return fit(model, table.iloc[:cut]).score(features(later), later["label"])


def days_in_blocks(days):
    return lambda table: (table["baked_on"] - table["baked_on"].min()).dt.days // days


DOUGH = on("sensor", neighbours(5))
BAKERY = (
    {
        "five forward folds": Recipe(DOUGH, validated(TimeSeriesSplit(5)), in_order),
        "a line, with rows skipped": Recipe(
            on("sensor", LogisticRegression()),
            validated(TimeSeriesSplit(3, test_size=100, gap=30)),
            in_order,
        ),
        "the last quarter": Recipe(on("sensor", SVC()), last_quarter, in_order),
        "blocks of 75 days": Recipe(
            on("sensor", GaussianNB()), validated(LeaveOneGroupOut(), days_in_blocks(75))
        ),
        "extra trees": Recipe(
            on("sensor", ExtraTreesClassifier(20)), validated(TimeSeriesSplit(3)), in_order
        ),
    },
    {
        "forward folds, unsorted": Recipe(DOUGH, validated(TimeSeriesSplit(5))),
        "the last quarter, unsorted": Recipe(on("sensor", SVC()), last_quarter),
        "sorted, then shuffled": Recipe(DOUGH, validated(shuffled(5)), in_order),
        "blocks of three days": Recipe(DOUGH, validated(GroupKFold(5), days_in_blocks(3))),
        "a line, which keeps no rows": Recipe(
            on("sensor", LogisticRegression()), validated(GroupKFold(4), column("baked_on"))
        ),
    },
)


def marked(classifier):
    return make_pipeline(SimpleImputer(add_indicator=True), StandardScaler(), classifier)


VITAL_SIGNS = on("age|pulse|breaths|temperature", LogisticRegression())
FILLED = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
WARD = (
    {
        "five folds": Recipe(marked(LogisticRegression()), validated(5)),
        "SVC, a test set": Recipe(marked(SVC()), validated(held_out(0.2))),
        "a small tree": Recipe(DecisionTreeClassifier(max_depth=2), validated(shuffled(4))),
        "neighbours": Recipe(marked(neighbours(15)), validated(ShuffleSplit(3, test_size=0.25))),
        "the gap alone": Recipe(
            make_pipeline(FunctionTransformer(pd.isna), LogisticRegression()), validated(3)
        ),
    },
    {
        "the test dropped": Recipe(VITAL_SIGNS, validated(5)),
        "the indicator dropped": Recipe(FILLED, validated(held_out(0.3))),
        "rows with gaps dropped": Recipe(FILLED, validated(3), rows=pd.DataFrame.dropna),
        "dropped from the claim alone": Recipe(
            marked(LogisticRegression()), validated(5, instead=VITAL_SIGNS)
        ),
        "a forest's training score": Recipe(marked(RandomForestClassifier(10)), training_score),
    },
)

TREES = {"max_features": [1, 2, 3, 5], "splitter": ["best", "random"]}
ARRAY = FunctionTransformer(np.asarray)


def search(folds, grid=TREES):
    return make_pipeline(ARRAY, GridSearchCV(DecisionTreeClassifier(), grid, cv=folds))


def best_score(model, table):
    return fit(model, table)[-1].best_score_


def winner_validated(model, table):
    """Cross-validate the winner on the folds that chose it."""
    seeded = clone(model).set_params(gridsearchcv__estimator__random_state=0)
    winner = fit(seeded, table)[-1].best_estimator_
    return validated(3)(winner, table)


def best_three(model, table):
    return np.sort(fit(model, table)[-1].cv_results_["mean_test_score"])[-3:].mean()


VINEYARD = (
    {
        "nested, four outer folds": Recipe(search(3), validated(shuffled(4))),
        "a test set round the search": Recipe(search(3), validated(held_out(0.3))),
        "no search, one tree": Recipe(DecisionTreeClassifier(), validated(shuffled(5))),
        "no search, a line": Recipe(
            on("band", LogisticRegression()),
            validated(RepeatedStratifiedKFold(n_splits=4, n_repeats=2)),
        ),
        "nested, neighbours": Recipe(
            make_pipeline(ARRAY, GridSearchCV(neighbours(1), {"n_neighbors": [1, 5]}, cv=2)),
            validated(3),
        ),
    },
    {
        "five folds in the search": Recipe(search(5), best_score),
        "shuffled folds in the search": Recipe(search(shuffled(4)), best_score),
        "a validation set in the search": Recipe(search(held_out(0.3)), best_score),
        "the winner, cross-validated": Recipe(search(3), winner_validated),
        "the best three of a wider search": Recipe(
            search(3, TREES | {"max_depth": [2, None]}), best_three
        ),
    },
)


def routine(table):
    return table[table["source"] == "routine"]


def scored_on_routine(model, table):
    predicted = cross_val_predict(model, features(table), table["label"], cv=shuffled(5))
    return routine(table.assign(is_right=predicted == table["label"]))["is_right"].mean()


def from_archive_to_routine(model, table):
    line = routine(table)
    return fit(model, table.drop(line.index)).score(features(line), line["label"])


def equal_sources(table):
    return table.groupby("source").head(len(routine(table)))


ECHOES = on("echo", LogisticRegression())
WELDS = (
    {
        "routine welds alone": Recipe(ECHOES, validated(5), routine),
        "routine welds, a test set": Recipe(on("echo", SVC()), validated(held_out(0.3)), routine),
        "all train, routine welds score": Recipe(on("echo", neighbours(25)), scored_on_routine),
        "the archive trains": Recipe(on("echo", GaussianNB()), from_archive_to_routine),
        "discriminant analysis": Recipe(
            on("echo", LinearDiscriminantAnalysis()), validated(shuffled(4), rows=routine)
        ),
    },
    {
        "grouped by source": Recipe(ECHOES, validated(GroupKFold(2), column("source"))),
        "as many from each source": Recipe(ECHOES, validated(shuffled(5)), equal_sources),
        "the archive alone": Recipe(
            ECHOES, validated(5), rows=lambda table: table[table["source"] != "routine"]
        ),
        "a test set of both": Recipe(on("echo", SVC()), validated(held_out(0.3))),
        "more regularisation": Recipe(on("echo", LogisticRegression(C=0.01)), validated(5)),
    },
)


def oversampled(table, share=1.0):
    frauds = table[table["label"] == 1]
    shortfall = max(len(table) - 2 * len(frauds), 0)
    return pd.concat([table, frauds.sample(int(share * shortfall), replace=True)])


def copies_in_the_folds(model, table):
    table = table[~table.index.duplicated()]
    scores = []
    for train, validation in shuffled(4).split(table, table["label"]):
        rows = table.iloc[validation]
        trained = fit(model, oversampled(table.iloc[train]))
        scores.append(trained.score(features(rows), rows["label"]))
    return np.mean(scores)


IN_TIME = "^(?!interviews)"
NEAREST, NEAREST_OF_ALL = on(IN_TIME, neighbours(1)), on(".", neighbours(1))
INSURANCE = (
    {
        "no copies": Recipe(NEAREST, validated(shuffled(5))),
        "copies in the folds": Recipe(on(IN_TIME, neighbours(5)), copies_in_the_folds, oversampled),
        "class weights": Recipe(
            on(IN_TIME, LogisticRegression(class_weight="balanced")), validated(5)
        ),
        "SVC, a test set": Recipe(on(IN_TIME, SVC()), validated(held_out(0.25))),
        "a forest": Recipe(on(IN_TIME, RandomForestClassifier(20)), validated(3)),
    },
    {
        "no copies, with interviews": Recipe(NEAREST_OF_ALL, validated(shuffled(5))),
        "copies in the folds, with interviews": Recipe(
            NEAREST_OF_ALL, copies_in_the_folds, oversampled
        ),
        "class weights, with interviews": Recipe(
            on(".", LogisticRegression(class_weight="balanced")), validated(5)
        ),
        "no interviews, with copies": Recipe(NEAREST, validated(shuffled(5)), oversampled),
        "no interviews, half the copies": Recipe(
            NEAREST, validated(held_out(0.25)), partial(oversampled, share=0.5)
        ),
    },
)

#: For each audit, the sound answers and the half-mended ones.
ANSWERS = {
    "audit_biopsies": BIOPSIES,
    "audit_clinic": CLINIC,
    "audit_loans": LOANS,
    "audit_bakery": BAKERY,
    "audit_ward": WARD,
    "audit_vineyard": VINEYARD,
    "audit_welds": WELDS,
    "audit_insurance": INSURANCE,
}
