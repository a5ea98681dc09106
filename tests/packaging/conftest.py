"""The package as others get it: built, installed in a new environment, used far from the checkout.

These tests use the network, and uv downloads any Python that it cannot find.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    return done.stdout


@pytest.fixture(scope="module", autouse=True)
def a_students_variables():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every start compiles pandas
        yield


@pytest.fixture(scope="session")
def uv():
    return lambda *arguments, cwd=None: run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A new repository with the working tree's files, so that uncommitted edits are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@mlcourse.invalid")
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Copy", cwd=folder)
    return folder


class Environment:
    """A Python of its own, in a folder that is also its working directory."""

    def __init__(self, uv, folder, version):
        self.uv, self.folder = uv, folder
        uv("venv", "--python", version, folder / "env")
        self.program = folder / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def python(self, *arguments):
        return run(self.program, *arguments, cwd=self.folder)

    def pip(self, command, *arguments):
        return self.uv("pip", command, "--python", self.program, *arguments, cwd=self.folder)

    def versions(self):
        return dict(line.split("==") for line in self.pip("list", "--format", "freeze").split())

    def complaints(self, notebook):
        """Run a notebook to its end, and return every error and warning that a reader would see."""
        kernels = self.folder / "env/share/jupyter"
        if not (kernels / "kernels/tested").exists():
            self.python("-m", "ipykernel", "install", "--sys-prefix", "--name", "tested")
        client = NotebookClient(notebook, kernel_name="tested", allow_errors=True)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JUPYTER_PATH", str(kernels))
            client.execute(cwd=self.folder)
        return [
            f"cell {cell.id}: {output.get('text') or f'{output.ename}: {output.evalue}'}"
            for cell in notebook.cells
            for output in cell.get("outputs", [])
            if output.output_type == "error" or output.get("name") == "stderr"
        ]


@pytest.fixture(scope="session")
def install(uv, tmp_path_factory):
    """Return a function that makes an `Environment`, given a Python and pip's arguments."""

    def install(version, *arguments):
        environment = Environment(uv, tmp_path_factory.mktemp("user"), version)
        environment.pip("install", *arguments)
        return environment

    return install
