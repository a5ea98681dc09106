"""Give each checked task on the site an editor, and the exercises' index the reader's progress.

This marks the cells and hands the page its data. The scripts are in ``book/_editor``.
"""

import json
import os
import re
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from . import npm
from .checks_zip import held_back_checks
from .colab import stand_alone
from .editor_files import SOURCES, fetch_wheels, write_files
from .editor_tasks import PageTask, page_tasks
from .notebooks import published

SHEETS = "book/exercises/"
INDEX = f"{SHEETS}index"
SET_UP = "book/setup"
FOLDER = "_static/editor/"
LINK = re.compile(r"\]\(([\w./-]+)\.(?:ipynb|md)(?:#([^)\s]+))?\)")
# The landing page is for reading, so it loads the editor only when a visitor asks for it.
INVITATION = """<p><button type="button" class="btn btn-sm btn-primary d-print-none" onclick="
const script = Object.assign(document.createElement('script'), {{src: '{script}'}});
script.onload = () => this.parentNode.remove();
script.onerror = () => this.disabled = false;
this.disabled = true; document.head.append(script)">Mend it here</button></p>"""

logger = logging.getLogger(__name__)


def prepare(app: Sphinx) -> None:
    """Write the editors' files, if this build can have them."""
    app.config.course_editor = {}
    if (modules := npm.packages(app)) is None or not SOURCES.is_dir():
        return
    if wheels := fetch_wheels(Path(app.doctreedir).parent / ".wheels"):
        held_back = held_back_checks(Path(app.srcdir), app.config.course_left_out)
        app.config.course_editor = write_files(modules, wheels, Path(app.outdir, FOLDER), held_back)
        return
    problem = "pip could not download the wheel that book/_editor/wheels.txt names."
    if os.environ.get(npm.REQUIRED) == "1":
        raise SystemExit(f"{npm.REQUIRED} asks for the editors, but {problem}")
    notice = f"Built without the editors, because {problem}"
    app.connect("build-finished", lambda *_: logger.info(notice), priority=900)


def tasks_of(app: Sphinx, page: str) -> tuple[Any, list[PageTask]]:
    """Return a page's notebook, and its tasks that get an editor.

    The landing page has them, and each chapter's sheet. Other sheets need scikit-learn.
    """
    path = Path(app.srcdir, f"{page}.ipynb")
    chapter = Path(app.srcdir, "book", "chapters", path.name)
    has_editors = (page.startswith(SHEETS) and chapter.exists()) or page == app.config.root_doc
    if not (app.config.course_editor and has_editors and path.exists()):
        return None, []
    notebook = published(app, page)
    return notebook, page_tasks(notebook)


def mark_cells(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Give the cells that an editor replaces a class with the task's number."""
    notebook, tasks = tasks_of(app, page)
    cells = {
        notebook.cells[node["cell_index"]].id: node
        for node in (doctree.findall(nodes.container) if tasks else ())
        if "cell_index" in node
    }
    for number, task in enumerate(tasks):
        for cell in filter(None, {task.cell, task.call}):
            cells[cell]["classes"].append(f"task-cell-{number}")
    if tasks and page == app.config.root_doc:
        script = app.builder.get_target_uri(page).count("/") * "../" + FOLDER
        button = INVITATION.format(script=escape(script + app.config.course_editor["sheet"]))
        last = cells[tasks[-1].call]
        last.parent.insert(last.parent.index(last) + 1, nodes.raw("", button, format="html"))


def add_data(app: Sphinx, name: str, data: dict[str, Any]) -> None:
    """Put JSON into the page, in a form that no text can break out of."""
    body = json.dumps(data).replace("<", "\\u003c")
    app.add_js_file(None, body=body, id=name, type="application/json")


def to_download(app: Sphinx, page: str, notebook: nbformat.NotebookNode) -> dict[str, Any]:
    """Return the blank sheet, linked to this site's pages. The script completes the addresses."""

    def to_the_site(link: re.Match[str]) -> str:
        fragment = f"#{nodes.make_id(link[2])}" if link[2] else ""
        return f"]({link[1]}.html{fragment})"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(to_the_site, cell.source)
    text = nbformat.writes(notebook)
    if repository := app.config.course_repository:
        text = stand_alone(text, f"{page}.ipynb", repository)
    return dict(json.loads(text))


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Hand the page its tasks, and load the script that needs them."""
    root = "../" * page.count("/")
    if page == INDEX and app.config.course_editor:
        sheets = {
            sheet: [task.name for task in tasks if task.answer]
            for sheet in sorted(app.env.found_docs)
            if sheet.startswith(SHEETS) and (tasks := tasks_of(app, sheet)[1])
        }
        add_data(app, "course-sheets", {"root": root, "sheets": sheets})
        app.add_js_file("editor/progress.js", loading_method="defer")
    notebook, tasks = tasks_of(app, page)
    if not tasks:
        return
    data = app.config.course_editor | {"page": page, "root": root, "folder": root + FOLDER}
    data["tasks"] = [asdict(task) for task in tasks]
    if page.startswith(SHEETS):
        data["imports"] = next(c.source for c in notebook.cells if c.cell_type == "code")
        data["notebook"] = to_download(app, page, notebook)
        if SET_UP in app.env.found_docs:
            data["setup"] = f"{root}{SET_UP}.html"
        app.add_js_file("editor/sheet.js", loading_method="defer")
    else:
        data["imports"] = "import numpy as np"
    add_data(app, "course-sheet", data)


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.add_config_value("course_editor", {}, "")
    app.connect("builder-inited", prepare, priority=200)
    app.connect("doctree-resolved", mark_cells)
    app.connect("html-page-context", add_scripts)
