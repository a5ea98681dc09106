"""Whole builds of a tiny book."""

import re

import nbformat

ADDRESS = "https://github.com/an-owner/a-name"


def test_an_edit_reruns_its_notebook_alone_and_an_edit_to_the_package_reruns_all(book):
    book.write("mlcourse/__init__.py", "WORD = 'first output'")
    book.notebook("book/lesson_a", "# A\n\nOld prose", "import mlcourse; print(mlcourse.WORD)")
    book.notebook("book/lesson_b", "# B", "6 * 7")
    book.notebook("book/lesson_c", "# C")
    assert book.build() == ["lesson_a", "lesson_b"]
    page = book.read("_build/html/book/lesson_a.html")
    assert not re.search("mybinder|colab|github.com", page), "a button without an address"

    book.notebook("book/lesson_a", "# A\n\nNew prose", "import mlcourse; print(mlcourse.WORD)")
    book.notebook("book/lesson_b", "# B", "1111 * 1111")
    (book.folder / "book/lesson_c.ipynb").unlink()
    assert book.build() == ["lesson_b"]
    page = book.read("_build/html/book/lesson_a.html")
    assert "first output" in page and "New prose" in page
    assert "1234321" in book.read("_build/html/book/lesson_b.html")
    assert list((book.folder / "_build/html").rglob("lesson_c*")) == []

    book.write("mlcourse/__init__.py", "WORD = 'other output'")
    assert book.build() == ["lesson_a", "lesson_b"]
    assert "other output" in book.read("_build/html/book/lesson_a.html")


def test_a_stray_warning_fails_the_build(book):
    book.notebook("book/lesson", "# Lesson", "import warnings; warnings.warn('stray')")
    done = book.run("make book")
    assert done.returncode != 0
    assert "stderr was found" in done.stdout


def test_address_adds_buttons_and_notebooks_that_install_the_package(book):
    book.notebook("book/lesson", "# Lesson", "6 * 7")
    book.build(MLCOURSE_REPOSITORY=ADDRESS)
    page, setup = (book.read(f"_build/html/book/{name}.html") for name in ("lesson", "setup"))
    assert "mybinder.org/v2/gh/an-owner/a-name/HEAD?urlpath=lab/tree/book/lesson.ipynb" in page
    assert "colab.research.google.com/github/an-owner/a-name/blob/colab/book/lesson.ipynb" in page
    assert ADDRESS in setup
    assert not re.search("mybinder|colab", setup)
    copy = book.read("_build/colab/book/lesson.ipynb")
    assert f"%pip install --quiet git+{ADDRESS}" in nbformat.reads(copy, 4).cells[0].source
    assert book.read("_build/html/_sources/book/lesson.ipynb") == copy
