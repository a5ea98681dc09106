"""Write the index that ``_static/searchtools.js`` searches: a record for each section.

Sphinx's own search ranks whole pages, and cuts its excerpts from their HTML as it fetches them,
menus and TeX and all. This index holds the words themselves, so it works from disk too.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

GLOSSARY = "book/reference/glossary"
SIGNS = {"cdot": "·", "times": "×", "le": "≤", "ge": "≥", "pm": "±", "sqrt": "√", "approx": "≈"}
GREEK = ("alpha", "gamma", "eta", "rho", "sigma")
SIGNS |= {name: unicodedata.lookup(f"GREEK SMALL LETTER {name}") for name in GREEK}

#: This build's records, by page.
records: dict[str, list[dict[str, Any]]] = {}
#: The glossary's terms, by the address of the section that explains them.
taught: dict[str, list[str]] = {}


def plain_maths(tex: str) -> str:
    """Return a simple formula as text, and an ellipsis for any other."""
    text = re.sub(r"\\(?:mathbf|text)\{([^{}]*)\}", r"\1", tex)
    text = re.sub(r"\\([a-z]+)", lambda command: SIGNS.get(command[1], command[0]), text)
    return "…" if re.search(r"[\\{}^_]", text) else text


def words(node: nodes.Node) -> str:
    """Return what a reader reads in a paragraph or a heading."""
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    if isinstance(node, nodes.math):
        return plain_maths(node.astext())
    return "" if isinstance(node, nodes.raw) else "".join(map(words, node.children))


def is_quiz(node: nodes.Element) -> bool:
    """Say whether a section holds a quiz. Its wrong options would mislead, out of their place."""
    return any(isinstance(n, nodes.raw) and 'class="quiz"' in n.astext() for n in node.children)


def blocks(node: nodes.Element) -> Iterator[nodes.Element]:
    """Yield a section's own paragraphs, table rows and code, without what a cell printed."""
    for child in node.children:
        if isinstance(child, nodes.paragraph | nodes.row):
            yield child
        elif isinstance(child, nodes.literal_block):
            if "output" not in child["classes"]:
                yield child
        elif isinstance(child, nodes.Element) and not (
            isinstance(child, nodes.section | addnodes.desc)
            or "toctree-wrapper" in child["classes"]
        ):
            yield from blocks(child)


def record(title: str, anchor: str, node: nodes.Element) -> dict[str, Any]:
    """Return what is kept of one section."""
    text: list[str] = []
    code: list[str] = []
    bold: list[str] = []
    for block in blocks(node):
        if isinstance(block, nodes.literal_block):
            code += [line.strip() for line in block.astext().splitlines() if line.strip()]
        else:
            parts = block.children if isinstance(block, nodes.row) else [block]
            text.append(" · ".join(map(words, parts)))
            bold += map(words, block.findall(nodes.strong))
    return {"title": title, "anchor": anchor, "text": text, "code": code, "bold": bold}


def index_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep the page's sections, and its entries if it is the API page."""
    app.env.metadata[page]["no-search"] = True  # Spare Sphinx the work of its own index.
    if page == GLOSSARY:
        note_lessons(doctree)
    found = records[page] = []
    for section in doctree.findall(nodes.section):
        if not is_quiz(section):
            found.append(record(words(section[0]), section["ids"][0] if found else "", section))
    for entry in doctree.findall(addnodes.desc):
        if entry[0]["ids"]:
            found.append(record(entry[0]["fullname"], entry[0]["ids"][0], entry[-1]))


def note_lessons(glossary: nodes.document) -> None:
    """Keep each term, and its other names in bold, under the sections to which it links."""
    for link in glossary.findall(nodes.reference):
        if (address := link.get("refuri", "")).startswith("../"):
            term = link.parent.parent
            names = [term[0], *term.findall(nodes.strong)]
            taught.setdefault(f"book/{address[3:]}", []).extend(map(words, names))


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Write the index as a script, which a page may load from disk where it could not fetch."""
    if error:
        return
    pages = {page: records[page] for page in sorted(app.env.found_docs) if records.get(page)}
    for page, sections in pages.items():
        for section in sections:
            section["terms"] = taught.get(f"{page}.html#{section['anchor']}", [])
    text = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "searchindex.js").write_text(f"Search.start({text});", encoding="utf-8")


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("doctree-resolved", index_page)
    app.connect("build-finished", write_index)
