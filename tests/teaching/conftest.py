import csv
import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest

import mlcourse
from mlcourse.__main__ import main


@pytest.fixture(scope="session")
def command():
    """Run the program, and return its status and what it printed."""

    def run(*arguments):
        if sys.platform == "win32" and arguments[0] == "grade":
            arguments = (*arguments, "--no-sandbox")
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = main([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture(scope="session")
def read_grades():
    def read(out):
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return read


@pytest.fixture(scope="session")
def homework(tmp_path_factory, command):
    """The folder that ``mlcourse assign`` makes from the example master."""
    out = tmp_path_factory.mktemp("homework")
    master = Path(mlcourse.__file__).parent / "teaching/example/homework.ipynb"
    run = command("assign", master, "--out", out)
    assert run.status == 0, run.err
    return out
