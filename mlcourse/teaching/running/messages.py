"""What passes between the grader and a kernel: one JSON object a line.

A student's code can write anything to its end of the pipe. So each `read_` function here builds
only plain values, and raises `Garbled` for whatever does not have the agreed form.
"""

import base64
import json
from typing import IO, Any, TypeVar

from mlcourse.exercises import NotYet
from mlcourse.exercises.running.values import Items, as_label
from mlcourse.teaching.running.results import Output

Message = dict[str, Any]
Kind = TypeVar("Kind")
#: A result of a million numbers, the most that a check accepts, takes about 25 MB.
MAX_BYTES = 64 * 2**20
MAX_TEXT, MAX_ITEMS = 20_000, 50
MAX_PICTURE = 4 * 2**20


class Garbled(ValueError):
    """A message does not have the agreed form, or never came."""


def send(pipe: IO[bytes], message: Message) -> None:
    """Write one message."""
    pipe.write(json.dumps(message).encode() + b"\n")
    pipe.flush()


def receive(pipe: IO[bytes], max_bytes: int = -1) -> Message:
    """Wait for one message."""
    try:
        return require(json.loads(pipe.readline(max_bytes)), dict)
    except (ValueError, RecursionError):
        raise Garbled from None


def require(value: Any, kind: type[Kind]) -> Kind:
    """Return the value, if it is of this kind."""
    if not isinstance(value, kind):
        raise Garbled
    return value


def read_text(value: Any) -> str:
    """Return a text that is short enough for a page, and that UTF-8 can hold."""
    return require(value, str)[:MAX_TEXT].encode(errors="replace").decode()


def read_texts(value: Any) -> list[str]:
    """Return the first few texts of a list."""
    return [read_text(text) for text in require(value, list)[:MAX_ITEMS]]


def read_details(value: Any) -> dict[str, str]:
    """Return the labelled parts of some feedback."""
    details = require(value, dict)
    return dict(zip(read_texts(list(details)), read_texts(list(details.values())), strict=True))


def write_fault(fault: NotYet) -> Message:
    """Put a fault into JSON's terms."""
    return {"summary": fault.summary, "details": fault.details}


def read_fault(value: Any) -> NotYet:
    """Undo `write_fault`."""
    fault = NotYet(read_text(require(value, dict).get("summary")))
    fault.details = read_details(value.get("details"))
    return fault


def read_output(value: Any) -> Output:
    """Return a text, or a picture that really is a PNG file."""
    match value:
        case ["text", text]:
            return Output("text", read_text(text))
        case ["png", str(picture)] if len(picture) <= MAX_PICTURE:
            try:
                if base64.b64decode(picture, validate=True).startswith(b"\x89PNG\r\n\x1a\n"):
                    return Output("png", picture)
            except ValueError:
                raise Garbled from None
    raise Garbled


def write_plain(value: Any) -> Any:
    """Put a value that `plain` returned into JSON's terms."""
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Items):
        return {"items": [write_plain(list(value)), value.kind, value.labels]}
    if isinstance(value, list):
        return [write_plain(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[key, write_plain(item)] for key, item in value.items()]}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if value is ...:
        return {"ellipsis": None}
    if callable(value):
        return {"function": str(getattr(value, "__name__", "itself"))}
    return {"object": [type(value).__name__, repr(value)]}


def read_plain(value: Any, depth: int = 0) -> Any:
    """Undo `write_plain`. What is not data comes back as a likeness that holds only its name."""
    if depth > MAX_ITEMS:
        raise Garbled
    match value:
        case None | int() | float() | str():
            return value
        case list():
            return [read_plain(item, depth + 1) for item in value]
        case {"items": [list(items), str(kind), list(labels)]} if len(labels) in (0, len(items)):
            return Items(read_plain(items, depth), read_text(kind), map(read_label, labels))
        case {"dict": list(pairs)} if all(type(pair) is list and len(pair) == 2 for pair in pairs):
            return {read_label(key): read_plain(item, depth + 1) for key, item in pairs}
        case {"complex": [float(real), float(imaginary)]}:
            return complex(real, imaginary)
        case {"ellipsis": None}:
            return ...
        case {"function": name}:
            return RemoteFunction(read_text(name))
        case {"object": [str(kind), text]} if kind.isidentifier():
            return type(kind, (RemoteObject,), {})(read_text(text))
    raise Garbled


def read_label(value: Any) -> Any:
    """Return a label or a key. JSON has made a list of each tuple."""
    return tuple(map(read_label, value)) if isinstance(value, list) else as_label(value)


class RemoteObject:
    """Stands for an object in a kernel, such as a date. It equals whatever is written alike."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return repr(other) == self.text


class RemoteFunction:
    """Stands for a function that an answer returned, when it should have called it."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"

    def __call__(self) -> None:
        raise TypeError(f"{self.__name__} is in the student's kernel, and cannot be called here.")
