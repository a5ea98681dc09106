"""The setting that leaves out chapters and holds back solutions."""

import re
from pathlib import Path
from textwrap import indent

import nbformat
import pytest
from bs4 import BeautifulSoup
from coursesite.leave_out import named_pages, settings_in
from coursesite.selection import prune, unlink
from sphinx_external_toc.parsing import parse_toc_data

ROOT = Path(__file__).parents[2]
ADDRESS = "https://github.com/an-owner/a-name"
NAMES = ["01_lines", "02_pockets", "03_folds"]
PAGES = [f"book/{part}/{name}" for part in ("chapters", "exercises", "solutions") for name in NAMES]
PAGES += ["book/setup", "book/teachers", "book/solutions/index"]
CONTENTS = """\
format: jb-book
root: book/setup
parts:
- {caption: First, numbered: 1, chapters: [file: book/chapters/01_lines]}
- {caption: Middle, numbered: 1, chapters: [file: book/chapters/02_pockets]}
- {caption: Last, numbered: 1, chapters: [file: book/chapters/03_folds]}
- caption: Practice
  chapters:
  - glob: book/exercises/0*
  - {file: book/solutions/index, sections: [glob: book/solutions/0*]}
  - file: book/teachers
"""
MAP = """\
| Chapter |
|---|
| **[1. Lines](chapters/01_lines.ipynb)** |
| [2. Pockets](chapters/02_pockets.ipynb) |
| **[3. Folds](chapters/03_folds.ipynb)** |
"""


@pytest.mark.parametrize(
    "value", [[2, 3], "2, 3", ["02", "03"], "2-3", ["2 – 3"], ["02_pockets.ipynb", 3]]
)
def test_chapters_may_be_listed_in_any_usual_way(value):
    expected = {"book/solutions/02_pockets", "book/solutions/03_folds"}
    assert named_pages({"solutions": value}, PAGES) == expected


def test_a_chapter_takes_its_exercises_and_solutions_with_it():
    assert named_pages({"chapters": 1}, PAGES) == {page for page in PAGES if "01_" in page}
    assert named_pages({"chapters": None, "solutions": []}, PAGES) == set()
    assert named_pages(None, PAGES) == set()


def test_a_sheet_of_no_chapter_goes_by_its_name():
    sheet, solutions = "book/exercises/audit_it", "book/solutions/audit_it"
    pages = [*PAGES, sheet, solutions]
    assert named_pages({"solutions": ["audit_it"]}, pages) == {solutions}
    assert named_pages({"chapters": "audit_it.ipynb"}, pages) == {sheet, solutions}
    assert solutions in named_pages({"solutions": "all"}, pages)


@pytest.mark.parametrize("place", ["{block}{file}", "{file}{block}", "{file}{indented}"])
def test_the_block_works_as_it_is_printed_wherever_it_is_pasted(tmp_path, place):
    page = (ROOT / "book/reference/publishing.md").read_text(encoding="utf-8")
    block = re.search(r"(?s)```yaml\n(leave_out:.*?)```", page)[1]
    file = (ROOT / "_config.yml").read_text(encoding="utf-8")
    pasted = place.format(block=block, file=file, indented=indent(block, "    "))
    (tmp_path / "_config.yml").write_text(pasted, encoding="utf-8")
    printed = {"chapters": [10, 13], "solutions": [4, "6-9"], "pages": ["teachers"]}
    assert printed in settings_in(tmp_path / "_config.yml")


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"solution": [1]}, "its headings are"),
        ([1, 2], "its headings are"),
        ({"solutions": [4]}, "the choices are 1, 2, 3"),
        ({"solutions": "3-1"}, 'has "3-1"'),
        ({"solutions": [1.2]}, 'has "1.2"'),
        ({"solutions": True}, 'has "True"'),
        ({"pages": ["teacher"]}, "no book/teacher.md"),
    ],
)
def test_a_slip_stops_the_build_before_it_can_publish_a_solution(setting, complaint):
    with pytest.raises(SystemExit, match=complaint):
        named_pages(setting, PAGES)


def test_the_index_of_the_solutions_goes_with_the_last_of_them():
    index = {"file": "book/solutions/index", "sections": [{"glob": "book/solutions/0*"}]}
    chapters = [index, {"file": "book/teachers"}]
    contents = parse_toc_data({"format": "jb-book", "root": "book/setup", "chapters": chapters})
    gone = named_pages({"solutions": "all"}, PAGES)
    prune(contents, "book/setup", PAGES, gone)
    assert gone == {page for page in PAGES if "solutions" in page}
    assert contents.root.child_files() == ["book/teachers"]


