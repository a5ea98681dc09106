"""Say so where the Next button leaves the shortest path, and offer the way on along it.

The path is the chapters whose links are bold in the table on the front page.
"""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from .leave_out import CHAPTER

BOLD_ROW = re.compile(r"\| \*\*\[[^\]]+\]\((chapters/\w+)\.ipynb\)\*\*")
OWN_TABLE = "book/your_own_table"


def path_of(app: Sphinx) -> list[str]:
    """Return those chapters of the path that this site has."""
    front_page = Path(app.env.doc2path(app.config.root_doc)).read_text(encoding="utf-8")
    pages = [f"book/{chapter}" for chapter in BOLD_ROW.findall(front_page)]
    return [page for page in pages if page in app.env.found_docs]


def add_signpost(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Put a note above the Next button, and a warning on it."""
    if not CHAPTER.match(page) or page not in (path := path_of(app)):
        return
    following = app.builder.relations[page][2]  # type: ignore[attr-defined]
    if not following or following in path or not CHAPTER.match(following):
        return

    def link(target: str, label: str = "") -> str:
        title = app.builder.render_partial(app.env.titles[target])["title"]  # type: ignore[attr-defined]
        return f'<a href="{context["pathto"](target)}">{label}{title}</a>'

    if ahead := path[path.index(page) + 1 :]:
        note = f"Skip ahead to {link(ahead[0], 'chapter ')}. It needs nothing that you skip."
    else:
        note = "You have reached its end. The chapters after this one go further."
        if OWN_TABLE in app.env.found_docs:
            note += f" Or put what you know to work, in {link(OWN_TABLE)}."
    context["body"] += f'<p class="signpost"><strong>On the shortest path?</strong> {note}</p>'
    warning = '<small class="off-path">leaves the shortest path</small>'
    context["next_title"] = f"{context['next']['title']} {warning}"


def connect(app: Sphinx) -> None:
    """Register this module's hooks."""
    app.connect("html-page-context", add_signpost, priority=600)  # once the slides are cut
