"""Write every page afresh on every build, so that nothing of an earlier site is left."""

import shutil
import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .execution import cores


def clear_the_site(app: Sphinx) -> None:
    """Empty the folders that get published. Sphinx itself never deletes a page."""
    site = Path(app.outdir)
    if site.parent.name == "_build":  # Any other folder may hold files that are not ours.
        for folder in (site, site.parent / "colab", site.parent / "jupyter_execute"):
            shutil.rmtree(folder, ignore_errors=True)
        site.mkdir(exist_ok=True)


def every_page(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Call every page out of date: Sphinx cannot see that a page depends on mlcourse."""
    return env.found_docs


def share_out_pages(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Deal the pages like cards. In alphabetical order one process would get every chapter."""
    # jupyter-book has no option for parallel builds. Sphinx forks, which is safe only on Linux.
    hands = app.parallel = cores() if sys.platform == "linux" else 1
    pages[:] = [page for first in range(hands) for page in pages[first::hands]]
    # This extension does not say that it is safe, but it numbers chapters only after the reading.
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True


def hasten_sidebar(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Stop Sphinx copying every heading of the book for each sidebar, which shows only titles."""
    draw = context["toctree"]

    def draw_titles(**options: Any) -> str:
        env, real = app.env, app.env.metadata
        leaves = env.found_docs - env.toctree_includes.keys() - {page}
        env.metadata = real | {leaf: {"tocdepth": 1} for leaf in leaves}
        try:
            return str(draw(**options))
        finally:
            env.metadata = real

    context["toctree"] = draw_titles


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("builder-inited", clear_the_site, priority=1)
    app.connect("html-page-context", hasten_sidebar, priority=100)
    app.connect("env-get-outdated", every_page)
    app.connect("env-before-read-docs", share_out_pages, priority=600)
