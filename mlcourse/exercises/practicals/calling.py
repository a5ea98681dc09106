"""Run a student's scikit-learn code, and turn whatever goes wrong into feedback.

Nothing is traced here, since that would double the time that scikit-learn takes.
"""

import inspect
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.failures import NOT_ATTEMPTED, explained
from mlcourse.exercises.running.silence import quietly

#: The processor time that one call of an answer may take. A sensible one needs under a tenth.
MAX_SECONDS = 4
#: A pattern in an error of scikit-learn or pandas, and what it means.
MEANINGS = {
    "could not convert string|Cannot use .* strategy with non-numeric|DateTime64|Timestamp": (
        "A column of text or dates has reached a step that needs numbers. Encode that column, or "
        "leave it out inside the pipeline."
    ),
    "contains NaN": "A gap has reached a step that cannot take one. Fill gaps with SimpleImputer.",
    "unknown categories": (
        "These rows hold a category that the training rows lacked. OneHotEncoder has a setting "
        "handle_unknown."
    ),
    "feature names should match|features, but .* is expecting|columns are missing": (
        "The model was fitted on other columns than it is given here. It must take rows with all "
        "the table's columns but the label, so choose and prepare the columns inside the pipeline."
    ),
    "'groups' parameter should not be None": (
        "This splitter needs to know each row's group. Pass groups= to cross_val_score, or to the "
        "search's fit."
    ),
    "Invalid parameter": (
        "A setting in a pipeline is named by its step, two underscores and its own name, as in "
        "logisticregression__C. The pipeline's get_params() lists the names."
    ),
    "NotFittedError": "The model is used before its fit has been called.",
    "only works for partitions": (
        "cross_val_predict needs folds that hold out every row once, and these do not. Use "
        "cross_val_score."
    ),
    "out-of-bounds|out of bounds": (
        "A row is asked for beyond the end. The folds that you are given count the rows of the "
        "whole table, so a search on a part of it needs folds of its own."
    ),
    r"KeyError: .*Index\(\[\s*\d": (
        "Square brackets on a DataFrame pick columns. To pick rows by position, use .iloc[rows]."
    ),
    "KeyError|not a column|are not found|missing in the dataframe": (
        "A column or a row is asked for that is not there. Check its spelling. To pick rows by "
        "position, use .iloc[rows]."
    ),
}
TRY_IT = "Call your function on the sheet's table yourself, and read the whole error."


class Answer:
    """A student's function. Each call gets copies of the arguments and the same random numbers."""

    def __init__(self, function: Any, *parameters: str) -> None:
        wanted = f"This check needs a function of ({', '.join(parameters)})."
        if function is None or function is ...:
            raise NotYet(NOT_ATTEMPTED)
        if not callable(function):
            raise NotYet(wanted, hint="Pass the function itself: its name, without brackets.")
        try:
            inspect.signature(function).bind(*parameters)
        except (TypeError, ValueError):
            raise NotYet(wanted, hint="Keep the def line of the task.") from None
        self.function: Callable[..., Any] = function
        self.is_warm = False

    def __call__(self, *arguments: Any) -> Any:
        """Return what the function returns, or raise `NotYet`."""
        began = time.process_time()
        with guarded("Your function stopped with an error."):
            result = self.function(*deepcopy(arguments))
        seconds = time.process_time() - began
        if result is None or result is ...:
            raise NotYet(NOT_ATTEMPTED, notice="Your function returns nothing.")
        if self.is_warm and seconds > MAX_SECONDS:  # The first call may include imports.
            raise NotYet(
                f"One call of your function took {seconds:.0f} seconds, so the check stopped. It "
                f"makes many calls, and allows each {MAX_SECONDS} seconds.",
                hint="Use fewer folds, fewer candidates or a quicker model.",
            )
        self.is_warm = True
        return result


@contextmanager
def guarded(summary: str) -> Iterator[None]:
    """Run a student's code silently and repeatably. An error becomes `NotYet`, under `summary`."""
    try:
        with quietly(), seeded():
            yield
    except (Exception, SystemExit) as error:
        fault = explained(error)
        if "Error" not in fault.details:
            raise fault from None
        text = root_of(error)
        hints = (hint for pattern, hint in MEANINGS.items() if re.search(pattern, text))
        line = fault.details.get("Your line", "")
        raise NotYet(summary, error=text, your_line=line, hint=next(hints, TRY_IT)) from None


@contextmanager
def seeded() -> Iterator[None]:
    """Give unseeded code the same random numbers each time, and leave the notebook's own alone."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    np.random.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)


def root_of(error: BaseException) -> str:
    """Write an error briefly. When every fold fails, scikit-learn quotes the true error last."""
    text = f"{type(error).__name__}: {error}"
    quoted = re.findall(r"(?m)^[\w.]*Error: .*", text)
    return (quoted[-1] if "fits failed" in text else text).strip()[:400]


def predictions(model: Any, rows: pd.DataFrame, which: str) -> np.ndarray:
    """Return a model's 0 or 1 for each of the rows. `which` names those rows in feedback."""
    if not hasattr(model, "predict"):
        raise NotYet(
            f"The model should have a predict method, and yours is a {type(model).__name__}.",
            hint="Return a classifier, or a pipeline or a search that ends in one.",
        )
    with guarded(f"Your model stopped with an error when it was given {which}."):
        predicted = model.predict(rows.copy())
    return as_labels(predicted, len(rows), "Your model's predict")


def as_labels(predicted: Any, count: int, source: str) -> np.ndarray:
    """Refuse anything but `count` labels."""
    labels = as_numbers(predicted)
    if labels.shape != (count,) or not np.isin(labels, [0, 1]).all():
        raise NotYet(
            f"{source} should give one label, 0 or 1, for each of {count} rows.",
            returned=repr(predicted)[:200],
        )
    return labels.astype(int)


def as_numbers(value: Any) -> np.ndarray:
    """Return a value as an array of floats, which is empty if the value holds anything else."""
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return np.array([])


def model_and(second: str, result: Any) -> tuple[Any, Any]:
    """Refuse anything but a pair that begins with the model."""
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    if not is_pair or hasattr(result[1], "predict"):
        raise NotYet(f"Your function should end with: return model, {second}")
    return result[0], result[1]
