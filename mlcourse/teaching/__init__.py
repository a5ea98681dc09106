"""For teachers: what is behind ``mlcourse assign`` and ``mlcourse grade``.

`load_checks`, which a student's sheet calls, needs NumPy alone. The rest needs the ``teaching``
extra, which ``requirements.txt`` installs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlcourse.teaching.checks.recorded import load_checks
    from mlcourse.teaching.sheets.sheet import make_sheet
    from mlcourse.teaching.tasks import Task, list_tasks

__all__ = ["Task", "list_tasks", "load_checks", "make_sheet"]
HOMES = {
    "Task": "tasks",
    "list_tasks": "tasks",
    "load_checks": "checks.recorded",
    "make_sheet": "sheets.sheet",
}


def __getattr__(name: str) -> Any:
    """Load a name when it is first used."""
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{HOMES[name]}"), name)
