"""Colab's copies of the notebooks, run on the versions that Colab publishes."""

from pathlib import Path

import nbformat
import pytest
from coursesite.colab import stand_alone

NOTEBOOKS = [
    "book/intro.ipynb",
    "book/chapters/03_hyperparameters.ipynb",
    "book/exercises/01_perceptron.ipynb",
    "book/your_own_table.ipynb",
]


def copy_of(repository, path):
    text = (repository / path).read_text(encoding="utf-8")
    return nbformat.reads(stand_alone(text, path, "an-owner/a-name"), as_version=4)


@pytest.fixture(scope="module")
def colab(install, repository):
    """Colab after the install cell, with git sent to a local repository in GitHub's place."""
    shipped = Path(__file__).with_name("colab.txt")
    environment = install("3.13", "--no-deps", "--requirement", shipped)
    environment.shipped = environment.versions()
    (environment.folder / "mlcourse").mkdir()  # as after a `git clone`, which installs nothing
    notebook = copy_of(repository, NOTEBOOKS[0])
    notebook.cells[1:] = [nbformat.v4.new_code_cell("from mlcourse import Perceptron")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_COUNT", "1")
        patch.setenv("GIT_CONFIG_KEY_0", f"url.{repository.as_uri()}.insteadOf")
        patch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/an-owner/a-name")
        assert environment.complaints(notebook) == []
    return environment


def test_the_install_cell_changes_nothing_that_colab_has(colab):
    changed = dict(colab.versions().items() - colab.shipped.items())
    # Colab has no python-calamine. IPython asks for jedi, and Colab leaves it out.
    assert set(changed) == {"mlcourse", "python-calamine", "jedi"}


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_copy_runs(colab, repository, path):
    assert colab.complaints(copy_of(repository, path)) == []
