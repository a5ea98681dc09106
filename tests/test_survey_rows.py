"""Chapters 14 and 17 use one survey, and chapter 17's test rows must be new to the reader."""

from pathlib import Path

import nbformat

CHAPTERS = Path(__file__).parents[1] / "book" / "chapters"


def names_after_the_split(chapter):
    """Run a chapter as far as the cell that loads and splits the survey."""
    names = {}
    for cell in nbformat.read(CHAPTERS / chapter, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            if "load_diabetes_screening()" in cell.source:
                return names


def test_chapter_14_uses_only_chapter_17_s_training_rows():
    earlier = names_after_the_split("14_mistakes.ipynb")
    later = names_after_the_split("17_screening.ipynb")
    used = {*earlier["X_train"].index, *earlier["X_test"].index}
    assert used == set(later["train"].index)
    assert used.isdisjoint(later["test"].index)
