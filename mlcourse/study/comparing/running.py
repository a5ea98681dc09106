"""Run a list of jobs under a progress bar, on every core if it is long. Skip it at first."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from joblib import Parallel, delayed
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from mlcourse.classifiers.progress import progress

#: A model's name and a fold's number.
Key = tuple[str, int]


class Job(NamedTuple):
    """A call to make, and the key under which to report what it returns."""

    key: Key
    function: Callable[..., float]
    arguments: tuple


def is_long_work(n_jobs: int, shape: tuple[int, int]) -> bool:
    """Whether the work repays the seconds that it takes to start more Python processes."""
    n_rows, n_features = shape
    return n_jobs * n_rows * (n_features + 20) >= 3_000_000


def run_jobs(jobs: Iterable[Job], total: int, use_all_cores: bool) -> Iterable[tuple[Key, float]]:
    """Give each job's key and result as soon as it is done."""
    if use_all_cores:
        pool = Parallel(n_jobs=-1, batch_size=1, return_as="generator_unordered")
        results = pool(delayed(_run)(job) for job in jobs)
    else:
        results = map(_run, jobs)
    return progress(results, show=total > 0, total=total, unit="fold", leave=False)


def _run(job: Job) -> tuple[Key, float]:
    with steady_fitting():
        try:
            return job.key, job.function(*job.arguments)
        except Exception as error:
            name, _ = job.key
            error.add_note(
                f"The model {name!r} failed. Every model is given standardised numbers and one-hot "
                "categories. Mend it, or call compare again without it: finished models are kept."
            )
            raise


@contextmanager
def steady_fitting() -> Iterator[None]:
    """Fit on one thread, so that sums are rounded alike however many cores there are."""
    with _threads().limit(limits=1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is a setting here.
        yield


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()
