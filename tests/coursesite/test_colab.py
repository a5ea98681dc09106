import re
from pathlib import Path

import nbformat
import pytest
from coursesite import colab
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).parents[2]
COLAB = "https://colab.research.google.com/github/o/n/blob/colab/book"
GITHUB = "https://github.com/o/n/blob/HEAD/book"
HIDDEN = {"jupyter": {"source_hidden": True}}


def copied(notebook, path="book/chapters/a.ipynb"):
    """Return the cells of the copy, after the one that installs."""
    copy = nbformat.reads(colab.stand_alone(nbformat.writes(notebook), path, "o/n"), as_version=4)
    nbformat.validate(copy)
    return copy.cells[1:]


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("../exercises/b.ipynb", f"{COLAB}/exercises/b.ipynb"),
        ("../setup.md", f"{GITHUB}/setup.md"),
        ("../setup.md#Why,-and-how?", f"{GITHUB}/setup.md#why-and-how"),
        ("a.ipynb#Is-it-so?", f"{COLAB}/chapters/a.ipynb#scrollTo=second"),
        ("#Is-it-so?", f"{COLAB}/chapters/a.ipynb#scrollTo=second"),
        ("a.ipynb#No-such-section", f"{COLAB}/chapters/a.ipynb"),
        ("https://example.org/e.md#Part", "https://example.org/e.md#Part"),
    ],
)
def test_links_get_whole_addresses_in_prose_and_in_code(tmp_path, monkeypatch, link, expected):
    cells = [
        new_markdown_cell(f"# A\n\n[a]({link})"),
        new_code_cell(f'# Is it so?\nMarkdown(f"{{n}} [rows]({link})")'),
        new_markdown_cell("Words.\n\n## Is it so?", id="second"),
        new_code_cell("table[0](a.py)"),
    ]
    (tmp_path / "book/chapters").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "book/chapters/a.ipynb")
    monkeypatch.setattr(colab, "ROOT", tmp_path)
    prose, sentence, section, code = copied(new_notebook(cells=cells))
    assert prose.source.endswith(f"[a]({expected})")
    assert sentence.source.endswith(f'[rows]({expected})")')
    assert section.metadata.id == "second"
    assert code.source == "table[0](a.py)"


def test_hidden_cells_become_forms_and_still_run():
    cells = [new_code_cell(code, metadata=HIDDEN) for code in ("x = 1", "%%time\nx")]
    plain, magic, shown = copied(new_notebook(cells=[*cells, new_code_cell("x")]))
    assert (plain.metadata.cellView, plain.source) == ("form", "# @title\nx = 1")
    assert magic.source == "%%time\nx"
    assert "cellView" not in shown.metadata and shown.source == "x"


def test_no_copy_of_the_book_has_a_relative_link_and_only_one_speaks_of_uploading():
    uploading = []
    for file in sorted([*ROOT.glob("book/*.ipynb"), *ROOT.glob("book/[a-z]*/*_*[a-z].ipynb")]):
        path = file.relative_to(ROOT).as_posix()
        cells = copied(nbformat.read(file, as_version=4), path)
        text = "\n".join(cell.source for cell in cells)
        assert re.findall(r"\]\((?!https://)(?:#|[^)\s]*\.(?:ipynb|md)\b)[^)\s]*", text) == [], path
        uploading += [path] * text.count(colab.UPLOAD)
    assert uploading == ["book/your_own_table.ipynb"]
