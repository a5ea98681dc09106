"""Cheap checks on the book's sources. nbval runs the notebooks; tests/browser reads the site."""

import re
import subprocess
from functools import cache
from pathlib import Path

import nbformat
import pytest
from sphinx_external_toc.parsing import parse_toc_yaml

from mlcourse.teaching.sheets.course import course_sheet

ROOT = Path(__file__).parents[1]
BOOK = ROOT / "book"


def git(*arguments):
    """Return git's answer, or None if this is an unpacked ZIP file or there is no git."""
    try:
        done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.decode("utf-8")


def name(path):
    return path.relative_to(ROOT).as_posix()


def course_files(suffix):
    """Return the book's files, without the scratch notebooks that a student has made among them."""
    found = [path for path in sorted(BOOK.rglob(f"*{suffix}")) if "/." not in name(path)]
    tracked = git("ls-files", "book")
    return [path for path in found if not tracked or name(path) in tracked.splitlines()]


NOTEBOOKS = course_files(".ipynb")
PAGES = NOTEBOOKS + course_files(".md")
CHAPTERS = [path for path in NOTEBOOKS if path.parent.name == "chapters"]


@cache
def markdown_cells(path):
    if path.suffix == ".md":
        return [path.read_text(encoding="utf-8")]
    if path.parent.name == "exercises":  # The file itself may hold a student's work.
        solutions = BOOK / "solutions" / path.name
        cells = (
            course_sheet(nbformat.read(solutions, 4), path.name).cells if solutions.exists() else []
        )
    else:
        cells = nbformat.read(path, 4).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def prose(path):
    """Return the page's Markdown without code and maths."""
    text = "\n\n".join(markdown_cells(path))
    return re.sub(r"(?s)```(?!\{).*?```|\$\$.*?\$\$|(?<![}`])`[^`\n]+`", "", text)


def test_every_page_is_in_the_table_of_contents():
    contents = parse_toc_yaml(ROOT / "_toc.yml")
    listed = set(contents)
    for page in contents.values():
        for pattern in (item for tree in page.subtrees for item in tree.items):
            listed |= {name(path.with_suffix("")) for path in ROOT.glob(pattern)}
    assert {name(path.with_suffix("")) for path in PAGES} <= listed


def test_every_chapter_has_exercises_and_solutions():
    chapters = [path.name for path in CHAPTERS]
    assert chapters
    sheets = [*chapters, "audit_it.ipynb", "build_it.ipynb"]
    for folder in ("exercises", "solutions"):
        assert [path.name for path in NOTEBOOKS if path.parent.name == folder] == sheets


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_notebook_is_committed_without_outputs(path):
    # Git's copy, since running and saving a notebook is what a student is meant to do.
    text = git("show", f":./{name(path)}")
    if text is None:
        pytest.skip("not a git checkout")
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_notebook_has_no_markup_that_jupyterlab_would_show_raw(path):
    assert re.findall(r"(?m)```\{.*|^:::.*|\{[\w:-]+\}`.*|^\([\w-]+\)=$", prose(path)) == []


@pytest.mark.parametrize("path", PAGES, ids=name)
def test_relative_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!https?:|mailto:|#)([^)#\s]+)[^)]*\)", prose(path))
    assert [target for target in targets if not (path.parent / target).is_file()] == []


def test_skippable_sections_say_so_in_their_first_line():
    text = "\n\n".join(prose(path) for path in CHAPTERS)
    marked = re.findall(r"(?m)^#+ .+\n\n\*You can skip this section on a first reading\.\*$", text)
    assert len(marked) == text.count("skip this section") > 0


def gaps_in(path):
    """Return each sentence of a chapter that says "gap", in its prose, code or alt text."""
    texts = []
    for cell in nbformat.read(path, 4).cells:
        texts += [cell.source, cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")]
    text = re.sub(r"(?i)generalisation\s+gap", "", "\n".join(texts))
    return re.findall(r"(?i)[^.\n]*\bgaps?\b[^.\n]*", text)


def test_only_the_chapters_about_missing_values_speak_of_a_gap():
    using = {path.stem: gaps_in(path) for path in CHAPTERS if gaps_in(path)}
    for chapter in ("11_leakage", "12_project", "17_screening"):
        using.pop(chapter, None)
    assert using == {}, 'A gap is a missing value. Say "difference", "lead" or "distance".'
