"""Each way of installing the package, with the oldest and the newest versions that it allows.

MLCOURSE_OLDEST_PYTHON and MLCOURSE_NEWEST_PYTHON name other interpreters.
"""

import os
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]
OLDEST = os.environ.get("MLCOURSE_OLDEST_PYTHON", "3.11")
NEWEST = os.environ.get("MLCOURSE_NEWEST_PYTHON", "3.14")
PARTS = sorted(path.parent.name for path in ROOT.glob("mlcourse/*/__init__.py"))
# The solutions hold every cell of the exercise sheets but the blanks.
NOTEBOOKS = sorted(
    path.relative_to(ROOT).as_posix()
    for folder in ("book", "book/chapters", "book/solutions")
    for path in (ROOT / folder).glob("*.ipynb")
)


@pytest.fixture(scope="module")
def wheel(uv, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--out-dir", folder, repository)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def oldest(install, wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    teaching = project["optional-dependencies"]["teaching"]
    floors = {
        needed.name: bound.version
        for needed in map(Requirement, project["dependencies"] + teaching)
        for bound in needed.specifier
        if bound.operator == ">=" and (needed.marker is None or needed.marker.evaluate())
    }
    environment = install(OLDEST, wheel, *(f"{name}=={low}" for name, low in floors.items()))
    environment.pip("install", "ipykernel==6.29.0")  # to run the notebooks
    assert Version(environment.versions()["pandas"]) == Version(floors["pandas"])
    return environment


def run_package_tests(environment, repository, parts=PARTS):
    """Run the docstrings' examples and the tests that mirror mlcourse/, with no source in reach."""
    environment.pip("install", "pytest>=8", "openpyxl", "psutil")  # what only the tests use
    # Beside themselves, the tests read these files of the course's folder.
    for name in ("tests", "book", "benchmarks", "mlcourse/teaching/example"):
        shutil.copytree(repository / name, environment.folder / name)
    assert "site-packages" in environment.python("-c", "import mlcourse; print(mlcourse.__file__)")
    command = ("-m", "pytest", "-q", "--tb=short", "--disable-warnings")
    environment.python(*command, "--import-mode=importlib", *(f"tests/{part}" for part in parts))
    environment.python(*command, "--doctest-modules", "--pyargs", "mlcourse")


def test_wheel_holds_every_file_of_the_package_and_nothing_else(repository, wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    tracked = subprocess.check_output(["git", "ls-files", "mlcourse"], cwd=repository, text=True)
    assert names == set(tracked.split())
    assert "mlcourse/py.typed" in names


def test_a_clone_named_mlcourse_does_not_hide_the_package_from_work_beside_it(install, repository):
    environment = install(OLDEST, "numpy")
    clone = shutil.copytree(repository, environment.folder / "mlcourse")
    environment.pip("install", "--no-deps", "--editable", clone)
    found = environment.python("-c", "import mlcourse; print(mlcourse.__file__)").strip()
    assert Path(found) == clone / "mlcourse/__init__.py"


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_notebook_runs_with_the_oldest_versions(oldest, repository, path):
    assert oldest.complaints(nbformat.read(repository / path, as_version=4)) == []


def test_wheel_works_with_the_oldest_versions_it_declares(oldest, repository):
    run_package_tests(oldest, repository)


def test_git_url_works_with_the_newest_versions(install, repository):
    environment = install(NEWEST, f"mlcourse[teaching] @ git+{repository.as_uri()}")
    run_package_tests(environment, repository)


def test_wheel_works_without_numba(install, repository, wheel):
    environment = install(OLDEST, f"{wheel}[teaching]")
    environment.pip("uninstall", "numba", "llvmlite")
    assert "numba" not in environment.versions()
    # The other parts reach the compiled loops only through these two.
    run_package_tests(environment, repository, ["classifiers", "comparison"])
