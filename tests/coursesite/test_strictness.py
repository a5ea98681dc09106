"""A claim that has drifted stops every build and test run, and never a reader."""

import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
CLAIM = """\
from mlcourse import SCORE
from mlcourse.lessons.claims import claim
with claim("better than a coin"):
    assert SCORE > 0.5"""
COMPLAINT = 'The text says "better than a coin"'


def without_make(program):
    return re.search(rf"(?m)^\.venv/bin/({program}\b.*)", README)[1]


@pytest.fixture
def drifted(book):
    book.notebook("book/lesson", "# Lesson\n\nIt does better than a coin.", CLAIM)
    book.write("mlcourse/__init__.py", "SCORE = 0.4")
    return book


def test_an_edit_reruns_its_notebook_and_a_package_that_drifts_stops_the_build(book):
    book.write("mlcourse/__init__.py", "SCORE = 0.9")
    book.notebook("book/lesson", "# A\n\nOld prose", CLAIM, "print(f'score {SCORE}')")
    book.notebook("book/lesson_b", "# B", "6 * 7")
    book.notebook("book/lesson_c", "# C")
    assert book.build() == ["lesson", "lesson_b"]
    page = book.read("_build/html/book/lesson.html")
    assert not re.search("mybinder|colab|github.com", page), "a button without an address"

    book.notebook("book/lesson", "# A\n\nNew prose", CLAIM, "print(f'score {SCORE}')")
    book.notebook("book/lesson_b", "# B", "1111 * 1111")
    (book.folder / "book/lesson_c.ipynb").unlink()
    assert book.build() == ["lesson_b"]
    page = book.read("_build/html/book/lesson.html")
    assert "score 0.9" in page and "New prose" in page
    assert "1234321" in book.read("_build/html/book/lesson_b.html")
    assert list((book.folder / "_build/html").rglob("lesson_c*")) == []

    book.write("mlcourse/__init__.py", "SCORE = 0.4")
    done = book.run("make book", MLCOURSE_STRICT="0")
    assert "running 2 of 2 notebooks" in done.stdout
    for stopped in (done, book.run(without_make("jupyter-book"), MLCOURSE_STRICT="0")):
        assert stopped.returncode != 0
        assert COMPLAINT in stopped.stdout and "book/lesson.ipynb failed" in stopped.stdout


def test_a_stray_warning_fails_the_build(book):
    book.notebook("book/lesson", "# Lesson", "import warnings; warnings.warn('stray')")
    done = book.run("make book")
    assert done.returncode != 0
    assert "stderr was found" in done.stdout


@pytest.mark.parametrize("command", ["make test PARALLEL=-n1", without_make("pytest")])
def test_the_tests_stop(drifted, command):
    done = drifted.run(command)
    assert done.returncode != 0
    assert COMPLAINT in done.stdout


def test_a_sheet_that_a_student_has_worked_in_stops_neither_and_is_not_published(book):
    shutil.rmtree(book.folder / "mlcourse")
    book.notebook("book/solutions/01_sums", "# Solutions: sums", "print('the first cell')")
    solutions = nbformat.reads(book.read("book/solutions/01_sums.ipynb"), 4)
    solutions.metadata.mlcourse = {"minutes": 5}
    book.write("book/solutions/01_sums.ipynb", nbformat.writes(solutions))
    book.notebook("book/exercises/01_sums", "# Exercises", "my_own_answer")
    done = book.run("pytest --nbval-lax book", PYTHONPATH=str(ROOT))
    assert done.returncode == 0, done.stdout
    book.notebook("book/chapters/01_sums", "# Sums")
    contents = "format: jb-book\nroot: book/setup\nchapters:\n- glob: book/*/01_sums"
    book.write("_toc.yml", contents)
    book.build(PYTHONPATH=str(ROOT))
    for path in ("book/exercises/01_sums.html", "_sources/book/exercises/01_sums.ipynb"):
        published = book.read(f"_build/html/{path}")
        assert "the first cell" in published and "my_own_answer" not in published


def test_a_reader_in_make_lab_gets_a_note_and_runs_on(drifted):
    # In JupyterLab's place, a program that runs the cell as its kernel would.
    drifted.write("bin/jupyter-lab", f"#!/bin/sh\nexec '{sys.executable}' cell.py")
    (drifted.folder / "bin/jupyter-lab").chmod(0o755)
    drifted.write("cell.py", f"{CLAIM}\nprint('the next cell')")
    done = drifted.run("make lab BIN=bin")
    assert done.returncode == 0, done.stdout
    assert "describes the original data" in done.stdout and "the next cell" in done.stdout
