"""Run whole studies in worlds whose truth is known, and print how honest they were, as Markdown.

python benchmarks/honesty.py [dependence | questions | coverage] [STUDIES]

STUDIES is the number for each line of a table: 100 unless given.
"""

import io
import sys
from contextlib import redirect_stdout
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import Study
from mlcourse.datasets import CopyWorld, DriftWorld, SubjectWorld, World

MISS_COST = 10


def conclude(study: Study, model):
    with redirect_stdout(io.StringIO()):
        study.compare({"Model": model})
        return study.conclude()


def line(*cells) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells) -> None:
    print()
    line(*cells)
    line(*["---"] * len(cells))


#: A world of pure noise, and the column to delete from its tables.
DEPENDENT = {
    "60 subjects, with their column": (SubjectWorld(signal=0), None),
    "the same, less alike": (SubjectWorld(signal=0, likeness=0.4), None),
    "15 subjects, 3 features": (
        SubjectWorld(signal=0, rows_per_subject=20, features=3, informative=1),
        None,
    ),
    "subjects in neighbouring rows, no column": (SubjectWorld(signal=0, together=True), "subject"),
    "drift, with a date": (DriftWorld(signal=0), None),
    "drift, no date": (DriftWorld(signal=0), "date"),
    "70 copies": (CopyWorld(signal=0), None),
}


def dependence(studies: int) -> None:
    """One nearest neighbour on dependent noise, with neither groups nor time given."""
    heading("300 rows of noise", "Asks", "Claims a win")
    for title, (world, hidden) in DEPENDENT.items():
        asked = wins = 0
        for seed in range(studies):
            table = world.draw(seed, new_rows=1).table.drop(columns=hidden or [])
            study = Study(table, "label", random_state=seed)
            if study.questions:
                asked += 1
            else:
                wins += conclude(study, KNeighborsClassifier(1)).beats_baseline
        line(title, f"{asked} of {studies}", f"{wins} of {studies}")


def clean_table(seed: int) -> pd.DataFrame:
    """Independent rows of any size, width and balance, in the usual kinds of column and order."""
    rng = np.random.default_rng(seed)
    rows, features = int(rng.choice([150, 300, 1000])), int(rng.choice([5, 10, 30]))
    world = World(rows=rows, features=features, signal=rng.choice([0, 1, 2, 3]))
    table = replace(world, balance=rng.choice([0.2, 0.5])).draw(seed, new_rows=1).table
    table["age"] = (50 + 10 * table.pop("x1")).round()
    table["job"] = pd.qcut(table.pop("x2"), 10, labels=list("abcdefghij")).astype(str)
    table["income"] = np.exp(10 + table.pop("x3")).round(-1)
    table["children"] = rng.poisson(1.5, rows)
    table["visit"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(365, size=rows), "D")
    table["x4"] = table["x4"].mask(rng.random(rows) < 0.1)
    order = [[], [], ["label"], ["age"], ["job"], ["label", "age"], ["visit"]][seed % 7]
    return table.sort_values(order, ignore_index=True)


def questions(studies: int) -> None:
    """How often a clean table is asked about."""
    asked = [list(Study(clean_table(seed), "label").questions) for seed in range(3 * studies)]
    heading("Clean tables", "Asked about", "The questions")
    line(len(asked), sum(map(bool, asked)), sum(asked, []))


RARE = World(rows=600, balance=0.05, signal=1.5)
#: A world, and the study's plan.
PLANNED = {
    "40 rows": (World(rows=40, signal=1.5), {}),
    "200 rows": (World(rows=200, signal=1.5), {}),
    "70 copies": (CopyWorld(signal=1.5), {}),
    "40 subjects": (SubjectWorld(rows=200, signal=1.5), {"groups": "subject"}),
    "40 subjects, F1": (SubjectWorld(rows=200, signal=1.5), {"groups": "subject", "metric": "f1"}),
    "400 rows in time": (DriftWorld(rows=400, memory=5, signal=1.5), {"time": "date"}),
    "5% positive, balanced accuracy": (RARE, {"metric": "balanced_accuracy"}),
    "5% positive, ROC AUC": (RARE, {"metric": "roc_auc"}),
    "5% positive, cost": (RARE, {"miss_cost": MISS_COST}),
}


def true_score(model, fresh: pd.DataFrame, plan: dict) -> float:
    """Score a fitted model on many fresh rows, with scikit-learn's metrics."""
    y, every_column = fresh["label"], model.recipe.numbers
    if plan.get("metric") == "roc_auc":
        return metrics.roc_auc_score(y, model.predict_proba(fresh, every_column)[:, 1])
    predicted = model.predict(fresh, every_column)
    if "miss_cost" in plan:
        shares = metrics.confusion_matrix(y, predicted, normalize="all")
        return shares[0, 1] + MISS_COST * shares[1, 0]
    return getattr(metrics, f"{plan.get('metric', 'accuracy')}_score")(y, predicted)


def coverage(studies: int) -> None:
    """Naive Bayes, rightly planned. Every other study is of pure noise."""
    heading("World", "Interval covers", "Mean width", "Wins on noise")
    for title, (world, plan) in PLANNED.items():
        covered, widths, wins = [], [], 0
        for seed in range(studies):
            is_noise = seed % 2 == 1
            table, fresh = (replace(world, signal=0) if is_noise else world).draw(
                seed, new_rows=20_000
            )
            study = Study(table, "label", random_state=seed, **plan)
            if study.questions:
                study = Study(table, "label", random_state=seed, confirmed=study.questions, **plan)
            result = conclude(study, GaussianNB())
            truth = true_score(result.model, fresh, plan)
            covered.append(result.low - 1e-9 <= truth <= result.high + 1e-9)
            widths.append(result.high - result.low)
            wins += is_noise and result.beats_baseline
        line(
            title, f"{np.mean(covered):.0%}", f"{np.mean(widths):.2f}", f"{wins} of {studies // 2}"
        )


if __name__ == "__main__":
    parts = {"dependence": dependence, "questions": questions, "coverage": coverage}
    for name in sys.argv[1:2] or parts:
        parts[name](int(sys.argv[2]) if len(sys.argv) > 2 else 100)
