"""Record what a release promises: ``python tests/released/record.py CHECKOUT_OF_THE_RELEASE``.

Run it with that release installed. It writes the records that are missing, and replaces none.
"""

import importlib
import inspect
import json
import pickle
import pkgutil
import re
import subprocess
import sys
import tempfile
from pathlib import Path

IMPORT = re.compile(r"^\s*from (mlcourse[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
FOLDER = Path(__file__).parent / "version_1"
#: A sheet, and a class of three: one right, one with a known mistake, and one that fails.
SHEET = ['check("predict", predict)']
CLASS = {
    "Ann": ["import numpy as np", "def predict(X, w, b): return np.where(X @ w + b > 0, 1, -1)"],
    "Bo": ["import numpy as np", "def predict(X, w, b): return np.sign(X @ w + b)"],
    "Cy": ["predict = 1 / 0"],
}


def text_of(page):
    """Return a page's words and code."""
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".md":
        return text
    return "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])


def public_names(pages):
    """Yield the module and the name of all that the API reference lists, or a page imports."""
    import mlcourse

    parts = [part.name for part in pkgutil.iter_modules(mlcourse.__path__, "mlcourse.")]
    for module in ["mlcourse", *parts]:
        for name in getattr(importlib.import_module(module), "__all__", []):
            yield module, name
    for page in pages:
        for module, names in IMPORT.findall(text_of(page)):
            yield from ((module, name) for name in re.findall(r"(\w+)(?: as \w+)?", names))


def members(thing):
    """Yield the methods and properties of a class that the API reference lists."""
    for base in inspect.getmro(thing) if inspect.isclass(thing) else ():
        if not base.__module__.startswith("mlcourse"):
            continue
        for name, member in vars(base).items():
            is_listed = inspect.isfunction(member) or isinstance(member, property)
            if is_listed and not name.startswith(("_", "set_")):
                yield name


def find(path):
    """Return what ``module:name`` or ``module:Class.member`` stands for."""
    module, _, names = path.partition(":")
    thing = importlib.import_module(module)
    for name in names.split("."):
        thing = getattr(thing, name)
    return thing


def parameters(thing):
    """Return each parameter's name, kind and default, as text."""
    if not callable(thing) or inspect.isclass(thing) and not inspect.isfunction(thing.__init__):
        return []
    found = inspect.signature(thing).parameters.values()
    return [
        f"{p.name} {p.kind.name} {'-' if p.default is p.empty else repr(p.default)}" for p in found
    ]


def options(command):
    """List the options that a command's help names."""
    said = subprocess.check_output([sys.executable, "-m", "mlcourse", command, "--help"], text=True)
    return sorted(set(re.findall(r"--[a-z-]+", said)))


def promises(checkout):
    from mlcourse.exercises import exercise_names

    found = [*checkout.glob("book/**/*.ipynb"), *checkout.glob("book/**/*.md")]
    pages = [page for page in found if "node_modules" not in page.parts]
    paths = {f"{module}:{name}" for module, name in public_names([*pages, checkout / "README.md"])}
    paths |= {f"{path}.{member}" for path in paths for member in members(find(path))}
    return {
        "names": {path: parameters(find(path)) for path in sorted(paths)},
        "commands": {command: options(command) for command in ("assign", "grade")},
        "exercises": exercise_names(),
        "targets": re.findall(r"(?m)^([a-z-]+):.*##", (checkout / "Makefile").read_text()),
        "pages": sorted(page.relative_to(checkout).with_suffix("").as_posix() for page in pages),
    }


def grade_the_class(folder):
    """Grade `CLASS` into the folder ``out`` inside `folder`."""
    import nbformat
    from nbformat.v4 import new_code_cell, new_notebook

    notebooks = {f"submissions/{student}": cells + SHEET for student, cells in CLASS.items()}
    (folder / "submissions").mkdir()
    for name, cells in {"sheet": SHEET, **notebooks}.items():
        notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells])
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
        nbformat.write(notebook, folder / f"{name}.ipynb")
    command = ["-m", "mlcourse", "grade", "submissions", "--sheet", "sheet.ipynb", "--out", "out"]
    subprocess.run([sys.executable, *command], cwd=folder, check=True, capture_output=True)


def graders_record():
    """Return the grades and the grader's record for `CLASS`, as the text of each file."""
    with tempfile.TemporaryDirectory() as folder:
        grade_the_class(Path(folder))
        out = Path(folder, "out")
        files = [out / "grades.csv", *sorted(out.glob(".graded/*"))]
        return {file.relative_to(out).as_posix(): file.read_bytes().decode() for file in files}


def record(checkout):
    import calls

    models = {name: model for name, model, _ in calls.fitted()}
    contents = {
        "promises.json": (json.dumps(promises(checkout), indent=1) + "\n").encode(),
        "results.json": (json.dumps(calls.results()) + "\n").encode(),
        "models.pickle": pickle.dumps(models, protocol=4),
        "graded.json": (json.dumps(graders_record(), indent=1) + "\n").encode(),
    }
    FOLDER.mkdir(exist_ok=True)
    for name, content in contents.items():
        if not (FOLDER / name).exists():
            (FOLDER / name).write_bytes(content)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
