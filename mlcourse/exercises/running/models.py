"""Let a class with ``fit`` and ``predict`` stand where a check expects a function."""

from collections.abc import Callable
from typing import Any

from mlcourse.exercises.feedback import NotYet


def is_model(answer: Any) -> bool:
    """Say whether something is a class with the methods ``fit`` and ``predict``."""
    return isinstance(answer, type) and hasattr(answer, "fit") and hasattr(answer, "predict")


def as_function(answer: Any) -> Callable[..., Any]:
    """Return a function that fits a new model of this class, and predicts. Leave others alone."""
    if not is_model(answer):
        return answer

    def fit_and_predict(X: Any, y: Any, X_new: Any, settings: dict[str, Any]) -> Any:
        model = answer(**settings)
        model.fit(X, y)
        return model.predict(X_new)

    return fit_and_predict


def require_model(answer: Any) -> None:
    """Raise `NotYet` unless the answer is a class that `as_function` can use."""
    if is_model(answer):
        return
    summary = "This check needs a class with the methods fit(X, y) and predict(X)."
    if not isinstance(answer, type):
        raise NotYet(summary, hint="Pass the class itself: its name, without brackets or quotes.")
    missing = [name for name in ("fit", "predict") if not hasattr(answer, name)]
    raise NotYet(
        summary,
        notice=f"Yours has no {' and no '.join(missing)}.",
        hint="A method's def line is indented under the class line.",
    )
