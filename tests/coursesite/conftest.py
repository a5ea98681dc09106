"""A tiny book with the real settings, Makefile and extension, and a stand-in for the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).parents[2]
COPIED = [
    "Makefile",
    "pyproject.toml",
    "_config.yml",
    "book/conftest.py",
    "mlcourse/lessons/claims.py",
]


class TinyBook:
    WRITES_A_SENTENCE = {"tags": ["remove-input"], "mystnb": {"markdown_format": "myst"}}

    def __init__(self, folder):
        self.folder = folder
        for name in ("_ext", "_static"):
            shutil.copytree(ROOT / "book" / name, folder / "book" / name)
        for name in COPIED:
            self.write(name, (ROOT / name).read_text(encoding="utf-8"))
        self.leave_out()
        self.write("_toc.yml", "format: jb-book\nroot: book/setup\nchapters:\n- glob: book/lesson*")
        self.write("book/setup.md", "# Set up\n\n## Get the files\n\nAsk for the address.\n")
        self.write("mlcourse/__init__.py", "")

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def leave_out(self, **setting):
        """Also undoes a teacher's own choices in the real settings."""
        settings = yaml.safe_load(self.read("_config.yml"))
        settings["repository"]["url"] = ""
        settings["sphinx"]["config"].pop("leave_out", None)
        settings["leave_out"] = setting
        self.write("_config.yml", yaml.safe_dump(settings))

    def notebook(self, page, prose, *code):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
        self.write(f"{page}.ipynb", nbformat.writes(new_notebook(cells=cells, metadata=kernel)))

    def edit(self, page, change):
        notebook = nbformat.reads(self.read(f"{page}.ipynb"), 4)
        change(notebook.cells)
        self.write(f"{page}.ipynb", nbformat.writes(notebook))

    def add_slides(self):
        """Make it look as if npm had installed reveal.js."""
        if not shutil.which("npm"):
            pytest.skip("there is no npm")
        for name in ("package.json", "package-lock.json"):
            self.write(f"book/{name}", "{}")
        self.write("_build/.npm/node_modules/.installed", "{}{}")
        for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
            self.write(f"_build/.npm/node_modules/reveal.js/{name}", "")

    def run(self, command, **variables):
        """Type a command as a reader would, without the settings that these tests run under."""
        ours = ("MLCOURSE_", "PYTEST_", "MAKE", "MFLAGS")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"PYTHONPATH": str(self.folder), **variables}
        # Python would miss an edit made within a second that leaves a file's size the same.
        shutil.rmtree(self.folder / "mlcourse" / "__pycache__", ignore_errors=True)
        program, *arguments = command.split()
        if program == "make":
            if not shutil.which("make"):
                pytest.skip("there is no make")
            arguments = [f"BIN={Path(sys.executable).parent}", "READER=", *arguments]
        else:
            program = shutil.which(program, path=Path(sys.executable).parent) or program
        return subprocess.run(
            [program, *arguments],
            cwd=self.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def build(self, **variables):
        """Build the book, which must succeed. Return the names of the notebooks that were run."""
        done = self.run("jupyter-book build . -W", **variables)
        assert done.returncode == 0, done.stdout
        return sorted(re.findall(r"ran book/(\S+)\.ipynb", done.stdout))


@pytest.fixture
def book(tmp_path):
    return TinyBook(tmp_path)
