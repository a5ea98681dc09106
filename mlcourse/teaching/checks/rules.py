"""Store the rules of a `RuleExercise` in a key: their source, and all that they use.

Source opens in any later Python, as a pickle of a function would not.
"""

import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from mlcourse.exercises import Mistake
from mlcourse.exercises.running.bytecode import globals_read
from mlcourse.exercises.running.watchdog import is_students
from mlcourse.teaching.checks.stored import decode, encode


def store_rules(rules: Callable[..., Any]) -> dict[str, Any]:
    """Return the rules in JSON's terms, or raise ValueError if they use what cannot be stored."""
    packer = Packer()
    return {"rules": packer.pack(rules), "functions": packer.functions}


def restore_rules(stored: dict[str, Any]) -> Callable[..., Any]:
    """Undo `store_rules`. This runs code from the key."""
    # First every function, and then what each uses, since two may call each other.
    functions = [define(entry["source"]) for entry in stored["functions"]]
    for function, entry in zip(functions, stored["functions"], strict=True):
        function.__globals__.update(unpack(entry["names"], functions))
        function.__defaults__ = unpack(entry["defaults"], functions)
        function.__kwdefaults__ = unpack(entry["keyword_defaults"], functions)
    return unpack(stored["rules"], functions)


class Packer:
    """Turns values into ``{kind: content}``, and lists each of the teacher's functions once."""

    def __init__(self) -> None:
        self.functions: list[dict[str, Any]] = []
        self._positions: dict[FunctionType, int] = {}

    def pack(self, value: Any) -> dict[str, Any]:
        """Pack anything that rules may use."""
        if isinstance(value, FunctionType) and is_students(value.__code__.co_filename):
            return {"function": self._position_of(value)}
        if isinstance(value, ModuleType) and is_installed(value):
            return {"module": value.__name__}
        if isinstance(value, partial):
            return {"partial": self.pack([value.func, value.args, value.keywords])}
        if isinstance(value, Mistake):
            return {"mistake": self.pack([value.cause, value.hint, value.imitation])}
        if isinstance(value, np.random.Generator):
            return {"generator": encode(value.bit_generator.state)}
        if type(value) in (list, tuple):
            return {type(value).__name__: [self.pack(item) for item in value]}
        if type(value) is dict:
            return {"dict": [[encode(key), self.pack(item)] for key, item in value.items()]}
        if callable(value) and (home := home_of(value)):
            return {"import": [home, value.__name__]}
        return {"data": encode(value)}

    def _position_of(self, function: FunctionType) -> int:
        if function in self._positions:
            return self._positions[function]
        self._positions[function] = len(self.functions)
        entry: dict[str, Any] = {"source": source_alone(function)}
        self.functions.append(entry)
        names = []
        for name, value in names_used(function).items():
            try:
                names.append([name, self.pack(value)])
            except ValueError as error:
                raise ValueError(
                    f"the rules use {name}, and {error} Or make it inside the rules."
                ) from None
        entry["names"] = {"dict": names}
        entry["defaults"] = self.pack(function.__defaults__)
        entry["keyword_defaults"] = self.pack(function.__kwdefaults__)
        return self._positions[function]


def unpack(packed: dict[str, Any], functions: list[FunctionType]) -> Any:
    """Undo `Packer.pack`."""
    ((kind, content),) = packed.items()
    match kind:
        case "function":
            return functions[content]
        case "module":
            return import_module(content)
        case "import":
            return getattr(import_module(content[0]), content[1])
        case "partial":
            function, arguments, keywords = unpack(content, functions)
            return partial(function, *arguments, **keywords)
        case "mistake":
            return Mistake(*unpack(content, functions))
        case "generator":
            state = decode(content)
            bits = getattr(np.random, state["bit_generator"])()
            bits.state = state
            return np.random.Generator(bits)
        case "list":
            return [unpack(item, functions) for item in content]
        case "tuple":
            return tuple(unpack(item, functions) for item in content)
        case "dict":
            return {decode(key): unpack(item, functions) for key, item in content}
    return decode(content)


def names_used(function: FunctionType) -> dict[str, Any]:
    """Return what a function reads from outside itself, but for Python's built-in names."""
    known = function.__globals__
    names = {name: known[name] for name in globals_read(function.__code__) if name in known}
    return names | dict(inspect.getclosurevars(function).nonlocals)


def is_installed(module: ModuleType | None) -> bool:
    """Say whether the grader can import a module, as it cannot one of the teacher's own."""
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    return file is None or not is_students(file)


def home_of(value: Any) -> str:
    """Name the shortest installed module that offers a function or a class: its public home."""
    name = getattr(value, "__name__", "")
    parts = (getattr(value, "__module__", None) or "numpy").split(".")
    for length in range(1, len(parts) + 1):
        module = sys.modules.get(".".join(parts[:length]))
        if module and is_installed(module) and getattr(module, name, None) is value:
            return module.__name__
    return ""


def source_alone(function: FunctionType) -> str:
    """Return a function's definition, without its decorators and the code of its defaults."""
    code = function.__code__
    found = []
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = [*getattr(node, "decorator_list", []), node][0]
            name = getattr(node, "name", "<lambda>")
            if (first.lineno, name) == (code.co_firstlineno, code.co_name):
                found.append(node)
    if len(found) != 1:
        raise ValueError(f"the source of {code.co_name} cannot be found. Write it with def.")
    definition = found[0]
    definition.args.defaults = []
    definition.args.kw_defaults = [None] * len(definition.args.kwonlyargs)
    if isinstance(definition, ast.Lambda):
        return f"function = {ast.unparse(definition)}"
    definition.decorator_list = []
    return ast.unparse(definition)


def define(source: str) -> FunctionType:
    """Run one definition, with global names of its own. Its annotations are left unread."""
    defined: dict[str, FunctionType] = {}
    exec(compile(source, "<rules>", "exec", __future__.annotations.compiler_flag), {}, defined)
    (function,) = defined.values()
    return function
