"""Leave out the chapters, solutions and pages that ``leave_out`` in _config.yml names.

Sphinx never reads them, so nothing of them can reach a page, a download or the search index.
"""

import posixpath
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.matching import patfilter
from sphinx_external_toc.api import GlobItem, SiteMap, UrlItem

from .leave_out import CHAPTER, named_pages, refuse, settings_in

LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([\w./-]+)\.(?:ipynb|md)(?:#[^)\s]*)?\)")

logger = logging.getLogger(__name__)


def prune(contents: SiteMap, page: str, pages: list[str], gone: set[str]) -> None:
    """Take what is gone out of the table of contents. An index of nothing goes too."""
    trees = contents[page].subtrees
    for tree in trees:
        for item in list(tree.items):
            if isinstance(item, UrlItem):
                continue
            children = patfilter(pages, item) if isinstance(item, GlobItem) else [item]
            if page in gone:
                gone.update(children)
            if not isinstance(item, GlobItem):
                prune(contents, item, pages, gone)
            if children and gone.issuperset(children):
                tree.items.remove(item)
    contents[page].subtrees = [tree for tree in trees if tree.items]
    if trees and not contents[page].subtrees and page.endswith("/index"):
        gone.add(page)


def leave_pages_out(app: Sphinx, config: Config) -> None:
    """Set ``config.course_left_out``, and hide those pages from Sphinx."""
    root, contents = Path(app.srcdir), config.external_site_map
    files = [path for path in root.glob("book/**/*") if path.suffix in (".md", ".ipynb")]
    pages = [path.relative_to(root).with_suffix("").as_posix() for path in files]
    gone = set()
    for setting in settings_in(root / "_config.yml"):
        gone |= named_pages(setting, pages)
    if config.root_doc in gone:
        refuse(f"names {config.root_doc}, which is the site's front page")
    prune(contents, contents.root.docname, pages, gone)
    config.course_left_out = sorted(gone)
    hidden = [f"{page}{suffix}" for page in sorted(gone) for suffix in (".md", ".ipynb")]
    config.exclude_patterns = [*config.exclude_patterns, *hidden]
    if gone:
        logger.info(f"leaving out {', '.join(sorted(gone))}")


def unlink(text: str, page: str, gone: list[str]) -> str:
    """Return a page's Markdown, with each link to what is gone turned into its own words."""

    def keep_or_not(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        return link[1] if target in gone else link[0]

    return LINK.sub(keep_or_not, text) if gone else text


def unlink_page(app: Sphinx, page: str, source: list[str]) -> None:
    """Unlink a Markdown page. Notebooks are unlinked cell by cell, in `notebooks`."""
    if Path(app.env.doc2path(page)).suffix == ".md":
        source[0] = unlink(source[0], page, app.config.course_left_out)


def keep_numbers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Give each chapter the number in its file's name, which is the one that the text uses."""
    for page, sections in env.toc_secnumbers.items():
        if match := CHAPTER.match(page):
            number = int(match[1])
            sections.update({key: (number, *old[1:]) for key, old in sections.items() if old})
            for node in [env.titles[page], *env.tocs[page].findall(nodes.reference)]:
                if node.get("secnumber"):
                    node["secnumber"] = [number, *node["secnumber"][1:]]
    return []


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.add_config_value("leave_out", {}, "env", types=Any)  # It may stand under sphinx.config.
    app.add_config_value("course_left_out", [], "env")
    app.connect("config-inited", leave_pages_out, priority=950)  # once _toc.yml has been read
    app.connect("source-read", unlink_page)
    app.connect("env-get-updated", keep_numbers, priority=900)
