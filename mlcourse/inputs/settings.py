"""Checks of settings, with errors that name the setting and what it may be."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

Seed = int | np.random.RandomState | None


def require_count(name: str, value: Any, *, at_least: int = 1, at_most: float = math.inf) -> None:
    """Refuse anything but a whole number in the given range."""
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if whole and at_least <= value <= at_most:
        return
    span = f"from {at_least} to {at_most:,}" if at_most < math.inf else f"of {at_least} or more"
    raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")


def require_number(
    name: str,
    value: Any,
    *,
    above: float = -math.inf,
    at_least: float = -math.inf,
    below: float = math.inf,
    at_most: float = math.inf,
) -> None:
    """Refuse anything but a finite number in the given range."""
    real = isinstance(value, Real) and not isinstance(value, bool)
    if real and above < value < below and at_least <= value <= at_most:
        return
    limits = {"above": above, "at least": at_least, "below": below, "at most": at_most}
    phrases = [f"{word} {limit}" for word, limit in limits.items() if math.isfinite(limit)]
    raise ValueError(f"{name} must be a finite number {' and '.join(phrases)}, not {value!r}.")


def require_choice(name: str, value: Any, choices: Sequence[str]) -> None:
    """Refuse anything but one of ``choices``."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(repr(choice) for choice in choices)
        raise ValueError(f"{name} must be one of {listed}, not {value!r}.")


def require_flag(name: str, value: Any) -> None:
    """Refuse anything but True or False. The text "False" would otherwise count as true."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")


def require_seed(value: Any) -> None:
    """Refuse anything that scikit-learn does not take as a ``random_state``."""
    if value is not None and not isinstance(value, np.random.RandomState):
        require_count("random_state", value, at_least=0, at_most=2**32 - 1)


def as_steps(steps: Any) -> list[int]:
    """Refuse anything but whole numbers that rise from 1 or more."""
    array = np.asarray(steps)
    whole = array.ndim == 1 and array.size > 0 and array.dtype.kind in "iu"
    if not whole or array[0] < 1 or np.any(array[1:] <= array[:-1]):
        raise ValueError("steps must be whole numbers that rise from 1 or more, such as [10, 100].")
    return array.tolist()
