"""Run a teacher's cells in a Python of their own, and see which files each of them reads."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

MAX_SECONDS = 900


@dataclass(frozen=True)
class Rehearsed:
    """What one cell did."""

    number: int
    error: str
    #: The absolute paths of the files that it read or imported, unless a cell had written them.
    files: list[str]
    #: Those of the files that it wrote, and that no cell had read before.
    made: list[str]


def rehearse(cells: dict[int, str], folder: Path) -> list[Rehearsed]:
    """Run the cells in `folder`, going on after an error."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        job, report = Path(scratch, "job.json"), Path(scratch, "report.json")
        job.write_text(json.dumps(list(cells.items())), encoding="utf-8")
        settings = {"MPLBACKEND": "agg", "MLCOURSE_STRICT": "0", "IPYTHONDIR": scratch}
        try:
            # With -P, no file of the teacher's can stand in for a module that this one needs.
            subprocess.run(
                [sys.executable, "-B", "-P", __file__, job, report],
                cwd=folder,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=MAX_SECONDS,
                check=True,
            )
            return [Rehearsed(**cell) for cell in json.loads(report.read_bytes())]
        except (subprocess.SubprocessError, FileNotFoundError):
            raise ValueError(
                f"The sheet, with your answers in it, ended Python or ran for over {MAX_SECONDS} "
                "s. Look for a starter that calls a function with an endless loop."
            ) from None


class Shell(InteractiveShell):
    """IPython without windows, so that ``%matplotlib inline`` does no harm."""

    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing."""


def run_and_watch(cells: list[tuple[int, str]]) -> list[Rehearsed]:
    """Run the cells in this very Python."""
    read: set[str] = set()
    made: set[str] = set()
    first_use_was_writing: dict[str, bool] = {}

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path, flags = os.path.abspath(os.fsdecode(arguments[0])), arguments[2]
            first_use_was_writing.setdefault(path, bool(flags & (os.O_WRONLY | os.O_TRUNC)))
            (made if first_use_was_writing[path] else read).add(path)

    shell = Shell.instance()
    sys.path.insert(0, os.getcwd())
    sys.path.append(str(Path(__file__).parents[3]))
    sys.addaudithook(watch)
    report = []
    for number, source in cells:
        read.clear()
        made.clear()
        known = set(sys.modules)
        result = shell.run_cell(source, silent=True)
        for name in set(sys.modules) - known:  # An import may read only the compiled copy.
            read.add(str(getattr(sys.modules[name], "__file__", "")))
        error = result.error_before_exec or result.error_in_exec
        said = f"{type(error).__name__}: {error}" if error else ""
        report.append(Rehearsed(number, said, sorted(read), sorted(made)))
    return report


if __name__ == "__main__":
    job_file, report_file = map(Path, sys.argv[1:])
    found = run_and_watch(json.loads(job_file.read_bytes()))
    report_file.write_text(json.dumps([asdict(cell) for cell in found]), encoding="utf-8")
