"""Keep each notebook's outputs between builds, for as long as nothing behind them has changed."""

import hashlib
import json
import os
import platform
import sys
from importlib.metadata import distributions
from importlib.resources import files
from pathlib import Path

import matplotlib
from nbformat import NotebookNode, from_dict

#: Environment variables that begin like this can change what a cell computes or draws.
VARIABLES = ("MLCOURSE_STRICT", "PYTHON", "NUMBA_", "NPY_", "OPENBLAS_", "MKL_", "SKLEARN_", "MPL")


def digest(thing: object) -> str:
    """Return a hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(thing, sort_keys=True).encode()).hexdigest()


def surroundings() -> str:
    """Return a hash of all that the outputs depend on, apart from the notebooks themselves."""
    package = Path(str(files("mlcourse")))
    sources = [
        *sorted(path for path in package.rglob("*") if "__pycache__" not in path.parts),
        Path(matplotlib.matplotlib_fname()),
        Path(__file__),
        Path(__file__).with_name("execution.py"),  # It has the kernels' settings.
        Path(__file__).with_name("kernels.py"),
        Path(__file__).with_name("drawing.py"),
    ]
    return digest(
        [
            [(str(p), hashlib.sha256(p.read_bytes()).hexdigest()) for p in sources if p.is_file()],
            sorted({f"{found.name} {found.version}" for found in distributions()}),
            [sys.version, platform.platform()],
            {name: value for name, value in os.environ.items() if name.startswith(VARIABLES)},
        ]
    )


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Return the cells that have outputs."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


class OutputStore:
    """One file for each page, with the outputs of its last clean run.

    Only outputs are kept, so prose and alt text always come from the notebook as it is now.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.surroundings = surroundings()

    def key(self, notebook: NotebookNode) -> str:
        """Return what must be the same for a run to count. Tags can skip a cell or let it fail."""
        code = [(cell.source, cell.metadata.get("tags")) for cell in code_cells(notebook)]
        return digest([self.surroundings, code])

    def restore(self, page: str, notebook: NotebookNode) -> bool:
        """Give the notebook its kept outputs, if they are still good. Say whether they were."""
        try:
            kept = json.loads((self.folder / f"{page}.json").read_text(encoding="utf-8"))
        except (FileNotFoundError, json.JSONDecodeError):  # never run, or stopped while writing
            return False
        if kept.get("key") != self.key(notebook):
            return False
        for cell, outputs in zip(code_cells(notebook), kept["outputs"], strict=True):
            cell.outputs = from_dict(outputs)
        notebook.metadata.language_info = from_dict(kept["language"])
        return True

    def keep(self, page: str, notebook: NotebookNode) -> None:
        """Store a run, unless it gave a warning: that fails the build, and may not come again."""
        outputs = [cell.outputs for cell in code_cells(notebook)]
        if any(output.get("name") == "stderr" for cell in outputs for output in cell):
            return
        language = notebook.metadata.language_info
        kept = {"key": self.key(notebook), "outputs": outputs, "language": language}
        path = self.folder / f"{page}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(kept), encoding="utf-8")
