"""Find the libraries to which an answer may have handed its task. This gives a note, no verdict."""

from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from mlcourse.exercises.running.bytecode import globals_read, modules_imported

LIBRARIES = ("mlcourse", "sklearn", "scipy", "statsmodels")
HARMLESS = ("sklearn.base",)  # clone, which a cross-validation loop rightly uses


def borrowed(answer: Any) -> list[str]:
    """Name what an answer uses from `LIBRARIES`, itself or through the notebook's own functions.

    Examples
    --------
    >>> from mlcourse.exercises import check
    >>> borrowed(check), borrowed(sorted)
    (['mlcourse.check'], [])
    """
    found, seen, waiting = set(), {}, [answer]
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        if isinstance(item, partial):
            waiting += [item.func, *item.args, *item.keywords.values()]
        elif isinstance(item, MethodType):
            waiting += [item.__self__, item.__func__]
        elif isinstance(item, ModuleType):
            found.add((item.__name__, item.__name__))
        elif not isinstance(item, type | FunctionType):
            waiting += [type(item), getattr(item, "__wrapped__", None)]
        elif item.__module__ != "__main__":
            module = str(item.__module__)
            found.add((module, f"{module.partition('.')[0]}.{item.__name__}"))
        elif isinstance(item, type):
            waiting += [*item.__bases__, *vars(item).values()]
        else:
            waiting += [*(item.__defaults__ or ()), *(item.__kwdefaults__ or {}).values()]
            waiting += [cell.cell_contents for cell in item.__closure__ or ()]
            found |= {(module, module) for module in modules_imported(item.__code__)}
            waiting += [item.__globals__.get(name) for name in globals_read(item.__code__)]
    return sorted(
        {name for home, name in found if home.split(".")[0] in LIBRARIES and home not in HARMLESS}
    )
