"""The files that lie beside a sheet, and that each submission finds beside it too."""

import ast
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from mlcourse.teaching.marking.submissions import code_cells
from mlcourse.teaching.tasks import parse

#: The name that ``mlcourse assign`` gives to the students' folder.
STUDENT = "student"
MAX_BYTES = 500_000_000


def is_supply(name: str, folder: Path) -> bool:
    """Say whether `name` is a file in or below `folder`, and neither hidden nor a notebook."""
    with suppress(OSError, ValueError):  # Most text is no file name at all.
        path = Path(name)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in path.parts)
        if not path.anchor and not is_hidden and path.suffix.lower() != ".ipynb":
            return (folder / path).is_file()
    return False


def named_files(sheet: NotebookNode, folder: Path) -> list[str]:
    """List the files that the sheet's code names in quotes, or imports."""
    names = []
    for source in code_cells(sheet).values():
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.append(node.value)
            elif isinstance(node, ast.Import):
                names += [f"{alias.name}.py" for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names.append(f"{node.module}.py")
    return [Path(name).as_posix() for name in names if is_supply(name, folder)]


def read_files(names: list[str], folder: Path) -> dict[str, bytes]:
    """Return the content of each file, under its name."""
    paths = {name: folder / name for name in sorted(names)}
    if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
        raise ValueError(
            f"The sheet's files in {folder} take over {MAX_BYTES // 10**6} MB, and each submission "
            "needs a copy. Use smaller ones."
        )
    return {name: path.read_bytes() for name, path in paths.items()}


def supplies(sheet: NotebookNode, folder: Path, private: list[Path]) -> dict[str, bytes]:
    """Return what students got with the sheet in `folder`, and nothing under a `private` path.

    That is all of the folder that ``mlcourse assign`` made. Any other folder may hold anything, so
    only the files that the sheet lists or names are taken from it.
    """
    folder = folder.resolve()
    listed = list(sheet.metadata.get("mlcourse", {}).get("files", {}))
    for name in listed:
        if not is_supply(name, folder):
            raise ValueError(
                f"Students got {name} with the sheet, and it is not in {folder}. With --sheet, "
                f"name the notebook in the folder {STUDENT} that mlcourse assign made."
            )
    names = listed + named_files(sheet, folder)
    if folder.name == STUDENT and (folder.parent / "key").is_dir():
        everything = [path.relative_to(folder).as_posix() for path in folder.rglob("*")]
        names += [name for name in everything if is_supply(name, folder)]
    hidden = [path.resolve() for path in private if not folder.is_relative_to(path.resolve())]
    kept = [name for name in names if not any(map((folder / name).is_relative_to, hidden))]
    return read_files(kept, folder)
