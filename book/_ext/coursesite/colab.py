"""Copies of the notebooks that work alone, in Colab or as a download from the site.

Colab opens notebooks only from GitHub, on a machine without mlcourse, and the committed notebooks
cannot know where to install it from. So the build writes copies that do to ``_build/colab``, and
the workflow pushes them to the branch that the Colab buttons name.
"""

import posixpath
import re
from pathlib import Path

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

ROOT = Path(__file__).parents[3]
COLAB_BRANCH = "colab"
INSTALL = """\
# Install the course's package, unless this Python already has it.
from importlib.util import find_spec

found = find_spec("mlcourse")
if found is None or found.origin is None:  # A mere folder of that name has no origin.
    %pip install --quiet git+https://github.com/{repository}"""
#: This line makes a cell a form. Words after it would become a heading in Colab's outline.
TITLE = "# @title\n"
UPLOAD = (
    "**In Colab**, upload your file first: click the folder on the left, and drag the file into "
    "that panel. The files that you save appear there too. Download what you want to keep, because "
    "Colab deletes them all when your session ends."
)
#: The tag of the cell in which a student names a file of their own.
READS_A_FILE = "own-file"
RELATIVE_LINK = re.compile(r"\]\(([\w./-]+\.(?:ipynb|md|py)|(?=#))(?:#([^)\s]+))?\)")
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)


def colab_url(repository: str, path: str) -> str:
    """Return the address that opens a notebook's stand-alone copy in Colab."""
    return f"https://colab.research.google.com/github/{repository}/blob/{COLAB_BRANCH}/{path}"


def scroll_to(path: str, section: str) -> str:
    """Return Colab's fragment for a section of a notebook. It names a cell, not a heading."""
    if section and (ROOT / path).is_file():
        for cell in nbformat.read(ROOT / path, as_version=4).cells:
            headings = HEADING.findall(cell.source) if cell.cell_type == "markdown" else []
            if "id" in cell and section in (heading.replace(" ", "-") for heading in headings):
                return f"#scrollTo={cell.id}"
    return ""


def with_whole_addresses(text: str, path: str, repository: str) -> str:
    """Return a notebook's text, linked to the other notebooks in Colab and the pages on GitHub."""

    def whole(link: re.Match[str]) -> str:
        name, section = link[1] or posixpath.basename(path), link[2] or ""
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
        if target.endswith(".ipynb"):
            return f"]({colab_url(repository, target)}{scroll_to(target, section)})"
        fragment = f"#{default_slugify(section)}" if section else ""
        return f"](https://github.com/{repository}/blob/HEAD/{target}{fragment})"

    return RELATIVE_LINK.sub(whole, text)


def hide_code(cell: NotebookNode) -> None:
    """Make the cell a form, which is Colab's only way of hiding code."""
    cell.metadata.cellView = "form"
    if not cell.source.startswith("%%"):  # Such a command must stay on the first line.
        cell.source = TITLE + cell.source


def stand_alone(text: str, path: str, repository: str) -> str:
    """Return the notebook with a first cell that installs mlcourse, and fit for Colab."""
    notebook = nbformat.reads(text, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" or "Markdown(" in cell.source:
            cell.source = with_whole_addresses(cell.source, path, repository)
        if cell.cell_type == "code" and cell.metadata.get("jupyter", {}).get("source_hidden"):
            hide_code(cell)
        if "id" in cell:
            cell.metadata.id = cell.id  # where Colab looks for it
    for place, cell in enumerate(notebook.cells):
        if READS_A_FILE in cell.metadata.get("tags", []):
            notebook.cells.insert(place, new_markdown_cell(UPLOAD, id="upload-in-colab"))
            break
    install = new_code_cell(INSTALL.format(repository=repository), id="install-mlcourse")
    notebook.cells.insert(0, install)
    return nbformat.writes(notebook) + "\n"
