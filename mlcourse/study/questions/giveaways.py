"""Ask about a feature that may not be there, or mean nothing, when the model is in use."""

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from mlcourse.study.questions.question import Question
from mlcourse.study.questions.trial import TRIAL_ROWS, row_weights
from mlcourse.study.reading import Table, looks_like_id
from mlcourse.study.splitting.sample import Sample

#: One column that gets this share right is suspiciously good.
TOO_GOOD = 0.97


def about_ids(table: Table) -> list[Question]:
    """Ask about each feature that seems to number the rows."""
    numbers = [name for name in table.numbers if name != table.time_column]
    ids = [name for name in numbers if looks_like_id(table.features[name])]
    questions = []
    for name in ids:
        seen = f"{name!r} looks like an ID: whole numbers that hardly ever repeat."
        remedy = f"An ID says nothing of new rows, so {_leave_out(ids, table.features)}."
        questions.append(Question(name, "id", seen, remedy, "it is a measurement"))
    return questions


def about_leaks(training: Sample) -> list[Question]:
    """Ask about each feature that all but gives the label away."""
    sample = training.take(np.arange(min(len(training), 5 * TRIAL_ROWS)))
    leaks = {}
    for name, column in sample.features.items():
        score = _score_alone(column, sample.y, n_tried=sample.features.shape[1])
        if score >= TOO_GOOD:
            leaks[str(name)] = score

    questions = []
    for name, score in leaks.items():
        seen = f"{name!r} gives the label away: alone, it gets {score:.0%} right."
        leave_out = _leave_out(list(leaks), sample.features)
        remedy = f"If it is recorded after the label, or made from it, {leave_out}."
        harmless_if = "it is known when the prediction is needed"
        questions.append(Question(name, "leak", seen, remedy, harmless_if))
    return questions


def _leave_out(suspects: list[str], features: pd.DataFrame) -> str:
    """Say how to do without a feature. The lists lack all the suspects, so that one paste does."""
    rest = features.drop(columns=suspects)
    if not 1 <= rest.shape[1] <= 25:
        return "leave it out of the features, or delete the column"
    numbers = list(rest.select_dtypes(float))
    categories = list(rest.select_dtypes(exclude=float))
    lists = f"numbers={numbers}, categories={categories}"
    if len(suspects) > 1:
        return f"leave it out. To leave out all of {suspects}, write {lists}"
    return f"leave it out: {lists}"


def _score_alone(column: pd.Series, y: np.ndarray, n_tried: int) -> float:
    """Return what a few cuts in one column get right, or 0 if luck could explain it."""
    places = pd.factorize(column, sort=True)[0]
    n_pieces = len(np.unique(y)) + bool(column.isna().any())
    if column.dtype.kind != "f":
        n_pieces = max(n_pieces, min(places.max() + 1, len(y) // 5))
    X, weights = places[:, np.newaxis], row_weights(y)
    tree = DecisionTreeClassifier(max_leaf_nodes=max(n_pieces, 2), random_state=0)
    predicted = tree.fit(X, y, sample_weight=weights).predict(X)
    score = float(weights @ (predicted == y))
    if score < TOO_GOOD:
        return score

    # Among thousands of columns of noise, one will sort a few rows perfectly. The evidence, in
    # natural logarithms, has to pay for each column that was tried and each piece that was cut.
    evidence = len(y) * mutual_info_score(y, predicted)
    return score if evidence > np.log(1000 * n_tried) + tree.get_n_leaves() else 0.0
