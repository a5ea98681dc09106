"""A reader who knows variables, lists, loops and functions can follow the code that is shown."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

BOOK = Path(__file__).parents[1] / "book"
CHAPTERS = sorted(BOOK.glob("chapters/[0-9][0-9]_*[a-z].ipynb"))
OTHERS = [*sorted(BOOK.glob("solutions/*_*[a-z].ipynb")), BOOK / "your_own_table.ipynb"]
HIDING = {"remove-cell", "remove-input", "hide-input"}
TERSE = (ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp, ast.Lambda, ast.NamedExpr)


def shown_nodes(cell):
    if cell.cell_type != "code" or HIDING & set(cell.metadata.get("tags", [])):
        return []
    return list(ast.walk(ast.parse(cell.source)))


@pytest.mark.parametrize("path", CHAPTERS + OTHERS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_shown_code_has_loops_in_place_of_comprehensions_and_lambdas(path):
    nodes = [node for cell in nbformat.read(path, 4).cells for node in shown_nodes(cell)]
    assert [ast.unparse(node) for node in nodes if isinstance(node, TERSE)] == []


def section_needed(node):
    """Return the section of python.ipynb that explains this piece of code, if it needs one."""
    match node:
        case ast.keyword(arg=None) | ast.Starred():
            return "Stars"
        case ast.keyword(arg="axis"):
            return "Along-an-axis"
        case ast.keyword():
            return "Named-arguments"
        case ast.Tuple(ctx=ast.Store()):
            return "Unpacking"
        case ast.Dict():
            return "Dictionaries"
        case ast.FormattedValue(format_spec=ast.JoinedStr()):
            return "Format-codes"
        case ast.IfExp():
            return "Short-forms"
        case ast.With():
            return "With-blocks"
        case ast.ClassDef():
            return "Classes"
        case ast.Subscript(slice=ast.Slice()):
            return "Slices"
        case ast.Subscript(slice=ast.Tuple(elts=[ast.Slice(), *_])):
            return "Rows-and-columns"
        case ast.Subscript(slice=ast.Compare()):
            return "Picking-by-a-test"
        case ast.Attribute(attr="shape"):
            return "Arrays"
        case ast.Attribute(attr="DataFrame"):
            return "Tables"
        case ast.Attribute(attr="groupby"):
            return "Groups"
        case ast.Attribute(attr="pivot" | "pivot_table"):
            return "Long-and-wide-tables"


def unexplained(notebooks):
    """Return the first uses that have no link earlier on, nor in the prose just after them."""
    cells = [cell for notebook in notebooks for cell in notebook.cells]
    linked, waiting, missed = set(), {}, {}
    for cell in cells:
        if cell.cell_type == "markdown":
            linked |= set(re.findall(r"python\.ipynb#([\w-]+)", cell.source))
            missed = {section: code for section, code in waiting.items() if section not in linked}
            if missed:
                break
        for node in shown_nodes(cell):
            if section := section_needed(node):
                waiting.setdefault(section, ast.unparse(node))
    return missed


def shortest_path():
    bold = re.findall(
        r"\*\*\[[^]]+\]\((chapters/\w+\.ipynb)\)", (BOOK / "intro.ipynb").read_text("utf-8")
    )
    assert 1 < len(bold) < len(CHAPTERS)
    return [BOOK / link for link in bold]


@pytest.mark.parametrize("route", [lambda: CHAPTERS, shortest_path], ids=["whole", "shortest"])
def test_first_use_of_further_python_links_to_its_explanation(route):
    assert unexplained([nbformat.read(path, 4) for path in route()]) == {}


@pytest.mark.parametrize(
    ("after", "missed"),
    [
        (["See [this](../python.ipynb#Rows-and-columns)."], {}),
        (
            ["Text.", "[Too late](../python.ipynb#Rows-and-columns)"],
            {"Rows-and-columns": "X[:, 1]"},
        ),
    ],
)
def test_link_must_come_by_the_next_paragraph(after, missed):
    cells = [nbformat.v4.new_code_cell("X[:, 1]"), *map(nbformat.v4.new_markdown_cell, after)]
    assert unexplained([nbformat.v4.new_notebook(cells=cells)]) == missed
