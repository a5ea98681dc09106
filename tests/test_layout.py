"""The rules of the layout that import-linter cannot state. `make lint` runs these too."""

import ast
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "mlcourse"

NUMPY_ALONE = """
import importlib, pkgutil, sys

class Absent:
    def find_spec(self, name, *_):
        if name.split(".")[0] not in {*sys.stdlib_module_names, "numpy", "mlcourse"}:
            if not name.startswith("_sysconfigdata"):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Absent())
from mlcourse import exercises

for module in pkgutil.walk_packages(exercises.__path__, "mlcourse.exercises."):
    if ".practicals." not in module.name:  # Those checks are of scikit-learn code.
        importlib.import_module(module.name)
print(exercises.check("perceptron", lambda X, y, epochs: 1 / 0))
"""


def underscored_names(tree):
    """Yield "defines" or "uses", the name and the line, for each name with a leading underscore."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store())
            ):
                verb = "defines"
            case (
                ast.Attribute(attr=name)
                | ast.alias(name=name)
                | ast.Call(
                    func=ast.Name(id="getattr" | "hasattr" | "setattr"),
                    args=[_, ast.Constant(value=str(name)), *_],
                )
            ):
                verb = "uses"
            case _:
                continue
        if name.startswith("_") and not name.endswith("_"):
            yield verb, name, node.lineno


def trespasses(package):
    """Return each use of an underscored name that only other folders define."""
    homes, uses = defaultdict(set), []
    for path in sorted(package.rglob("*.py")):
        place = path.relative_to(package)
        for verb, name, line in underscored_names(ast.parse(path.read_bytes())):
            if verb == "defines":
                homes[name].add(place.parts[0])
            else:
                uses.append((name, place.parts[0], f"{place.as_posix()}:{line} uses {name}"))
    return [text for name, folder, text in uses if homes[name] and folder not in homes[name]]


def test_no_folder_touches_anothers_underscored_names():
    assert trespasses(PACKAGE) == []


@pytest.mark.parametrize(
    "use", ["model._visit()", "from a.rule import _visit", "getattr(m, '_visit')", "m._visit = 1"]
)
def test_a_trespass_is_found_but_not_at_home(tmp_path, use):
    for path, text in {"a/rule.py": "def _visit(): ...", "a/own.py": use, "b/new.py": use}.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    assert trespasses(tmp_path) == ["b/new.py:1 uses _visit"]


def test_the_exercises_run_on_numpy_alone():
    command = [sys.executable, "-X", "utf8", "-c", NUMPY_ALONE]
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "ZeroDivisionError" in done.stdout
