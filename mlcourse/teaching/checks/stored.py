"""Store cases and results as JSON, which keeps their types."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

#: The version of the checks' file, the key, and the grader's saved results. Version 2 has
#: points, tolerances, classes and rules, and keeps a prediction's answer from the students.
FORMAT = 2
CONTAINERS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def encode(value: Any) -> Any:
    """Return a value in JSON's terms. What JSON lacks becomes ``{kind: content}``."""
    if isinstance(value, np.ndarray | np.generic):
        items = value.astype(str) if value.dtype.kind in "mM" else value
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        return {kind: [value.dtype.str, list(value.shape), encode(items.ravel().tolist())]}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | Iterator):
        return [encode(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": encode(list(value))}
    if isinstance(value, set | frozenset):
        return {type(value).__name__: sorted(map(encode, value), key=json.dumps)}
    if isinstance(value, range):
        return {"range": [value.start, value.stop, value.step]}
    if isinstance(value, dict):
        return {"dict": [encode(list(pair)) for pair in value.items()]}
    if type(value).__module__.startswith("pandas"):
        return encode_table(value)
    raise ValueError(
        f"a value of type {type(value).__name__} cannot be recorded. Use numbers, text, lists, "
        "tuples, sets, dictionaries, NumPy arrays and pandas tables."
    )


def encode_table(value: Any) -> Any:
    """Encode a DataFrame column by column, or one such column."""
    import pandas as pd

    if isinstance(value, pd.DataFrame):
        return {"table": encode([value.index, *(column for _, column in value.items())])}
    if isinstance(value, pd.Series):
        dtype = value.dtype
        kind = [dtype.categories, dtype.ordered] if dtype == "category" else str(dtype)
        return {"column": encode([value.tolist(), value.index, kind, value.name])}
    if isinstance(value, pd.Index):
        return {"index": encode([value.tolist(), list(value.names)])}
    if isinstance(value, pd.Timestamp) or value is pd.NaT:
        return {"time": value.isoformat()}
    if value is pd.NA:
        return {"gap": None}
    return encode(object())


def decode(stored: Any) -> Any:
    """Undo `encode`."""
    if isinstance(stored, list):
        return [decode(item) for item in stored]
    if not isinstance(stored, dict):
        return stored
    ((kind, content),) = stored.items()
    content = decode(content)
    if kind in ("array", "scalar"):
        dtype, shape, items = content
        array = np.fromiter(items, dtype).reshape(shape)
        return array if kind == "array" else array[()]
    if kind in CONTAINERS:
        return CONTAINERS[kind](content)
    if kind == "range":
        return range(*content)
    return dict(content) if kind == "dict" else decode_table(kind, content)


def decode_table(kind: str, content: Any) -> Any:
    """Undo `encode_table`."""
    import pandas as pd

    if kind == "table":
        index, *columns = content
        return pd.concat(columns, axis=1) if columns else pd.DataFrame(index=index)
    if kind == "column":
        items, index, dtype, name = content
        dtype = pd.CategoricalDtype(*dtype) if isinstance(dtype, list) else dtype
        return pd.Series(items, index, dtype, name)
    if kind == "index":
        return pd.Index(content[0]).set_names(content[1])
    return pd.Timestamp(content) if kind == "time" else pd.NA


def save(path: Path, content: dict[str, Any]) -> None:
    """Write a file with its format's version, whole or not at all."""
    draft = path.with_name(path.name + ".part")
    draft.write_text(json.dumps({"format": FORMAT, **content}), encoding="utf-8")
    draft.replace(path)


def load(path: Path) -> dict[str, Any]:
    """Read a file that `save` wrote."""
    try:
        content = json.loads(path.read_bytes())
        newer = content["format"] > FORMAT
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged, or not from mlcourse. Get a fresh copy.") from None
    if newer:
        raise ValueError(f"{path} is from a newer mlcourse than this one. Update the package.")
    return content
