"""Give every chapter a slide deck, cut from its built page so that the two cannot drift apart."""

import json
import posixpath
import shutil
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from .. import npm
from .cutting import slides_of

HERE = Path(__file__).parent
LINK = '<p class="slides-link"><a href="../slides/{name}.html">Slides for this chapter</a></p>'


def write_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Write a chapter's deck to ``book/slides``, and link to it under the chapter's title."""
    folder, name = posixpath.split(page)
    if folder != "book/chapters" or "</h1>" not in context.get("body", ""):
        return
    if npm.packages(app) is None:
        return
    slides = "\n".join(slides_of(BeautifulSoup(context["body"], "html.parser")))
    maths = f"<script>window.MathJax = {json.dumps(app.config.mathjax3_config)}</script>"
    maths += '<script src="../../_static/mathjax/tex-chtml.js"></script>'
    deck = Template((HERE / "deck.html").read_text(encoding="utf-8")).substitute(
        title=escape(app.env.titles[page].astext()),
        name=escape(name),
        slides=slides,
        maths=maths if 'class="math' in slides else "",
    )
    path = Path(app.outdir, "book", "slides", f"{name}.html")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(deck, encoding="utf-8")
    link = LINK.format(name=escape(name))
    context["body"] = context["body"].replace("</h1>", f"</h1>\n{link}", 1)


def copy_scripts(app: Sphinx, error: Exception | None) -> None:
    """Put reveal.js, with its licence, and our own two files where the decks look for them."""
    if error or (packages := npm.packages(app)) is None:
        return
    target = Path(app.outdir, "_static", "slides")
    target.mkdir(parents=True, exist_ok=True)
    for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
        shutil.copy(packages / "reveal.js" / name, target)
    for name in ("deck.js", "deck.css"):
        shutil.copy(HERE / name, target)


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("html-page-context", write_deck)
    app.connect("build-finished", copy_scripts)
