"""What pyproject.toml asks for on each computer. tests/packaging installs it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def wanted(lines, system, chip, python):
    """Return the requirements that apply on a computer, by name."""
    computer = {
        "sys_platform": system,
        "platform_machine": chip,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    return {
        needed.name: needed
        for needed in map(Requirement, lines)
        if needed.marker is None or needed.marker.evaluate(computer)
    }


def pins(path):
    lines = (ROOT / path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def test_the_package_accepts_every_version_that_colab_has():
    colab = dict(line.split("==") for line in pins("tests/packaging/colab.txt") if "==" in line)
    dependencies = wanted(PROJECT["dependencies"], "linux", "x86_64", "3.13")
    assert set(dependencies) - set(colab) == {"python-calamine"}  # Installing it replaces nothing.
    del dependencies["python-calamine"]
    for name, needed in dependencies.items():
        assert colab[name] in needed.specifier, f"Colab would have to replace its {name}"


@pytest.mark.parametrize(
    ("system", "chip", "python", "has_a_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("linux", "armv7l", "3.13", False),
        ("darwin", "arm64", "3.14", True),
        ("darwin", "x86_64", "3.13", True),
        ("darwin", "x86_64", "3.14", False),
        ("win32", "AMD64", "3.11", True),  # also what an emulated 3.11 reports on Arm
        ("win32", "ARM64", "3.11", False),
        ("win32", "ARM64", "3.12", True),  # native or emulated
        ("win32", "ARM64", "3.14", True),
        ("win32", "ARM64", "3.15", False),
    ],
)
def test_numba_is_asked_for_and_pinned_wherever_it_has_a_wheel(system, chip, python, has_a_wheel):
    for lines in (PROJECT["dependencies"], pins("constraints.txt")):
        assert ("numba" in wanted(lines, system, chip, python)) == has_a_wheel
