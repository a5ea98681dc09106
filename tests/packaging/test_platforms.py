"""What pip would install on the computers that students have."""

import pytest

PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "mlcourse")


@pytest.fixture(params=["3.11", "3.12", "3.13", "3.14", "3.15"])
def resolve(request, uv, repository):
    def resolve(file, platform, *options):
        target = ("--python-platform", platform, "--python-version", request.param)
        plain = ("--no-header", "--no-annotate")
        return uv("pip", "compile", file, *target, *plain, *options, cwd=repository)

    return resolve


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_requirement_needs_a_compiler(resolve, platform):
    course = ("requirements.txt", platform)
    # pip takes the newest release even if it has no wheel, so the two choices must be the same.
    assert resolve(*course) == resolve(*course, *WHEELS_ONLY)
    assert "numpy" in resolve(*course, *WHEELS_ONLY, "--constraint", "constraints.txt")


def test_the_package_needs_no_compiler_under_windows_own_arm_python(resolve):
    """The book's tools do need one, so the set-up page sends students to the emulated Python."""
    package = ("pyproject.toml", "aarch64-pc-windows-msvc")
    assert resolve(*package) == resolve(*package, *WHEELS_ONLY)
