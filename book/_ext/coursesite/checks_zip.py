"""Pack the checks for the site's editors, without the source of any solution that is held back."""

import ast
import json
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

import mlcourse

TOPICS = "mlcourse.exercises.topics"
#: In the zip, this file rebuilds the held-back checks from their recorded results.
REBUILDER = Path(__file__).with_name("recorded_topics.py")
#: What it needs from outside ``exercises``.
RECORD_READERS = ["__init__", "checks/__init__", "checks/recorded", "checks/rules", "checks/stored"]


def held_back_checks(root: Path, left_out: list[str]) -> set[str]:
    """Return the names of the checks whose solutions the site leaves out."""
    names = set()
    for page in left_out:
        path = root / f"{page}.ipynb"
        if page.startswith("book/solutions/") and path.exists():
            tasks = mlcourse.teaching.list_tasks(nbformat.read(path, as_version=4))
            names |= {task.name for task in tasks}
    return names


def zip_the_checks(target: Path, held_back: set[str]) -> None:
    """Pack the part of mlcourse that runs on NumPy alone."""
    package = Path(mlcourse.__file__).parent
    files = {}
    for path in [package / "__init__.py", *package.glob("exercises/**/*.py")]:
        name = path.relative_to(package).as_posix()
        if not name.startswith("exercises/practicals/"):  # They need scikit-learn.
            files[name] = path.read_text(encoding="utf-8")
    if held_back:
        files = without_solutions(files, held_back)
        for name in [f"teaching/{module}.py" for module in RECORD_READERS]:
            files[name] = (package / name).read_text(encoding="utf-8")
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(f"mlcourse/{name}", files[name])


def imported_topics(source: str) -> set[str]:
    """Return the topics that some code imports."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module == TOPICS:
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and str(node.module).startswith(f"{TOPICS}."):
            found.add(str(node.module).removeprefix(f"{TOPICS}."))
    return found


def with_imports(topics: Iterable[str], sources: dict[str, str]) -> set[str]:
    """Return these topics, and all that they import, directly or not."""
    found = set(topics)
    for topic in list(found):
        found |= with_imports(imported_topics(sources[topic]), sources)
    return found


def without_solutions(files: dict[str, str], held_back: set[str]) -> dict[str, str]:
    """Replace each topic that defines or imports a held-back check by recorded results."""
    from .held_back import record

    folder = "exercises/topics/"
    sources = {Path(name).stem: text for name, text in files.items() if name.startswith(folder)}
    listed = imported_topics(sources["__init__"])
    exercises = {topic: import_module(f"{TOPICS}.{topic}").EXERCISES for topic in sorted(listed)}
    secret = set()
    for topic, own in exercises.items():
        for exercise in own:
            if exercise.name in held_back:
                secret |= {topic, solution_home(exercise)}
    public = [topic for topic in exercises if not secret & with_imports([topic], sources)]
    records = [record(e) for topic, own in exercises.items() if topic not in public for e in own]

    rebuilder = REBUILDER.read_text(encoding="utf-8")
    needed = with_imports([*public, *imported_topics(rebuilder)], sources)
    if leaking := needed & secret:
        raise SystemExit(f"The editors would publish the solutions in {sorted(leaking)}.")
    packed = {name: text for name, text in files.items() if not name.startswith(folder)}
    packed |= {f"{folder}{topic}.py": sources[topic] for topic in needed}
    lines = [f"from {TOPICS} import {topic}\nCOURSE += {topic}.EXERCISES\n" for topic in public]
    packed[f"{folder}__init__.py"] = "COURSE = []\n" + "".join(lines)
    packed[f"{folder}recorded.py"] = f"{rebuilder}\n\nadd_checks({json.dumps(records)!r})\n"
    packed["exercises/__init__.py"] += f"\nimport {TOPICS}.recorded\n"
    return packed


def solution_home(exercise: object) -> str:
    """Return the topic in which an exercise's solution is written. A prediction has none."""
    solution = getattr(exercise, "solution", None)
    return solution.__module__.removeprefix(f"{TOPICS}.") if solution else ""