def test_only_links_to_what_is_gone_become_text():
    text = "[a `w[0]`](02_b.ipynb#part), [c](../chapters/02_b.ipynb), [d](../exercises/02_b.ipynb)"
    assert unlink(text, "book/chapters/01_a", ["book/chapters/02_b"]) == (
        "a `w[0]`, c, [d](../exercises/02_b.ipynb)"
    )


def assert_the_address_gave_buttons_and_copies(book, lesson):
    page, setup = (book.read(f"_build/html/{name}.html") for name in (lesson, "book/setup"))
    assert f"mybinder.org/v2/gh/an-owner/a-name/HEAD?urlpath=lab/tree/{lesson}.ipynb" in page
    assert f"colab.research.google.com/github/an-owner/a-name/blob/colab/{lesson}.ipynb" in page
    assert ADDRESS in setup and "classifier-course" in setup
    assert not re.search("mybinder|colab", setup)
    copy = book.read(f"_build/colab/{lesson}.ipynb")
    assert f"git+{ADDRESS}" in nbformat.reads(copy, 4).cells[0].source
    assert book.read(f"_build/html/_sources/{lesson}.ipynb") == copy


def test_nothing_held_back_is_left_of_an_earlier_full_site(book):
    book.add_slides()
    book.write("_toc.yml", CONTENTS)
    book.write("book/teachers.md", "# Teachers\n\nThe marking guide says marmoset.")
    book.write("book/solutions/index.md", "# Solutions\n\n```{tableofcontents}\n```")
    see_also = f"\nSee [the guide](teachers.md#Teachers).\n\n{MAP}"
    book.write("book/setup.md", book.read("book/setup.md") + see_also)
    links = "[two](../chapters/02_pockets.ipynb#Title), [answers](../solutions/03_folds.ipynb)"
    secrets = {"chapters/02": "walrus", "exercises/02": "wombat", "solutions/02": "okapi"}
    secrets |= {"solutions/03": "quokka"}
    for page in PAGES[:9]:
        secret = secrets.get(page[5:].split("_")[0], "")
        book.notebook(page, f"# Title\n\nWords {secret}: {links}.")
    written = f"from IPython.display import Markdown\nMarkdown('Written: {links}')"
    book.notebook("book/chapters/03_folds", f"# Folds\n\nTyped: {links}", written)
    book.edit(
        "book/chapters/03_folds", lambda cells: cells[1].metadata.update(book.WRITES_A_SENTENCE)
    )
    address = {"MLCOURSE_REPOSITORY": ADDRESS}

    def traces():
        files = [p for d in ("html", "colab") for p in (book.folder / "_build" / d).rglob("*.*")]
        text = b"".join(path.read_bytes() for path in files if path.is_file())
        return {word for word in [*secrets.values(), "marmoset"] if word.encode() in text}

    def signposts():
        page = BeautifulSoup(book.read("_build/html/book/chapters/01_lines.html"), "html.parser")
        return [link["href"] for link in page.select(".signpost a")]

    book.build(**address)
    assert len(traces()) == 5
    assert (book.folder / "_build/html/book/slides/02_pockets.html").exists()
    assert signposts() == ["03_folds.html"]
    assert_the_address_gave_buttons_and_copies(book, "book/chapters/03_folds")

    book.leave_out(chapters=[2], solutions=[3], pages=["teachers"])
    assert book.build(**address) == []
    assert traces() == set()
    assert list((book.folder / "_build/html").rglob("02_*")) == []
    assert signposts() == []

    page = BeautifulSoup(book.read("_build/html/book/chapters/03_folds.html"), "html.parser")
    assert page.select_one("article h1 .section-number").text == "3. "
    listed = [link.text.strip() for link in page.select(".bd-sidenav a.reference")]
    assert [title for title in listed if title[0].isdigit()] == ["1. Title", "3. Folds"]
    sentences = [p for p in page.select("article p") if p.text.startswith(("Typed", "Written"))]
    assert [p.decode_contents() for p in sentences] == [
        "Typed: two, answers",
        "Written: two, answers",
    ]
    assert "Typed: two, answers" in book.read("_build/html/_sources/book/chapters/03_folds.ipynb")
