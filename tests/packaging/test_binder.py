"""What a student gets on Binder. The steps come from repo2docker, which builds Binder's images.

Left to itself it installs requirements.txt without constraints.txt, and then runs `pip install .`
over the editable install. The folder .binder is there to prevent both.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .conftest import run


@pytest.fixture(scope="module")
def dockerfile(install, repository):
    """The recipe for the image. With --no-build, repo2docker prints it and needs no Docker."""
    builder = install(sys.executable, "jupyter-repo2docker")
    return builder.python("-m", "repo2docker", "--no-build", repository)


@pytest.fixture(scope="module")
def binder(install, repository, dockerfile):
    """The environment after the recipe's pip commands. Its folder holds the course."""
    runtime = (repository / ".binder/runtime.txt").read_text(encoding="utf-8")
    environment = install(runtime.strip().removeprefix("python-"), "pip")
    shutil.copytree(repository, environment.folder, dirs_exist_ok=True)
    for arguments in re.findall(r"/bin/pip install (.*)", dockerfile):
        environment.python("-m", "pip", "install", "--no-compile", *shlex.split(arguments))
    return environment


def test_binder_installs_the_known_good_versions(binder):
    lines = (binder.folder / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    known_good = {(pin.name, bound.version) for pin in pins for bound in pin.specifier}
    installed = {(canonicalize_name(name), found) for name, found in binder.versions().items()}
    assert {name for name, _ in installed - known_good} == {"mlcourse", "pip"}


def test_a_chapter_imports_the_source_that_the_student_sees_and_there_is_no_second_copy(binder):
    where = "import mlcourse; print(mlcourse.__file__)"
    found = run(binder.program, "-c", where, cwd=binder.folder / "book/chapters").strip()
    assert Path(found) == binder.folder / "mlcourse/__init__.py"
    assert not (binder.folder / "build").exists()


def test_the_first_chapter_runs(binder):
    # Binder's own image brings the kernel.
    binder.pip("install", "ipykernel", "--constraint", "constraints.txt")
    chapter = nbformat.read(binder.folder / "book/chapters/01_perceptron.ipynb", as_version=4)
    assert binder.complaints(chapter) == []
