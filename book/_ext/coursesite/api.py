"""Fill the API page from the docstrings, so that nobody has to keep a list of names.

A name is public if ``mlcourse``, or a folder directly inside it, lists the name in ``__all__``.
"""

import inspect
import pkgutil
import re
from importlib import import_module
from textwrap import indent
from types import ModuleType
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer

MARKER = "<!-- The build writes the rest of this page from the docstrings. -->"
#: In the order of reading. Every other folder is machinery.
LIBRARY = ["classifiers", "datasets", "evaluation", "comparison", "plots", "study", "inputs"]
SHARED_ENTRY = re.compile(r"^\w+(, \w+)+(?= : )")
JOINT = "_AND_"


def constant_entry(part: ModuleType, name: str, path: str) -> str:
    """Return a constant's value, and the ``#:`` comment above it in the file that defines it."""
    comment = ""
    for module in pkgutil.walk_packages(part.__path__, f"{part.__name__}."):
        lines = ModuleAnalyzer.for_module(module.name).find_attr_docs().get(("", name), [])
        comment = comment or "\n".join(lines)
    return f".. py:data:: {path}\n   :value: {getattr(part, name)!r}\n\n{indent(comment, '   ')}"


def entry(part: ModuleType, name: str) -> str:
    """Return the directive for one public name, under the shortest path that imports it."""
    thing, package = getattr(part, name), import_module("mlcourse")
    on_top = name in package.__all__ and getattr(package, name) is thing
    path = f"{(package if on_top else part).__name__}.{name}"
    if not callable(thing):
        return constant_entry(part, name, path)
    if not inspect.isclass(thing):
        return f".. autofunction:: {path}"
    # Members inherited from our own classes, without scikit-learn's dozen for metadata routing.
    members = {
        attribute: None
        for base in thing.__mro__
        if base.__module__.startswith("mlcourse")
        for attribute, member in vars(base).items()
        if not attribute.startswith(("_", "set_"))
        and (inspect.isfunction(member) or isinstance(member, property))
    }
    options = f"\n   :members: {', '.join(members)}" if members else ""
    return f".. autoclass:: {path}{options}"


def section(folder: str) -> str:
    """Return Markdown for one folder of the package, or nothing if it exports nothing."""
    part = import_module(f"mlcourse.{folder}")
    entries = "\n\n".join(entry(part, name) for name in getattr(part, "__all__", []))
    body = f"```{{eval-rst}}\n.. automodule:: {part.__name__}\n\n{entries}\n```"
    return f"### {folder.capitalize()}\n\n{body}\n\n" if entries else ""


def reference() -> str:
    """Return Markdown with a section for each folder: the library's, then the machinery's."""
    found = pkgutil.iter_modules(import_module("mlcourse").__path__)
    folders = [module.name for module in found if module.ispkg]
    return (
        "## The library\n\nThe part to read, and to take to your own work.\n\n"
        + "".join(section(folder) for folder in LIBRARY if folder in folders)
        + "## The course's machinery\n\nYou need not read this part in order to learn.\n\n"
        + "".join(section(folder) for folder in folders if folder not in LIBRARY)
    )


def fill_in_reference(app: Sphinx, page: str, source: list[str]) -> None:
    """Replace the marker on the page that has it."""
    if MARKER in source[0]:
        source[0] = source[0].replace(MARKER, reference())


def join_names(
    app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    """Pass ``low, high : float`` through Sphinx as one name.

    It would take an attribute's first names for its type, and repeat a parameter's description.
    """
    lines[:] = [SHARED_ENTRY.sub(lambda names: names[0].replace(", ", JOINT), x) for x in lines]


def part_names(app: Sphinx, doctree: nodes.document) -> None:
    """Undo `join_names`."""
    for entry in doctree.findall(nodes.field_list):
        for text in list(entry.findall(nodes.Text)):
            if JOINT in text:
                text.parent.replace(text, nodes.Text(text.replace(JOINT, ", ")))


def drop_links_back(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Remove the source pages' [docs] links, which assume one import path for a whole file."""
    if page.startswith("_modules/"):
        context["body"] = re.sub(r'<a class="viewcode-back".*?</a>\n?', "", context["body"])


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("html-page-context", drop_links_back)
    app.connect("source-read", fill_in_reference)
    app.connect("autodoc-process-docstring", join_names, priority=400)  # before Napoleon reads it
    app.connect("doctree-read", part_names)
