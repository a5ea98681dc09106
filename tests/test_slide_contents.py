"""A deck teaches what its aims promise and its quiz asks. tests/coursesite has the cutting."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

CHAPTERS = sorted((Path(__file__).parents[1] / "book" / "chapters").glob("[0-9][0-9]_*[a-z].ipynb"))


def lesson_of(cells):
    """Return the cells that come before the summary and the quiz."""
    lesson = []
    for cell in cells:
        if cell.cell_type == "markdown" and "## Summary" in cell.source:
            return [*lesson, new_markdown_cell(cell.source.split("## Summary")[0])]
        lesson.append(cell)
    return lesson


def on_slides(cells):
    """Return the lesson's block quotes, figures' captions and tasks, and tagged code."""
    shown = []
    for cell in lesson_of(cells):
        if cell.cell_type == "markdown":
            shown += re.findall(r"(?m)^(?:> |\*\*Try it).*", cell.source)
        elif "slide" in cell.metadata.get("tags", []):
            shown.append(cell.source)
        shown.append(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
    return "\n".join(shown).lower()


def asked(cells):
    """Return the aims and the quiz's questions."""
    aims = re.findall(r"(?m)^- .*", cells[0].source)
    questions = [c.source.split("<details>")[0] for c in cells if 'class="quiz"' in c.source]
    return "\n".join(aims + questions).lower()


def untaught(cells):
    """Return the terms that the lesson sets in bold and the deck asks about, but never shows."""
    text = "\n".join(cell.source for cell in lesson_of(cells) if cell.cell_type == "markdown")
    terms = {term.lower() for term in re.findall(r"\*\*(\w[\w -]*)\*\*", text)}
    needed = [term for term in terms if re.search(rf"\b{term}s?\b", asked(cells))]
    return sorted(term for term in needed if term.removesuffix("s") not in on_slides(cells))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_term_of_an_aim_or_a_question_is_on_a_slide_before_the_quiz(path):
    cells = nbformat.read(path, 4).cells
    assert untaught(cells) == [], "Put the term's definition in a block quote, to make it a slide."


def test_a_term_that_only_the_prose_and_the_summary_explain_is_found():
    cells = [
        new_markdown_cell("# Mistakes\n\n- work out recall;\n- move a threshold."),
        new_markdown_cell("**Precision** is one share.\n\n> **Recall** is another."),
        new_markdown_cell("A **threshold** decides, and **F1** is not asked about."),
        new_code_cell("flagged = score > threshold", metadata={"tags": ["slide"]}),
        new_markdown_cell("## Summary\n\n> Precision matters."),
        new_markdown_cell('<div class="quiz">\n\nWhat is the precision?<details>F1</details>'),
    ]
    assert untaught(cells) == ["precision"]
