"""Time `Study`, and print the times as Markdown.

python benchmarks/study.py [search | cores | report]
"""

import io
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from joblib import cpu_count, parallel_config
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from mlcourse import Study
from mlcourse.datasets import World
from mlcourse.study.comparing.models import usual_models
from mlcourse.study.comparing.preparation import preparation


def mixed_table(n: int) -> pd.DataFrame:
    """25 numbers with 2% gaps and 5 categories of 4 values, with a noisy, curved label."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 25))
    y = X[:, :5].sum(axis=1) + X[:, 5] * X[:, 6] + rng.normal(size=n) > 1
    numbers = pd.DataFrame(X).mask(rng.random(X.shape) < 0.02).add_prefix("x")
    words = pd.DataFrame(rng.choice(list("abcd"), size=(n, 5))).add_prefix("c")
    return numbers.join(words).assign(label=np.where(y, "yes", "no"))


def timed(work: Callable, clock: Callable[[], float] = time.process_time) -> tuple:
    """Return what the work returns, and the seconds that it took."""
    start = clock()
    with redirect_stdout(io.StringIO()):
        returned = work()
    return returned, clock() - start


def plain_search(X: pd.DataFrame, y: np.ndarray) -> dict[str, float]:
    """The study's nested search, in scikit-learn alone."""
    inner, outer = (StratifiedKFold(k, shuffle=True, random_state=0) for k in (3, 5))
    scores = {}
    for name, (model, grid) in usual_models(len(y)).items():
        pipeline = Pipeline([("prepare", preparation(X)), ("model", model)])
        settings = {f"model__{key}": values for key, values in grid.items()}
        with warnings.catch_warnings(action="ignore"):
            grid_search = GridSearchCV(pipeline, settings, cv=inner)
            scores[name] = cross_val_score(grid_search, X, y, cv=outer).mean()
    return scores


def search() -> None:
    """Processor time on one core."""
    Study(mixed_table(100), "label").compare()  # So that nothing is left to import or compile.
    study = Study(mixed_table(1000), "label")
    compared, ours = timed(study.compare)
    training = timed(study.conclude)[0].findings.training
    scores, plain = timed(lambda: plain_search(training.features, training.y))
    np.testing.assert_allclose(compared.loc[list(scores), "score"], list(scores.values()))
    print("| Table | `compare` | Plain scikit-learn | Speed-up |\n|---|---|---|---|")
    print(f"| 1,000 × 30 | {ours:.1f} s | {plain:.1f} s | {plain / ours:.1f} |")


def cores() -> None:
    """Time on the clock, so let nothing else run."""
    table = mixed_table(100_000)
    on_all, fast = timed(Study(table, "label").compare, time.perf_counter)
    with parallel_config(backend="sequential"):
        on_one, slow = timed(Study(table, "label").compare, time.perf_counter)
    pd.testing.assert_frame_equal(on_one, on_all, check_exact=True)
    print(f"| Table | One core | {cpu_count()} cores | Ratio |\n|---|---|---|---|")
    print(f"| 100,000 × 30 | {slow:.0f} s | {fast:.0f} s | {fast / slow:.2f} |")


def report() -> None:
    """Processor time on one core. The SVC is the slowest of the usual models to predict."""
    wide = World(rows=100, features=2000, signal=4).draw(0, new_rows=1).table
    tables = {"1,000 × 30": mixed_table(1000), "100 × 2,000": wide}
    print("| Table | Reading and questions | To the conclusion | `save` | A second `save` |")
    print("|---|---|---|---|---|")
    for title, table in tables.items():
        print(f"| {title} |", " | ".join(f"{seconds:.1f} s" for seconds in stages(table)), "|")


def stages(table: pd.DataFrame) -> list[float]:
    study, reading = timed(lambda: Study(table, "label"))
    with parallel_config(backend="sequential"):
        result, concluding = timed(lambda: study.conclude(model="SVC"))
    with TemporaryDirectory() as folder:
        _, first = timed(lambda: result.save(Path(folder, "first.html")))
        _, second = timed(lambda: result.save(Path(folder, "second.html")))
    return [reading, concluding, first, second]


if __name__ == "__main__":
    parts = {"search": search, "cores": cores, "report": report}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
            print()
