"""Refuse an exercise's settings that make no sense, at the line that defines it."""

import math
from numbers import Real


def require_points(name: str, points: float) -> None:
    """Raise ValueError unless the points are a number from 0 up."""
    if not isinstance(points, Real) or not 0 <= points < math.inf:
        raise ValueError(f'"{name}" has points={points!r}. Give a number from 0 up, such as 2.')


def require_tolerance(name: str, tolerance: float | None) -> None:
    """Raise ValueError unless the tolerance is absent, or a share below 1."""
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= tolerance < 1):
        raise ValueError(
            f'"{name}" has tolerance={tolerance!r}. Give a share of the expected value, from 0 to '
            "below 1: tolerance=0.01 allows one per cent."
        )
