"""Links to headings, as the sources spell them. tests/browser follows some in JupyterLab."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

BOOK = Path(__file__).parents[1].resolve() / "book"
GLOSSARY, BIBLIOGRAPHY = BOOK / "reference/glossary.md", BOOK / "reference/bibliography.md"
# The exercises are made from the solutions, and may hold a student's work.
SOURCES = ["*.md", "*/*.md", "intro.ipynb", "python.ipynb", "your_own_table.ipynb"]
SOURCES += ["chapters/[0-9][0-9]_*.ipynb", "solutions/*_*.ipynb"]
PAGES = sorted(page for found in SOURCES for page in BOOK.glob(found) if "-Copy" not in page.name)


@cache
def text_of(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        text = "\n\n".join("".join(cell["source"]) for cell in cells)
    return re.sub(r"(?s)```.*?```", "", text)


def sections(page):
    """Return each heading's id in JupyterLab, with the text from it to the next heading."""
    parts = re.split(r"(?m)^#{1,3} (.+)$", text_of(page))
    ids = [re.sub("[*`]", "", heading).replace(" ", "-") for heading in parts[1::2]]
    return list(zip(ids, parts[2::2], strict=True))


def links(page, text):
    """Return the words, the file and the fragment of each link within the book."""
    found = re.findall(r"\[([^\[\]]+)\]\(([\w./-]*)(?:#([^)]*))?\)", text)
    return [(words, (page.parent / to).resolve() if to else page, at) for words, to, at in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(BOOK).as_posix())
def test_a_fragment_names_one_heading_as_jupyterlab_spells_it(page):
    for words, target, fragment in links(page, text_of(page)):
        if fragment:
            assert [name for name, _ in sections(target)].count(fragment) == 1, (words, fragment)
            # A browser would write any other sign as %22 or the like, which JupyterLab keeps.
            assert re.fullmatch(r"[A-Za-z0-9,:?.'-]+", fragment), fragment


def test_every_citation_leads_to_the_entry_with_its_authors_and_year():
    entries = dict(sections(BIBLIOGRAPHY))
    cited = [link for page in PAGES for link in links(page, text_of(page))]
    cited = [(words, at) for words, to, at in cited if to == BIBLIOGRAPHY and words[0] != "b"]
    assert len(cited) > 40
    for words, fragment in cited:
        assert fragment, words
        names_and_year = set(re.findall(r"[\w-]+", words)) - {"and"}
        assert names_and_year <= set(re.findall(r"[\w-]+", entries[fragment])), words


def test_every_term_leads_to_a_section_that_uses_it():
    names = [name for name, _ in sections(GLOSSARY)]
    terms = sections(GLOSSARY)[names.index("Terms") + 1 :]
    assert len(terms) > 100
    for term, definition in terms:
        lessons = [link for link in links(GLOSSARY, definition) if link[1].suffix == ".ipynb"]
        assert lessons, term
        for _, lesson, fragment in lessons:
            assert fragment, term
            section = f"{fragment} {dict(sections(lesson))[fragment]}".lower()
            assert any(word[:5] in section for word in term.lower().split("-")), (term, fragment)
