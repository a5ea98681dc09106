"""Mark the paragraph that says whether a quiz's option is right, for the page and the slides.

The notebooks hold plain Markdown, so a verdict is known by its opening words. The sign is part of
them, since JupyterLab shows none of the site's colours.
"""

from docutils import nodes
from sphinx.application import Sphinx

CLASSES = {"✓ Right.": "verdict-right", "✗ Not quite.": "verdict-wrong"}


def mark_verdicts(app: Sphinx, doctree: nodes.document) -> None:
    """Give a class to each paragraph that opens with a verdict in bold."""
    for bold in doctree.findall(nodes.strong):
        if bold.astext() in CLASSES and bold.parent.astext().startswith(bold.astext()):
            bold.parent["classes"].append(CLASSES[bold.astext()])


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("doctree-read", mark_verdicts)
