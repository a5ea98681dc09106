"""The Sphinx extension that turns a stock Jupyter Book into this course's site."""

from typing import Any

from sphinx.application import Sphinx

from . import (
    api,
    editor,
    execution,
    figures,
    launch,
    npm,
    offline,
    pages,
    search,
    selection,
    shortest_path,
    slides,
    verdicts,
)


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect each part to Sphinx."""
    for part in (
        api,
        editor,
        execution,
        figures,
        launch,
        npm,
        offline,
        pages,
        search,
        selection,
        shortest_path,
        slides,
        verdicts,
    ):
        part.connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
